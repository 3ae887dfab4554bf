"""What a chart shows, apart from how it is drawn."""

from typing import Literal

from msgspec import Struct

from soak_desktop.rules.working import minus


class Axis(Struct, frozen=True):
    label: str
    percent: bool = False
    """Its values are shares, from 0 to 1."""
    whole: bool = False
    decimals: int = 2

    def text(self, value: float) -> str:
        if self.percent:
            return "<0.1%" if 0 < value < 0.0005 else f"{value:.1%}"
        return minus(f"{value:,.{0 if self.whole else self.decimals}f}")


class Point(Struct, frozen=True):
    x: float
    y: float
    interval: tuple[float, float] | None = None
    note: str = ""


class Series(Struct, frozen=True):
    name: str
    points: tuple[Point, ...]
    colour: int = 0
    """Its place among the theme's series colours."""
    dashed: bool = False


class Plot(Struct, frozen=True):
    title: str
    x: Axis
    y: Axis
    series: tuple[Series, ...]
    kind: Literal["lines", "bars"] = "lines"

    @property
    def xs(self) -> list[float]:
        return sorted({point.x for series in self.series for point in series.points})


class Cell(Struct, frozen=True):
    value: float
    note: str = ""


class HeatMap(Struct, frozen=True):
    """Values above zero are good, and those below it bad."""

    title: str
    x: str
    y: str
    columns: tuple[str, ...]
    rows: tuple[str, ...]
    """From the top down."""
    cells: tuple[tuple[Cell, ...], ...]
    good: str
    bad: str
    marked_row: int | None = None


Chart = Plot | HeatMap
