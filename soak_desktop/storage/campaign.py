"""An open campaign. Each change is on disk before it returns, or else `unsaved` says why not."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from random import Random
from typing import Any, Self

import msgspec
from msgspec.json import Decoder

from soak_desktop.combat.commands import Answer, Command, Overrule, Rename, SetRules, Update
from soak_desktop.combat.history import History, Step
from soak_desktop.combat.state import Fight
from soak_desktop.errors import SoakError
from soak_desktop.roster.character import Character
from soak_desktop.rules.ruleset import Rules
from soak_desktop.storage import formats, opening
from soak_desktop.storage.characters import Characters
from soak_desktop.storage.fights import Fights, FightSummary, fight_file, new_fight_id
from soak_desktop.storage.folder import Folder, Problem
from soak_desktop.storage.formats import CAMPAIGN, SETTINGS, Heading, Value
from soak_desktop.storage.journal import Journal
from soak_desktop.storage.migration import Files, stored_files

CURRENT_FIGHT = "current-fight"


class Campaign:
    def __init__(self, store: Folder) -> None:
        self.store = store
        self.rng = Random()
        self.reload()
        store.in_memory = self._in_memory

    @classmethod
    def create(cls, folder: Path, name: str = "", rules: Rules | None = None) -> Self:
        return cls(opening.create(folder, opening.first_files(name or folder.absolute().name, rules)))

    @classmethod
    def open(cls, folder: Path, read_only: bool = False, create: bool = False) -> Self:
        if create and not opening.is_campaign(folder):
            return cls.create(folder)
        return cls(opening.open_folder(folder, read_only))

    def reload(self) -> None:
        self.store.problems.clear()
        self._heading = opening.read_heading(self.store)
        self._settings = opening.read_settings(self.store)
        self._characters = Characters(self.store)
        self._fights = Fights(self.store)
        id = self.setting(CURRENT_FIGHT, str, "")
        ids = self._fights.ids()
        self._take_up(new_fight_id(), self._empty_fight(""))
        if ids:
            with suppress(SoakError):
                id = id if id in ids else ids[-1]
                self._take_up(id, self._fights.read(id))
        if not self.read_only:
            self.save()

    def close(self) -> None:
        self.save()
        self.store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def folder(self) -> Path:
        return self.store.path

    @property
    def read_only(self) -> bool:
        return self.store.read_only

    @property
    def unsaved(self) -> str:
        """Why something is not on disk; empty when everything is."""
        return self.store.unsaved

    @property
    def problems(self) -> list[Problem]:
        return list(self.store.problems.values())

    @property
    def name(self) -> str:
        return self._heading.name

    @property
    def rules(self) -> Rules:
        return self._heading.rules

    @property
    def characters(self) -> Mapping[str, Character]:
        """By id, in no useful order."""
        return self._characters.by_id

    @property
    def history(self) -> History:
        return self._journal.history

    @property
    def fight(self) -> Fight:
        return self._journal.history.fight

    def save(self) -> bool:
        """Write whatever is waiting, and say whether all is now saved."""
        journal = self._journal
        if journal.owed and not self.read_only:
            from soak_desktop.storage.catching_up import wounded

            # The journal goes first and is marked last, so that a crash between the files mends itself.
            for carried in journal.owed:
                self._characters.put(wounded(carried, self.characters))
            self.store.flush()
            journal.settle()
            self._store_fight()
        return self.store.flush()

    def require_saved(self) -> None:
        if not self.save():
            raise SoakError(self.unsaved)

    def files(self) -> Files:
        """The whole campaign as it stands, saved or not."""
        return stored_files(self.store) | {name: bytes(data) for name, data in self._in_memory().items()}

    def rename(self, name: str) -> None:
        with self._changing():
            self._set_heading(name.strip() or self.name, self.rules)

    def set_rules(self, rules: Rules) -> None:
        with self._changing():
            if rules != self.rules:
                self._set_heading(self.name, rules)
                self._pass_on_rules()

    def put_characters(self, characters: Iterable[Character]) -> None:
        """Add them, or replace those with the same ids."""
        with self._changing():
            pairs = [(self.characters.get(each.id), each) for each in characters]
            self._characters.put([now for was, now in pairs if was != now])
            for was, now in pairs:
                if was != now:
                    self._pass_on_character(now, was)

    def delete_characters(self, ids: Iterable[str]) -> None:
        """Their fighters fight on."""
        with self._changing():
            self._characters.delete(list(ids))

    def setting(self, key: str, kind: type[Value], default: Value) -> Value:
        try:
            return msgspec.convert(self._settings[key], kind)
        except (KeyError, msgspec.ValidationError, SoakError):
            return default

    def set_setting(self, key: str, value: object) -> None:
        """Anything that msgspec can encode. A read-only campaign keeps it until it is closed."""
        self._set_setting(key, value)
        self.save()

    def perform(self, command: Command, rng: Random | None = None) -> Step:
        with self._changing():
            if self._behind and not isinstance(command, Answer | Overrule) and not self.fight.pending:
                self._catch_up()
            if isinstance(command, SetRules) and not self._journal.simulated:
                opening.heading_file(self.name, command.rules)
            step = self._push(command, rng)
            if isinstance(command, SetRules) and not self._journal.simulated:
                self._set_heading(self.name, command.rules)
            return step

    def undo(self) -> None:
        with self._changing():
            self._journal.undo()
            self._behind = True
            self._store_fight()

    def redo(self) -> None:
        with self._changing():
            self._journal.redo()
            self._behind = True
            self._store_fight()

    def fights(self) -> list[FightSummary]:
        """Newest first."""
        summaries = self._fights.summaries(self.fight_id, self._journal)
        self.save()
        return summaries

    def read_fight(self, id: str) -> History:
        return self._journal_of(id).history

    def new_fight(self, name: str = "") -> str:
        """Start an empty fight and make it the current one."""
        with self._changing():
            self._take_up(new_fight_id(), self._empty_fight(name.strip() or self._unused_name()))
            self._store_fight()
            return self.fight_id

    def switch_fight(self, id: str) -> None:
        if self.read_only:
            self._take_up(id, self._journal_of(id))
        elif id != self.fight_id:
            with self._changing():
                self._take_up(id, self._fights.read(id))
                self._set_setting(CURRENT_FIGHT, id)
                if not self.fight.begun and self.history.redo_label is None:
                    self._catch_up()

    def rename_fight(self, id: str, name: str) -> None:
        with self._changing():
            journal = self._journal_of(id)
            if journal.fault:
                raise SoakError("That fight is damaged; open it or restore it first.")
            self._rename(journal, name)
            self._store_fight() if id == self.fight_id else self._fights.store(id, journal)

    def duplicate_fight(self, id: str, afresh: bool = False) -> str:
        """A copy of the whole fight, or with `afresh` of how it stood before it began."""
        with self._changing():
            source = self._journal_of(id)
            copy = Journal(source.history.start, source.simulated)
            for step in source.history.steps[: source.history.position]:
                if afresh and (step.fight.begun or step.fight.ended):
                    break
                copy.push(step)
            self._rename(copy, f"{source.history.fight.name} (copy)")
            self._fights.store(id := new_fight_id(), copy)
            return id

    def add_fight(self, history: History) -> str:
        """Keep a simulated fight to read. It never touches the roster, nor takes the campaign's rules."""
        with self._changing():
            self._fights.store(id := new_fight_id(), Journal.of(history, simulated=True))
            return id

    def delete_fight(self, id: str) -> None:
        """It stays among the backups."""
        with self._changing():
            if id in self._fights.ids():
                self.store.put(fight_file(id), None)
            if id == self.fight_id:
                self._take_up(new_fight_id(), self._empty_fight(""))
                if others := [
                    each for each in self.fights() if each.id != self.fight_id and each.state != "damaged"
                ]:
                    self.switch_fight(others[0].id)

    @contextmanager
    def _changing(self) -> Iterator[None]:
        if self.read_only:
            raise SoakError(f"“{self.name}” is open only for reading, so it cannot be changed here.")
        try:
            yield
        finally:
            self.save()

    def _in_memory(self) -> dict[str, bytes | bytearray]:
        files: dict[str, bytes | bytearray] = {
            CAMPAIGN: opening.heading_file(self.name, self.rules),
            SETTINGS: formats.indented(msgspec.json.encode(self._settings | {CURRENT_FIGHT: self.fight_id})),
            fight_file(self.fight_id): self._journal.data,
        }
        return files | self._characters.files(self.characters.values())

    def _set_heading(self, name: str, rules: Rules) -> None:
        self.store.put(CAMPAIGN, opening.heading_file(name, rules))
        self._heading = Heading(formats.FORMAT, name, rules)

    def _set_setting(self, key: str, value: object) -> None:
        plain: Any = msgspec.json.decode(formats.encode(value, Decoder(), "That setting"))
        if key not in self._settings or self._settings[key] != plain:
            self._settings[key] = plain
            self.store.put(SETTINGS, formats.indented(msgspec.json.encode(self._settings)))

    def _empty_fight(self, name: str) -> Journal:
        return Journal(Fight(name=name or "Fight 1", rules=self.rules))

    def _unused_name(self) -> str:
        taken = {each.name for each in self.fights()}
        return next(name for number in count(len(taken) + 1) if (name := f"Fight {number}") not in taken)

    def _journal_of(self, id: str) -> Journal:
        return self._journal if id == self.fight_id else self._fights.read(id)

    def _take_up(self, id: str, journal: Journal) -> None:
        if journal.fault:
            # Play goes on in a copy of what could be read, which is written at its first change.
            id, journal.stored, journal.fault = new_fight_id(), 0, ""
            journal.owed.clear()
        self.fight_id = id
        self._journal = journal
        self._behind = True
        self._passed_on: tuple[str, Step, Character | None] | None = None

    def _store_fight(self) -> None:
        self._fights.store(self.fight_id, self._journal)
        if self._settings.get(CURRENT_FIGHT) != self.fight_id:
            self._set_setting(CURRENT_FIGHT, self.fight_id)

    def _rename(self, journal: Journal, name: str) -> None:
        from soak_desktop.combat.engine import perform

        journal.push(perform(journal.history, Rename(name), self.rng))

    def _push(self, command: Command, rng: Random | None = None) -> Step:
        from soak_desktop.combat.engine import perform

        step = perform(self.history, command, rng or self.rng)
        carried = None
        if step.fight.ended and not self._journal.simulated:
            from soak_desktop.storage.catching_up import wounds_carried

            carried = wounds_carried(self.fight, step.fight, self.characters)
        self._behind |= self.fight.ended
        self._journal.push(step, carried)
        self._store_fight()
        return step

    @property
    def _follows(self) -> bool:
        return not self.fight.ended and not self._journal.simulated

    def _catch_up(self) -> None:
        self._behind = False
        self._pass_on_rules()
        for id in dict.fromkeys(each.character for each in self.fight.fighters):
            if id in self.characters:
                self._pass_on_character(self.characters[id], None)

    def _pass_on_rules(self) -> None:
        if not self._follows or self.fight.rules == self.rules:
            return
        if not self.history.steps and not self.fight.fighters:
            stored = self._journal.stored
            self._take_up(self.fight_id, self._empty_fight(self.fight.name))
            if stored:
                self._store_fight()
            return
        self._withdraw("")
        if self.fight.rules != self.rules:
            self._pass_on("", SetRules(self.rules), None)

    def _pass_on_character(self, character: Character, was: Character | None) -> None:
        if self._follows and any(each.character == character.id for each in self.fight.fighters):
            from soak_desktop.storage.catching_up import update_for

            if update_for(self.history, character, was):
                was = self._withdraw(character.id) or was
                if update := update_for(self.history, character, was):
                    self._pass_on(character.id, update, was)

    def _pass_on(self, subject: str, command: SetRules | Update, was: Character | None) -> None:
        try:
            self._passed_on = subject, self._push(command), was
        except SoakError:
            self._behind = True

    def _withdraw(self, subject: str) -> Character | None:
        """Successive edits of one thing make one line in the log. Gives the character before the first."""
        if (
            not self._passed_on
            or self._passed_on[0] != subject
            or self._passed_on[1] is not self.history.last
        ):
            return None
        self._journal.withdraw()
        self._store_fight()
        return self._passed_on[2]
