"""Importing PySide6 without two costs that Soak gains nothing from."""

import builtins
import sys
from typing import Any

_STUB_WRITER = "pyi_generator"


def load_qt() -> None:
    """Raises ImportError if a system library is missing."""
    if "PySide6.QtWidgets" in sys.modules:
        return
    plain_import, plain_compile = builtins.__import__, builtins.compile

    def compile_unless_unused(source: Any, filename: Any, *rest: Any, **options: Any) -> Any:
        # PySide compiles its tool for writing type stubs on every import, and never runs it.
        return plain_compile("" if _STUB_WRITER in str(filename) else source, filename, *rest, **options)

    builtins.compile = compile_unless_unused
    try:
        import PySide6.QtWidgets  # noqa: F401
    finally:
        builtins.compile = plain_compile
    # PySide's import hook reads the source of each later module, looking for `__feature__`. Soak has none.
    builtins.__import__ = plain_import
