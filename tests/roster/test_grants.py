from decimal import Decimal

import pytest

from soak_desktop.errors import SoakError
from soak_desktop.roster.grants import granting, grants_text, parse_grants
from soak_desktop.rules.traits import Trait


def test_bonuses_read_in_either_order_and_are_written_one_way():
    assert (
        grants_text(parse_grants("striking  st + 2, −1 IQ,, Basic Move 1"))
        == "+2 Striking ST, -1 IQ, +1 Move"
    )


@pytest.mark.parametrize("text", ["DX", "+1", "+1 Luck", "+1 +2 DX"])
def test_what_is_not_a_bonus_is_refused(text):
    with pytest.raises(SoakError, match="is not a bonus"):
        parse_grants(text)


def test_only_totals_that_share_out_evenly_become_grants():
    trait = granting(Trait(name="Swift", levels=Decimal(2)), {"dx": 4, "speed": 0.5, "dodge": 1, "sm": 2})
    assert grants_text(trait.grants) == "+2 DX, +0.25 Speed"
