"""The calculator's commands, in the menus."""

from typing import TYPE_CHECKING, cast

from soak_desktop.ui.kit.action import Action

if TYPE_CHECKING:
    from soak_desktop.ui.costs.calculator import Calculator
    from soak_desktop.ui.costs.page import CostsPage
    from soak_desktop.ui.window import MainWindow


def _calculator(window: "MainWindow") -> "Calculator":
    return cast("CostsPage", window.page("costs")).calculator


ACTIONS = (
    Action(
        "Tools",
        "Apply the priced trait",
        "Ctrl+Return, Ctrl+Enter",
        lambda window: _calculator(window).apply(),
        icon="calculator",
        name="apply-trait",
        page="costs",
        enabled=lambda window: _calculator(window).isVisible(),
    ),
    Action(
        "Tools",
        "Copy the priced trait",
        "Ctrl+Shift+T",
        lambda window: _calculator(window).copy(),
        icon="copy",
        name="copy-trait",
        page="costs",
    ),
)
