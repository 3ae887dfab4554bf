"""Short cuts through PySide's start-up. None changes what Soak can do with it."""

import builtins
import os
import sys
from collections.abc import Callable
from typing import Any

from soak_desktop.ui.qt_enums import hasten_enums

# PySide compiles these from source on every launch, and needs them only to word a TypeError, to write type
# stubs, or for `__feature__`, which Soak never imports. Each has what must be there before its first use.
_SELDOM_USED = {
    "shibokensupport/feature.py": "feature_import = feature_imported = lambda *_, **__: None",
    # C++ takes this one straight from the module's dictionary, and borrows it: `_own` keeps it alive.
    "shibokensupport/signature/mapping.py": "update_mapping = _own = lambda: __getattr__('update_mapping')()",
    "shibokensupport/signature/errorhandler.py": "",
    "shibokensupport/signature/layout.py": "",
    "shibokensupport/signature/parser.py": "",
    "shibokensupport/signature/lib/tool.py": "",
    "shibokensupport/signature/lib/enum_sig.py": "",
    "shibokensupport/signature/lib/pyi_generator.py": "",
}
# A later PySide might ask more of them from C++, and abort on finding them empty.
_NEWEST_PYSIDE_TRIED = (6, 12)
_sources: dict[str, bytes] = {}


def load_qt() -> None:
    """Raises ImportError if a system library is missing."""
    if "PySide6.QtWidgets" in sys.modules:
        return
    plain_import, plain_compile = builtins.__import__, builtins.compile

    def compile_unless_seldom_used(source: Any, filename: Any, *rest: Any, **options: Any) -> Any:
        if filename in _SELDOM_USED and sys.modules["shiboken6"].__version_info__[:2] <= _NEWEST_PYSIDE_TRIED:
            _sources[filename], source = source, _stand_in(filename)
        return plain_compile(source, filename, *rest, **options)

    hasten_enums()
    builtins.compile = compile_unless_seldom_used
    try:
        _import_widgets()
    finally:
        builtins.compile = plain_compile
    # PySide's hook for `__feature__` would slow every later import.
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


def _stand_in(filename: str) -> str:
    return (
        f"from {__name__} import on_first_use\n"
        f"__getattr__ = on_first_use(globals(), {filename!r})\n{_SELDOM_USED[filename]}"
    )


def on_first_use(module: dict[str, Any], filename: str) -> Callable[[str], Any]:
    """The `__getattr__` of a module whose source has not been run yet."""

    def run_and_get(name: str) -> Any:
        if not name.startswith("__") and filename in _sources:
            exec(compile(_sources.pop(filename), filename, "exec"), module)
        if name not in module:
            raise AttributeError(name)
        return module[name]

    return run_and_get
