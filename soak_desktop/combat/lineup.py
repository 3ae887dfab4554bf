"""Who is in the fight, and in what order."""

import re
from decimal import Decimal

from msgspec.structs import replace

from soak_desktop.combat import turns
from soak_desktop.combat.bar.words import fold
from soak_desktop.combat.commands import Add, Assign, Recruit, Remove, Reorder, Update
from soak_desktop.combat.recruiting import FOES, PARTY
from soak_desktop.combat.state import Fighter
from soak_desktop.combat.table import Table
from soak_desktop.errors import SoakError
from soak_desktop.roster.character import Wounds
from soak_desktop.rules.action_points import full_ap

MOST_FIGHTERS = 500
_POLICIES = {"odds": "soaks when the odds favour it", "always": "always soaks", "never": "never risks a soak"}


def add(table: Table, order: Add) -> None:
    if not order.recruits or any(recruit.count < 1 for recruit in order.recruits):
        raise SoakError("Add at least one fighter.")
    if len(table.fighters) + sum(recruit.count for recruit in order.recruits) > MOST_FIGHTERS:
        raise SoakError(f"A fight holds at most {MOST_FIGHTERS} fighters.")
    for recruit in order.recruits:
        # Copies share one draw, so that they act in the order of their numbers.
        draw = table.draw()
        if recruit.named and any(
            each.named and each.character == recruit.character for each in table.fighters
        ):
            recruit = replace(recruit, named=False, wounds=Wounds())
        names = _names(table, recruit.profile.name.strip() or "Fighter", recruit.count)
        for name in names:
            fighter = _enlist(table, recruit, name, draw)
            table.by_id[fighter.id] = fighter
            _place(table, fighter)
        if len(names) == 1:
            table.tell("roster", fighter, "joins the fight", seen=True)
        else:
            table.say(
                "roster", f"{names[0]} {'and' if len(names) == 2 else 'to'} {names[-1]} join the fight."
            )
    _keep_current(table)


def _names(table: Table, name: str, count: int) -> list[str]:
    """Names that would be typed alike, as Zoe and Zoë are, are told apart by number."""
    pattern = re.compile(rf"{re.escape(fold(name))}(?: (\d{{1,9}}))?")
    matches = [pattern.fullmatch(fold(each.name)) for each in table.fighters]
    numbers = [int(match[1] or 1) for match in matches if match]
    if count == 1 and not numbers:
        return [name]
    last = max(numbers, default=0)
    return [f"{name} {last + number}" for number in range(1, count + 1)]


def _enlist(table: Table, recruit: Recruit, name: str, draw: int) -> Fighter:
    profile = recruit.profile
    fighter = Fighter(
        id=max((*table.by_id, *(each.id for each in table.departed)), default=0) + 1,
        name=name,
        profile=profile,
        character=recruit.character,
        named=recruit.named,
        side=recruit.side or (PARTY if recruit.player else FOES),
        player=recruit.player,
        policy=recruit.policy,
        hidden=recruit.hidden,
        draw=draw,
        hp=profile.hp,
        fp=profile.fp,
        ap=full_ap(profile, table.rules),
    )
    _bring(fighter, recruit.wounds)
    return fighter


def _bring(fighter: Fighter, wounds: Wounds) -> None:
    profile = fighter.profile
    fighter.brought = wounds
    fighter.pools, fighter.pain, fighter.limbs = wounds.pools, wounds.pain, wounds.limbs
    fighter.hp = profile.hp - max(0, wounds.hp)
    fighter.fp = max(-profile.fp, profile.fp - max(0, wounds.fp))
    fighter.dead = "dead" in wounds.conditions
    fighter.mortally_wounded = "mortally wounded" in wounds.conditions


def _quickness(fighter: Fighter) -> tuple[Decimal, int, int, int]:
    return fighter.profile.speed, fighter.profile.dx, fighter.draw, -fighter.id


def _place(table: Table, fighter: Fighter) -> None:
    """Ahead of the first who is slower, which leaves any order that the GM has set alone."""
    mine = _quickness(fighter)
    slower = (place for place, each in enumerate(table.fighters) if _quickness(each) < mine)
    table.fighters.insert(next(slower, len(table.fighters)), fighter)


def _take_out(table: Table, fighter: Fighter) -> None:
    table.fighters = [each for each in table.fighters if each is not fighter]


def _keep_current(table: Table) -> None:
    if not table.begun or table.current not in table.by_id:
        table.current = table.fighters[0].id if table.fighters else 0


def remove(table: Table, order: Remove) -> None:
    leaving = [table.fighter(who) for who in dict.fromkeys(order.who)]
    # The one whose turn it is goes last, so that the turn passes to someone who stays.
    for fighter in sorted(leaving, key=lambda each: each.id == table.current):
        table.tell("roster", fighter, "leaves the fight", seen=True)
        if table.begun and fighter.id == table.current and len(table.fighters) > 1:
            turns.pass_on(table, fighter, leaving=fighter)
        _take_out(table, fighter)
        del table.by_id[fighter.id]
        table.departed = (*table.departed, fighter)
    _keep_current(table)


def reorder(table: Table, order: Reorder) -> None:
    fighter = table.fighter(order.who)
    place = max(0, min(order.place, len(table.fighters) - 1))
    _take_out(table, fighter)
    table.fighters.insert(place, fighter)
    table.say("roster", f"{fighter.name} is now number {place + 1} in the turn order.", fighter)
    _keep_current(table)


def update(table: Table, order: Update) -> None:
    recruit = order.recruit
    for fighter in [each for each in table.fighters if each.character == recruit.character]:
        old, new = fighter.profile, recruit.profile
        fighter.profile = new
        fighter.hp += new.hp - old.hp
        fighter.fp = max(-new.fp, fighter.fp + new.fp - old.fp)
        fighter.ap = max(0, fighter.ap + full_ap(new, table.rules) - full_ap(old, table.rules))
        worn = {armor.name: lost for armor, lost in zip(old.armor, fighter.wear, strict=False) if lost}
        fighter.wear = tuple(worn.get(armor.name, 0) for armor in new.armor) if worn else ()
        if [each.name for each in old.attacks] != [each.name for each in new.attacks][: len(old.attacks)]:
            fighter.last_swing = None
        if old.name != new.name and new.name.strip() and fighter.name.startswith(old.name):
            fighter.name = new.name.strip() + fighter.name[len(old.name) :]
        fighter.player, fighter.policy = recruit.player, recruit.policy
        if fighter.named and not table.begun and recruit.wounds != fighter.brought:
            _bring(fighter, recruit.wounds)
        if (old.speed, old.dx) != (new.speed, new.dx):
            _take_out(table, fighter)
            _place(table, fighter)
        table.say("roster", f"{fighter.name} is updated from the roster.", fighter)
    _keep_current(table)


def assign(table: Table, order: Assign) -> None:
    for fighter in map(table.fighter, order.who):
        changes = []
        if order.name is not None:
            changes.append(f"is the new name of {fighter.name}")
            fighter.name = _free_name(table, fighter, order.name)
        if order.side is not None:
            fighter.side = order.side.strip() or FOES
            changes.append(f"is on the side of {fighter.side}")
        if order.player is not None:
            fighter.player = order.player
            changes.append("is rolled by a player" if order.player else "is rolled by the app")
        if order.policy is not None:
            fighter.policy = order.policy
            changes.append(_POLICIES[order.policy])
        if order.hidden is not None:
            fighter.hidden = order.hidden
            changes.append("is hidden from the players" if order.hidden else "is revealed")
        told = "{who} appears." if order.hidden is False else ""
        table.say("roster", f"{fighter.name} {' and '.join(changes) or 'is unchanged'}.", fighter, told=told)


def _free_name(table: Table, fighter: Fighter, name: str) -> str:
    name = " ".join(name.split())
    if not name:
        raise SoakError("A fighter needs a name.")
    if any(each is not fighter and fold(each.name) == fold(name) for each in table.fighters):
        raise SoakError(f"There is already a {name} in the fight.")
    return name
