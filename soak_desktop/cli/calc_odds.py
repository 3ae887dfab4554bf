"""`soak calc`: the exact odds of an attack."""

from typing import Any

from soak_desktop.cli.calc_query import read_query
from soak_desktop.errors import SoakError
from soak_desktop.lab.comparison import without
from soak_desktop.lab.odds import injuries, risks
from soak_desktop.rules.exposure import Exposure


def odds(asked: dict[str, Any]) -> dict[str, Any]:
    exposure = read_query(asked).exposure()
    if exposure.blow.damage.dice is None:
        raise SoakError("Odds need `attack.dice`, such as 2d+1.")
    bare = Exposure(exposure.profile, without(exposure.rules), exposure.blow)
    return _figures(exposure) | {"without_soak": _figures(bare)}


def _figures(exposure: Exposure) -> dict[str, Any]:
    spread, chances = injuries(exposure), risks(exposure)
    return {
        "mean_injury": float(spread.mean),
        "exact_mean": str(spread.mean),
        "chances": {str(injury): float(chance) for injury, chance in spread.chances.items()},
        "major_wound": float(chances.major_wound),
        "crippled": float(chances.crippling),
        "knockdown": float(chances.knockdown),
        "knockout": float(chances.knockout),
    }
