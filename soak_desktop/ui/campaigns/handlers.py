"""What the File menu and the banners do with whole campaigns."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QFileDialog

from soak_desktop.errors import SoakError
from soak_desktop.storage import moving, places, restoring
from soak_desktop.storage.campaign import Campaign
from soak_desktop.storage.demo import create_demo
from soak_desktop.storage.recent import remember
from soak_desktop.ui.campaigns.backups import BackupsDialog
from soak_desktop.ui.campaigns.dialogs import NameDialog, PlaceDialog, UnsavedDialog
from soak_desktop.ui.campaigns.file_manager import reveal
from soak_desktop.ui.campaigns.startup import open_demo, open_or_read
from soak_desktop.ui.kit.fields import check_box

if TYPE_CHECKING:
    from soak_desktop.ui.window import MainWindow

_EXPORTS = "Soak campaigns (*.json);;All files (*)"


def leave(window: "MainWindow", then: Callable[[], object]) -> None:
    """Go on at once if all is saved. If not, only when it has been saved elsewhere or given up."""
    desk = window.desk
    if desk.save_for_leaving():
        then()
        return
    UnsavedDialog(window, desk.campaign.unsaved, partial(save_elsewhere, window, then), then).open()


def quit_unsaved(window: "MainWindow") -> None:
    def give_up() -> None:
        window.desk.close()
        window.close()

    leave(window, give_up)


def new_campaign(window: "MainWindow") -> None:
    def ask() -> None:
        demo = check_box("Start with the demo's characters and fights")

        def make(folder: Path, name: str) -> None:
            _show(window, (create_demo if demo.isChecked() else Campaign.create)(folder, name))

        PlaceDialog(window, "New campaign", "Create", "", make, demo).open()

    leave(window, ask)


def choose_campaign(window: "MainWindow") -> None:
    start = window.desk.campaign.folder.parent
    if chosen := QFileDialog.getExistingDirectory(window, "Open a campaign's folder", str(start)):
        open_folder(window, Path(chosen))


def open_folder(window: "MainWindow", folder: Path) -> None:
    if not _is_open(window, folder):
        leave(window, lambda: _show(window, open_or_read(folder)))


def show_demo(window: "MainWindow") -> None:
    if not _is_open(window, places.demo_folder()):
        leave(window, lambda: _show(window, open_demo()))


def take_over(window: "MainWindow") -> None:
    """Open for play a campaign that another Soak had."""
    _show(window, Campaign.open(window.desk.campaign.folder))


def save_now(window: "MainWindow") -> None:
    desk = window.desk
    desk.campaign.require_writable()
    if not desk.save():
        raise SoakError(desk.campaign.unsaved)
    desk.notice("Everything is saved. Soak saves each change as you make it.")


def save_elsewhere(window: "MainWindow", then: Callable[[], object] | None = None) -> None:
    campaign = window.desk.campaign

    def make(folder: Path, name: str) -> None:
        _show(window, moving.save_as(campaign, folder, name))
        _report_copy(window, campaign, f"Saved in {folder}, where play goes on.", [])

    dialog = PlaceDialog(window, "Save campaign as", "Save", campaign.name, make)
    if then:
        dialog.accepted.connect(then)
    dialog.open()


def rename_campaign(window: "MainWindow") -> None:
    def rename(name: str) -> None:
        window.desk.rename_campaign(name)
        remember(name, window.desk.campaign.folder)

    NameDialog(window, "Rename campaign", "Rename", window.desk.campaign.name, rename).open()


def export(window: "MainWindow") -> None:
    campaign = window.desk.campaign
    usual = Path.home() / f"{places.safe_name(campaign.name)}.soak.json"
    chosen, _ = QFileDialog.getSaveFileName(window, "Export the campaign", str(usual), _EXPORTS)
    if not chosen:
        return
    damaged = moving.export_campaign(campaign, Path(chosen))
    _report_copy(window, campaign, f"Exported to {chosen}.", damaged)


def choose_export(window: "MainWindow") -> None:
    chosen, _ = QFileDialog.getOpenFileName(window, "Import a campaign", str(Path.home()), _EXPORTS)
    if chosen:
        import_file(window, Path(chosen))


def import_file(window: "MainWindow", path: Path) -> None:
    parcel = moving.read_export(path)

    def make(folder: Path, name: str) -> None:
        _show(window, moving.import_campaign(parcel, folder, name))

    leave(window, lambda: PlaceDialog(window, "Import campaign", "Import", parcel.name, make).open())


def show_backups(window: "MainWindow") -> None:
    BackupsDialog(window, window.desk).open()


def restore_damaged(window: "MainWindow") -> None:
    desk = window.desk
    names = restoring.restore_damaged(desk.campaign)
    desk.open(desk.campaign)
    desk.notice(f"Restored from backup: {', '.join(names)}. What was damaged is in the folder “damaged”.")


def show_folder(window: "MainWindow") -> None:
    folder = window.desk.campaign.folder
    reveal(folder)
    window.desk.notice(f"This campaign is in {folder}")


def _report_copy(window: "MainWindow", source: Campaign, done: str, damaged: list[str]) -> None:
    lacks = f" It lacks what is damaged: {', '.join(damaged)}." if damaged else ""
    if gone := source.fights_out_of_reach():
        lacks += f" It lacks {gone} of the other fights, which vanished from {source.folder}."
    (window.desk.complain if lacks else window.desk.notice)(done + lacks)


def _is_open(window: "MainWindow", folder: Path) -> bool:
    campaign = window.desk.campaign
    if campaign.read_only or folder.resolve() != campaign.folder.resolve():
        return False
    window.desk.notice(f"“{campaign.name}” is open already.")
    return True


def _show(window: "MainWindow", campaign: Campaign) -> None:
    window.desk.open(campaign)
    remember(campaign.name, campaign.folder)
    window.show_page("fight")
    window.desk.notice(f"Opened “{campaign.name}”.")
