"""Choosing whose odds to look at. It follows the roster's selection."""

from PySide6.QtWidgets import QSizePolicy

from soak_desktop.roster.character import Character
from soak_desktop.ui.desk import Desk
from soak_desktop.ui.kit.fields import ComboBox

AVERAGE = Character(name="an average person", id="")


def narrow(box: ComboBox) -> ComboBox:
    """Long names widen its list, and not the page."""
    box.setSizeAdjustPolicy(ComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    box.setMinimumContentsLength(8)
    box.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
    return box


def by_name(desk: Desk) -> list[Character]:
    return sorted(desk.campaign.characters.values(), key=lambda each: (each.name.casefold(), each.id))


class DefenderBox(ComboBox):
    def __init__(self, desk: Desk) -> None:
        super().__init__("Defender")
        narrow(self)
        self._desk = desk
        self.currentIndexChanged.connect(lambda: desk.select(self.value() or None))

    def follow(self) -> Character:
        self.set_choices({"": "An average person"} | {each.id: each.name for each in by_name(self._desk)})
        self.set_value(self._desk.selected or "")
        return self._desk.character or AVERAGE
