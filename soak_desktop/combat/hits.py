"""Damage landing on fighters, and everything that follows from it."""

from collections.abc import Sequence

from msgspec.structs import replace

from soak_desktop.combat import injury
from soak_desktop.combat.commands import Critical, Hit, Victim
from soak_desktop.combat.effort import resist_injury
from soak_desktop.combat.hit_entry import say_hit, say_shock
from soak_desktop.combat.soaking import Defender
from soak_desktop.combat.standing import health_modifier, weary
from soak_desktop.combat.state import Fighter
from soak_desktop.combat.table import Table
from soak_desktop.errors import SoakError
from soak_desktop.rules.action_points import shocking
from soak_desktop.rules.blow import Blow, Stance
from soak_desktop.rules.body import SIDES, Location
from soak_desktop.rules.damage import Damage
from soak_desktop.rules.dice import MOST_DAMAGE, THREE_DICE, Dice
from soak_desktop.rules.exposure import exposure_of
from soak_desktop.rules.hit import Outcome, overruled, resolve
from soak_desktop.rules.maneuvers import maneuver_of
from soak_desktop.rules.recovery import taken, with_taken

RANDOM = "random"
_TIMES = {"double": 2, "triple": 3}


def aimed_location(fighter: Fighter, name: str) -> Location | None:
    """The location of that name on his body; None for a random one."""
    body = fighter.profile.body
    if name == RANDOM:
        return None
    if location := (body.find(name) if name else body.torso):
        return location
    raise SoakError(f"{fighter.name} has no {name}; try {', '.join(each.name for each in body.locations)}.")


def random_location(table: Table, victim: Fighter, roller: Fighter | None) -> Location:
    location = victim.profile.body.rolled(table.throw("location", THREE_DICE, roller))
    return location.on_side(SIDES[table.throw("location", Dice(1)) > 3]) if location.paired else location


def blow_at(
    victim: Fighter,
    damage: Damage,
    location: Location,
    extras: Sequence[str] = (),
    halved: bool = False,
    critical: Critical = "",
    yards: int = 0,
) -> Blow:
    stance: Stance = "clench" if "clench" in extras else "normal"
    if maneuver_of(victim.maneuver).family == "all-out-defense" and not victim.stun:
        stance = "all-out-defense"
    health = health_modifier(victim)
    half_dr = critical == "half-dr"
    return Blow(
        damage, location, stance, tuple(extras), halved, yards, half_dr, victim.wear, health, weary(victim)
    )


def roll_damage(
    table: Table, damage: Damage, critical: Critical, roller: Fighter | None, shown: int | None
) -> int:
    if critical == "maximum" and damage.dice:
        return damage.dice.greatest
    if shown is None:
        if damage.dice is None:
            raise SoakError("Give the amount of damage, or the dice to roll.")
        shown = table.throw("damage", damage.dice, roller)
    return max(shown, damage.minimum) * _TIMES[critical] if critical in _TIMES else shown


def reaching(damage: Damage, victims: Sequence[Victim]) -> Damage:
    """Damage that reaches someone at a distance from its center is an explosion."""
    if any(each.yards for each in victims) and "explosion" not in damage.tags:
        return replace(damage, tags=(*damage.tags, "explosion"))
    return damage


def hit(table: Table, order: Hit) -> None:
    if not order.victims:
        raise SoakError("Say who is hit.")
    if abs(order.amount or 0) > MOST_DAMAGE:
        raise SoakError(f"One hit can deal at most {MOST_DAMAGE:,}.")
    damage = order.damage
    if len(order.victims) > 1 and not damage.covers_an_area:
        damage = replace(damage, tags=(*damage.tags, "area"))
    victims = [table.fighter(each.who) for each in order.victims]
    aimed = [aimed_location(victim, order.location) for victim in victims]
    attacker = table.by_id.get(order.by)
    roller = attacker if order.ask else None
    rolled = roll_damage(table, damage, order.critical, roller, order.amount)
    defenders = []
    for victim, location, spot in zip(victims, aimed, order.victims, strict=True):
        location = location or random_location(table, victim, roller)
        blow = blow_at(victim, damage, location, order.extras, order.halved, order.critical, spot.yards)
        defenders.append(defender_of(table, victim, blow, rolled))
    if len(defenders) > 1:
        for defender in defenders:
            defender.choose_ahead()
    for defender in defenders:
        land(defender, attacker, order.critical)


def defender_of(table: Table, victim: Fighter, blow: Blow, rolled: int) -> Defender:
    return Defender(table, victim, exposure_of(victim.profile, table.rules, blow), rolled)


def land(defender: Defender, attacker: Fighter | None, critical: Critical = "", source: str = "") -> None:
    """`source` names a lasting effect that deals the damage."""
    table, victim, exposure = defender.table, defender.fighter, defender.exposure
    damage = exposure.blow.damage
    if table.talking and any(guard.soak.penalty != "none" for guard in exposure.on_damage):
        defender.choose_ahead()
    outcome = own = resolve(exposure, defender.rolled, defender)
    if (ruled := table.ruled_injury(victim)) is not None:
        outcome = overruled(exposure, own, ruled)
    if victim.profile.durable and victim.hp > 0:
        outcome = replace(outcome, crippled=False, destroyed=False)
    before, in_turn = victim.hp, victim.id == table.current and not source
    _take(victim, defender, outcome)
    if outcome.felt:
        _feel(victim, outcome.felt, exposure.low_blow, in_turn)
    if table.talking:
        say_hit(defender, attacker, own, outcome, critical, source)
    if damage.type == "fat":
        injury.lose_fp(table, victim, outcome.injury)
        return
    if outcome.injury:
        injury.die_outright(table, victim, outcome.injury, damage)
    if outcome.felt and not victim.fallen:
        roll = resist_injury(table, victim, outcome.felt, outcome.shared_total)
        if resisted := outcome.felt - shocking(table.rules, outcome.felt, roll):
            _feel(victim, -resisted, False, in_turn)
        if table.talking and table.rules.shock == "resisted":
            say_shock(table, victim)
    if outcome.soakings and outcome.fumbled and not (victim.fallen or victim.profile.durable):
        victim.stun, victim.posture = "physical", "prone"
        table.tell("condition", victim, "goes down badly, and is stunned", seen=True)
    if outcome.knockdown and not victim.fallen:
        injury.resist_knockdown(table, victim, outcome.knockdown)
    if outcome.knockback and victim.posture != "prone" and not victim.fallen:
        injury.keep_feet(table, victim, outcome.knockback)
    if outcome.injury:
        injury.face_death(table, victim, before, before - outcome.injury, damage)


def _take(victim: Fighter, defender: Defender, outcome: Outcome) -> None:
    blow = defender.exposure.blow
    for soaking in outcome.soakings:
        soak, removed = soaking.guard.soak, soaking.before - soaking.after
        if removed > 0 and soak.into == "pool":
            victim.pools = with_taken(victim.pools, soak.key, taken(victim.pools, soak.key) + removed)
        elif removed > 0 and soak.into == "pain":
            victim.pain += removed
    if outcome.wear:
        lost, worn = dict(outcome.wear), dict(enumerate(victim.wear))
        victim.wear = tuple(worn.get(at, 0) + lost.get(at, 0) for at in range(len(victim.profile.armor)))
    if blow.damage.type != "fat":
        victim.hp -= outcome.injury
        victim.last_loss, victim.last_soaked = outcome.injury, outcome.unsoaked - outcome.injury
        if outcome.injury:
            injury.wound_limb(victim, blow.location.name, outcome.injury, outcome.crippled, outcome.destroyed)


def _feel(victim: Fighter, felt: int, low_blow: bool, in_turn: bool) -> None:
    if in_turn:
        victim.hurt_in_turn = max(0, victim.hurt_in_turn + felt)
        victim.low_blow_in_turn |= low_blow
    else:
        victim.hurt = max(0, victim.hurt + felt)
        victim.low_blow |= low_blow
