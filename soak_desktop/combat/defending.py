"""The defender's part in an attack: what he may do, what he chooses, and his roll."""

import re

from msgspec import Struct

from soak_desktop.combat import standing
from soak_desktop.combat.effort import ANYWAY, can_pay, fp_needed, pay
from soak_desktop.combat.hits import blow_at
from soak_desktop.combat.injury import stay_conscious
from soak_desktop.combat.maneuvering import cost_working
from soak_desktop.combat.state import Fighter, Option, Question, Swing
from soak_desktop.combat.table import Illegal, Table
from soak_desktop.errors import SoakError
from soak_desktop.rules.defenses import Defense, Footing, defenses, retreat_barred
from soak_desktop.rules.dice import THREE_DICE
from soak_desktop.rules.guard import Guard, guard_against
from soak_desktop.rules.maneuvers import maneuver_of
from soak_desktop.rules.profile import Attack
from soak_desktop.rules.ruleset import Rules
from soak_desktop.rules.working import Line, signed

NO_DEFENSE = "none"
MODIFIER = re.compile(r"[+-]\d{1,2}", re.ASCII)
_AVOIDS = {"dodge": "dodges", "parry": "parries", "block": "blocks"}


class Incoming(Struct, frozen=True):
    attacker: Fighter
    attack: Attack
    swing: Swing


def footing(defender: Fighter, incoming: Incoming | None = None) -> Footing:
    feinted = incoming is not None and incoming.attacker.feinted == defender.id
    return Footing(
        standing.dodge(defender),
        defender.posture,
        bool(defender.stun),
        defender.maneuver,
        defender.parries,
        defender.blocked,
        standing.defense_modifier(defender),
        incoming.swing.deceptive if incoming else 0,
        incoming.attacker.feint if incoming and feinted else 0,
        incoming.attack.ranged if incoming else "no",
    )


def defend(table: Table, defender: Fighter, incoming: Incoming, hits: int) -> tuple[int, tuple[str, ...]]:
    """The hits that get through, and what he chose to meet them with: “clench”, or a declared soak."""
    if defender.fallen:
        return hits, ()
    stance = footing(defender, incoming)
    ways = defenses(defender.profile, stance)
    if stance.feint:
        incoming.attacker.feinted = incoming.attacker.feint = 0
    extras: tuple[str, ...] = ()
    for attempt in range(maneuver_of(defender.maneuver).defenses or 1):
        words = _choose(table, defender, incoming, stance, ways, () if attempt else incoming.swing.defense)
        way = next((each for each in ways if each.kind in words), None)
        if len(words) > 1:
            allowed = {option.word for option in _braces(table.rules, defender, incoming, ways)}
            extras += tuple(word for word in words if word in allowed)
        if way is None:
            if table.talking and not attempt:
                table.tell("defense", defender, "does not defend", seen=True)
            break
        if way.kind != "dodge":
            extras = tuple([word for word in extras if word != "clench"])
        hits = _attempt(table, defender, incoming, way, words, hits)
        ways = tuple([each for each in ways if each is not way])
        if not hits or not ways or defender.fallen:
            break
    return hits, extras


def _choose(
    table: Table,
    defender: Fighter,
    incoming: Incoming,
    stance: Footing,
    ways: tuple[Defense, ...],
    given: tuple[str, ...],
) -> tuple[str, ...]:
    if given and "ask" not in given:
        if NO_DEFENSE not in given and not any(way.kind in given for way in ways):
            best = "dodge" if "clench" in given else ways[0].kind
            given = (NO_DEFENSE if ways[0].barred else best, *given)
        return table.chosen("defense", defender, given)
    if given or table.asks(defender):
        return table.choose(_question(table.rules, defender, incoming, stance, ways))
    return table.chosen("defense", defender, _instinct(table.rules, defender, incoming, ways))


def _instinct(
    rules: Rules, defender: Fighter, incoming: Incoming, ways: tuple[Defense, ...]
) -> tuple[str, ...]:
    """An NPC takes his best defense, holds his ground, and braces where that costs him nothing."""
    able = not ways[0].barred and can_pay(defender, rules, rules.ap.defense, True)
    words = [ways[0].kind if able else NO_DEFENSE]
    if words[0] == "dodge" and any(
        each.word == "clench" for each in _braces(rules, defender, incoming, ways)
    ):
        words.append("clench")
    for soak in rules.soaks:
        if soak.choice == "declared" and defender.policy != "never":
            guard = next((each for each in _guards(rules, defender, incoming) if each.soak is soak), None)
            if guard and (defender.policy == "always" or guard.start is None or guard.start.value >= 10):
                words.append(soak.key)
    return tuple(words)


def _guards(rules: Rules, defender: Fighter, incoming: Incoming) -> list[Guard]:
    damage, profile = incoming.attack.damage, defender.profile
    soaks = [soak for soak in rules.soaks if soak.clench_bonus or soak.choice == "declared"]
    if damage is None or not soaks:
        return []
    blow = blow_at(defender, damage, profile.body.torso, [soak.key for soak in soaks])
    return [guard for soak in soaks if (guard := guard_against(soak, profile, blow, damage.divisor))]


def _braces(rules: Rules, defender: Fighter, incoming: Incoming, ways: tuple[Defense, ...]) -> list[Option]:
    guards = _guards(rules, defender, incoming)
    options = [
        Option(guard.soak.key, guard.soak.name, guard.start.value if guard.start else None, extra=True)
        for guard in guards
        if guard.soak.choice == "declared"
    ]
    bonus = max((guard.soak.clench_bonus for guard in guards), default=0)
    gives_up = any(way.kind != "dodge" and not way.barred for way in ways)
    if bonus and gives_up and maneuver_of(defender.maneuver).family != "all-out-defense":
        why = f"{signed(bonus)} to the soak roll, for giving up the parry or block"
        options.insert(0, Option("clench", "Clench up", working=why, extra=True))
    return options


def defense_options(rules: Rules, defender: Fighter, incoming: Incoming) -> tuple[Option, ...]:
    stance = footing(defender, incoming)
    return _question(rules, defender, incoming, stance, defenses(defender.profile, stance)).options


def check_defense(rules: Rules, defender: Fighter, incoming: Incoming, force: bool) -> None:
    """A defense that the GM names along with the attack is held to the same rules as one he is asked for."""
    options = {option.word: option for option in defense_options(rules, defender, incoming)}
    for word in incoming.swing.defense:
        if word in _AVOIDS and word not in options:
            raise SoakError(f"{defender.name} has no {word.title()}.")
        if word in options and not force:
            check_allowed(options[word])


def check_allowed(option: Option) -> None:
    if option.barred:
        raise Illegal(f"{option.label} is not allowed: {option.barred}.")


def _question(
    rules: Rules, defender: Fighter, incoming: Incoming, stance: Footing, ways: tuple[Defense, ...]
) -> Question:
    retreating = defender.retreated_from == incoming.attacker.id
    targets = [
        way.target.plus("retreat", way.retreat * (retreating and stance.ranged == "no")) for way in ways
    ]
    options = [
        Option(
            way.kind, way.name, target.value, way.barred, str(target), retreat=way.retreat * (not retreating)
        )
        for way, target in zip(ways, targets, strict=True)
    ]
    options.insert(0 if ways[0].barred else len(options), Option(NO_DEFENSE, "No defense"))
    if not retreating:
        why = ", ".join(f"{signed(way.retreat)} to {way.name}" for way in ways)
        barred = retreat_barred(stance, bool(defender.retreated_from))
        options.append(Option("retreat", "Retreat", None, barred, why, extra=True))
    working = [Line(way.name, way.barred or str(target)) for way, target in zip(ways, targets, strict=True)]
    if fp_needed(defender, rules, rules.ap.defense, True):
        working.append(Line("AP", "none are left, so a defense means burning FP"))
    return Question(
        kind="defense",
        who=defender.id,
        text=f"{defender.name} defends against {incoming.attacker.name}.",
        target=options[0].target,
        dice=THREE_DICE,
        options=(*options, *_braces(rules, defender, incoming, ways)),
        working=tuple(working),
    )


def _attempt(
    table: Table, defender: Fighter, incoming: Incoming, way: Defense, words: tuple[str, ...], hits: int
) -> int:
    costs, attacker = table.rules.ap, incoming.attacker
    retreats = "retreat" in words and defender.retreated_from != attacker.id
    cost = costs.defense + costs.retreat * retreats
    if not pay(table, defender, cost, ANYWAY in words, True):
        return hits
    if defender.owes_consciousness:
        stay_conscious(table, defender)
        if defender.fallen:
            return hits
    target = way.target
    if retreats or (defender.retreated_from == attacker.id and incoming.attack.ranged == "no"):
        defender.retreated_from = attacker.id
        target = target.plus("retreat", way.retreat)
    for word in words[1:]:
        if MODIFIER.fullmatch(word):
            target = target.plus("the GM's modifier", int(word))
    defender.parries += way.kind == "parry"
    defender.blocked |= way.kind == "block"
    defender.aim = 0
    roll = table.roll("defense", defender, target, f"to {way.kind}")
    avoided = 0 if not roll.success else hits if roll.critical else min(hits, 1 + roll.margin)
    if table.talking:
        result = _AVOIDS[way.kind] if roll.success else f"fails to {way.kind}"
        result += f" {avoided} of {hits} hits" if roll.success and hits > 1 else ""
        result = ("retreats and " if retreats else "") + result + (", critically" if roll.critical else "")
        working = [Line("Allowed by the GM", way.barred)] if way.barred else []
        working += cost_working(table, defender, cost)
        table.report(defender, way.name, target, roll, result, True, "defense", tuple(working))
    return hits - avoided
