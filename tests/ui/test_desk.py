import pytest
from msgspec.structs import replace

from soak_desktop.combat.commands import Adjust, End, Next
from soak_desktop.errors import SoakError
from soak_desktop.roster.character import Character, Levels
from soak_desktop.rules.presets import preset
from soak_desktop.storage.campaign import Campaign
from soak_desktop.ui.desk import Desk

ADA = Character(name="Ada")
SIGNALS = ("roster", "character", "rules", "fight", "fights", "selection", "saved")


@pytest.fixture
def desk(qapp, tmp_path):
    made = Desk(Campaign.create(tmp_path / "campaign"))
    made.put_characters([ADA], "Add Ada")
    yield made
    made.close()


@pytest.fixture
def heard(desk):
    """Gives the signals sent since it was last called."""
    sent = []
    for name in SIGNALS:
        getattr(desk, f"{name}_changed").connect(lambda *_, name=name: sent.append(name))

    def since():
        names, sent[:] = " ".join(sent), []
        return names

    return since


def test_each_change_sends_just_its_own_signals(desk, heard):
    desk.send_to_fight([ADA.id])
    assert heard() == "fight"
    desk.put_characters([replace(ADA, notes="tall")], "Notes")
    assert heard() == "roster character"
    desk.put_characters([replace(ADA, bought=Levels(ht=1))], "HT")
    assert heard() == "roster character fight"
    desk.set_rules(preset("plain"))
    assert heard() == "rules fight"
    desk.set_rules(preset("plain"))
    assert heard() == ""
    desk.perform(Next())
    desk.perform(Adjust((1,), "hp", -1))
    assert heard() == "fight fights fight"
    desk.perform(End())
    assert heard() == "roster character fight fights"
    desk.select(ADA.id)
    desk.delete_characters([ADA.id])
    assert (heard(), desk.selected) == ("selection roster selection", None)


def test_an_action_is_on_disk_before_it_is_announced(desk):
    found = []
    desk.fight_changed.connect(
        lambda: found.append(Campaign.open(desk.campaign.folder, read_only=True).fight)
    )
    desk.send_to_fight([ADA.id])
    assert found == [desk.fight]


def test_edits_share_one_undo_stack_and_merge_by_key(desk):
    for name in ("B", "Bo", "Bob"):
        desk.put_characters([replace(ADA, name=name)], "Rename", "name")
    desk.set_rules(preset("plain"))
    desk.delete_characters([ADA.id])
    labels = []
    while desk.edits.undo_label != "Add Ada":
        labels.append(desk.edits.undo_label)
        desk.undo_edit()
    assert labels == ["Delete Bob", "Change the rules", "Rename"]
    assert (desk.character, desk.rules) == (ADA, preset("standard"))
    desk.redo_edit()
    assert desk.character.name == "Bob"
    desk.put_characters([replace(ADA, name="Bobby")], "Rename", "name")
    desk.undo_edit()
    assert desk.character.name == "Bob"
    desk.redo_edit()
    with pytest.raises(SoakError, match="nothing to redo"):
        desk.redo_edit()


def test_undoing_an_old_edit_does_not_heal_wounds_taken_since(desk):
    desk.put_characters([replace(ADA, notes="tall")], "Notes")
    desk.send_to_fight([ADA.id])
    desk.perform(Adjust((1,), "hp", -4))
    desk.perform(End())
    desk.undo_edit()
    assert (desk.character.notes, desk.character.wounds.hp) == ("", 4)


def test_sending_to_an_ended_fight_starts_the_next_one(desk):
    desk.send_to_fight([ADA.id])
    desk.perform(Adjust((1,), "hp", -4))
    desk.perform(End())
    desk.send_to_fight([ADA.id])
    assert (desk.fight.name, [each.hp for each in desk.fight.fighters]) == ("Fight 2", [6])
