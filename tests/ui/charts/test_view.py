import csv

import pytest
from pypdf import PdfReader
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QImage

from soak_desktop.errors import SoakError
from soak_desktop.ui.charts.chart import Axis, Cell, HeatMap, Plot, Point, Series
from soak_desktop.ui.charts.plots import ticks
from soak_desktop.ui.charts.view import ChartView
from soak_desktop.ui.kit.theme import colours, theme

PLOT = Plot(
    "Bouts",
    Axis("Round", whole=True),
    Axis("Going", percent=True),
    (
        Series("=SUM(A1)", (Point(0, 1), Point(1, 0.5, (0.4, 0.6)), Point(2, 0.25))),
        Series("Zoë, <b>", (Point(0, 1), Point(2, 0)), 1),
    ),
)
HEAT = HeatMap(
    "Map",
    "Dice",
    "HT",
    ("1d", "2d"),
    ("11", "10"),
    ((Cell(1), Cell(0)), (Cell(0.5), Cell(-2))),
    "less",
    "more",
)


@pytest.fixture
def view(qtbot):
    made = ChartView()
    qtbot.addWidget(made)
    made.resize(600, 400)
    made.show_chart(PLOT)
    made.show()
    made.grab()
    return made


def test_the_pointer_and_the_keys_read_values(view, qtbot):
    qtbot.mouseMove(view, QPoint(580, 200))
    qtbot.waitUntil(lambda: view.spot == 2)
    qtbot.keyClick(view, Qt.Key.Key_Left)
    assert view.accessibleDescription() == "Round: 1; =SUM(A1) 50.0% (40.0% to 60.0%)"
    view.show_chart(HEAT)
    qtbot.keyClick(view, Qt.Key.Key_Down)
    view.grab()
    assert view.accessibleDescription() == "HT 10, 2d;  −2.00"


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_a_picture_is_in_the_theme(view, tmp_path, scheme):
    theme.apply(scheme)
    view.export(tmp_path / "chart.png")
    image = QImage(str(tmp_path / "chart.png"))
    assert image.pixelColor(2, 2) == colours().surface
    assert colours().side(1) in [image.pixelColor(image.width() // 2, y) for y in range(image.height())]


@pytest.mark.parametrize(
    ("chart", "words"), [(PLOT, ["Bouts", "Round", "Going", "<b>"]), (HEAT, ["Dice", "+0.5"])]
)
def test_a_page_keeps_its_words_as_text(view, tmp_path, chart, words):
    view.show_chart(chart)
    view.export(tmp_path / "chart.pdf")
    (page,) = PdfReader(tmp_path / "chart.pdf").pages
    assert [word for word in words if word not in page.extract_text()] == []


def test_names_stay_text_in_a_spreadsheet_and_numbers_stay_numbers(view, tmp_path):
    def rows():
        view.export(tmp_path / "chart.csv")
        return list(csv.reader((tmp_path / "chart.csv").read_text("utf-8-sig").splitlines()))

    assert rows()[0] == ["Round", "'=SUM(A1)", "'=SUM(A1) (95% low)", "'=SUM(A1) (95% high)", "Zoë, <b>"]
    assert rows()[2] == ["1", "0.5", "0.4", "0.6", ""]
    view.show_chart(HEAT)
    assert rows() == [["HT", "Less against 1d", "Less against 2d"], ["11", "1", "0"], ["10", "0.5", "-2"]]


def test_a_place_that_cannot_be_written_is_named(view, tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(SoakError, match=r"chart\.pdf"):
        view.export(tmp_path / "file" / "chart.pdf")


def test_ticks_are_round_and_cover_the_values():
    assert ticks(-0.12, 0.2, 4) == [-0.2, -0.1, 0, 0.1, 0.2]
    assert ticks(0, 2, 10, whole=True) == [0, 1, 2]
    assert ticks(0, 0, 1) == [0, 1]
