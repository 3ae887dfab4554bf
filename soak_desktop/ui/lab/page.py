"""The Lab page: its three benches, each built when it is first opened."""

from PySide6.QtWidgets import QTabWidget, QWidget

from soak_desktop.ui.desk import Desk
from soak_desktop.ui.kit.layouts import GAP, column, holder
from soak_desktop.ui.lab.bench import Bench
from soak_desktop.ui.lab.bouts import BoxingBench
from soak_desktop.ui.lab.fights import FightBench
from soak_desktop.ui.lab.odds import OddsBench

_BENCHES: dict[str, tuple[str, type[Bench]]] = {
    "odds": ("Odds of one hit", OddsBench),
    "fights": ("Simulated fights", FightBench),
    "boxing": ("The boxing match", BoxingBench),
}


class LabPage(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._built: dict[str, Bench] = {}
        self._places = {name: column() for name in _BENCHES}
        self.tabs = QTabWidget()
        self.tabs.setAccessibleName("Lab")
        for name, place in self._places.items():
            place.setContentsMargins(0, GAP, 0, 0)
            self.tabs.addTab(holder(place), _BENCHES[name][0])
        self.tabs.currentChanged.connect(lambda: self.bench)
        self.setLayout(column(self.tabs))
        self.setFocusProxy(self.tabs)
        self.turn_to("odds")

    @property
    def bench(self) -> Bench:
        name = list(_BENCHES)[self.tabs.currentIndex()]
        if name not in self._built:
            self._built[name] = _BENCHES[name][1](self._desk)
            self._places[name].addWidget(self._built[name])
            self._built[name].show()
        return self._built[name]

    def turn_to(self, name: str) -> Bench:
        self.tabs.setCurrentIndex(list(_BENCHES).index(name))
        return self.bench
