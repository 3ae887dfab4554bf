"""Short cuts through PySide's start-up. None changes what Soak can do with it."""

import builtins
import sys
from collections.abc import Callable
from typing import Any

from soak_desktop.ui.qt_enums import hasten_enums

# PySide compiles these from source on every launch, and needs them only to word a TypeError or write stubs.
_SELDOM_USED = tuple(
    f"shibokensupport/signature/{name}.py"
    for name in ("errorhandler", "layout", "parser", "lib/tool", "lib/enum_sig", "lib/pyi_generator")
)
# A later PySide might read one from C++, as it does `mapping`, and abort on finding it empty.
_NEWEST_PYSIDE_TRIED = (6, 12)
_STAND_IN = f"import {__name__} as _loading; __getattr__ = _loading.on_first_use(globals(), {{!r}})"
_sources: dict[str, bytes] = {}


def load_qt() -> None:
    """Raises ImportError if a system library is missing."""
    if "PySide6.QtWidgets" in sys.modules:
        return
    plain_import, plain_compile = builtins.__import__, builtins.compile

    def compile_unless_seldom_used(source: Any, filename: Any, *rest: Any, **options: Any) -> Any:
        if filename in _SELDOM_USED and sys.modules["shiboken6"].__version_info__[:2] <= _NEWEST_PYSIDE_TRIED:
            _sources[filename], source = source, _STAND_IN.format(filename)
        return plain_compile(source, filename, *rest, **options)

    hasten_enums()
    builtins.compile = compile_unless_seldom_used
    try:
        import PySide6.QtWidgets  # noqa: F401
    finally:
        builtins.compile = plain_compile
    # PySide's import hook reads the source of each later module, looking for `__feature__`. Soak has none.
    builtins.__import__ = plain_import


def on_first_use(module: dict[str, Any], filename: str) -> Callable[[str], Any]:
    """The `__getattr__` of a module whose source has not been run yet."""

    def run_and_get(name: str) -> Any:
        if not name.startswith("__") and filename in _sources:
            exec(compile(_sources.pop(filename), filename, "exec"), module)
        if name not in module:
            raise AttributeError(name)
        return module[name]

    return run_and_get
