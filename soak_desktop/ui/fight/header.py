"""The line above the turn order: which fight, the clock, and the things that concern everyone."""

from collections.abc import Callable

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QSizePolicy, QWidget

from soak_desktop.combat.clock import game_time
from soak_desktop.combat.state import Fight
from soak_desktop.ui.kit.buttons import button
from soak_desktop.ui.kit.layouts import row
from soak_desktop.ui.kit.text import ElidedLabel, literal

_LONGEST_NAME = 32


class Header(QWidget):
    def __init__(self, trigger: Callable[[str], None], show_menu: Callable[[str, QPoint], None]) -> None:
        super().__init__()
        self.name = button("", lambda: trigger("fights"), hint="Prepare another fight, or open an old one")
        self.name.setProperty("kind", "fold")
        self.name.setAccessibleName("Fights")
        self.clock = ElidedLabel(tone="muted")
        self.clock.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        time = button(
            "Time", lambda: show_menu("time", time.mapToGlobal(time.rect().bottomLeft())), "quiet", "clock"
        )
        layout = row(
            self.name,
            self.clock,
            button("Add", lambda: trigger("add"), "quiet", "plus", "Add fighters"),
            button("Dice", lambda: trigger("dice"), "quiet", "dice", "Any roll (F8)"),
            button("Note", lambda: trigger("note"), "quiet", "edit", "Write in the log"),
            time,
            button(
                "End",
                lambda: trigger("end"),
                "quiet",
                "flag",
                "End the fight; named characters keep their wounds",
            ),
            gap=2,
        )
        layout.setStretch(1, 1)
        self.setLayout(layout)

    def show_fight(self, fight: Fight) -> None:
        name = fight.name if len(fight.name) <= _LONGEST_NAME else f"{fight.name[: _LONGEST_NAME - 1]}…"
        self.name.setText(literal(f"{name} ▾"))
        bout = fight.bout
        if bout and not bout.over:
            clock = f"Bout round {bout.round} of {bout.rounds} · {game_time(bout.turns - bout.elapsed)} left"
        else:
            clock = f"{game_time(fight.seconds)} of game time" if fight.begun else "Not begun"
        self.clock.setText(f"{clock} · the bout is over" if bout and bout.over else clock)
