"""PySide makes some 250 enums at launch, each with checks that its (name, int) pairs cannot fail."""

import enum
import sys
from functools import reduce
from operator import or_
from typing import Any

# The enum module's insides are private, so a newer Python takes the ordinary way until it has been tried.
_NEWEST_PYTHON_TRIED = (3, 14)
_SAMPLE = "Sample"


def hasten_enums() -> None:
    """From now on, copy such an enum from a sample that was made in the ordinary way."""
    if sys.version_info[:2] > _NEWEST_PYTHON_TRIED:
        return
    maker: Any = enum.EnumType
    plain_create = maker._create_
    samples = {
        base: plain_create(base, "", [(_SAMPLE, 0)], boundary=enum.KEEP)
        for base in (enum.Enum, enum.IntEnum, enum.Flag, enum.IntFlag)
    }
    # The first releases of Python 3.11 kept a flag's bits in another way.
    if not hasattr(samples[enum.Flag], "_singles_mask_"):
        del samples[enum.Flag], samples[enum.IntFlag]

    def create(base: Any, class_name: str, names: Any, **options: Any) -> Any:
        if base in samples and options.get("boundary") is enum.KEEP and _are_plain(base, names):
            return _copy(samples[base], class_name, names, options)
        return plain_create(base, class_name, names, **options)

    maker._create_ = create


def _are_plain(base: type, names: object) -> bool:
    return (
        isinstance(names, list)
        and all(type(pair) is tuple and type(pair[1]) is int and pair[0][0].isupper() for pair in names)
        and not (issubclass(base, enum.Flag) and any(value < 0 for _, value in names))
    )


def _copy(sample: Any, class_name: str, names: list[tuple[str, int]], options: dict[str, Any]) -> Any:
    body = {
        key: type(value)() if isinstance(value, list | dict) else value
        for key, value in vars(sample).items()
        if key != _SAMPLE
    }
    body["__module__"] = options.get("module") or "<unknown>"
    body["__qualname__"] = options.get("qualname") or class_name
    made: Any = type.__new__(enum.EnumType, class_name, sample.__bases__, body)
    pattern = vars(sample[_SAMPLE]) | {"__objclass__": made}
    by_name, by_value, in_order = made._member_map_, made._value2member_map_, made._member_names_
    is_int, is_flag = issubclass(made, int), issubclass(made, enum.Flag)
    for name, value in names:
        if value not in by_value:
            by_value[value] = member = int.__new__(made, value) if is_int else object.__new__(made)
            member.__dict__.update(pattern, _name_=name, _value_=value, _sort_order_=len(in_order))
            if not is_flag or value.bit_count() == 1:
                in_order.append(name)
        by_name[name] = by_value[value]
        type.__setattr__(made, name, by_value[value])
    if hasattr(made, "_hashable_values_"):
        made._hashable_values_.extend(by_value)
    if is_flag:
        _set_masks(made)
    return made


def _set_masks(flag: Any) -> None:
    singles = [member._value_ for member in flag]
    flag._singles_mask_ = sum(singles)
    flag._flag_mask_ = reduce(or_, flag._value2member_map_, 0)
    flag._all_bits_ = 2 ** flag._flag_mask_.bit_length() - 1
    if singles != sorted(singles):
        flag._iter_member_ = flag._iter_member_by_def_
