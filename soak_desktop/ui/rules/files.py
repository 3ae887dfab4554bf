"""Opening and saving a rule file, from the Rules page or the File menu."""

from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from soak_desktop.storage.places import safe_name
from soak_desktop.storage.rule_files import load_rules, save_rules
from soak_desktop.ui.desk import Desk
from soak_desktop.ui.rules.keeper import RuleKeeper

_KINDS = "Rule files (*.json);;All files (*)"


def open_rule_file(parent: QWidget, desk: Desk) -> None:
    chosen, _ = QFileDialog.getOpenFileName(parent, "Open a rule file", str(Path.home()), _KINDS)
    if chosen:
        use_rule_file(desk, Path(chosen))


def use_rule_file(desk: Desk, path: Path) -> None:
    rules = load_rules(path)
    RuleKeeper(desk).adopt(rules)
    desk.show_page("rules")
    desk.notice(f"The campaign now plays by “{rules.name}”. Undo brings the old rules back.")


def save_rule_file(parent: QWidget, desk: Desk) -> None:
    usual = Path.home() / f"{safe_name(desk.rules.name)}.json"
    chosen, _ = QFileDialog.getSaveFileName(parent, "Save the rules", str(usual), _KINDS)
    if chosen:
        save_rules(Path(chosen), desk.rules)
        desk.notice(f"Saved the rules as {chosen}.")
