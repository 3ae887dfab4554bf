"""What a command would do, in a line, before it is given. For the GM's eyes."""

from random import Random

from soak_desktop.combat import commands as do
from soak_desktop.combat.bar.context import Parsed, Request
from soak_desktop.combat.defending import Incoming, defense_options
from soak_desktop.combat.history import History
from soak_desktop.combat.hits import aimed_location, blow_at, roll_damage
from soak_desktop.combat.standing import pool_left
from soak_desktop.combat.state import Fight, Fighter
from soak_desktop.combat.strikes import attack_of, maneuver_for, skill_for
from soak_desktop.combat.table import Table
from soak_desktop.rules.attacks import damage_of
from soak_desktop.rules.exposure import exposure_of
from soak_desktop.rules.guard import Guard
from soak_desktop.rules.hit import resolve
from soak_desktop.rules.rolls import chance
from soak_desktop.rules.shock import shock_from
from soak_desktop.rules.working import Figure, minus

_REQUESTS = {
    "status": "Show how everyone stands",
    "new": "Start a new fight",
    "help": "Open the list of commands",
}


def percent(target: int) -> str:
    return f"{round(chance(target) * 100)}%"


def preview(history: History, parsed: Parsed) -> str:
    """Raises the SoakError that giving the command would."""
    # The first screen shows an attack's odds from this module, and has no need of the engine.
    from soak_desktop.combat.engine import perform
    from soak_desktop.combat.orders import label_of

    if isinstance(parsed, Request):
        label = {"undo": history.undo_label, "redo": history.redo_label}.get(parsed.what)
        return _REQUESTS.get(parsed.what) or (
            f"{parsed.what.title()} {label}" if label else f"Nothing to {parsed.what}"
        )
    fight = history.fight
    step = perform(history, parsed, Random(0))
    match parsed:
        case do.Hit():
            return hit_preview(fight, parsed)
        case do.Strike():
            return strike_preview(fight, parsed)
        case do.Add(recruits=(first, *_)):
            profile = first.profile
            source = "from the roster" if first.character else "made on the spot"
            numbers = f"HP {profile.hp}, HT {profile.ht}, Speed {profile.speed}, Dodge {profile.dodge}"
            return f"Add {first.count} × {profile.name}, {source}: {numbers}"
        case do.Answer():
            return _answer_preview(fight, parsed)
        case do.Overrule():
            return "Play the last action again with that in its place"
        case do.Next():
            return "Pass the turn"
    rolled = step.action is not None and not fight.pending
    if rolled or step.fight.pending or not step.entries:
        return label_of(parsed).removeprefix("the ").capitalize()
    return " ".join(entry.text for entry in step.entries[:4] if entry.kind != "turn")


def _answer_preview(fight: Fight, answer: do.Answer) -> str:
    options = {option.word: option.label for option in fight.pending.options} if fight.pending else {}
    options |= {"roll": "the app rolls", "all": "every roll left in this action"}
    parts = [options.get(word, word) for word in answer.words]
    return "Answer: " + ", ".join(parts + ([] if answer.total is None else [f"the dice show {answer.total}"]))


class _NoRolls:
    """Applies the soaks that need no roll, and notes the others."""

    def __init__(self, victim: Fighter) -> None:
        self.untried: list[str] = []
        self._victim = victim

    def choose(self, guards: tuple[Guard, ...]) -> Guard | None:
        if guards[0].start is None and guards[0].soak.choice != "blind":
            return guards[0]
        self.untried += [guard.soak.name for guard in guards]
        return None

    def roll(self, guard: Guard, target: Figure) -> None:
        return None

    def room(self, guard: Guard) -> int:
        return pool_left(self._victim, guard.soak)


def hit_preview(fight: Fight, order: do.Hit) -> str:
    parts = [_victim_preview(fight, order, victim) for victim in order.victims[:3]]
    more = f"; and {len(order.victims) - 3} more" if len(order.victims) > 3 else ""
    return "; ".join(parts) + more


def _victim_preview(fight: Fight, order: do.Hit, spot: do.Victim) -> str:
    table = Table(Fight(fighters=tuple(each for each in fight.fighters if each.id == spot.who)), Random(0))
    victim, damage = table.fighter(spot.who), order.damage
    location = aimed_location(victim, order.location)
    if location is None:
        return f"{victim.name}, a random location"
    blow = blow_at(victim, damage, location, order.extras, order.halved, order.critical, spot.yards)
    exposure = exposure_of(victim.profile, fight.rules, blow)
    referee = _NoRolls(victim)
    shown = [order.amount] if order.amount is not None or not damage.dice else list(damage.dice.totals())
    outcomes = [
        resolve(exposure, roll_damage(table, damage, order.critical, None, each), referee) for each in shown
    ]
    least, worst = min(each.injury for each in outcomes), max(outcomes, key=lambda each: each.wound)
    unit = "FP" if damage.type == "fat" else "injury"
    if least != worst.injury:
        effects = [f"{least} to {worst.injury} {unit} from {damage}"]
    else:
        effects = [f"{least or 'no'} {unit} from {worst.basic} {damage.type}"]
        effects += ["destroys" if worst.destroyed else "cripples"] * worst.crippled
        effects += ["major wound"] * (worst.major and not worst.crippled)
        if shock := shock_from(victim.profile, fight.rules, worst.felt, exposure.low_blow):
            effects.append(f"shock −{shock}")
    before = f", before {' or '.join(dict.fromkeys(referee.untried))}" if referee.untried else ""
    return f"{victim.name}, {location.name}: {', '.join(effects)}{before}"


def strike_target(fight: Fight, order: do.Strike) -> Figure | None:
    attacker, victim = fight.fighter(order.who), fight.fighter(order.swing.target)
    if attacker is None or victim is None:
        return None
    location = aimed_location(victim, order.swing.location)
    return skill_for(fight.rules, attacker, order.swing, maneuver_for(attacker, order.swing).key, location)


def strike_preview(fight: Fight, order: do.Strike) -> str:
    attacker, victim, target = (
        fight.fighter(order.who),
        fight.fighter(order.swing.target),
        strike_target(fight, order),
    )
    if attacker is None or victim is None or target is None:
        return ""
    attack = attack_of(attacker, order.swing.attack)
    damage = damage_of(attack, maneuver_for(attacker, order.swing).key)
    best = defense_options(fight.rules, victim, Incoming(attacker, attack, order.swing))[0]
    defense = (
        "no defense"
        if best.target is None or victim.fallen
        else f"{best.label} {minus(best.target)} ({percent(best.target)})"
    )
    where = f", {order.swing.location}" if order.swing.location else ""
    return (
        f"{attack.name} at {victim.name}{where}: {minus(target.value)} to hit ({percent(target.value)})"
        f"{f', {damage}' if damage else ''}; {defense}"
    )
