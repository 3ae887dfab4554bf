import pytest

from soak_desktop.cli.calc_odds import odds
from soak_desktop.errors import SoakError


def test_odds_with_the_soak_and_without():
    found = odds(
        {
            "target": {"absorption": 1},
            "attack": {"dice": "1d", "type": "cr"},
            "rules": {"soak": "wound-absorption"},
        }
    )
    assert found["exact_mean"] == "631/144"
    assert sum(found["chances"].values()) == pytest.approx(1)
    assert found["major_wound"] == found["chances"]["6"]
    assert found["without_soak"]["mean_injury"] == 3.5


@pytest.mark.parametrize(("dice", "named"), [(None, "attack.dice"), ("1000000d", "at most 200 dice")])
def test_absurd_dice_get_a_stated_limit(dice, named):
    with pytest.raises(SoakError, match=named):
        odds({"attack": {"dice": dice, "type": "cr"}})
