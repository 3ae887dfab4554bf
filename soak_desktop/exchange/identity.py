"""What a sheet's descriptive fields say about who plays him."""

_NOBODY = ("", "npc", "gm", "dm", "none", "n/a", "-", "monster", "game master")


def is_player(player_name: str) -> bool:
    """Where a sheet names a player, Soak leaves the dice to him."""
    return player_name.strip().lower() not in _NOBODY


def is_male(gender: str) -> bool:
    return gender.strip().lower() in (
        "m",
        "male",
        "man",
        "boy",
        "he/him",
        "masculine",
        "männlich",
        "masculino",
    )
