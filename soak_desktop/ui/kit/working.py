"""A working on screen: each step's label beside its arithmetic."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QLabel, QWidget

from soak_desktop.rules.working import Line
from soak_desktop.ui.kit.layouts import MARGIN
from soak_desktop.ui.kit.text import label, shortened


class WorkingView(QWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.lines: tuple[Line, ...] = ()
        self._rows: list[tuple[QLabel, QLabel]] = []
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setHorizontalSpacing(MARGIN)
        self._grid.setVerticalSpacing(3)
        self._grid.setColumnStretch(1, 1)

    def show_lines(self, lines: Sequence[Line]) -> None:
        self.lines = tuple(lines)
        while len(self._rows) < len(lines):
            pair = (label(tone="muted"), label(wrap=True))
            for place, each in enumerate(pair):
                each.setAlignment(Qt.AlignmentFlag.AlignTop)
                self._grid.addWidget(each, len(self._rows), place)
            self._rows.append(pair)
        for place, (name, text) in enumerate(self._rows):
            if place < len(lines):
                name.setText(shortened(lines[place].label, 26))
                text.setText(lines[place].text)
            name.setVisible(place < len(lines))
            text.setVisible(place < len(lines))
        self.setAccessibleDescription("; ".join(map(str, lines)))
