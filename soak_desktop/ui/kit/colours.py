"""The named colours of the light and the dark theme."""

from typing import Literal

from msgspec import Struct
from PySide6.QtGui import QColor

Tone = Literal["text", "muted", "faint", "accent", "on_accent", "good", "warn", "danger", "soaked"]


class Colours(Struct, frozen=True, kw_only=True):
    dark: bool
    window: QColor  # behind everything
    surface: QColor  # cards, lists and the top bar
    raised: QColor  # buttons, menus and tooltips
    field: QColor  # where one types
    track: QColor  # the empty part of a bar
    hover: QColor
    selection: QColor
    border: QColor
    outline: QColor  # the edge of a control
    text: QColor
    muted: QColor
    faint: QColor  # disabled text and grid lines
    accent: QColor
    on_accent: QColor  # text on any strong colour
    good: QColor
    warn: QColor
    danger: QColor
    hp: QColor
    fp: QColor
    ap: QColor
    soaked: QColor
    series: tuple[QColor, ...]  # chart lines and the sides of a fight

    def tone(self, name: Tone) -> QColor:
        colour: QColor = getattr(self, name)
        return colour

    def side(self, index: int) -> QColor:
        return self.series[index % len(self.series)]

    def wash(self, colour: QColor) -> QColor:
        """A background that text in this colour can be read on."""
        return blend(self.surface, colour, 0.16 if self.dark else 0.10)


def blend(base: QColor, other: QColor, share: float) -> QColor:
    return QColor(
        round(base.red() + (other.red() - base.red()) * share),
        round(base.green() + (other.green() - base.green()) * share),
        round(base.blue() + (other.blue() - base.blue()) * share),
    )


DARK = Colours(
    dark=True,
    window=QColor("#15181d"),
    surface=QColor("#1d2128"),
    raised=QColor("#292f38"),
    field=QColor("#13161a"),
    track=QColor("#2e343e"),
    hover=QColor("#282e38"),
    selection=QColor("#233a52"),
    border=QColor("#2f3640"),
    outline=QColor("#444d5a"),
    text=QColor("#dde2e9"),
    muted=QColor("#9aa4b2"),
    faint=QColor("#636d7b"),
    accent=QColor("#66aef2"),
    on_accent=QColor("#0c1622"),
    good=QColor("#62c48b"),
    warn=QColor("#e6b450"),
    danger=QColor("#f4827a"),
    hp=QColor("#4fb47c"),
    fp=QColor("#d9a441"),
    ap=QColor("#5a9fe6"),
    soaked=QColor("#b79cf5"),
    series=tuple(
        map(QColor, ("#66aef2", "#f09a5b", "#62c48b", "#b79cf5", "#ef86b4", "#56c7cf", "#d6c55a", "#a3adba"))
    ),
)

LIGHT = Colours(
    dark=False,
    window=QColor("#eef0f3"),
    surface=QColor("#ffffff"),
    raised=QColor("#fafbfc"),
    field=QColor("#ffffff"),
    track=QColor("#e1e5ea"),
    hover=QColor("#e9edf2"),
    selection=QColor("#dcebfb"),
    border=QColor("#d9dee5"),
    outline=QColor("#b7c0cb"),
    text=QColor("#1d242d"),
    muted=QColor("#586373"),
    faint=QColor("#939ca9"),
    accent=QColor("#1a64b7"),
    on_accent=QColor("#ffffff"),
    good=QColor("#187341"),
    warn=QColor("#8c5a00"),
    danger=QColor("#bb2f28"),
    hp=QColor("#2f9e61"),
    fp=QColor("#cf9016"),
    ap=QColor("#3381d6"),
    soaked=QColor("#7048c9"),
    series=tuple(
        map(QColor, ("#1f6fc9", "#cc5d12", "#21894f", "#7a52d1", "#c23b7c", "#0d8691", "#8c7a00", "#5f6b7a"))
    ),
)
