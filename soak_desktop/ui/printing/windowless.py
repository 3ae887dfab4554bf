"""Qt's fonts and PDF writer without a window, for the command line."""

import sys
from functools import cache

from PySide6.QtCore import QCoreApplication
from PySide6.QtGui import QGuiApplication


@cache
def start_qt() -> QCoreApplication:
    # Windows and macOS need no display for their own platform, and their offscreen one has no fonts.
    platform = (
        [] if sys.platform in ("win32", "darwin") else ["-platform", "offscreen", "-platformtheme", "none"]
    )
    return QGuiApplication.instance() or QGuiApplication(["soak", *platform])
