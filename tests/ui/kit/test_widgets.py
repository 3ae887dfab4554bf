from threading import Event

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent

from soak_desktop.errors import SoakError
from soak_desktop.ui.kit.buttons import Segmented
from soak_desktop.ui.kit.fields import ComboBox, SpinBox
from soak_desktop.ui.kit.jobs import JobBar
from soak_desktop.ui.kit.layouts import FlowLayout, holder
from soak_desktop.ui.kit.panels import Collapsible
from soak_desktop.ui.kit.text import chip, label


@pytest.fixture
def jobs(qtbot):
    bar = JobBar()
    qtbot.addWidget(bar)
    return bar


def test_a_job_hands_back_its_result_unchanged(qtbot, jobs):
    results = []
    jobs.start("Counting", lambda progress: (progress(1, 2), {3: (4, 5)}), results.append)
    assert jobs.isVisible()
    qtbot.waitUntil(lambda: not jobs.running)
    assert results == [(None, {3: (4, 5)})]
    assert jobs.isHidden()


def test_cancel_stops_the_work_and_drops_its_result(qtbot, jobs):
    stopped, results = Event(), []

    def endless(progress):
        try:
            while True:
                progress(0, 1)
                progress.cancelled.wait(0.01)
        finally:
            stopped.set()

    jobs.start("Counting", endless, results.append)
    jobs.cancel_button.click()
    assert stopped.wait(10)
    qtbot.wait(10)
    assert (results, jobs.running) == ([], False)


def test_a_job_that_refuses_says_why(qtbot, jobs):
    def refuse(progress):
        raise SoakError("Nobody is on the second side.")

    with qtbot.waitSignal(jobs.failed) as failure:
        jobs.start("Counting", refuse, print)
    assert failure.args == ["Nobody is on the second side."]


def test_segments_report_picks_but_not_values_set_by_the_page(qtbot):
    policy = Segmented("Policy", {"always": "Always", "never": "Never"})
    qtbot.addWidget(policy)
    picks = []
    policy.chosen.connect(picks.append)
    policy.set_value("never")
    assert (policy.value(), picks) == ("never", [])
    policy.buttons["always"].click()
    assert picks == ["always"]


def test_a_passing_wheel_changes_no_number_or_choice(qapp):
    levels, kind = SpinBox("Levels", value=3), ComboBox("Type", {"cr": "Crushing", "cut": "Cutting"})
    for field in (levels, kind):
        held = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase, False
        qapp.sendEvent(field, QWheelEvent(QPointF(), QPointF(), QPoint(), QPoint(0, -120), *held))
    assert (levels.value(), kind.value()) == (3, "cr")


def test_chips_wrap_inside_their_width(qtbot):
    chips = [chip(f"condition {number}") for number in range(9)]
    box = holder(FlowLayout(*chips))
    qtbot.addWidget(box)
    box.resize(260, box.heightForWidth(260))
    box.show()
    assert len({each.y() for each in chips}) > 1
    assert all(box.rect().contains(each.geometry()) for each in chips)


def test_a_section_folds_and_unfolds(qtbot):
    section = Collapsible("Working", label("7 x 1.5 = 10"))
    qtbot.addWidget(section)
    section.show()
    assert not section.content.isVisible()
    section.header.click()
    assert section.content.isVisible()
