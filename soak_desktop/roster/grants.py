"""What a trait adds to a character's scores, such as +1 DX for each level."""

import re
from collections.abc import Mapping
from decimal import Decimal

from msgspec.structs import replace

from soak_desktop.errors import SoakError
from soak_desktop.roster.sheet import SCORES, bounded
from soak_desktop.rules.dice import plain_signs
from soak_desktop.rules.traits import Grants, Trait
from soak_desktop.rules.working import number

GRANTABLE = SCORES | {key: key.title() for key in ("speed", "move", "dodge", "parry", "block")} | {"ap": "AP"}
"""By the fields of Levels."""

_AMOUNT = re.compile(r"[+-]?\s*\d{1,4}(?:\.\d{1,3})?", re.ASCII)


def parse_grants(text: str) -> Grants:
    """Read “+1 DX, Speed +0.25”."""
    keys = {name.casefold(): key for key, name in GRANTABLE.items()}
    grants = {}
    for part in filter(None, map(str.strip, plain_signs(text).split(","))):
        amount = _AMOUNT.search(part)
        name = " ".join(_AMOUNT.sub(" ", part, 1).casefold().split()).removeprefix("basic ")
        if not amount or name not in keys:
            raise SoakError(f"“{part[:40]}” is not a bonus; write one like +1 DX or +0.25 Speed.")
        grants[keys[name]] = Decimal("".join(amount[0].split()))
    return tuple(grants.items())


def grants_text(grants: Grants) -> str:
    amounts = ((GRANTABLE.get(key, key), bounded(amount)) for key, amount in grants)
    return ", ".join(f"{'+' * (amount >= 0)}{number(amount)} {name}" for name, amount in amounts)


def granting(trait: Trait, totals: Mapping[str, float]) -> Trait:
    """The trait giving those of these totals that share out evenly among its levels."""
    levels, grants = bounded(trait.levels), []
    for key, total in totals.items():
        share = bounded(Decimal(str(total)) / levels) if levels else Decimal(0)
        if share and key in GRANTABLE and not share % (Decimal("0.25") if key == "speed" else 1):
            grants.append((key, Decimal(number(share))))
    return replace(trait, grants=tuple(grants))
