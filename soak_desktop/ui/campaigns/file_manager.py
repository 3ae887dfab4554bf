"""Showing a folder in the system's file manager."""

import os
import sys
from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices

_LIBRARIES = "LD_LIBRARY_PATH"


def reveal(folder: Path) -> None:
    """A Linux bundle puts its own libraries first, and the file manager must not inherit them."""
    bundled = os.environ.get(_LIBRARIES) if getattr(sys, "frozen", False) else None
    if bundled:
        os.environ[_LIBRARIES] = os.environ.get(f"{_LIBRARIES}_ORIG", "")
    QDesktopServices.openUrl(QUrl.fromLocalFile(folder))
    if bundled:
        os.environ[_LIBRARIES] = bundled
