"""One attack on one defender, with a soak and without it."""

from bisect import bisect_left
from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from soak_desktop.lab.odds import Habit, Injuries, Pulse, Risks, injuries, risks, unwatched
from soak_desktop.rules.blow import Blow, Stance
from soak_desktop.rules.body import Location
from soak_desktop.rules.damage import Damage
from soak_desktop.rules.exposure import Exposure
from soak_desktop.rules.presets import soak_presets
from soak_desktop.rules.profile import Held, Profile
from soak_desktop.rules.ruleset import Rules
from soak_desktop.rules.soak import Soak

MOST_LEVELS = 100


class Prospect(Struct, frozen=True):
    injuries: Injuries
    risks: Risks


class Comparison(Struct, frozen=True):
    soaked: Prospect
    bare: Prospect
    applies: bool
    """Whether the soak meets this attack at all."""
    others: tuple[str, ...]
    """The names of his other soaks against it, which count on both sides."""
    pays_from: int | None
    """If it does not help him, the first number of bought levels with which it would."""


def without(rules: Rules, key: str = "") -> Rules:
    """The rules less this soak, or less all of them."""
    return replace(rules, soaks=tuple(soak for soak in rules.soaks if key and soak.key != key))


def including(rules: Rules, key: str) -> Rules:
    """The rules, with this published soak switched on if it is off."""
    return rules if rules.soak(key) else replace(rules, soaks=(*rules.soaks, soak_presets()[key]))


def with_levels(profile: Profile, soak: Soak, levels: int) -> Profile:
    """Him with this many bought levels of the soak. Up to the number that he has, they are his own."""
    key, wanted, traits = soak.trait.lower(), levels, []
    for held in profile.traits:
        if held.key == key:
            held = replace(held, levels=min(held.levels, wanted))
            wanted -= held.levels
        traits.append(held)
    return replace(profile, traits=(*traits, Held(key, wanted)))


def bought_levels(profile: Profile, soak: Soak) -> int:
    return sum(held.levels for held in profile.traits if held.key == soak.trait.lower())


def exposed(
    profile: Profile, rules: Rules, damage: Damage, location: Location, stance: Stance = "normal"
) -> Exposure:
    """He has declared every soak that must be declared."""
    declared = tuple(soak.key for soak in rules.soaks if soak.choice == "declared")
    return Exposure(profile, rules, Blow(damage, location, stance, declared))


def first_level(pays: Callable[[int], bool]) -> int | None:
    """Another level never makes a soak worse, so the search can halve."""
    reach = 1
    while not pays(reach):
        if reach == MOST_LEVELS:
            return None
        reach = min(2 * reach, MOST_LEVELS)
    return bisect_left(range(reach), True, reach // 2 + 1, key=pays)


def compare(exposure: Exposure, key: str = "", pulse: Pulse = unwatched) -> Comparison:
    """With the soak of this key against without it; with no key, all of his soaks against none."""
    bare = Exposure(exposure.profile, without(exposure.rules, key), exposure.blow)
    habit = Habit(insists_on=key, wary=bool(key))
    met, others = soaks_met(exposure), soaks_met(bare)
    soaked, plain = (
        Prospect(injuries(each, habit, pulse), risks(each, habit, pulse)) for each in (exposure, bare)
    )
    applies, soak, pays_from = len(met) > len(others), exposure.rules.soak(key), None
    if applies and soak and soak.trait and soaked.injuries.mean >= plain.injuries.mean > 0:

        def pays(levels: int) -> bool:
            tried = Exposure(with_levels(exposure.profile, soak, levels), exposure.rules, exposure.blow)
            return injuries(tried, habit, pulse).mean < plain.injuries.mean

        pays_from = first_level(pays)
    return Comparison(soaked, plain, applies, others, pays_from)


def soaks_met(exposure: Exposure) -> tuple[str, ...]:
    stages = (exposure.padding, exposure.on_damage, exposure.reducers, exposure.rolled, exposure.pools)
    return tuple(guard.soak.name for stage in stages for guard in stage)
