"""The attacks and armor that belong to a piece of gear or a trait, known by sharing its name."""

from msgspec.structs import replace

from soak_desktop.roster.character import Character


def belongings(character: Character, owner: str) -> list[str]:
    """Their names: “Spear (Thrown)” belongs to “Spear”."""
    names = [each.name for each in character.weapons] + [each.name for each in character.armor]
    return [name for name in names if _belongs(name, owner)]


def in_use(character: Character, owner: str) -> bool:
    """Whether he carries gear, or has a trait or spell, that would explain things of this name."""
    owners = [each.name for each in character.gear if each.carried and each.quantity > 0]
    owners += [each.name for each in character.traits if each.enabled]
    owners += [each.name for each in character.skills if each.spell]
    return any(_belongs(name, owner) for name in owners)


def without_belongings(character: Character, owner: str) -> Character:
    """For a character who has just lost `owner`. They stay if he has another of that name."""
    if in_use(character, owner):
        return character
    return replace(
        character,
        weapons=tuple(each for each in character.weapons if not _belongs(each.name, owner)),
        armor=tuple(each for each in character.armor if not _belongs(each.name, owner)),
    )


def _belongs(name: str, owner: str) -> bool:
    return name.casefold() == owner.casefold() or name.casefold().startswith(f"{owner.casefold()} (")
