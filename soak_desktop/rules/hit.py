"""One hit from basic damage to injury, with every soak in its place."""

from functools import lru_cache
from typing import Protocol

from msgspec import Struct
from msgspec.structs import replace

from soak_desktop.rules import wounds
from soak_desktop.rules.armor import wear_from
from soak_desktop.rules.exposure import Bounds, Exposure
from soak_desktop.rules.guard import Guard
from soak_desktop.rules.rolls import Roll, judge
from soak_desktop.rules.working import Figure


class Referee(Protocol):
    """Whoever makes the defender's choices and rolls: the tracker, the exact odds or a query."""

    def choose(self, guards: tuple[Guard, ...]) -> Guard | None:
        """Which one of these he uses, if any. He is not told the amount."""

    def roll(self, guard: Guard, target: Figure) -> Roll | None:
        """His roll, or None if it is waived."""

    def room(self, guard: Guard) -> int:
        """What is left in that soak's pool."""


class Soaking(Struct, frozen=True, gc=False):
    """What one soak did."""

    guard: Guard
    before: int
    after: int
    bounds: Bounds
    target: Figure | None
    roll: Roll | None


class Outcome(Struct, frozen=True, gc=False):
    rolled: int
    basic: int
    soakings: tuple[Soaking, ...]
    wound: int
    """After every soak, and before the limb cap."""
    injury: int
    felt: int
    unsoaked: int
    """What the injury would have been with no soak."""
    crippled: bool
    destroyed: bool
    major: bool
    knockdown: Figure | None
    knockback: int
    wear: tuple[tuple[int, int], ...]

    @property
    def shared_total(self) -> int | None:
        """The 3d6 total that also serves as the AP roll."""
        for soaking in self.soakings:
            if soaking.roll and soaking.guard.soak.shares_ap_roll and not soaking.roll.ruled:
                return soaking.roll.total
        return None

    @property
    def fumbled(self) -> bool:
        """A soak went so wrong that he is prone and stunned."""
        for each in self.soakings:
            if each.guard.soak.criticals and each.roll and each.roll.critical and not each.roll.success:
                return True
        return False


def resolve(exposure: Exposure, rolled: int, referee: Referee) -> Outcome:
    if not exposure.soakable:
        return _unsoaked(exposure, rolled)
    basic = exposure.basic(rolled)
    reduced, wound, soakings = apply_soaks(exposure, basic, referee)
    if not soakings:
        return _unsoaked(exposure, rolled)
    felt_wound = wound
    for soaking in soakings:
        if soaking.guard.soak.still_felt and soaking.after != soaking.before:
            felt_wound = _felt_wound(exposure, basic, soakings)
            break
    wear = wear_from(exposure.layers, reduced) if exposure.ablates else ()
    return _outcome(exposure, rolled, tuple(soakings), wound, felt_wound, wear)


@lru_cache(maxsize=1024)
def _unsoaked(exposure: Exposure, rolled: int) -> Outcome:
    basic = exposure.basic(rolled)
    wound = exposure.wound(basic)
    wear = wear_from(exposure.layers, basic) if exposure.ablates else ()
    return _outcome(exposure, rolled, (), wound, wound, wear)


def overruled(exposure: Exposure, outcome: Outcome, injury: int) -> Outcome:
    """The same hit with an injury that the GM has chosen, which no soak or limb cap changes."""
    return replace(_outcome(exposure, outcome.rolled, (), injury, injury, outcome.wear), injury=injury)


def _outcome(
    exposure: Exposure,
    rolled: int,
    soakings: tuple[Soaking, ...],
    wound: int,
    felt_wound: int,
    wear: tuple[tuple[int, int], ...],
) -> Outcome:
    profile, basic = exposure.profile, exposure.basic(rolled)
    felt = 0 if exposure.blow.damage.type == "fat" else exposure.injury(felt_wound)
    cripples_at = exposure.cripples_at
    major = felt * 2 > profile.hp or (cripples_at is not None and felt_wound >= cripples_at)
    return Outcome(
        rolled,
        basic,
        soakings,
        wound,
        exposure.injury(wound),
        felt,
        exposure.injury(exposure.wound(basic)),
        cripples_at is not None and wound >= cripples_at,
        cripples_at is not None and wound >= 2 * cripples_at,
        major,
        wounds.knockdown_target(profile, exposure.part, felt, major, exposure.blow.health) if felt else None,
        _knockback(exposure, basic, soakings),
        wear,
    )


def apply_soaks(exposure: Exposure, basic: int, referee: Referee) -> tuple[int, int, list[Soaking]]:
    """The damage that reaches his armor, the wound that is left in the end, and what each soak did."""
    soakings: list[Soaking] = []
    wound = exposure.wound(basic)
    reduced = basic

    # The quotes spare every hit the building of a generic alias.
    def use(guards: "tuple[Guard, ...]", amount: int, bounds: Bounds) -> int:
        if exposure.pooled:
            guards = tuple([each for each in guards if each.soak.into != "pool" or referee.room(each) > 0])
        guard = referee.choose(guards) if guards else None
        if guard is None:
            return amount
        target = guard.target(reduced, max(0, reduced - exposure.dr), wound)
        roll = None if target is None else referee.roll(guard, target)
        if target is not None and roll is None:
            return amount
        left = guard.leaves(amount, roll, *bounds)
        if guard.soak.into == "pool":
            left = max(left, amount - referee.room(guard))
        soakings.append(Soaking(guard, amount, left, bounds, target, roll))
        return left

    for guard in exposure.on_damage:
        if wound or guard.soak.choice == "declared":
            before, reduced = reduced, use((guard,), reduced, exposure.damage_bounds)
            # Less damage can mean more blunt trauma, and a soak must not be punished for that.
            wound = (min if reduced <= before else max)(wound, exposure.wound(reduced))
    if not wound:
        return reduced, 0, soakings

    least, greatest = exposure.wound_bounds(basic)
    for guard in exposure.reducers:
        before, wound = wound, wound and use((guard,), wound, (least, greatest))
        if wound != before:
            least, greatest = guard.leaves(least, None), greatest and guard.leaves(greatest, None)
    if wound and exposure.rolled:
        wound = use(exposure.rolled, wound, (least, greatest))
    for guard in exposure.pools:
        wound = wound and use((guard,), wound, (least, greatest))
    return reduced, wound, soakings


class _Recollection:
    """Repeats his choices and rolls, leaving out the soaks that are still felt."""

    def __init__(self, soakings: list[Soaking]) -> None:
        self._used = {each.guard.soak.key: each for each in soakings if not each.guard.soak.still_felt}

    def choose(self, guards: tuple[Guard, ...]) -> Guard | None:
        return next((guard for guard in guards if guard.soak.key in self._used), None)

    def roll(self, guard: Guard, target: Figure) -> Roll | None:
        roll = self._used[guard.soak.key].roll
        return roll if roll is None or roll.target == target.value else judge(target.value, roll.total)

    def room(self, guard: Guard) -> int:
        used = self._used.get(guard.soak.key)
        return used.before - used.after if used else 0


def _felt_wound(exposure: Exposure, basic: int, soakings: list[Soaking]) -> int:
    for soaking in soakings:
        if not soaking.guard.soak.still_felt:
            return apply_soaks(exposure, basic, _Recollection(soakings))[1]
    return exposure.wound(basic)


def _knockback(exposure: Exposure, basic: int, soakings: tuple[Soaking, ...]) -> int:
    damage = exposure.blow.damage
    if "nkb" in damage.tags or not (damage.type == "cr" or (damage.type == "cut" and basic <= exposure.dr)):
        return 0
    force = basic * 2 if "dkb" in damage.tags else basic
    for soaking in soakings:
        force *= soaking.guard.soak.knockback
    return force // wounds.knockback_step(exposure.profile)
