"""Whether a soak is worth trying, judged over the attack's whole range and never by the damage rolled."""

from fractions import Fraction
from functools import lru_cache
from sys import maxsize

from soak_desktop.rules.exposure import Exposure
from soak_desktop.rules.guard import Guard
from soak_desktop.rules.hit import apply_soaks
from soak_desktop.rules.rolls import OUTCOMES, WAYS, Roll, judge
from soak_desktop.rules.working import Figure

_MOST_GUESSED = 1000


@lru_cache(maxsize=1024)
def mean_injury(exposure: Exposure, guard: Guard | None, entered: int = 0) -> Fraction:
    """The mean injury of the hits that would wound him, with this soak or without, after his sure ones.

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


class _Trial:
    """A defender who uses one soak, with one total, and whichever others need no roll, choice or pool."""

    def __init__(self, guard: Guard | None, total: int) -> None:
        self._guard, self._total = guard, total

    def choose(self, guards: tuple[Guard, ...]) -> Guard | None:
        if self._guard in guards:
            return self._guard
        return next((each for each in guards if each.start is None and each.soak.choice != "blind"), None)

    def roll(self, guard: Guard, target: Figure) -> Roll:
        return judge(target.value, self._total)

    def room(self, guard: Guard) -> int:
        return maxsize if guard == self._guard else 0


def _summed_injury(exposure: Exposure, guard: Guard | None, basic: int) -> int:
    return sum(
        ways * exposure.injury(apply_soaks(exposure, basic, _Trial(guard, total))[1])
        for total, ways in WAYS.items()
    )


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
