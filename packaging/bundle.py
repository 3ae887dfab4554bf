"""Build dist/soak with PyInstaller, add its icon, desktop entry and licences, and smoke-test it."""

import ast
import os
import shutil
import subprocess
import sys
import sysconfig
from importlib.metadata import distribution
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from smoke_test import smoke_test

PACKAGING = Path(__file__).resolve().parent
ROOT = PACKAGING.parent
BUILD = ROOT / "build"
DIST = ROOT / "dist"
BUNDLE = DIST / "soak"
LOGO = ROOT / "resources" / "icons" / "soak.svg"
SHIPPED = ("PySide6-Essentials", "shiboken6", "msgspec", "platformdirs", "pyinstaller")


def main() -> None:
    BUILD.mkdir(exist_ok=True)
    draw_icon(BUILD / "soak.ico", 256)
    draw_icon(BUILD / "soak.icns", 512)
    options = ["--noconfirm", "--clean", "--log-level=WARN", f"--workpath={BUILD}", f"--distpath={DIST}"]
    print("Building the bundle.", flush=True)
    if subprocess.call([sys.executable, "-m", "PyInstaller", *options, PACKAGING / "soak.spec"]):
        sys.exit("PyInstaller failed; the cause is above.")
    gather_licences(BUNDLE / "licences")
    if sys.platform == "darwin":
        shutil.copytree(BUNDLE / "licences", DIST / "Soak licences", dirs_exist_ok=True)
    if sys.platform == "linux":
        for extra in (LOGO, PACKAGING / "soak.desktop", PACKAGING / "add-to-menu.sh"):
            shutil.copy(extra, BUNDLE)
    smoke_test(BUNDLE / ("soak.exe" if os.name == "nt" else "soak"))
    print(f"The bundle is in {BUNDLE}.")


def draw_icon(path: Path, size: int) -> None:
    image = QImage(size, size, QImage.Format.Format_ARGB32)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        QSvgRenderer(str(LOGO)).render(painter)
    if not image.save(str(path)):
        sys.exit(f"The icon could not be written to {path}.")


def gather_licences(folder: Path) -> None:
    shutil.copytree(PACKAGING / "licences", folder)
    versions = [f"Python {sys.version.split()[0]}"]
    for home in (sysconfig.get_path("stdlib"), sys.base_prefix):
        if Path(home, "LICENSE.txt").exists():
            shutil.copy(Path(home, "LICENSE.txt"), folder / "Python.txt")
    for package in map(distribution, SHIPPED):
        versions.append(f"{package.name} {package.version}")
        for file in package.files or ():
            if "licenses" in file.parts:
                shutil.copy(str(file.locate()), folder / f"{package.name}-{file.stem}.txt")
    (folder / "versions.txt").write_text("\n".join(versions) + "\n", encoding="utf-8")
    for library in system_libraries():
        for package_name, notice in notices_of(library):
            (folder / "system").mkdir(exist_ok=True)
            shutil.copy(notice, folder / "system" / f"{package_name}-{notice.stem}.txt")


def system_libraries() -> list[Path]:
    (collected,) = ast.literal_eval((BUILD / "soak" / "COLLECT-00.toc").read_text(encoding="utf-8"))
    return [
        Path(source)
        for _, source, kind in collected
        if kind == "BINARY" and source.startswith(("/lib", "/usr/lib")) and "site-packages" not in source
    ]


def notices_of(library: Path) -> list[tuple[str, Path]]:
    """The licence files of the system package that it came from."""
    if shutil.which("dpkg"):
        owners = {line.partition(":")[0] for line in lines_from("dpkg", "--search", f"*/{library.name}")}
        found = [(owner, Path("/usr/share/doc", owner, "copyright")) for owner in sorted(owners)]
    elif shutil.which("rpm"):
        files = map(Path, lines_from("rpm", "--query", "--licensefiles", "--file", str(library)))
        found = [(file.parent.name, file) for file in files]
    else:
        found = []
    found = [(owner, file) for owner, file in found if file.is_file()]
    if not found:
        print(f"No licence was found for {library}; add it before passing the bundle on.")
    return found


def lines_from(*command: str) -> list[str]:
    return subprocess.run(command, capture_output=True, text=True).stdout.splitlines()


if __name__ == "__main__":
    main()
