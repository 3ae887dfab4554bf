"""Whether a soak is worth trying, judged over the attack's whole range and never by the damage rolled."""

from fractions import Fraction
from functools import lru_cache

from soak_desktop.rules.exposure import Exposure
from soak_desktop.rules.guard import Guard
from soak_desktop.rules.rolls import OUTCOMES, WAYS, judge

_MOST_GUESSED = 1000


@lru_cache(maxsize=1024)
def mean_injury(exposure: Exposure, guard: Guard | None, entered: int = 0) -> Fraction:
    """The mean injury of the hits that would wound him, using this soak alone or none.

    With the dice unknown, each amount up to the one entered counts as equally likely.
    """
    damage = exposure.blow.damage
    if damage.dice:
        weights = damage.dice.weights()
    else:
        weights = dict.fromkeys(range(damage.minimum, entered + 1, entered // _MOST_GUESSED + 1), 1)
    total = ways = 0
    for rolled, weight in weights.items():
        basic = exposure.basic(rolled)
        if exposure.wound(basic):
            ways += weight
            total += weight * _summed_injury(exposure, guard, basic)
    return Fraction(total, ways * OUTCOMES) if ways else Fraction(0)


def _summed_injury(exposure: Exposure, guard: Guard | None, basic: int) -> int:
    wound = exposure.wound(basic)
    if guard is None:
        return exposure.injury(wound) * OUTCOMES
    on_wound = guard.soak.stage == "wound"
    bounds = exposure.wound_bounds(basic) if on_wound else exposure.damage_bounds
    target = guard.target(basic, max(0, basic - exposure.dr), wound)
    summed = 0
    for total, ways in WAYS.items():
        roll = None if target is None else judge(target.value, total)
        left = guard.leaves(wound if on_wound else basic, roll, *bounds)
        summed += ways * exposure.injury(left if on_wound else exposure.wound(left))
    return summed


def best_guard(exposure: Exposure, guards: tuple[Guard, ...], entered: int = 0) -> Guard:
    """The one that leaves the least injury on average."""
    if len(guards) == 1:
        return guards[0]
    entered = 0 if exposure.blow.damage.dice else entered
    return min(guards, key=lambda guard: mean_injury(exposure, guard, entered))


@lru_cache(maxsize=1024)
def worth_trying(exposure: Exposure, guard: Guard, instead: Guard | None = None, entered: int = 0) -> bool:
    entered = 0 if exposure.blow.damage.dice else entered
    return mean_injury(exposure, guard, entered) < mean_injury(exposure, instead, entered)
