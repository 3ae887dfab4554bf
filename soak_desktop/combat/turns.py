"""Passing the turn, with the rolls that the start and the end of a turn call for."""

from soak_desktop.combat import clock, effects, injury
from soak_desktop.combat.commands import Next
from soak_desktop.combat.effort import catch_breath
from soak_desktop.combat.state import Fighter
from soak_desktop.combat.table import Table
from soak_desktop.errors import SoakError
from soak_desktop.rules.working import figure


def begin(table: Table) -> None:
    """Open the first turn, once something happens in it."""
    if not table.fighters:
        raise SoakError("There is nobody in the fight yet; add someone first.")
    if not table.begun:
        table.begun = True
        _announce(table, table.fighter(table.current))


def rally_first(table: Table) -> bool:
    """The rolls that the first fighter owes before he acts. False if they cost him his turn."""
    first = table.fighter(table.current)
    if first.fallen or first.stun:
        return True
    _rally(table, first)
    return not first.fallen and first.maneuver != "do-nothing"


def next_turn(table: Table, order: Next | None = None) -> None:
    """Go on to the next fighter who can act, or by one place if nobody can."""
    fighter = table.by_id[table.current]
    _end_turn(table, fighter)
    pass_on(table, fighter)


def pass_on(table: Table, fighter: Fighter, leaving: Fighter | None = None) -> None:
    """From the fighter whose turn it is."""
    while True:
        if fighter is table.fighters[-1]:
            clock.end_round(table)
            fighter = table.fighters[0]
        else:
            fighter = table.fighters[table.fighters.index(fighter) + 1]
        table.current = fighter.id
        if fighter is leaving:
            continue
        _start_turn(table, fighter)
        if not fighter.fallen or _all_down(table, leaving):
            return
        _end_turn(table, fighter)


def _all_down(table: Table, leaving: Fighter | None) -> bool:
    return all(each.fallen or each is leaving for each in table.fighters)


def _announce(table: Table, fighter: Fighter) -> None:
    table.say("turn", f"{fighter.name}'s turn", fighter, told="{who}'s turn")


def _start_turn(table: Table, fighter: Fighter) -> None:
    if not fighter.fallen:
        table.turn += 1
        if table.talking:
            _announce(table, fighter)
    waited = fighter.maneuver == "wait"
    if fighter.interrupting:
        fighter.studied = fighter.evaluate = fighter.aim = 0
    clock.drop_maneuver(fighter)
    if waited:
        catch_breath(table, fighter, resting=False)
    if fighter.effects or fighter.profile.regeneration:
        effects.suffer(table, fighter)
    for each in table.fighters:
        if each.effects:
            effects.run_down(table, each, 1, fighter.id)
    if table.bout and (fighter.count or fighter.posture != "standing"):
        clock.count_over(table, fighter)
    if (fighter.stun or fighter.hp <= 0 or fighter.fp <= 0) and not fighter.fallen:
        _rally(table, fighter)


def _rally(table: Table, fighter: Fighter) -> None:
    """Find out whether he can act at all."""
    if fighter.stun:
        fighter.maneuver = "do-nothing"
    if fighter.hp <= 0 and not fighter.profile.durable:
        if fighter.stun or injury.rests_instead(table, fighter):
            fighter.maneuver, fighter.owes_consciousness = "do-nothing", True
        else:
            injury.stay_conscious(table, fighter)
    if fighter.fp <= 0 < fighter.profile.fp and not fighter.maneuver and not fighter.fallen:
        target = figure(("Will", fighter.profile.will))
        roll = table.roll("will", fighter, target, "Will to act at 0 FP")
        if not roll.success:
            fighter.maneuver, fighter.committed = "do-nothing", True
        table.report(fighter, "Will", target, roll, "pushes on" if roll.success else "is too tired to act")


def _end_turn(table: Table, fighter: Fighter) -> None:
    maneuver = fighter.maneuver
    if fighter.stun and not fighter.fallen:
        injury.shake_off_stun(table, fighter)
    if maneuver in ("do-nothing", "evaluate") and not fighter.fallen:
        catch_breath(table, fighter, resting=maneuver == "do-nothing")
    fighter.hurt, fighter.low_blow = fighter.hurt_in_turn, fighter.low_blow_in_turn
    fighter.hurt_in_turn, fighter.low_blow_in_turn = 0, False
    if maneuver not in ("evaluate", "aim", "wait"):
        fighter.studied = fighter.evaluate = fighter.aim = 0
    if not fighter.feint_fresh:
        fighter.feinted = fighter.feint = 0
    fighter.feint_fresh = False
