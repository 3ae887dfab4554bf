"""What pip cannot bring on Linux. As root it is installed; anyone else is given the exact command."""

from __future__ import annotations

import importlib.util
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

FONT = "a font"
FONT_FOLDERS = ("/usr/share/fonts", "/usr/local/share/fonts", "~/.local/share/fonts", "~/.fonts")

INSTALLERS = {
    "apt-get": ["install", "-y", "--no-install-recommends"],
    "dnf": ["install", "-y"],
    "zypper": ["install", "-y"],
    "pacman": ["-S", "--needed", "--noconfirm"],
}
FONT_PACKAGES = {
    "apt-get": "fonts-dejavu-core",
    "dnf": "dejavu-sans-fonts",
    "zypper": "dejavu-fonts",
    "pacman": "ttf-dejavu",
}
# Debian names a package after its library, but for these.
DEBIAN_EXCEPTIONS = {
    "libglib-2.0": "libglib2.0-0",
    "libgthread-2.0": "libglib2.0-0",
    "libgobject-2.0": "libglib2.0-0",
    "libz": "zlib1g",
}
# By the start of the library's name; the first match counts.
ARCH_PACKAGES = {
    "libxcb-cursor": "xcb-util-cursor",
    "libxcb-icccm": "xcb-util-wm",
    "libxcb-image": "xcb-util-image",
    "libxcb-keysyms": "xcb-util-keysyms",
    "libxcb-render-util": "xcb-util-renderutil",
    "libxcb-util": "xcb-util",
    "libxcb": "libxcb",
    "libxkbcommon-x11": "libxkbcommon-x11",
    "libX11": "libx11",
    "libEGL": "libglvnd",
    "libGL": "libglvnd",
    "libglib": "glib2",
    "libgthread": "glib2",
    "libdbus": "dbus",
    "libfontconfig": "fontconfig",
    "libfreetype": "freetype2",
}


def provide_for_qt(qt: Path, needs_screen: bool) -> None:
    if not sys.platform.startswith("linux"):
        return
    always = [qt / "lib" / f"libQt6{name}.so.6" for name in ("Widgets", "PrintSupport", "Svg")]
    for_screen = qt / "plugins" / "platforms" / "libqxcb.so"
    missing = missing_libraries([*always, for_screen]) + ([] if has_font() else [FONT])
    if not missing:
        return
    advice = provide(missing)
    if advice and (needs_screen or FONT in missing or missing_libraries(always)):
        sys.exit(advice)
    if advice:
        print(f"{advice}\nOnly the window needs them, so this goes on.", flush=True)


def provide_venv_module() -> None:
    """Debian and Ubuntu leave it out of their Python."""
    if importlib.util.find_spec("ensurepip") is None:
        require(f"python3.{sys.version_info.minor}-venv")


def provide_bundling_tools() -> None:
    if sys.platform.startswith("linux") and not shutil.which("objdump"):
        require("binutils")


def require(package: str) -> None:
    advice = provide([package])
    if advice:
        sys.exit(advice)


def missing_libraries(binaries: list[Path]) -> list[str]:
    """Qt's own message blames one library whichever is missing; ldd names them all."""
    if not shutil.which("ldd"):
        return []
    listing = subprocess.run(["ldd", *binaries], capture_output=True, text=True).stdout
    return sorted(set(re.findall(r"(\S+) => not found", listing)))


def has_font() -> bool:
    return any(any(Path(folder).expanduser().rglob("*.[ot]t[fc]")) for folder in FONT_FOLDERS)


def package_of(need: str, installer: str) -> str:
    if need == FONT:
        return FONT_PACKAGES[installer]
    name, _, version = need.partition(".so.")
    if not version:
        return need
    if installer == "apt-get":
        return DEBIAN_EXCEPTIONS.get(name, f"{name.lower()}{'-' if name[-1].isdigit() else ''}{version}")
    if installer == "pacman":
        return next((package for start, package in ARCH_PACKAGES.items() if name.startswith(start)), name)
    return f"{need}()(64bit)"


def install_commands(needs: list[str], installer: str) -> list[list[str]]:
    install = [installer, *INSTALLERS[installer], *sorted({package_of(need, installer) for need in needs})]
    return [[installer, "update"], install] if installer == "apt-get" else [install]


def provide(needs: list[str]) -> str:
    """Empty if they were installed, and otherwise what the user should do."""
    lacks = f"This system lacks {', '.join(needs)}."
    installer = next((name for name in INSTALLERS if shutil.which(name)), None)
    if installer is None:
        return f"{lacks} Install them with its package manager, then run this again."
    commands = install_commands(needs, installer)
    if sys.platform != "win32" and os.geteuid() == 0:
        print(f"{lacks} Installing.", flush=True)
        unattended = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
        # One stale source fails the update, and the install may work all the same.
        statuses = [subprocess.call(command, env=unattended) for command in commands]
        if statuses[-1] == 0:
            return ""
    typed = " && ".join(f"sudo {shlex.join(command)}" for command in commands)
    return f"{lacks} Run this, then try again:\n\n    {typed}\n"
