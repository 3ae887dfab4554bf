"""A hit's arithmetic in words."""

from collections.abc import Iterator
from fractions import Fraction

from soak_desktop.rules import wounds
from soak_desktop.rules.damage import TYPE_NAMES
from soak_desktop.rules.exposure import Exposure
from soak_desktop.rules.hit import Outcome, Soaking
from soak_desktop.rules.working import Line, Working, number


def hit_working(exposure: Exposure, outcome: Outcome) -> Working:
    return tuple(_lines(exposure, outcome))


def hit_arithmetic(exposure: Exposure, outcome: Outcome) -> str:
    """The same in one short phrase: 7 cut − DR 2 ×1.5 = 7, capped at 6."""
    basic = _after_damage_soaks(outcome)
    text = f"{outcome.basic} {exposure.blow.damage.type}"
    text += "".join(f", {soaking_summary(each)}" for each in _at(outcome, "damage"))
    wound = _before_wound_soaks(outcome)
    if "nw" in exposure.blow.damage.tags:
        text += ", no wounding"
    elif basic <= exposure.dr:
        text += f", stopped by DR {exposure.dr}" if exposure.dr and basic else ""
        text += f", blunt trauma {wound}" if wound else ""
    else:
        mark, times = exposure.vulnerability
        factors = f" ×{number(exposure.multiplier)}" if exposure.multiplier != 1 else ""
        factors += f" ×{times} for {mark}" if times != 1 else ""
        steps = f" − DR {exposure.dr}{',' if factors else ''}{factors}" if exposure.dr else factors
        text += f"{steps} = {exposure.raw_wound(basic)}" if steps else ""
        text += f", reduced to {wound}" if wound != exposure.raw_wound(basic) else ""
    text += "".join(f", {soaking_summary(each)}" for each in _at(outcome, "wound"))
    return text + (f", capped at {outcome.injury}" if outcome.injury < outcome.wound else "")


def soaking_summary(soaking: Soaking) -> str:
    change = soaking.after - soaking.before
    effect = "no help" if not change else f"adds {change}" if change > 0 else f"soaks {-change}"
    name = soaking.guard.soak.name
    return f"{name} {soaking.roll}: {effect}" if soaking.roll else f"{name} {effect}"


def _at(outcome: Outcome, stage: str) -> list[Soaking]:
    return [each for each in outcome.soakings if each.guard.soak.stage == stage]


def _after_damage_soaks(outcome: Outcome) -> int:
    soakings = _at(outcome, "damage")
    return soakings[-1].after if soakings else outcome.basic


def _before_wound_soaks(outcome: Outcome) -> int:
    soakings = _at(outcome, "wound")
    return soakings[0].before if soakings else outcome.wound


def _lines(exposure: Exposure, outcome: Outcome) -> Iterator[Line]:
    profile, blow = exposure.profile, exposure.blow
    yield Line("Basic damage", _basic(exposure, outcome))
    for soaking in _at(outcome, "damage"):
        yield from _soaking(soaking, "damage")
    basic = _after_damage_soaks(outcome)
    yield Line("DR", _dr(exposure))
    yield Line("Wound", _wound(exposure, basic))
    raw = exposure.raw_wound(basic)
    if exposure.diffuse_cap is not None and raw > exposure.diffuse_cap:
        raw = exposure.diffuse_cap
        yield Line("Diffuse", f"at most {raw}")
    if raw and profile.damage_reduction > 1:
        divided = f"{raw} ÷ {profile.damage_reduction} = {exposure.wound(basic)}"
        yield Line("Damage Reduction", divided + _at_least(Fraction(raw, profile.damage_reduction)))
    if (kept := _before_wound_soaks(outcome)) != exposure.wound(basic):
        yield Line("Wound", f"stays {kept}, as it was before the damage changed")
    for soaking in _at(outcome, "wound"):
        yield from _soaking(soaking, "wound")
    if outcome.crippled:
        fate = "destroys" if outcome.destroyed else "cripples"
        needed = (exposure.cripples_at or 0) * (2 if outcome.destroyed else 1)
        cap = f"; injury is capped at {exposure.limb_cap}" if exposure.limb_cap else ""
        yield Line(blow.location.name.capitalize(), f"{needed} or more {fate} it at HP {profile.hp}{cap}")
    pool = "FP" if blow.damage.type == "fat" else "HP"
    felt = f", felt as {outcome.felt}" if outcome.felt != outcome.injury and pool == "HP" else ""
    yield Line("Injury", f"{outcome.injury} {pool}{felt}" + (", a major wound" if outcome.major else ""))
    if outcome.knockback:
        step = wounds.knockback_step(profile)
        doubled = "dkb" in blow.damage.tags or any(each.guard.soak.knockback > 1 for each in outcome.soakings)
        force = f"{outcome.basic} basic damage{', multiplied for knockback,' if doubled else ''}"
        yield Line("Knockback", f"{force} at {step} a yard = {outcome.knockback} yd")
    for place, lost in outcome.wear:
        yield Line(profile.armor[place].name, f"loses {lost} DR")


def _basic(exposure: Exposure, outcome: Outcome) -> str:
    blow, damage = exposure.blow, exposure.blow.damage
    text = f"{outcome.rolled} {TYPE_NAMES[damage.type]}"
    text += f" from {damage.dice}" if damage.dice and damage.dice.count else ""
    text += f" ({', '.join(damage.tags)})" if damage.tags else ""
    text += f", at least {damage.minimum}" if outcome.rolled < damage.minimum else ""
    text += ", halved by range" if blow.halved else ""
    text += f", ÷ (3 × {blow.yards} yd)" if blow.yards else ""
    return text + (f" = {outcome.basic}" if outcome.basic != outcome.rolled else "")


def _dr(exposure: Exposure) -> str:
    blow = exposure.blow
    if "weakness" in blow.damage.tags:
        return "a Weakness ignores DR"
    parts = [
        f"{layer.armor.name} {number(layer.dr)}"
        + ("" if layer.divisor == 1 else f" ÷ {number(layer.divisor)}" if layer.divisor else " ignored")
        + (" (hardened)" if layer.divisor != exposure.divisor else "")
        for layer in exposure.layers
    ]
    text = " + ".join(parts) or "none"
    text += "".join(f", with {each.soak.name}" for each in exposure.padding if each.soak.divisor != 1)
    text += ", at least 1 under a divisor below 1" if 0 < exposure.divisor < 1 and exposure.dr <= 1 else ""
    text += ", halved by the critical hit" if blow.half_dr else ""
    return f"{exposure.dr} at the {blow.location.name} ({text})"


def _wound(exposure: Exposure, basic: int) -> str:
    wound = exposure.raw_wound(basic)
    if "nw" in exposure.blow.damage.tags:
        return "none; this attack does not wound"
    if basic <= exposure.dr:
        if not exposure.trauma_divisor:
            return "nothing gets through"
        reaching = max(0, basic - exposure.rigid_dr)
        return f"flexible armor stops it; blunt trauma {reaching} ÷ {exposure.trauma_divisor} = {wound}"
    tolerance = exposure.profile.tolerance
    why = f"{exposure.blow.damage.type} to {exposure.part}" + (
        f", {tolerance}" if tolerance != "none" else ""
    )
    text = f"{basic - exposure.dr} penetrating × {number(exposure.multiplier)} ({why})"
    mark, times = exposure.vulnerability
    text += f" × {times} (vulnerable to {mark})" if times > 1 else ""
    return f"{text} = {wound}" + _at_least((basic - exposure.dr) * exposure.multiplier * times)


def _at_least(exact: Fraction) -> str:
    return ", as a wound is at least 1" if exact < 1 else ""


def _soaking(soaking: Soaking, what: str) -> Iterator[Line]:
    guard, roll = soaking.guard, soaking.roll
    soak = guard.soak
    if roll:
        yield Line(soak.name, f"target {soaking.target}; {roll.account}")
    text = f"{what} {soaking.before} " + (
        f"becomes {soaking.after}" if soaking.after != soaking.before else "is unchanged"
    )
    least, greatest = soaking.bounds
    if soak.bounds == "range" and greatest is None:
        text += f"; the dice are unknown, so it is at least {least} and has no ceiling"
    elif soak.bounds == "range":
        text += (
            f"; the attack's range is {min(least, soaking.before)} to {max(greatest or 0, soaking.before)}"
        )
    elif soak.bounds == "floor":
        text += f"; the attack's least is {min(least, soaking.before)}"
    if soak.into != "nowhere" and soaking.after < soaking.before:
        text += (
            f"; {soaking.before - soaking.after} goes into {'Pain' if soak.into == 'pain' else 'the pool'}"
        )
    if soak.still_felt and soaking.after < soaking.before:
        text += "; still felt"
    yield Line(soak.name, text)
