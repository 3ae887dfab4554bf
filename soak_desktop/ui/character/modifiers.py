"""The enhancements and limitations on one trait."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QMenu, QWidget

from soak_desktop.rules.catalogue import MOST_PERCENT, catalogue
from soak_desktop.rules.traits import Modifier
from soak_desktop.rules.working import signed
from soak_desktop.ui.character.fields import Text, Whole, required
from soak_desktop.ui.kit.buttons import button, icon_button
from soak_desktop.ui.kit.layouts import STRETCH, column, row
from soak_desktop.ui.kit.text import label, literal

Section = tuple[str, Iterable[Modifier]]
"""The title of a submenu, or none for the menu itself, and what it offers."""


class _ModifierRow(QWidget):
    def __init__(self, owner: "Modifiers", place: int) -> None:
        super().__init__()
        self.name = Text(f"Modifier {place + 1}", read=required)
        self.levels = Whole(f"Levels of modifier {place + 1}", 1, 999, width=58)
        self.levels.setPrefix("×")
        self.percent = Whole(f"Percent of modifier {place + 1}", -MOST_PERCENT, MOST_PERCENT, "%", 78)
        self.percent.setSingleStep(5)
        for name, field in (("name", self.name), ("levels", self.levels), ("percent", self.percent)):
            field.edited.connect(partial(owner.edit, place, name))
        remove = icon_button("close", f"Remove modifier {place + 1}", lambda: owner.remove(place))
        self.setLayout(row(self.name, self.levels, self.percent, remove, gap=4))

    def present(self, modifier: Modifier) -> None:
        listed = catalogue().modifier(modifier.key)
        self.name.present(modifier.name)
        self.levels.present(modifier.levels)
        self.levels.setVisible(listed is None or listed.most > 1 or modifier.levels != 1)
        self.percent.present(modifier.percent)


class Modifiers(QWidget):
    edited = Signal(str, object)
    """A name under which successive edits merge, and the new modifiers."""

    def __init__(self, offered: Callable[[], Iterable[Section]]) -> None:
        super().__init__()
        self._offered = offered
        self._modifiers: tuple[Modifier, ...] = ()
        self.rows: list[_ModifierRow] = []
        self.adder = button("Add modifier", self.open_menu, "link", "plus")
        self._column = column(row(label("Modifiers", tone="muted"), STRETCH, self.adder), gap=4)
        self.setLayout(self._column)

    def present(self, modifiers: tuple[Modifier, ...]) -> None:
        self._modifiers = modifiers
        while len(self.rows) < len(modifiers):
            before = self.rows[-1].findChildren(QWidget)[-1] if self.rows else self.adder
            self.rows.append(_ModifierRow(self, len(self.rows)))
            self._column.addWidget(self.rows[-1])
            _tab_after(before, self.rows[-1])
        for place, each in enumerate(self.rows):
            each.setVisible(place < len(modifiers))
            if place < len(modifiers):
                each.present(modifiers[place])

    def open_menu(self) -> QMenu:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for title, modifiers in self._offered():
            into = menu.addMenu(literal(title)) if title else menu
            for modifier in modifiers:
                item = into.addAction(f"{literal(modifier.name)}\t{signed(modifier.percent)}%")
                item.triggered.connect(lambda _=False, chosen=modifier: self.add(chosen))
        menu.addSeparator()
        menu.addAction("Another…").triggered.connect(self._add_own)
        menu.popup(self.adder.mapToGlobal(self.adder.rect().bottomLeft()))
        return menu

    def add(self, modifier: Modifier) -> None:
        """It takes the place of itself, or of a rival such as another grade of Limited."""
        listed = catalogue().modifier(modifier.key)
        rivals = {each.key for each in catalogue().modifiers if listed and each.rivals == listed.rivals != ""}
        gone = rivals | {modifier.key} - {""}
        self._send("", [*(each for each in self._modifiers if each.key not in gone), modifier])

    def edit(self, place: int, name: str, value: object) -> None:
        modifiers = list(self._modifiers)
        modifiers[place] = replace(modifiers[place], **{name: value})
        self._send(f"modifier {place} {name}", modifiers)

    def remove(self, place: int) -> None:
        self._send("", self._modifiers[:place] + self._modifiers[place + 1 :])

    def _add_own(self) -> None:
        self.add(Modifier("Modifier", -10))
        name = self.rows[len(self._modifiers) - 1].name
        name.setFocus()
        name.selectAll()

    def _send(self, merge: str, modifiers: Sequence[Modifier]) -> None:
        self.edited.emit(merge, tuple(modifiers))


def _tab_after(before: QWidget, added: QWidget) -> None:
    for widget in added.findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly):
        QWidget.setTabOrder(before, widget)
        before = widget
