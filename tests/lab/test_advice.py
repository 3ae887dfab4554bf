import pytest

from soak_desktop.lab.odds import injuries
from soak_desktop.rules.blow import Blow
from soak_desktop.rules.body import TORSO
from soak_desktop.rules.damage import parse_damage
from soak_desktop.rules.exposure import Exposure
from soak_desktop.rules.presets import soak_presets
from soak_desktop.rules.profile import Held, Profile
from soak_desktop.rules.prospects import mean_injury
from soak_desktop.rules.ruleset import Rules


@pytest.mark.parametrize("other", ["toughness", "padded-halving"])
def test_advice_on_absorbing_counts_a_soak_that_needs_no_roll(other):
    profile = Profile(ht=12, hp=12, traits=(Held("wound-absorption", 1), Held("toughness", 3)))
    blow = Blow(parse_damage("2d cr padded"), TORSO)
    both, alone = (
        Exposure(profile, Rules(soaks=tuple(soak_presets()[key] for key in keys)), blow)
        for keys in (("wound-absorption", other), (other,))
    )
    assert mean_injury(both, both.rolled[0]) == injuries(both).mean
    assert mean_injury(both, None) == injuries(alone).mean < 7
