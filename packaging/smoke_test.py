"""Put an installed or bundled `soak` through its main jobs, away from the checkout.

usage: python3 packaging/smoke_test.py PATH/TO/soak
"""

import json
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

STAT_BLOCK = "Ogre\nST 20; DX 10; IQ 8; HT 12.\nHP 24; Will 9; Per 9; FP 12.\n"
FIGHT = "add Ogre\nadd Thug x2 st12 wa2\nthug 2 7 cut la\nnext\n"


def smoke_test(program: Path) -> None:
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        soak(program, folder, "--demo", "--screenshot", "window.png")
        check("window", (folder / "window.png").stat().st_size > 20_000)
        (folder / "ogre.txt").write_text(STAT_BLOCK, encoding="utf-8")
        check("import", "Ogre" in soak(program, folder, "import", "ogre.txt", "--into", "trial"))
        state = json.loads(soak(program, folder, "play", "trial", "--json", typed=FIGHT).splitlines()[-1])
        hit_points = {fighter["name"]: fighter["hp"] for fighter in state["combatants"]}
        check("fight", hit_points.get("Ogre") == 24 and "Thug 2" in hit_points)
        soak(program, folder, "print", "trial", "--pdf", "summary.pdf")
        check("PDF", (folder / "summary.pdf").read_bytes().startswith(b"%PDF"))
        bouts = json.loads(soak(program, folder, "simulate", "--boxing", "--fights=20", "--jobs=2", "--json"))
        check("simulation", (bouts["fights"], bouts["processes"]) == (20, 2))


def soak(program: Path, folder: Path, *arguments: str, typed: str = "") -> str:
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    environment["SOAK_HOME"] = str(folder / "home")
    if sys.platform == "linux" and not {"DISPLAY", "WAYLAND_DISPLAY"} & environment.keys():
        environment["QT_QPA_PLATFORM"] = "offscreen"
    done = subprocess.run(
        [program, *arguments],
        input=typed,
        capture_output=True,
        encoding="utf-8",
        cwd=folder,
        env=environment,
        timeout=300,
    )
    if done.returncode:
        sys.exit(f"soak {' '.join(arguments)} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


def check(what: str, holds: bool) -> None:
    if not holds:
        sys.exit(f"The smoke test failed: the {what} was not as it should be.")
    print(f"Smoke test: {what} ok", flush=True)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    smoke_test(Path(sys.argv[1]).absolute())
