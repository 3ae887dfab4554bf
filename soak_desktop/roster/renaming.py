"""Keeping whatever names a skill or a hit location pointing at it when it is renamed."""

from typing import Any

from msgspec.structs import replace

from soak_desktop.roster.character import Character, Skill
from soak_desktop.rules.body import Location


def with_skill_renamed(character: Character, old: str, new: str) -> Character:
    def following(items: tuple[Any, ...], field: str) -> tuple[Any, ...]:
        return tuple(
            replace(each, **{field: new}) if getattr(each, field).casefold() == old.casefold() else each
            for each in items
        )

    def defaulting(skill: Skill) -> Skill:
        defaults = ((new if name.casefold() == old.casefold() else name, by) for name, by in skill.defaults)
        return replace(skill, defaults=tuple(defaults))

    return replace(
        character,
        skills=tuple(map(defaulting, following(character.skills, "technique_of"))),
        weapons=following(character.weapons, "skill"),
    )


def with_location_renamed(character: Character, old: Location, new: str) -> Character:
    def following(names: tuple[str, ...]) -> tuple[str, ...]:
        if old.name in names:
            return tuple(new if name == old.name else name for name in names)
        # Armor on “arm” covers “left arm”, and must go on covering it under its new name.
        return (*names, new) if old.is_among(names) else names

    return replace(
        character,
        armor=tuple(replace(each, locations=following(each.locations)) for each in character.armor),
        traits=tuple(replace(each, locations=following(each.locations)) for each in character.traits),
    )
