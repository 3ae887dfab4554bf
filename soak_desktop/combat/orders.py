"""Which procedure carries out each command, and what Undo calls it."""

from collections.abc import Callable
from typing import Any

from soak_desktop.combat import (
    clock,
    effects,
    feints,
    gauges,
    hits,
    lineup,
    maneuvering,
    rulings,
    strikes,
    turns,
)
from soak_desktop.combat import commands as do
from soak_desktop.combat.table import Table
from soak_desktop.errors import SoakError

_PROCEDURES: dict[type, tuple[Callable[[Table, Any], None], str]] = {
    do.Add: (lineup.add, "adding fighters"),
    do.Remove: (lineup.remove, "removing fighters"),
    do.Reorder: (lineup.reorder, "the change of order"),
    do.Update: (lineup.update, "the update from the roster"),
    do.Assign: (lineup.assign, "the change to a fighter"),
    do.Next: (turns.next_turn, "passing the turn"),
    do.Declare: (maneuvering.declare, "the maneuver"),
    do.Advance: (maneuvering.advance, "the move"),
    do.Strike: (strikes.strike, "the attack"),
    do.Feint: (feints.feint, "the feint"),
    do.Hit: (hits.hit, "the hit"),
    do.Adjust: (gauges.adjust, "the adjustment"),
    do.Heal: (rulings.heal, "the healing"),
    do.Mark: (rulings.mark, "the condition"),
    do.Affect: (effects.affect, "the effect"),
    do.Lift: (effects.lift, "lifting the effect"),
    do.Burn: (gauges.burn, "burning FP"),
    do.Throw: (rulings.throw, "the roll"),
    do.Check: (rulings.check, "the roll"),
    do.Lull: (clock.lull, "the lull"),
    do.Rest: (clock.rest, "the rest"),
    do.SetBout: (clock.set_bout, "the bout setting"),
    do.Bell: (clock.bell, "the bell"),
    do.SetRules: (rulings.set_rules, "the change of rules"),
    do.Note: (rulings.note, "the note"),
    do.Rename: (rulings.rename, "renaming the fight"),
    do.End: (rulings.end, "ending the fight"),
}
_MANEUVERS = (do.Declare, do.Advance, do.Strike, do.Feint)
_IN_A_TURN = (*_MANEUVERS, do.Next, do.Hit, do.Lull, do.Bell)

_AFTERWARDS = (do.End, do.Note, do.Rename, do.Throw, do.Check, do.Heal, do.Rest, do.Adjust, do.Mark, do.Lift)

NEEDS_THE_FLOOR = (*_MANEUVERS, do.Next, do.Lull, do.Bell, do.Rest, do.Remove, do.Reorder, do.End)
"""These cannot be given while a question is waiting."""


def carry_out(table: Table, order: do.Order) -> None:
    if table.ended and not isinstance(order, _AFTERWARDS):
        raise SoakError("This fight has ended; type “resume” to go on with it, or “new” for another.")
    if not (table.begun and table.fighters) and isinstance(order, _IN_A_TURN):
        turns.begin(table)
        if isinstance(order, _MANEUVERS) and not turns.rally_first(table):
            return
    _PROCEDURES[type(order)][0](table, order)


def label_of(order: do.Order) -> str:
    return _PROCEDURES[type(order)][1]
