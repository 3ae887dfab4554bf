"""What passes between a character and his fighters: edits one way, and wounds the other."""

from collections.abc import Mapping

from msgspec.structs import replace

from soak_desktop.combat.commands import Add, Recruit, Update
from soak_desktop.combat.history import History
from soak_desktop.combat.recruiting import recruit, wounds_of
from soak_desktop.combat.state import Fight
from soak_desktop.roster.character import Character, Wounds
from soak_desktop.storage.journal import Carried


def update_for(history: History, character: Character, was: Character | None = None) -> Update | None:
    """What would bring this character's fighters up to date, if anything has to."""
    fighters = [each for each in history.fight.fighters if each.character == character.id]
    if not fighters:
        return None
    now = recruit(character)
    if (
        any(each.profile != now.profile for each in fighters)
        or (was is not None and _how_run(recruit(was)) != _how_run(now))
        or (now.named and not history.fight.begun and _wounds_given(history, character.id) != now.wounds)
    ):
        return Update(now)
    return None


def _how_run(one: Recruit) -> tuple[object, ...]:
    return one.player, one.policy, one.named


def _wounds_given(history: History, id: str) -> Wounds:
    """The roster's wounds when the fight last heard of them. What the GM has set there since stands."""
    for step in reversed(history.steps[: history.position]):
        order = step.action.order if step.action else None
        recruits = (
            order.recruits
            if isinstance(order, Add)
            else (order.recruit,)
            if isinstance(order, Update)
            else ()
        )
        for each in recruits:
            if each.character == id:
                return each.wounds
    return Wounds()


def wounds_carried(before: Fight, after: Fight, roster: Mapping[str, Character]) -> Carried:
    """Wounds go to the roster as a fight ends, and so does any healing after its end."""
    carried: Carried = {}
    if after.ended:
        for fighter in (*after.departed, *after.fighters):
            if not fighter.named or not (character := roster.get(fighter.character)):
                continue
            earlier = before.fighter(fighter.id)
            # An old fight has no say over a character whose wounds have changed since.
            if not before.ended or (earlier and wounds_of(earlier) == character.wounds):
                carried[character.id] = character.wounds, wounds_of(fighter)
    return {id: (was, now) for id, (was, now) in carried.items() if was != now}


def wounded(carried: Carried, roster: Mapping[str, Character]) -> list[Character]:
    return [
        replace(roster[id], wounds=after)
        for id, (before, after) in carried.items()
        if id in roster and roster[id].wounds == before
    ]
