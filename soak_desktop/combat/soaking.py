"""A fighter's soak choices and rolls: asked of a player, blind where the rule says so, or left to policy."""

from fractions import Fraction

from soak_desktop.combat.standing import pool_left
from soak_desktop.combat.state import Fighter, Option, Question
from soak_desktop.combat.table import Table
from soak_desktop.rules.exposure import Exposure
from soak_desktop.rules.guard import Guard
from soak_desktop.rules.prospects import best_guard, mean_injury, worth_trying
from soak_desktop.rules.rolls import Roll
from soak_desktop.rules.working import Figure, Line, Working


def _means(using: Fraction, otherwise: Fraction) -> str:
    return f"mean injury {float(using):.1f} if tried and {float(otherwise):.1f} if not"


class Defender:
    """The Referee of one hit on one fighter."""

    def __init__(self, table: Table, fighter: Fighter, exposure: Exposure, rolled: int) -> None:
        self.table, self.fighter, self.exposure, self.rolled = table, fighter, exposure, rolled
        self.declined: list[Line] = []
        """The soaks that he would not risk, each with the reason, if there is a log to put them in."""
        self._settled: dict[tuple[Guard, ...], Guard | None] = {}

    def choose_ahead(self) -> None:
        """Make his blind choices now, before another's wound or an earlier target gives the damage away."""
        exposure = self.exposure
        if self.table.asks(self.fighter) and exposure.wound(exposure.basic(self.rolled)):
            singly = (*exposure.on_damage, *exposure.reducers, *exposure.pools)
            for guards in (exposure.rolled, *((guard,) for guard in singly)):
                usable = tuple(each for each in guards if each.soak.into != "pool" or self.room(each) > 0)
                if any(guard.soak.choice == "blind" for guard in usable):
                    self._settled[usable] = self.choose(usable)

    def choose(self, guards: tuple[Guard, ...]) -> Guard | None:
        if self.fighter.dead:
            return None
        if self._settled and guards in self._settled:
            return self._settled[guards]
        if len(guards) == 1:
            return guards[0] if guards[0].soak.choice != "blind" or self._risks(guards[0], ()) else None
        safe = tuple([guard for guard in guards if guard.soak.choice != "blind"])
        for guard in guards:
            if guard.soak.choice == "blind" and self._risks(guard, safe):
                return guard
        if len(safe) > 1 and self.table.asks(self.fighter):
            return self._pick(safe)
        return best_guard(self.exposure, safe, self.rolled) if safe else None

    def roll(self, guard: Guard, target: Figure) -> Roll | None:
        return self.table.waivable_roll("soak", self.fighter, target, guard.soak.name)

    def room(self, guard: Guard) -> int:
        return pool_left(self.fighter, guard.soak)

    def _risks(self, guard: Guard, safe: tuple[Guard, ...]) -> bool:
        fighter = self.fighter
        instead = best_guard(self.exposure, safe, self.rolled) if safe else None
        if self.table.asks(fighter):
            answer, advised = self.table.choose(self._blind_question(guard, instead)), True
        else:
            advised = fighter.policy == "always" or (
                fighter.policy == "odds" and worth_trying(self.exposure, guard, instead, self.rolled)
            )
            answer = self.table.chosen("absorb", fighter, ("y",) if advised else ("n",))
        if "y" not in answer and self.table.talking:
            reason = "by choice" if advised else self._why_not(guard, instead)
            self.declined.append(Line(guard.soak.name, f"not tried, {reason}"))
        return "y" in answer

    def _why_not(self, guard: Guard, instead: Guard | None) -> str:
        if self.fighter.policy == "never":
            return "as his policy is never"
        damage = self.exposure.blow.damage
        entered = 0 if damage.dice else self.rolled
        using, otherwise = (mean_injury(self.exposure, each, entered) for each in (guard, instead))
        scope = f"all of {damage}" if damage.dice else f"every amount up to {entered}"
        return f"by the odds: {_means(using, otherwise)}, over {scope}"

    def _blind_question(self, guard: Guard, instead: Guard | None) -> Question:
        offer = "Absorb it?" if guard.soak.key == "wound-absorption" else f"Try {guard.soak.name}?"
        return Question(
            kind="absorb",
            who=self.fighter.id,
            text=f"{self.fighter.name} is hit. {offer}",
            options=(Option("y", "Yes"), Option("n", f"No, use {instead.soak.name}" if instead else "No")),
            working=self._advice(guard, instead),
        )

    def _advice(self, guard: Guard, instead: Guard | None) -> Working:
        # With the dice unknown, the only range to figure from ends at the amount itself.
        if self.exposure.blow.damage.dice is None:
            return (Line("Odds", "unknown without the attack's dice; a failure has no ceiling"),)
        using, otherwise = mean_injury(self.exposure, guard), mean_injury(self.exposure, instead)
        verdict = "Worth it" if using < otherwise else "Even" if using == otherwise else "Not worth it"
        return (Line(verdict, f"{_means(using, otherwise)}, over all of {self.exposure.blow.damage}"),)

    def _pick(self, guards: tuple[Guard, ...]) -> Guard:
        options = {f"soak{place}": guard for place, guard in enumerate(guards, 1)}
        question = Question(
            kind="pick",
            who=self.fighter.id,
            text=f"{self.fighter.name} is hit. Which soak?",
            options=tuple(Option(word, guard.soak.name) for word, guard in options.items()),
        )
        return next((options[word] for word in self.table.choose(question) if word in options), guards[0])
