"""What the parts of the Fight page share: the selection, the aim, and the way to give a command."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from soak_desktop.combat.bar.context import Context, Parsed, Request
from soak_desktop.combat.commands import Answer, Feint, Hit, Strike
from soak_desktop.combat.habits import usual_target
from soak_desktop.combat.history import History
from soak_desktop.combat.state import Fight, Fighter
from soak_desktop.combat.table import Illegal
from soak_desktop.errors import SoakError
from soak_desktop.ui.desk import Desk


class Conductor(QObject):
    selection_changed = Signal()
    refused = Signal(str)
    """Why a command was not carried out; empty once one is."""
    help_wanted = Signal()

    def __init__(self, desk: Desk, parent: QObject) -> None:
        super().__init__(parent)
        self.desk = desk
        self.selected: tuple[int, ...] = ()
        self.aim = ""
        """The location chosen on the selected fighter."""
        self.allowable: Parsed | None = None
        """A command that the rules forbade, which the GM may allow anyway."""
        self.picked: Callable[[], tuple[str, ...]] = tuple
        """The options of the pending question that are lit, which a bare total goes with."""
        self._turn: object = None
        self._chosen_by_hand = False
        self._pointed = False
        """A row or a location was chosen by hand since the last action."""

    @property
    def fight(self) -> Fight:
        return self.desk.fight

    @property
    def acting(self) -> Fighter | None:
        return self.fight.fighter(self.fight.current)

    @property
    def subject(self) -> Fighter | None:
        """The first of the selected fighters. While the page is hidden, he may have left."""
        return next((each for each in self.fight.fighters if each.id in self.selected[:1]), None)

    @property
    def target(self) -> Fighter | None:
        """Whom the acting fighter would attack."""
        acting, subject = self.acting, self.subject
        if acting is None:
            return None
        return subject if subject and subject.id != acting.id else usual_target(self.fight, acting)

    def select(self, who: Iterable[int]) -> None:
        self._pointed = True
        if (chosen := tuple(who)) != self.selected:
            self.selected, self.aim, self._chosen_by_hand = chosen, "", True
            self.selection_changed.emit()

    def aim_at(self, location: str) -> None:
        self.aim, self._pointed = location, True
        self.selection_changed.emit()

    def follow_fight(self) -> None:
        """Each new turn selects the likeliest target, so that most attacks need no choosing."""
        fight, acting = self.fight, self.acting
        present = {fighter.id for fighter in fight.fighters}
        kept = tuple(who for who in self.selected if who in present)
        turn = (self.desk.campaign.fight_id, fight.turn, fight.current)
        guess_is_stale = not (fight.begun or self._chosen_by_hand)
        if acting and (turn != self._turn or not kept or guess_is_stale):
            kept, self._chosen_by_hand = ((usual_target(fight, acting) or acting).id,), False
        if kept != self.selected or turn != self._turn:
            self.selected, self.aim = kept, ""
        self._turn, self._pointed = turn, False
        if self.allowable:
            self.refuse("")

    def preview(self, line: str) -> str:
        from soak_desktop.combat.bar.preview import preview

        parsed, desk = self.read(line), self.desk
        if isinstance(parsed, Request):
            return preview(desk.history, parsed)
        if desk.starts_a_fight(parsed):
            return f"In a new fight: {preview(History(Fight(rules=desk.rules)), parsed)}"
        return preview(desk.campaign.history_for(parsed), parsed)

    def read(self, line: str) -> Parsed:
        from soak_desktop.combat.bar.grammar import parse
        from soak_desktop.combat.bar.words import fold, whole_number

        desk = self.desk
        fight = desk.campaign.history_for().fight
        parsed = parse(line, Context(fight, desk.campaign.characters, self.selected, desk.history.action))
        # A roll typed a moment after its question has gone must not wound whoever happens to be selected.
        if isinstance(parsed, Hit) and not self._pointed and whole_number(fold(line)) is not None:
            raise SoakError(
                f"No roll is waiting. For damage, choose a row first, or type “hit {parsed.amount}”."
            )
        if isinstance(parsed, Answer) and parsed.words in ((), ("roll",)):
            return replace(parsed, words=(*self.picked(), *parsed.words))
        if isinstance(parsed, Hit) and not parsed.location and _victims(parsed) == self.selected:
            return replace(parsed, location=self.aim)
        if isinstance(parsed, Strike) and not parsed.swing.location and _victims(parsed) == self.selected:
            return replace(parsed, swing=replace(parsed.swing, location=self.aim))
        return parsed

    def enter(self, line: str) -> bool:
        try:
            parsed = self.read(line)
        except SoakError as error:
            self.refuse(str(error))
            return False
        return self.give(parsed)

    def give(self, parsed: Parsed) -> bool:
        """Carry it out, or show why not."""
        try:
            self.carry_out(parsed)
        except SoakError as error:
            self.refuse(str(error), parsed if isinstance(error, Illegal) else None)
            return False
        self.refuse("")
        return True

    def allow(self) -> bool:
        from soak_desktop.combat.bar.grammar import forced

        return self.allowable is not None and self.give(forced(self.allowable))

    def refuse(self, why: str, allowable: Parsed | None = None) -> None:
        self.allowable = allowable
        self.refused.emit(why)

    def carry_out(self, parsed: Parsed) -> None:
        before = self.selected, self.aim
        if victims := _victims(parsed):
            self.selected, self.aim = victims, ""
        try:
            self._hand_to_desk(parsed)
        except SoakError:
            self.selected, self.aim = before
            raise

    def _hand_to_desk(self, parsed: Parsed) -> None:
        desk = self.desk
        if not isinstance(parsed, Request):
            desk.perform(parsed)
        elif parsed.what == "undo":
            desk.undo_fight()
        elif parsed.what == "redo":
            desk.redo_fight()
        elif parsed.what == "new":
            desk.new_fight(parsed.name)
        elif parsed.what == "help":
            self.help_wanted.emit()
        else:
            up = sum(not fighter.fallen for fighter in desk.fight.fighters)
            desk.notice(
                f"Round {desk.fight.round}: {up} of {len(desk.fight.fighters)} fighters are still up."
            )


def _victims(parsed: Parsed) -> tuple[int, ...]:
    match parsed:
        case Hit():
            return tuple(victim.who for victim in parsed.victims)
        case Strike():
            return (parsed.swing.target,)
        case Feint():
            return (parsed.target,)
    return ()
