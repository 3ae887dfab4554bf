"""The actions for importing and exporting characters."""

from collections.abc import Callable
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING

from soak_desktop.ui.kit.action import Action
from soak_desktop.ui.roster.actions import any_selected

if TYPE_CHECKING:
    from soak_desktop.ui.window import MainWindow


def _handler(module: str, name: str) -> "Callable[[MainWindow], object]":
    return lambda window: getattr(import_module(f"{__package__}.{module}"), name)(window)


_import = partial(Action, "File", section=1)
_export = partial(Action, "File", section=2)
_selected = partial(Action, "Roster", section=4, enabled=any_selected)

ACTIONS = (
    _import("Import characters…", "Ctrl+I", _handler("importing", "choose_files"), "import", "import"),
    _import("Import a folder…", "Ctrl+Shift+I", _handler("importing", "choose_folder"), name="import-folder"),
    _import(
        "Paste stat blocks…",
        "Ctrl+Shift+V, Ctrl+V",
        _handler("pasting", "paste"),
        "paste",
        "paste-stat-block",
    ),
    _selected("Export as Soak JSON…", "", _handler("exporting", "save_json"), "export", "export-json"),
    _selected(
        "Export as a stat block…", "", _handler("exporting", "save_stat_block"), name="export-stat-block"
    ),
    _selected(
        "Copy as a stat block",
        "Ctrl+Shift+C",
        _handler("exporting", "copy_stat_block"),
        "copy",
        "copy-stat-block",
    ),
    _export("Export soak traits for GCS…", "", _handler("exporting", "save_library"), name="export-adq"),
)
