"""Game time: the end of a round, lulls, rests and the timed rounds of a bout."""

from msgspec.structs import replace

from soak_desktop.combat import effects, injury
from soak_desktop.combat.commands import Bell, Lull, Rest, SetBout
from soak_desktop.combat.effort import catch_breath
from soak_desktop.combat.maneuvering import study
from soak_desktop.combat.standing import standing
from soak_desktop.combat.state import Bout, Fighter
from soak_desktop.combat.table import Illegal, Table
from soak_desktop.errors import SoakError
from soak_desktop.rules import recovery
from soak_desktop.rules.action_points import full_ap
from soak_desktop.rules.dice import THREE_DICE
from soak_desktop.rules.maneuvers import maneuver_of

LONGEST_LULL = 600
LONGEST_REST = 7 * 24 * 60
"""In seconds, and in minutes."""
_PAUSES = ("wait", "evaluate", "do-nothing")


def game_time(seconds: int) -> str:
    minutes, second = divmod(seconds, 60)
    return f"{minutes // 60}:{minutes % 60:02}:{second:02}" if minutes >= 60 else f"{minutes}:{second:02}"


def drop_maneuver(fighter: Fighter) -> None:
    fighter.maneuver = ""
    fighter.attacks_made = fighter.yards = fighter.parries = fighter.retreated_from = fighter.guard_ap = 0
    fighter.blocked = fighter.committed = fighter.interrupting = fighter.owes_consciousness = False


def say_standings(table: Table, text: str) -> None:
    if table.talking:
        standings = tuple([standing(fighter, table.rules) for fighter in table.fighters])
        table.say("round", text, told=text, standings=standings)


def end_round(table: Table) -> None:
    if table.talking:
        say_standings(table, f"End of round {table.round}")
    _tick(table, 1)


def _tick(table: Table, seconds: int) -> None:
    table.round += seconds
    table.seconds += seconds
    bout = table.bout
    if bout and not bout.over:
        table.bout = bout = replace(bout, elapsed=bout.elapsed + seconds)
        if bout.elapsed >= bout.turns:
            _ring(table, bout)


def lull(table: Table, order: Lull) -> None:
    up = [fighter for fighter in table.fighters if not fighter.fallen]
    busy = [
        each for each in up if each.maneuver not in _PAUSES and (each.maneuver or each.id != table.current)
    ]
    if busy and not order.force:
        raise Illegal(f"A lull needs everyone to Wait or Evaluate, and {busy[0].name} has not.")
    down = next((each for each in up if each.count and each.posture != "standing"), None)
    if down and not order.force:
        raise Illegal(f"There is no lull while the referee is counting over {down.name}.")
    seconds = table.throw("check", THREE_DICE) if order.seconds is None else order.seconds
    if not 1 <= seconds <= LONGEST_LULL:
        raise SoakError(f"A lull lasts from 1 to {LONGEST_LULL} seconds; for longer, rest.")
    if table.bout and not table.bout.over:
        seconds = min(seconds, table.bout.turns - table.bout.elapsed)
    table.say("clock", f"A lull of {seconds} s.", told=f"A lull of {seconds} s.")
    for fighter in list(table.fighters):
        for _ in range(seconds):
            _idle(table, fighter)
        _settle(fighter)
    say_standings(table, f"End of the lull, in round {table.round + seconds - 1}")
    _tick(table, seconds)


def _idle(table: Table, fighter: Fighter) -> None:
    """One of his turns, spent as he spent the last."""
    if fighter.effects or fighter.profile.regeneration:
        effects.suffer(table, fighter)
        effects.run_down(table, fighter, 1)
    resting = bool(fighter.stun) or fighter.maneuver == "do-nothing" or fighter.hp <= 0
    if fighter.stun and not fighter.fallen:
        injury.shake_off_stun(table, fighter)
    if not fighter.fallen:
        catch_breath(table, fighter, resting)
    if fighter.maneuver == "evaluate":
        study(fighter, maneuver_of("evaluate"), 0)


def _settle(fighter: Fighter) -> None:
    fighter.hurt = fighter.hurt_in_turn = fighter.feinted = fighter.feint = 0
    fighter.low_blow = fighter.low_blow_in_turn = False
    drop_maneuver(fighter)
    # Skipped time is spent doing nothing, so the roll is owed as soon as he acts or defends.
    fighter.owes_consciousness = fighter.hp <= 0 and not (fighter.fallen or fighter.profile.durable)


def rest(table: Table, order: Rest) -> None:
    if not 1 <= order.minutes <= LONGEST_REST:
        raise SoakError("A rest lasts from 1 minute to a week.")
    seconds = order.minutes * 60
    resters = [table.fighter(who) for who in order.who] or list(table.fighters)
    for fighter in resters:
        for effect in fighter.effects:
            if effect.damage and not fighter.dead and effects.repeats(effect, seconds) > effects.MOST_REPEATS:
                raise SoakError(f"{fighter.name} cannot rest with {effect.name}; lift it first.")
    text = f"A rest of {effects.span(seconds)}"
    named = f" for {', '.join(fighter.name for fighter in resters)}" if order.who else ""
    table.say("clock", f"{text}{named}.", told="" if order.who else f"{text}.")
    for fighter in resters:
        _rest(table, fighter, seconds)
    if not order.who:
        table.seconds += seconds


def _rest(table: Table, fighter: Fighter, seconds: int) -> None:
    profile, rules = fighter.profile, table.rules
    effects.suffer(table, fighter, seconds)
    effects.run_down(table, fighter, seconds)
    _settle(fighter)
    if fighter.dead:
        return
    fighter.stun, fighter.studied, fighter.evaluate, fighter.aim = "", 0, 0, 0
    fighter.fp = min(profile.fp, fighter.fp + seconds // recovery.SECONDS_PER_FP)
    fighter.pools = recovery.rested_pools(fighter.pools, profile, rules, seconds)
    fighter.pain -= recovery.rest_share(rules, fighter.pain, seconds)
    if seconds >= recovery.SECONDS_FOR_ALL_AP:
        fighter.ap = full_ap(profile, rules)
    elif not fighter.fallen:
        for _ in range(seconds):
            catch_breath(table, fighter, resting=True)


def set_bout(table: Table, order: SetBout) -> None:
    table.bout = bout = order.bout
    for fighter in table.fighters:
        fighter.count = 0
    if bout is None:
        table.say("clock", "The fight is no longer a bout.")
        return
    limits = ((bout.rounds, 1, 100), (bout.turns, 1, 3600), (bout.rest, 0, 3600), (bout.count, 0, 100))
    if not all(least <= value <= most for value, least, most in limits):
        raise SoakError(
            "A bout has 1 to 100 rounds of 1 to 3600 s, rests up to 3600 s and a count up to 100."
        )
    text = f"A bout of {bout.rounds} rounds of {effects.span(bout.turns)}, {effects.span(bout.rest)} apart."
    table.say("clock", text, told=text)


def bell(table: Table, order: Bell) -> None:
    if table.bout is None or table.bout.over:
        raise SoakError("There is no bout under way; start one with “bout”.")
    _ring(table, table.bout)


def _ring(table: Table, bout: Bout) -> None:
    if bout.round >= bout.rounds:
        table.bout = replace(bout, over=True)
        table.say("clock", "The final bell.", told="The final bell.")
        return
    text = f"The bell ends bout round {bout.round}."
    table.say("clock", text, told=text)
    table.bout = replace(bout, round=bout.round + 1, elapsed=0)
    table.seconds += bout.rest
    for fighter in list(table.fighters) if bout.rest else ():
        _rest(table, fighter, bout.rest)
        if not fighter.fallen:
            fighter.posture, fighter.count = "standing", 0


def count_over(table: Table, fighter: Fighter) -> None:
    """The referee counts one for each turn that a fighter starts off his feet."""
    bout = table.bout
    if fighter.posture == "standing" or bout is None or bout.over or not bout.count or fighter.counted_out:
        fighter.count = 0
        return
    fighter.count += 1
    if fighter.count < bout.count:
        table.tell("clock", fighter, f"is down: the count is {fighter.count}", seen=True)
        return
    fighter.counted_out = True
    table.tell("fell", fighter, "is counted out", seen=True)
    if sum(not each.fallen for each in table.fighters) <= 1:
        table.bout = replace(bout, over=True)
