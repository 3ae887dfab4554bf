"""`soak [CAMPAIGN] [--demo]`: open the window."""

import argparse
import gc
import os
import sys

from soak_desktop.errors import SoakError
from soak_desktop.ui.qt_loading import load_qt


def run(args: argparse.Namespace) -> int:
    if sys.platform not in ("win32", "darwin") and not any(
        os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    ):
        raise SoakError(
            "There is no display to open the window on: run Soak from a desktop, "
            "or see soak --help for what works without one."
        )
    # Start-up makes many objects and frees few. The collector comes back on once the window is up.
    gc.disable()
    try:
        load_qt()
    except ImportError as error:
        raise SoakError(f"Qt cannot be loaded, so there can be no window ({error}).") from error
    from soak_desktop.ui.launch import launch

    return launch(args.campaign, args.demo, args.screenshot)
