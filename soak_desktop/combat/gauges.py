"""The numbers that the GM can set by hand: HP, FP, AP, shock, Pain and a soak's pool."""

from typing import NamedTuple

from soak_desktop.combat import effort, injury, standing
from soak_desktop.combat.commands import Adjust, Burn
from soak_desktop.combat.state import Fighter
from soak_desktop.combat.table import Table
from soak_desktop.errors import SoakError
from soak_desktop.rules.action_points import full_ap
from soak_desktop.rules.dice import MOST_DAMAGE
from soak_desktop.rules.guard import pool_size
from soak_desktop.rules.recovery import with_taken
from soak_desktop.rules.ruleset import Rules
from soak_desktop.rules.working import minus
from soak_desktop.rules.wounds import scale


class Gauge(NamedTuple):
    name: str
    value: int
    least: int
    most: int


def gauges(fighter: Fighter, rules: Rules) -> dict[str, Gauge]:
    """Those that he has under these rules, by the word that `Adjust` takes."""
    profile = fighter.profile
    found = {
        "hp": Gauge("HP", fighter.hp, min(fighter.hp, -MOST_DAMAGE), profile.hp),
        "fp": Gauge("FP", fighter.fp, -profile.fp, profile.fp),
    }
    if rules.ap.on:
        found["ap"] = Gauge("AP", fighter.ap, 0, full_ap(profile, rules))
    cap = 0 if profile.durable or profile.pain == "high" else rules.shock_cap
    found["shock"] = Gauge(
        "shock", standing.shock(fighter, rules), 0, cap * (2 if profile.pain == "low" else 1)
    )
    found["pain"] = Gauge("Pain", fighter.pain, 0, MOST_DAMAGE)
    for soak in rules.soaks:
        if size := pool_size(soak, profile):
            found.setdefault(soak.key, Gauge(soak.name, standing.pool_left(fighter, soak), 0, size))
    return found


def adjust(table: Table, order: Adjust) -> None:
    if abs(order.amount) > MOST_DAMAGE:
        raise SoakError(f"An adjustment is at most {MOST_DAMAGE:,}.")
    for fighter in map(table.fighter, order.who):
        name, before, least, most = _gauge(table, fighter, order.pool)
        asked = before + order.amount if order.relative else order.amount
        after = max(least, min(asked, most))
        limit = f", the {'most' if asked > after else 'least'} it can be" if asked != after else ""
        change = f"{name} {minus(before)} to {minus(after)}{limit}"
        told = f"{{who}}: {change}." if fighter.player else ""
        lost = max(0, before - after) if order.pool == "hp" else 0
        table.say("adjust", f"{fighter.name}: {change}.", fighter, told=told, injury=lost)
        # A loss is something that happened to him; a value that is set is only a correction.
        if order.relative and order.amount < 0 and order.pool == "hp":
            injury.lose_hp(table, fighter, before - after)
        elif order.relative and order.amount < 0 and order.pool == "fp":
            injury.lose_fp(table, fighter, -order.amount)
        else:
            _set_gauge(table, fighter, order.pool, after, most)


def _gauge(table: Table, fighter: Fighter, pool: str) -> Gauge:
    if pool == "ap":
        _need_ap(table)
    if gauge := gauges(fighter, table.rules).get(pool):
        return gauge
    raise SoakError(f"{fighter.name} has no pool called “{pool}”.")


def _set_gauge(table: Table, fighter: Fighter, pool: str, value: int, most: int) -> None:
    if pool == "hp":
        fighter.hp = value
        injury.heal(table, fighter, 0)
        injury.die_outright(table, fighter, 0, None)
    elif pool in ("fp", "ap", "pain"):
        setattr(fighter, pool, value)
    elif pool == "shock":
        steps = -(-value // 2) if fighter.profile.pain == "low" else value
        fighter.hurt = steps * scale(fighter.profile) * (2 if table.rules.shock == "halved" else 1)
        fighter.hurt_in_turn, fighter.low_blow, fighter.low_blow_in_turn = 0, False, False
    else:
        fighter.pools = with_taken(fighter.pools, pool, most - value)


def _need_ap(table: Table) -> None:
    if not table.rules.ap.on:
        raise SoakError("Action Points are off in these rules.")


def burn(table: Table, order: Burn) -> None:
    _need_ap(table)
    fighter = table.fighter(order.who)
    if not effort.winded(fighter, table.rules):
        raise SoakError(f"{fighter.name} has full AP, so burning FP would gain nothing.")
    effort.burn(table, fighter, 1)
