"""File dialogs open where the GM last imported or exported."""

from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from soak_desktop.ui.window import MainWindow

_KEY = "exchange-folder"


def last_folder(window: "MainWindow") -> Path:
    return Path(window.preferences.text(_KEY) or Path.home())


def remember_folder(window: "MainWindow", chosen: Path) -> None:
    window.preferences.keep(_KEY, str(chosen.parent))
