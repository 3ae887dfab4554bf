"""Short cuts through PySide's start-up. None changes what Soak can do with it."""

import builtins
import os
import sys
from collections.abc import Callable
from typing import Any

from soak_desktop.ui.qt_enums import hasten_enums

# PySide compiles these from source on every launch, and needs them only to word a TypeError or write stubs.
_SELDOM_USED = tuple(
    f"shibokensupport/signature/{name}.py"
    for name in (
        "mapping",
        "errorhandler",
        "layout",
        "parser",
        "lib/tool",
        "lib/enum_sig",
        "lib/pyi_generator",
    )
)
# A later PySide might ask more of them from C++, and abort on finding them empty.
_NEWEST_PYSIDE_TRIED = (6, 12)
_STAND_IN = f"""
from {__name__} import on_first_use as _on_first_use
__getattr__ = _on_first_use(globals(), {{!r}})
"""
# C++ takes this one straight from the module's dictionary, and borrows it for good.
_FOR_MAPPING = "update_mapping = _kept_alive = lambda: __getattr__('update_mapping')()"
_sources: dict[str, bytes] = {}


def load_qt() -> None:
    """Raises ImportError if a system library is missing."""
    if "PySide6.QtWidgets" in sys.modules:
        return
    plain_import, plain_compile = builtins.__import__, builtins.compile

    def compile_unless_seldom_used(source: Any, filename: Any, *rest: Any, **options: Any) -> Any:
        if filename in _SELDOM_USED and sys.modules["shiboken6"].__version_info__[:2] <= _NEWEST_PYSIDE_TRIED:
            _sources[filename], source = source, _STAND_IN.format(filename)
            source += _FOR_MAPPING if filename.endswith("mapping.py") else ""
        return plain_compile(source, filename, *rest, **options)

    hasten_enums()
    builtins.compile = compile_unless_seldom_used
    try:
        _import_widgets()
    finally:
        builtins.compile = plain_compile
    # PySide's import hook reads the source of each later module, looking for `__feature__`. Soak has none.
    builtins.__import__ = plain_import


def _import_widgets() -> None:
    if sys.platform == "linux":
        # PySide links to thousands of Qt's functions. This finds each one when it is first called.
        sys.setdlopenflags(os.RTLD_LAZY)
    try:
        import PySide6.QtWidgets  # noqa: F401
    finally:
        if sys.platform == "linux":
            sys.setdlopenflags(os.RTLD_NOW)


def on_first_use(module: dict[str, Any], filename: str) -> Callable[[str], Any]:
    """The `__getattr__` of a module whose source has not been run yet."""

    def run_and_get(name: str) -> Any:
        if not name.startswith("__") and filename in _sources:
            exec(compile(_sources.pop(filename), filename, "exec"), module)
        if name not in module:
            raise AttributeError(name)
        return module[name]

    return run_and_get
