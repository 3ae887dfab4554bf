"""Healing and rest between fights."""

from msgspec.structs import replace

from soak_desktop.roster.character import Wounds
from soak_desktop.rules.guard import pool_size
from soak_desktop.rules.health import MINUTES_PER_FP
from soak_desktop.rules.profile import Profile
from soak_desktop.rules.ruleset import Rules


def healed(wounds: Wounds, rules: Rules, hp: int) -> Wounds:
    """HP come back first, then a pool that heals as they do. A crippled limb stays so until it is cleared."""
    spare = max(hp - wounds.hp, 0)
    pools = []
    for key, taken in wounds.pools:
        soak = rules.soak(key)
        mended = min(spare, taken) if soak and soak.pool_refills == "healing" else 0
        spare -= mended
        pools.append((key, taken - mended))
    lost = max(wounds.hp - hp, 0)
    limbs = tuple(
        replace(limb, injury=min(limb.injury, lost)) for limb in wounds.limbs if lost or limb.state != "hurt"
    )
    return replace(wounds, hp=lost, limbs=limbs, pools=tuple(pool for pool in pools if pool[1] > 0))


def rested(wounds: Wounds, profile: Profile, rules: Rules, minutes: int) -> Wounds:
    """FP return. The rule set's full rest refills pools and clears Pain; a shorter one does its share."""
    share = min(minutes, rules.rest_minutes)
    pools = []
    for key, taken in wounds.pools:
        soak = rules.soak(key)
        refills = soak and soak.pool_refills == "rest"
        size = max(pool_size(soak, profile), taken) if soak and refills else 0
        pools.append((key, taken - size * share // rules.rest_minutes))
    return replace(
        wounds,
        fp=max(wounds.fp - minutes // MINUTES_PER_FP, 0),
        pools=tuple(pool for pool in pools if pool[1] > 0),
        pain=wounds.pain - wounds.pain * share // rules.rest_minutes,
    )


def wound_summary(wounds: Wounds, profile: Profile) -> str:
    """“6/11 HP, left arm crippled”; empty for someone unhurt."""
    parts = list(wounds.conditions)
    if wounds.hp:
        parts.append(f"{profile.hp - wounds.hp}/{profile.hp} HP")
    if wounds.fp:
        parts.append(f"{profile.fp - wounds.fp}/{profile.fp} FP")
    parts += [f"{limb.name} {limb.state}" for limb in wounds.limbs if limb.state != "hurt"]
    if wounds.pain:
        parts.append(f"Pain {wounds.pain}")
    return ", ".join(parts)
