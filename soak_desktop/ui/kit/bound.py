"""A form whose inputs are bound, by name, to the fields of a value, and report each keystroke."""

from collections.abc import Callable, Collection, Mapping
from decimal import Decimal
from typing import Any, NamedTuple

from PySide6.QtCore import QLocale, Signal, SignalInstance
from PySide6.QtWidgets import QCheckBox, QDoubleSpinBox, QSizePolicy, QWidget

from soak_desktop.ui.kit.buttons import Segmented
from soak_desktop.ui.kit.fields import ComboBox, NamedField, SpinBox, check_box, line_edit
from soak_desktop.ui.kit.layouts import STRETCH, form, row
from soak_desktop.ui.kit.text import caption, label, set_tone, tip
from soak_desktop.ui.kit.theme import px

_NUMBER_WIDTH = 76


class Input(NamedTuple):
    widget: QWidget
    get: Callable[[], Any]
    set: Callable[[Any], object]
    changed: SignalInstance


class DecimalBox(NamedField, QDoubleSpinBox):
    """Shows 3 as “3” and a half as “0.5”. The arrows move by whole numbers."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.setLocale(QLocale.c())

    def limit(self, least: Decimal, most: Decimal, step: Decimal) -> None:
        self.setDecimals(len(f"{step:f}".partition(".")[2]))
        self.setRange(float(least), float(most))

    def amount(self) -> Decimal:
        return Decimal(self.textFromValue(self.value()))

    def textFromValue(self, value: float) -> str:
        return f"{value:.4f}".rstrip("0").rstrip(".")


def switch(text: str) -> Input:
    box = check_box(text)
    return Input(box, box.isChecked, box.setChecked, box.toggled)


def whole(name: str, least: int, most: int, suffix: str = "") -> Input:
    box = SpinBox(name, least, most, suffix=suffix)
    box.setMinimumWidth(px(_NUMBER_WIDTH))
    return Input(box, box.value, box.setValue, box.valueChanged)


def fractional(name: str, least: Decimal, most: Decimal, step: Decimal) -> Input:
    box = DecimalBox(name)
    box.limit(least, most, step)
    box.setMinimumWidth(px(_NUMBER_WIDTH))
    return Input(box, box.amount, lambda value: box.setValue(float(value)), box.valueChanged)


def choice(name: str, choices: Mapping[str, str]) -> Input:
    box = ComboBox(name, choices)
    box.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
    return Input(box, box.value, box.set_value, box.currentIndexChanged)


def segments(name: str, choices: Mapping[str, str]) -> Input:
    bar = Segmented(name, choices)
    return Input(bar, bar.value, bar.set_value, bar.chosen)


def text(name: str, placeholder: str = "", longest: int = 200) -> Input:
    edit = line_edit(name, placeholder)
    edit.setMaxLength(longest)
    return Input(edit, lambda: " ".join(edit.text().split()), edit.setText, edit.textChanged)


def words(
    name: str,
    placeholder: str = "",
    read: Callable[[str], str] = str,
    write: Callable[[str], str] = str,
) -> Input:
    """A list, typed with commas between. `read` and `write` respell each word."""
    typed = text(name, placeholder, 2000)

    def get() -> tuple[str, ...]:
        parts = (part.strip() for part in typed.get().replace(";", ",").split(","))
        return tuple(dict.fromkeys(read(part) for part in parts if part))

    return Input(typed.widget, get, lambda value: typed.set(", ".join(map(write, value))), typed.changed)


class BoundForm(QWidget):
    edited = Signal(str)
    """The field that the GM changed. It is not sent by `present`."""

    def __init__(self, label_width: int = 0) -> None:
        super().__init__()
        self.inputs: dict[str, Input] = {}
        self._rows: dict[str, int] = {}
        self._label_width = px(label_width)
        self._presenting = False
        self._form = form()
        self.setLayout(self._form)

    def add(self, field: str, title: str, bound: Input, after: str = "", hint: str = "") -> None:
        """`after` is a few words that follow the input; `hint` is its tooltip."""
        self.inputs[field] = bound
        self._rows[field] = self._form.rowCount()
        bound.widget.setToolTip(tip(hint))
        bound.changed.connect(lambda *_: self._changed(field))
        name = label(title, tone="muted")
        name.setMinimumWidth(self._label_width)
        if isinstance(bound.widget, QCheckBox) and not self._label_width:
            self._form.addRow(bound.widget)
        elif after:
            note = caption(after)
            note.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
            self._form.addRow(name, row(bound.widget, note))
        elif isinstance(bound.widget, QCheckBox):
            self._form.addRow(name, row(bound.widget, STRETCH))
        else:
            self._form.addRow(name, bound.widget)

    def _changed(self, field: str) -> None:
        if not self._presenting:
            self.edited.emit(field)

    def values(self) -> dict[str, Any]:
        return {field: bound.get() for field, bound in self.inputs.items()}

    def present(self, values: Mapping[str, Any]) -> None:
        """Show these values, leaving alone an input that already has its own, as one being typed in does."""
        self._presenting = True
        try:
            for field, bound in self.inputs.items():
                if field in values and bound.get() != values[field]:
                    bound.set(values[field])
        finally:
            self._presenting = False

    def hide_fields(self, hidden: Collection[str]) -> None:
        for field, place in self._rows.items():
            self._form.setRowVisible(place, field not in hidden)

    def retitle(self, field: str, title: str) -> None:
        item = self._form.itemAt(self._rows[field], self._form.ItemRole.LabelRole)
        if item and (name := item.widget()):
            name.setProperty("text", title)
        self.inputs[field].widget.setAccessibleName(title)

    def mark(self, wrong: str) -> None:
        """Outline the input of this field, and no other, as wrong."""
        for field, bound in self.inputs.items():
            set_tone(bound.widget, "danger" if field == wrong else None)
