"""An attack, from the roll to hit through to the injury."""

from typing import cast

from soak_desktop.combat import standing
from soak_desktop.combat.commands import Critical, Strike
from soak_desktop.combat.defending import Incoming, check_defense, defend
from soak_desktop.combat.hit_entry import CRITICAL_EFFECTS
from soak_desktop.combat.hits import (
    RANDOM,
    aimed_location,
    blow_at,
    defender_of,
    land,
    random_location,
    roll_damage,
)
from soak_desktop.combat.maneuvering import change_cost, check_able, cost_working, named_maneuver, take_up
from soak_desktop.combat.state import Fighter, Option, Question, Swing
from soak_desktop.combat.table import Illegal, Table
from soak_desktop.errors import SoakError
from soak_desktop.rules.action_points import attack_cost
from soak_desktop.rules.attacks import Approach, attack_target, damage_of, hits_scored
from soak_desktop.rules.body import Location
from soak_desktop.rules.maneuvers import MANEUVERS, Maneuver, maneuver_of
from soak_desktop.rules.profile import Attack
from soak_desktop.rules.rolls import Roll, judge
from soak_desktop.rules.ruleset import Rules
from soak_desktop.rules.shock import pain_penalty
from soak_desktop.rules.working import Figure, Line, Working

CRITICALS = {
    "normal": "Normal damage",
    "double": "Double",
    "triple": "Triple",
    "maximum": "Maximum",
    "half-dr": "Half DR",
}


def attack_of(fighter: Fighter, place: int) -> Attack:
    attacks = fighter.profile.attacks
    if not 0 <= place < len(attacks):
        raise SoakError(f"{fighter.name} has no such attack.")
    return attacks[place]


def maneuver_for(attacker: Fighter, swing: Swing) -> Maneuver:
    """The one that the attack names, or else the one that he has chosen if it attacks, or else Attack."""
    if swing.maneuver:
        return named_maneuver(swing.maneuver)
    held = maneuver_of(attacker.maneuver)
    return held if held.attacks and held.family != "feint" else MANEUVERS["attack"]


def skill_for(
    rules: Rules, attacker: Fighter, swing: Swing, maneuver: str, location: Location | None
) -> Figure:
    studied = attacker.studied in (0, swing.target)
    approach = Approach(
        maneuver,
        attacker.posture,
        (attacker.hurt or attacker.hurt_in_turn) and standing.shock(attacker, rules),
        attacker.pain and pain_penalty(attacker.profile, rules, attacker.pain),
        standing.skill_modifier(attacker) if attacker.effects else 0,
        location,
        attacker.evaluate if studied else 0,
        attacker.aim if studied else 0,
        swing.deceptive,
        swing.rapid,
        swing.modifier,
    )
    return attack_target(attack_of(attacker, swing.attack), approach)


def check_attack(table: Table, attacker: Fighter, maneuver: Maneuver) -> None:
    check_able(table, attacker, maneuver)
    if attacker.maneuver == maneuver.key and attacker.attacks_made >= maneuver.attacks:
        raise Illegal(f"{attacker.name} has no attack left this turn.")


def strike(table: Table, order: Strike) -> None:
    swing = order.swing
    attacker, victim = table.fighter(order.who), table.fighter(swing.target)
    attack, maneuver = attack_of(attacker, swing.attack), maneuver_for(attacker, swing)
    location = aimed_location(victim, swing.location)
    if not maneuver.attacks:
        raise SoakError(f"{maneuver.name} is not a maneuver that attacks.")
    if victim is attacker:
        raise SoakError(f"Choose someone other than {attacker.name} to attack.")
    incoming = Incoming(attacker, attack, swing)
    if swing.defense:
        check_defense(table.rules, victim, incoming, order.force)
    if not order.force:
        check_attack(table, attacker, maneuver)
        if swing.shots > attack.shots:
            raise Illegal(f"{attack.name} has a rate of fire of {attack.shots}, not {swing.shots}.")
        if attack.ranged != "no" and (swing.rapid or swing.deceptive):
            raise Illegal("Rapid Strike and Deceptive Attack are for melee attacks.")
    cost = 0
    if table.rules.ap.on:
        cost = change_cost(table, attacker, maneuver) + attack_cost(table.rules, maneuver, attack)
        if swing.rapid:
            cost += attack_cost(table.rules, maneuver, attack, extra=True)
    if not take_up(table, attacker, maneuver, cost, order.force):
        return
    attacker.attacks_made += 1
    attacker.committed = True
    attacker.last_swing, attacker.last_maneuver = swing, maneuver.key
    _blow(table, incoming, victim, maneuver, location, order.total, cost)
    if swing.rapid and not (victim.fallen or attacker.fallen):
        _blow(table, incoming, victim, maneuver, location, None, 0)


def _blow(
    table: Table,
    incoming: Incoming,
    victim: Fighter,
    maneuver: Maneuver,
    location: Location | None,
    total: int | None,
    cost: int,
) -> None:
    attacker, attack, swing = incoming.attacker, incoming.attack, incoming.swing
    target = skill_for(table.rules, attacker, swing, maneuver.key, location)
    if total is None:
        roll = table.roll("attack", attacker, target, f"to hit {victim.name}" if table.talking else "")
    else:
        roll = judge(target.value, total)
    hits = hits_scored(roll.margin, swing.shots, attack.recoil) if roll.success else 0
    if table.talking:
        _say_attack(
            table, incoming, victim, maneuver, target, roll, hits, cost_working(table, attacker, cost)
        )
    if not hits:
        return
    extras: tuple[str, ...] = ()
    if not roll.critical:
        hits, extras = defend(table, victim, incoming, hits)
    damage = damage_of(attack, maneuver.key) if hits else None
    critical: Critical = _critical_effect(table, attacker, victim) if damage and roll.critical else ""
    while damage and hits:
        struck = location or random_location(table, victim, attacker)
        rolled = roll_damage(table, damage, critical, attacker, None)
        blow = blow_at(victim, damage, struck, extras, swing.halved, critical)
        land(defender_of(table, victim, blow, rolled), attacker, critical)
        hits, critical = 0 if victim.dead else hits - 1, ""


def _critical_effect(table: Table, attacker: Fighter, victim: Fighter) -> Critical:
    """Play stops for the GM to look it up only where a player has a stake in it."""
    if table.asks(attacker) or table.asks(victim):
        text = f"A critical hit by {attacker.name}: no defense. What does the table (p. B556) give?"
        options = tuple(Option(word, label) for word, label in CRITICALS.items())
        word = table.choose(Question(kind="critical", who=attacker.id, text=text, options=options))[0]
    else:
        word = table.chosen("critical", attacker, ("normal",))[0]
        if table.talking:
            effect = CRITICAL_EFFECTS.get(word, "normal damage, unless you overrule it from p. B556")
            table.say("defense", f"{victim.name} has no defense against a critical hit: {effect}.", victim)
    return cast(Critical, word) if word in CRITICAL_EFFECTS else ""


def _say_attack(
    table: Table,
    incoming: Incoming,
    victim: Fighter,
    maneuver: Maneuver,
    target: Figure,
    roll: Roll,
    hits: int,
    costs: Working,
) -> None:
    attacker, swing = incoming.attacker, incoming.swing
    result = f"{hits} hits" if hits > 1 else "hit" if hits else "miss"
    result = f"critical {result}" if roll.critical else result
    ways = [incoming.attack.name, *[maneuver.name] * (maneuver.key != "attack")]
    ways += [swing.location] * (swing.location not in ("", RANDOM))
    ways += ["Rapid Strike"] * swing.rapid + ["Deceptive"] * bool(swing.deceptive)
    how = f"with {', '.join(ways)}"
    verb = "interrupts to attack" if attacker.interrupting else "attacks"
    told = f"{{other}} {verb} {{who}} {how}: {result}{f' ({roll})' if attacker.player else ''}."
    table.say(
        "attack",
        f"{attacker.name} {verb} {victim.name} {how}: {result} ({roll}).",
        victim,
        attacker,
        told=told if not attacker.hidden else "{other} attacks {who}." if hits else "",
        working=(Line("To hit", f"target {target}; {roll.account}"), *costs),
    )
