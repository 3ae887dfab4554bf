"""The attacks and armor that belong to a piece of gear or a trait, known by sharing its name."""

from msgspec.structs import replace

from soak_desktop.roster.character import Character


def belongings(character: Character, owner: str) -> list[str]:
    """Their names: “Spear (Thrown)” belongs to “Spear”."""
    return [name for name in _names(character) if _belongs(name, owner)]


def set_aside(character: Character) -> dict[str, str]:
    """The attacks and armor whose owner is unticked, by name, each with the reason."""
    idle = {
        each.name.casefold(): f"{each.name} is switched off" for each in character.traits if not each.enabled
    }
    idle |= {
        each.name.casefold(): f"{each.name} is not carried" for each in character.gear if not each.carried
    }
    if not idle:
        return {}
    ticked = {each.name.casefold() for each in character.gear if each.carried}
    ticked |= {each.name.casefold() for each in character.traits if each.enabled}
    ticked |= {each.name.casefold() for each in character.skills if each.spell}
    nearest = (
        (name, next((each for each in _owners(name) if each in idle or each in ticked), ""))
        for name in _names(character)
    )
    return {name: idle[owner] for name, owner in nearest if owner in idle and owner not in ticked}


def without_belongings(character: Character, owner: str) -> Character:
    """For a character who has just lost `owner`. They stay if he has another of that name."""
    if _has_another(character, owner):
        return character
    return replace(
        character,
        weapons=tuple(each for each in character.weapons if not _belongs(each.name, owner)),
        armor=tuple(each for each in character.armor if not _belongs(each.name, owner)),
    )


def with_belongings_renamed(character: Character, old: str, new: str) -> Character:
    """For a character whose `old` has just been renamed."""
    if _has_another(character, old):
        return character

    def renamed(name: str) -> str:
        return new + name[len(old) :] if _belongs(name, old) else name

    return replace(
        character,
        weapons=tuple(replace(each, name=renamed(each.name)) for each in character.weapons),
        armor=tuple(replace(each, name=renamed(each.name)) for each in character.armor),
    )


def _has_another(character: Character, owner: str) -> bool:
    names = [each.name for each in character.gear] + [each.name for each in character.traits]
    names += [each.name for each in character.skills if each.spell]
    return any(_belongs(name, owner) for name in names)


def _names(character: Character) -> list[str]:
    return [each.name for each in character.weapons] + [each.name for each in character.armor]


def _owners(name: str) -> list[str]:
    """What a thing of this name could belong to, the closest first."""
    parts = name.casefold().split(" (", 4)
    return [" (".join(parts[:count]) for count in range(len(parts), 0, -1)]


def _belongs(name: str, owner: str) -> bool:
    return owner.casefold() in _owners(name)
