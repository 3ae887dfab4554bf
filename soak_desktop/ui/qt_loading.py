"""Three short cuts through PySide's start-up. None changes what Soak can do with it."""

import builtins
import enum
import sys
from typing import Any

_STUB_WRITERS = ("pyi_generator.py", "enum_sig.py")
# The enum module's insides are private, so a newer Python takes the ordinary way until it has been tried.
_NEWEST_PYTHON_TRIED = (3, 14)


def load_qt() -> None:
    """Raises ImportError if a system library is missing."""
    if "PySide6.QtWidgets" in sys.modules:
        return
    plain_import, plain_compile = builtins.__import__, builtins.compile

    def compile_unless_unused(source: Any, filename: Any, *rest: Any, **options: Any) -> Any:
        # PySide loads its tools for writing type stubs on every import, and never uses them.
        return plain_compile(
            "" if str(filename).endswith(_STUB_WRITERS) else source, filename, *rest, **options
        )

    if sys.version_info[:2] <= _NEWEST_PYTHON_TRIED:
        _hasten_enums()
    builtins.compile = compile_unless_unused
    try:
        import PySide6.QtWidgets  # noqa: F401
    finally:
        builtins.compile = plain_compile
    # PySide's import hook reads the source of each later module, looking for `__feature__`. Soak has none.
    builtins.__import__ = plain_import


def _hasten_enums() -> None:
    """PySide makes some 3,000 enum members at launch, each with checks that (name, int) pairs cannot fail."""
    maker: Any = enum.EnumType
    plain_create = maker._create_

    def create(base: Any, class_name: str, names: Any, **options: Any) -> Any:
        if not _is_plain(base, names):
            return plain_create(base, class_name, names, **options)
        made = plain_create(base, class_name, names[:1], **options)
        pattern, by_value = vars(made[names[0][0]]), made._value2member_map_
        for name, value in names[1:]:
            if value not in by_value:
                by_value[value] = member = (
                    int.__new__(made, value) if base is enum.IntEnum else object.__new__(made)
                )
                vars(member).update(
                    pattern, _name_=name, _value_=value, _sort_order_=len(made._member_names_)
                )
                made._member_names_.append(name)
            made._member_map_[name] = by_value[value]
            type.__setattr__(made, name, by_value[value])
        return made

    maker._create_ = create


def _is_plain(base: type, names: object) -> bool:
    return (
        base in (enum.Enum, enum.IntEnum)
        and isinstance(names, list)
        and len(names) > 1
        and all(type(pair) is tuple and type(pair[1]) is int and pair[0][0].isupper() for pair in names)
    )
