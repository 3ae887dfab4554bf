"""Buttons, and a row of them that picks one of a few choices."""

from collections.abc import Callable, Mapping
from typing import Literal

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QButtonGroup, QFrame, QHBoxLayout, QPushButton, QSizePolicy, QToolButton

from soak_desktop.ui.kit.colours import Tone
from soak_desktop.ui.kit.icons import show_icon
from soak_desktop.ui.kit.text import literal, tip

ButtonKind = Literal["normal", "primary", "quiet", "danger", "chip", "link"]

_ICON_TONES: dict[ButtonKind, Tone] = {"primary": "on_accent", "danger": "danger", "link": "accent"}


def button(
    text: str,
    clicked: Callable[[], object] | None = None,
    kind: ButtonKind = "normal",
    icon: str = "",
    hint: str = "",
) -> QPushButton:
    made = QPushButton(literal(text))
    made.setProperty("kind", kind)
    made.setAutoDefault(False)
    made.setToolTip(tip(hint))
    # A click must not take the keyboard away from where the GM is typing.
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    if icon:
        show_icon(made, icon, _ICON_TONES.get(kind, "muted"))
    if clicked:
        made.clicked.connect(lambda: clicked())
    return made


def toggle_chip(text: str, toggled: Callable[[bool], object] | None = None, on: bool = False) -> QPushButton:
    made = button(text, kind="chip")
    made.setCheckable(True)
    made.setChecked(on)
    if toggled:
        made.clicked.connect(lambda: toggled(made.isChecked()))
    return made


def icon_button(icon: str, name: str, clicked: Callable[[], object] | None = None) -> QToolButton:
    """The name is its tooltip, and what a screen reader says."""
    made = QToolButton()
    show_icon(made, icon)
    made.setAccessibleName(name)
    made.setToolTip(tip(name))
    if clicked:
        made.clicked.connect(lambda: clicked())
    return made


class Segmented(QFrame):
    """Choices as {value: text}. `chosen` is sent for the GM's picks, not for set_value."""

    chosen = Signal(str)

    def __init__(self, name: str, choices: Mapping[str, str]) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setProperty("role", "segmented")
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        self._values = list(choices)
        self._group = QButtonGroup(self)
        self.buttons = {value: button(text) for value, text in choices.items()}
        layout = QHBoxLayout(self)
        layout.setContentsMargins(2, 2, 2, 2)
        layout.setSpacing(2)
        for index, each in enumerate(self.buttons.values()):
            each.setProperty("kind", "segment")
            each.setCheckable(True)
            each.setChecked(index == 0)
            self._group.addButton(each, index)
            layout.addWidget(each)
        self._group.idToggled.connect(self._toggled)

    def value(self) -> str:
        return self._values[self._group.checkedId()]

    def set_value(self, value: str) -> None:
        self._group.blockSignals(True)
        self.buttons[value].setChecked(True)
        self._group.blockSignals(False)

    def _toggled(self, index: int, on: bool) -> None:
        if on:
            self.chosen.emit(self._values[index])
