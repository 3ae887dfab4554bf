"""The log entry for a hit."""

from soak_desktop.combat.standing import shock, standing_working
from soak_desktop.combat.state import Fighter
from soak_desktop.combat.table import Table
from soak_desktop.rules.exposure import Exposure
from soak_desktop.rules.hit import Outcome
from soak_desktop.rules.hit_working import hit_arithmetic, hit_working
from soak_desktop.rules.working import Line

_CRITICALS = {
    "double": "double damage",
    "triple": "triple damage",
    "maximum": "maximum damage",
    "half-dr": "half DR",
}


def say_hit(
    table: Table,
    victim: Fighter,
    attacker: Fighter | None,
    exposure: Exposure,
    own: Outcome,
    outcome: Outcome,
    critical: str,
    source: str,
) -> None:
    """`own` is what the rules made of the hit, and `outcome` what stands after any ruling by the GM."""
    location, fatigue = exposure.blow.location.name, exposure.blow.damage.type == "fat"
    opening = (
        f"{{who}} suffers from {source}" if source else "{other} hits {who}" if attacker else "{who} is hit"
    )
    opening += "" if location == "torso" else f", {location}"
    named = f"{victim.name} suffers from {source}" if source else f"{victim.name} is hit"
    named = f"{attacker.name} hits {victim.name}" if attacker and not source else named
    named += "" if location == "torso" else f", {location}"

    working = list(hit_working(exposure, own))
    if critical:
        working.insert(0, Line("Critical hit", _CRITICALS[critical]))
    ruled = outcome.injury != own.injury
    if ruled:
        working.append(Line("Overruled", f"the GM makes it {outcome.injury}"))
    amount = f"{outcome.injury} {'FP' if fatigue else 'injury'}" if outcome.injury else "no injury"
    amount += " by the GM's ruling" if ruled else ""

    seen = [f"{location} {'destroyed' if outcome.destroyed else 'crippled'}"] if outcome.crippled else []
    seen += [f"knocked back {outcome.knockback} yd"] if outcome.knockback else []
    felt = []
    if outcome.felt and table.rules.shock != "resisted" and shock(victim, table.rules):
        felt = [f"shock −{shock(victim, table.rules)}"]
    working += [
        line for line in standing_working(victim, table.rules) if outcome.felt and line.label == "Shock"
    ]
    if outcome.injury and not fatigue:
        working.append(Line("HP", f"{victim.hp + outcome.injury} − {outcome.injury} = {victim.hp}"))

    account = f"{', '.join([amount, *seen, *felt])} ({hit_arithmetic(exposure, own)})"
    table.say(
        "hit",
        f"{named}: {account}.",
        victim,
        attacker,
        told=f"{opening}: {account}."
        if victim.player
        else f"{opening}{': ' if seen else ''}{', '.join(seen)}.",
        working=tuple(working),
        injury=0 if fatigue else outcome.injury,
        soaked=0 if fatigue else own.unsoaked - own.injury,
    )
