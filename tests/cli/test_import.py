import json

from soak_desktop.cli import main
from soak_desktop.storage.campaign import Campaign
from tests.exchange.sheets import BOOK, GRID, gcs5, saved, soldier


def run(capsys, *arguments):
    status = main(["import", *map(str, arguments)])
    return status, *capsys.readouterr()


def test_json_has_a_line_for_each_character_and_each_bad_file(tmp_path, capsys):
    files = (
        saved(tmp_path, soldier()),
        saved(tmp_path, "{", "bad.gcs"),
        saved(tmp_path, BOOK + GRID, "two.txt"),
    )
    status, out, _ = run(capsys, *files, "--json")
    brenna, bad, watchman, lurker = map(json.loads, out.splitlines())
    expected = {
        "file": str(files[0]),
        "name": "Brenna Tull",
        "st": 12,
        "dx": 11,
        "iq": 10,
        "ht": 11,
        "hp": 14,
    }
    expected |= {
        "fp": 11,
        "speed": 5.5,
        "dodge": 9,
        "pain": "normal",
        "tolerance": "none",
        "dr": 5,
        "warnings": [],
    }
    assert brenna.items() >= expected.items()
    assert (
        brenna["attacks"][0].items()
        >= {"name": "Silvered Axe (Swung)", "skill": 12, "damage": "1d+4 cut"}.items()
    )
    assert (status, "cut short" in bad["error"], watchman["dr"]) == (1, True, 0)
    assert (lurker["pain"], lurker["tolerance"], len(lurker["warnings"])) == ("high", "unliving", 1)


def test_into_makes_the_campaign_and_a_second_import_updates(tmp_path, capsys):
    saved(tmp_path / "party", gcs5())
    assert "Brenna Tull (new): ST 12" in run(capsys, tmp_path / "party", "--into", tmp_path / "game")[1]
    saved(tmp_path / "party", gcs5(scores={"st": (3, 13, 30)}))
    assert "Brenna Tull (updated): ST 13" in run(capsys, tmp_path / "party", "--into", tmp_path / "game")[1]
    with Campaign.open(tmp_path / "game") as campaign:
        assert [(each.bought.st, each.group) for each in campaign.characters.values()] == [(3, "party")]


def test_a_batch_of_bad_files_changes_nothing(tmp_path, capsys):
    status, out, err = run(capsys, tmp_path / "gone.gcs", "--into", tmp_path / "game")
    assert (status, out, err) == (1, "", "“gone.gcs” was not imported because there is no such file.\n")
    assert not (tmp_path / "game").exists()


def test_a_campaign_that_cannot_be_made_is_one_sentence(tmp_path, capsys):
    sheet = saved(tmp_path, gcs5())
    status, out, err = run(capsys, sheet, "--into", sheet / "game")
    assert (status, out, err.count("\n")) == (1, "", 1)
