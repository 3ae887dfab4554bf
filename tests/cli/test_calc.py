import json
import subprocess
import sys
from pathlib import Path

import pytest

from soak_desktop.cli.calc import answer
from soak_desktop.errors import SoakError

CASES = [json.loads(line) for line in Path(__file__).with_name("cases.jsonl").read_text("utf-8").splitlines()]
BLOW = {"ask": "hit", "attack": {"type": "cr", "damage": 6}}


def calc(data):
    done = subprocess.run([sys.executable, "-m", "soak_desktop", "calc"], input=data, capture_output=True)
    assert not done.stderr
    return done.returncode, [json.loads(line) for line in done.stdout.splitlines()]


@pytest.fixture(scope="module")
def answers():
    status, replies = calc("\n".join(json.dumps(case["query"]) for case in CASES).encode())
    assert (status, len(replies)) == (0, len(CASES))
    return replies


@pytest.mark.parametrize("place", range(len(CASES)), ids=[case["why"] for case in CASES])
def test_worked_case(answers, place):
    expected = CASES[place]["expect"]
    assert {key: answers[place][key] for key in expected} == pytest.approx(expected, abs=0.0005)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_it_goes_on_past_a_bad_line_however_the_file_was_saved(encoding):
    status, replies = calc(f"{json.dumps(BLOW)}\r\n\r\nnonsense\r\n{json.dumps(BLOW)}".encode(encoding))
    assert status == 1
    assert [reply.get("injury") for reply in replies] == [6, None, 6]
    assert "not JSON" in replies[1]["error"]


def test_excluded_damage_belongs_to_wound_absorption():
    query = BLOW | {"rules": {"soak": "shrug-it-off", "excluded": ["cr"]}}
    assert answer(json.dumps(query))["soak_target"] == 7


def test_the_working_says_when_a_wound_is_raised_to_1():
    working = answer(json.dumps(BLOW | {"attack": {"type": "pi-", "damage": 1}}))["working"]
    assert "Wound: 1 penetrating × 0.5 (pi- to torso) = 1, as a wound is at least 1" in working


def test_several_soaks_stack_each_with_its_own_roll():
    query = BLOW | {
        "target": {"roll_with_blow": 12, "ht": 12},
        "rules": {"soaks": [{"key": "roll-with-blow"}, {"key": "shrug-it-off", "bonus": 1}]},
        "rolls": {"roll-with-blow": 9, "shrug-it-off": 10},
    }
    reply = answer(json.dumps(query))
    assert (reply["injury"], reply["felt"], reply["soaked"]) == (
        1,
        3,
        {"roll-with-blow": 3, "shrug-it-off": 2},
    )


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ([], "JSON object"),
        ({"ask": "why"}, "`ask`"),
        (BLOW | {"target": {"st": 1.5}}, "“target.st”: expected a whole number"),
        ({"ask": "hit"}, "attack"),
        (BLOW | {"attack": {"type": "cr"}}, "attack.damage"),
        (BLOW | {"attack": {"type": "slash", "damage": 1}}, "“slash”"),
        (BLOW | {"attack": {"type": "cr", "dice": "2d8"}}, "“2d8”"),
        (BLOW | {"attack": {"type": "cr", "damage": -1}}, "attack.damage"),
        (BLOW | {"attack": {"type": "cr", "damage": 1, "location": "tail"}}, "“tail”"),
        (BLOW | {"attack": {"type": "cr", "damage": 1, "divisor": "NaN"}}, "attack.divisor"),
        (BLOW | {"taget": {"hp": 20}}, "did you mean `target`"),
        (BLOW | {"target": {"hp": 0}}, "target.hp"),
        (BLOW | {"target": {"health": 12}}, "health"),
        (BLOW | {"target": {"dr": -1}}, "target.dr"),
        (BLOW | {"target": {"cosmic": 1}}, "target.cosmic"),
        (BLOW | {"rules": {"soak": "sponge"}}, "“sponge”"),
        (BLOW | {"rules": {"soaks": [{"key": "padded-divisor", "divisor": "NaN"}]}}, "divisor"),
        (BLOW | {"rolls": {"soak": 19}}, "rolls"),
        (BLOW | {"rolls": {"luck": 9}}, "rolls.luck"),
    ],
)
def test_a_bad_query_names_its_fault(query, cause):
    with pytest.raises(SoakError, match=cause):
        answer(json.dumps(query))
