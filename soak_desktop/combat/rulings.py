"""What the GM sets by hand: conditions, healing, the rules, and rolls outside any attack."""

from typing import cast, get_args

from msgspec.structs import replace

from soak_desktop.combat import clock, injury, standing
from soak_desktop.combat.commands import Check, End, Heal, Mark, Note, Rename, SetRules, Throw
from soak_desktop.combat.state import Fighter
from soak_desktop.combat.table import Table
from soak_desktop.errors import SoakError
from soak_desktop.roster.character import Limb
from soak_desktop.rules.action_points import full_ap
from soak_desktop.rules.maneuvers import Posture
from soak_desktop.rules.working import Figure, Line, figure, minus, signed

CONDITIONS = (
    *get_args(Posture), "stunned", "mentally stunned", "unconscious", "mortally wounded", "dead",
    "counted out",
)  # fmt: skip
LIMB_STATES = ("crippled", "destroyed")


def heal(table: Table, order: Heal) -> None:
    for fighter in map(table.fighter, order.who):
        amount = max(int(order.first_aid), table.throw("damage", order.dice))
        regained = injury.heal(table, fighter, amount)
        rolled = f"{order.dice} gives {amount}" if order.dice.count else str(amount)
        working = (Line("Healing", f"{rolled}; HP now {minus(fighter.hp)} of {fighter.profile.hp}"),)
        deed = f"regains {regained} HP{' from first aid' if order.first_aid else ''}"
        table.tell("adjust", fighter, deed, working=working)


def mark(table: Table, order: Mark) -> None:
    for fighter in map(table.fighter, order.who):
        was_fallen, before = fighter.fallen, standing.conditions(fighter)
        condition = _set_condition(fighter, order.condition, order.on)
        fell = fighter.fallen and not was_fallen
        limb, _, state = ("", "", condition) if condition in CONDITIONS else condition.rpartition(" ")
        denial = "" if order.on else "not " if standing.conditions(fighter) == before else "no longer "
        said = (f"'s {limb}" if limb else "") + f" is {denial}{state}."
        table.say("fell" if fell else "condition", fighter.name + said, fighter, told="{who}" + said)


def _set_condition(fighter: Fighter, condition: str, on: bool) -> str:
    if condition in get_args(Posture):
        fighter.posture = cast(Posture, condition) if on else "standing"
    elif condition in ("stunned", "mentally stunned"):
        fighter.stun = "" if not on else "physical" if condition == "stunned" else "mental"
    elif condition in CONDITIONS:
        setattr(fighter, condition.replace(" ", "_"), on)
        if on:
            fighter.posture, fighter.maneuver = "prone", ""
    else:
        name, _, state = condition.rpartition(" ")
        location = fighter.profile.body.find(name)
        if state not in LIMB_STATES or location is None:
            raise SoakError(f"“{condition}” is not a condition that {fighter.name} can have.")
        fighter.limbs = tuple(
            Limb(each.name, each.injury) if each.name == location.name else each for each in fighter.limbs
        )
        injury.wound_limb(fighter, location.name, 0, on, on and state == "destroyed")
        fighter.limbs = tuple(each for each in fighter.limbs if each.injury or each.state != "hurt")
        return f"{location.name} {state}"
    return condition


def throw(table: Table, order: Throw) -> None:
    table.say("roll", f"The GM rolls {order.dice}: {table.throw('check', order.dice)}.")


def check(table: Table, order: Check) -> None:
    fighters = [table.fighter(who) for who in order.who]
    targets = [_check_target(table, fighter, order.against) for fighter in fighters]
    for fighter, target in zip(fighters, targets, strict=True):
        name = target.terms[0][0] + (signed(order.modifier) if order.modifier else "")
        target = target.plus("the GM's modifier", order.modifier)
        roll = table.roll("check", fighter, target, name)
        result = f"{'critically ' if roll.critical else ''}{'succeeds' if roll.success else 'fails'}"
        table.report(fighter, name, target, roll, result if roll.ruled else f"{result} by {roll.margin}")


def _check_target(table: Table, fighter: Fighter, against: str) -> Figure:
    profile, name = fighter.profile, against.casefold()
    if name.isdecimal() and len(name) < 4:
        return figure(("a roll", int(name)))
    if name == "ht":
        return figure(*profile.health, ("conditions", standing.health_modifier(fighter)))
    if name == "st":
        return figure(("ST", profile.st), ("weary", -(profile.st // 2) * standing.weary(fighter)))
    if name == "dodge":
        return figure(("Dodge", standing.dodge(fighter)))
    attributes = [("DX", profile.dx), ("IQ", profile.iq), ("Will", profile.will), ("Per", profile.per)]
    known = [*attributes, *profile.skills, *((attack.name, attack.skill) for attack in profile.attacks)]
    found = [each for each in known if each[0].casefold() == name]
    found = found or [each for each in known if each[0].casefold().startswith(name)]
    if not name or not found:
        raise SoakError(f"{fighter.name} has no attribute or skill called “{against}”.")
    return standing.hampered(fighter, table.rules, figure(found[0]))


def set_rules(table: Table, order: SetRules) -> None:
    old, new = table.rules, order.rules
    table.rules = new
    for fighter in table.fighters:
        spent = full_ap(fighter.profile, old) - fighter.ap if old.ap.on and new.ap.on else 0
        fighter.ap = max(0, full_ap(fighter.profile, new) - spent)
    before, after = {soak.key: soak for soak in old.soaks}, {soak.key: soak for soak in new.soaks}
    changes = [f"{soak.name} off" for key, soak in before.items() if key not in after]
    changes += [
        f"{soak.name} {'changed' if key in before else 'on'}"
        for key, soak in after.items()
        if before.get(key) != soak
    ]
    if old.ap != new.ap and (old.ap.on or new.ap.on):
        changes.append(
            f"Action Points {'changed' if old.ap.on == new.ap.on else 'on' if new.ap.on else 'off'}"
        )
    if (old.shock, old.shock_cap) != (new.shock, new.shock_cap):
        changes.append(f"shock {new.shock}, capped at {new.shock_cap}")
    if (
        replace(old, soaks=new.soaks, ap=new.ap, shock=new.shock, shock_cap=new.shock_cap, name=new.name)
        != new
    ):
        changes.append("other settings")
    table.say("rules", f"The rules change: {', '.join(changes) or f'now called {new.name}'}.")


def note(table: Table, order: Note) -> None:
    if not order.text.strip():
        raise SoakError("Type the note after the word.")
    table.say("note", order.text.strip(), told="" if order.secret else order.text.strip())


def rename(table: Table, order: Rename) -> None:
    if not order.name.strip():
        raise SoakError("A fight needs a name.")
    table.name = order.name.strip()


def end(table: Table, order: End) -> None:
    if order.ended == table.ended:
        raise SoakError(f"This fight has {'already' if table.ended else 'not'} ended.")
    table.ended = order.ended
    text = f"The fight ends after {clock.game_time(table.seconds)}." if order.ended else "The fight goes on."
    table.say("clock", text, told=text)
