import multiprocessing

import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPushButton

from soak_desktop.lab.value import Threat
from soak_desktop.roster.character import Character
from soak_desktop.rules.ruleset import Rules
from soak_desktop.rules.soak import Soak


def id_of(window, name):
    return next(id for id, each in window.desk.campaign.characters.items() if each.name == name)


def choose(box, text):
    box.setCurrentIndex(box.findText(text))
    assert box.currentText() == text


@pytest.fixture
def run(qtbot):
    def to_the_end(bench, fights):
        bench.fights.setValue(fights)
        qtbot.mouseClick(bench.run_button, Qt.MouseButton.LeftButton)
        qtbot.waitUntil(lambda: not bench.job.running, timeout=60_000)

    return to_the_end


def test_odds_answer_in_a_sentence_as_the_attack_is_typed(window, qtbot):
    bench = window.show_page("lab").bench
    bench.attack.clear()
    qtbot.keyClicks(bench.attack, "5d pi")
    bench.ht.setValue(12)
    assert bench.verdict.text() == (
        "Wound Absorption hurts an average person against 5d pi to the torso: "
        "mean injury rises from 17.50 to 23.78."
    )
    assert "starts to pay at level 9" in bench.detail.text()
    bench.levels.setValue(9)
    assert "helps" in bench.verdict.text()
    assert [len(series.points) for series in bench.chart.view.chart.series] == [26, 26]


def test_absurd_dice_get_a_stated_limit(window):
    bench = window.show_page("lab").bench
    bench.attack.setText("1000000d cr")
    assert "at most 200 dice" in bench.empty.text.text()
    assert bench.empty.isVisible()


def test_odds_follow_the_roster_and_house_rules(demo_window):
    bench = demo_window.show_page("lab").bench
    demo_window.desk.select(id_of(demo_window, "Anvil Brogan"))
    demo_window.desk.set_rules(Rules(soaks=(Soak(key="luck", name="Luck", everyone=True, success="half"),)))
    choose(bench.soak, "Luck")
    bench.attack.setText("8 cr")
    assert bench.verdict.text().startswith("Luck helps Anvil Brogan")
    assert bench.verdict.text().endswith("from 8.00 to 4.00.")


def test_slow_odds_leave_the_window_free(demo_window, qtbot):
    bench = demo_window.show_page("lab").bench
    soaks = tuple(
        Soak(key=stage, name=stage, stage=stage, base="ht", everyone=True) for stage in ("damage", "wound")
    )
    demo_window.desk.set_rules(Rules(soaks=soaks))
    bench.attack.setText("200d cr")
    assert bench.reckoner.running
    bench.attack.setText("1d cr")
    assert "1d cr" in bench.verdict.text()


def test_a_simulated_fight_opens_in_the_tracker_and_touches_nobody(demo_window, qtbot, run):
    desk = demo_window.desk
    real, roster = desk.campaign.fight_id, desk.campaign.characters
    bench = demo_window.show_page("lab").turn_to("fights")
    run(bench, 12)
    assert bench.verdict.text().startswith("Under Standard, ")
    assert bench.figures.rowCount() == 3
    choose(bench.reader.rules, "Plain GURPS")
    choose(bench.reader.pick, "The longest")
    longest = max(bench.trial.results[1][1].ended_at)
    qtbot.mouseClick(bench.reader.open_button, Qt.MouseButton.LeftButton)
    qtbot.waitUntil(lambda: demo_window.page_name == "fight", timeout=20_000)
    assert (desk.fight.rules.name, desk.fight.round) == ("Plain GURPS", longest)
    assert any(entry.kind == "fell" for entry in desk.history.log)
    assert desk.campaign.characters == roster
    assert not desk.campaign.read_fight(real).fight.begun
    assert desk.fight.name.startswith("Simulated: Full moon")
    demo_window.show_page("lab")
    run(bench, 3)
    assert bench.trial.played == 9
    assert bench.trial.results[0][0].start.name == "Full moon at the mill"


def test_any_saved_fight_can_be_played_without_opening_it(demo_window, run):
    desk = demo_window.desk
    bench = demo_window.show_page("lab").turn_to("fights")
    desk.new_fight("Nobody yet")
    run(bench, 3)
    assert "“Nobody yet” needs someone standing" in bench.problem.message.text()
    choose(bench.fight, "Full moon at the mill")
    wolf = desk.campaign.characters[id_of(demo_window, "Werewolf")]
    desk.put_characters([replace(wolf, bought=replace(wolf.bought, ht=9))], "HT")
    run(bench, 3)
    assert list(bench.side_tactics) == ["Hunters", "Mill pack"]
    assert (bench.trial.played, desk.fight.name) == (9, "Nobody yet")
    played = bench.trial.results[0][0].start.fighters
    assert [each.profile.ht for each in played if each.name == "Werewolf"] == [19]


def test_sides_are_picked_from_the_roster(demo_window, qtbot, run):
    bench = demo_window.show_page("lab").turn_to("fights")
    bench.source.buttons["roster"].click()
    run(bench, 5)
    assert bench.problem.message.text() == "Each side needs at least one fighter."
    for party, name, times in ((bench.parties[0], "Marta Voss", 1), (bench.parties[1], "Goblin", 3)):
        for _ in range(times):
            party.add_button.click()
            menus = [action.menu() for action in party.menu.actions() if action.menu()]
            next(each for menu in menus for each in menu.actions() if each.text() == name).trigger()
            party.menu.close()
    next(chip for chip in bench.parties[1].findChildren(QPushButton) if chip.text() == "Goblin ×3").click()
    run(bench, 5)
    assert [side.name for side in bench.trial.results[0][0].sides] == ["Marta Voss", "Goblin ×2"]
    assert bench.problem.isHidden()


def test_a_long_run_streams_and_can_be_stopped(window, qtbot):
    bench = window.show_page("lab").turn_to("boxing")
    bench.fights.setValue(1_000_000)
    window.trigger("run-simulation")
    qtbot.waitUntil(lambda: bench.trial is not None and bench.trial.played > 60, timeout=60_000)
    assert bench.detail.text().startswith("So far")
    window.trigger("run-simulation")
    assert bench.detail.text().startswith("Stopped after")
    qtbot.waitUntil(lambda: not multiprocessing.active_children(), timeout=20_000)


def test_boxing_is_charted_by_round_or_by_second(window, run):
    bench = window.show_page("lab").turn_to("boxing")
    for key, box in bench.rule_sets.boxes.items():
        box.setChecked(key == "plain")
    run(bench, 20)
    assert [point.y for point in bench.chart.view.chart.series[0].points] == [1, 0, 0, 0]
    bench.scale.buttons["second"].click()
    assert bench.chart.view.chart.x.label == "Seconds of fighting"


@pytest.fixture
def value(demo_window):
    costs = demo_window.show_page("costs")
    costs.tabs.setCurrentIndex(1)
    return costs.value


def settled(qtbot, panel):
    qtbot.waitUntil(lambda: not (panel.appraiser.running or panel.mapper.running), timeout=30_000)
    return panel.verdict.text()


def test_value_follows_the_character(demo_window, value, qtbot):
    desk = demo_window.desk
    desk.select(id_of(demo_window, "Marta Voss"))
    before = settled(qtbot, value)
    assert before.startswith(
        "Wound Absorption is not worth its points to Marta Voss. Always absorbing starts"
    )
    assert value.map.view.chart.rows[value.map.view.chart.marked_row] == "12"
    desk.put_characters([replace(desk.character, bought=replace(desk.character.bought, ht=6))], "HT")
    assert settled(qtbot, value) != before
    worst = value.map.view.chart.cells[-1][-1].value
    value.level.setValue(9)
    settled(qtbot, value)
    assert value.map.view.chart.cells[-1][-1].value > worst


def test_value_says_so_where_absorption_is_the_best_buy(demo_window, value, qtbot):
    desk = demo_window.desk
    ogre = Character(name="Ogre")
    ogre = replace(ogre, bought=replace(ogre.bought, ht=8, hp=90))
    desk.set_setting("lab_attacks", (Threat("Lance", "2d(100) pi"),))
    desk.put_characters([ogre], "Add")
    desk.select(ogre.id)
    assert settled(qtbot, value).startswith("Wound Absorption is the best buy for Ogre at level 1, ")


def test_the_attack_set_is_edited_and_kept(demo_window, value, qtbot):
    demo_window.desk.select(None)
    table = value.threats
    for _ in range(5):
        table.setCurrentCell(1, 0)
        value.remove_button.click()
    table.item(0, 1).setText("1d cut")
    table.item(0, 1).setText("lots")
    assert "not damage" in demo_window.notices.text
    settled(qtbot, value)
    assert table.item(0, 1).text() == "1d cut"
    assert "deals 5.0" in value.detail.text()
    assert demo_window.desk.campaign.setting("lab_attacks", list[dict], [])[0]["damage"] == "1d cut"
    value.remove_button.click()
    assert settled(qtbot, value) == "Add an attack to measure against."
    value.restore_button.click()
    assert table.rowCount() == 6
    demo_window.desk.select(id_of(demo_window, "Werewolf"))
    settled(qtbot, value)
    assert [table.item(row, 4).text() for row in (0, 1)] == ["no harm", "level 2"]
