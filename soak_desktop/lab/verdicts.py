"""A simulation's results in words, and as a table, for the window and the command line alike."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from soak_desktop.lab.match import LONGEST_FIGHT
from soak_desktop.lab.scenario import Scenario
from soak_desktop.lab.tally import Estimate, Tally, share

Result = tuple[Scenario, Tally]

ROUND_TO_PASS = 3


class Column(Struct, frozen=True):
    """One measure, with an estimate for each rule set."""

    title: str
    about: str
    estimates: tuple[Estimate, ...]
    unit: str = ""
    """“%” marks a share."""

    def value(self, row: int) -> str:
        value = self.estimates[row].value
        return percent(value) if self.unit == "%" else f"{_rounded(value, value)} {self.unit}".strip()

    def margin(self, row: int) -> str:
        estimate = self.estimates[row]
        if not estimate.margin:
            return ""
        if self.unit == "%":
            return f"±{estimate.margin * 100:.{int(estimate.margin < 0.01)}f}"
        return f"±{_rounded(estimate.margin, estimate.value)}"

    def interval(self, row: int) -> str:
        estimate = self.estimates[row]
        if self.unit == "%":
            return f"{estimate.low:.1%} to {estimate.high:.1%}"
        return f"{max(0, estimate.low):,.2f} to {estimate.high:,.2f} {self.unit}".strip()


def percent(value: float) -> str:
    """It never rounds something possible to 0%, or something uncertain to 100%."""
    if 0 < value < 0.001 or 0.999 < value < 1:
        return "<0.1%" if value < 0.5 else ">99.9%"
    return f"{value:.1%}" if 0 < value < 0.1 or 0.99 < value < 1 else f"{value:.0%}"


def _rounded(amount: float, beside: float) -> str:
    return f"{amount:,.{0 if beside >= 100 or not beside else 1 if beside >= 3 else 2}f}"


def duration(seconds: float) -> str:
    if seconds >= 120:
        minutes, rest = divmod(round(seconds), 60)
        return f"{minutes} min {rest} s" if rest else f"{minutes} min"
    return f"{seconds:.0f} s" if seconds >= 10 else f"{seconds:.1f} s"


def columns(results: Sequence[Result], boxing: bool = False) -> list[Column]:
    def measured(title: str, about: str, of: Callable[[Tally], Estimate], unit: str = "") -> Column:
        return Column(title, about, tuple(of(tally) for _, tally in results), unit)

    def wins(place: int, name: str) -> Column:
        about = f"Fights in which the last one standing is of {name}"
        return measured(f"Wins: {name}", about, lambda t: share(t.sides[place].wins, t.fights), "%")

    def injury(place: int, name: str) -> Column:
        about = f"HP lost by {name} at the end of a fight"
        return measured(f"Injury: {name}", about, lambda t: t.sides[place].injury.mean(t.fights))

    length = measured("Length", "Mean game time, without breaks", lambda t: t.seconds.mean(t.fights), "s")
    about = "Soak and AP rolls in a fight, which plain GURPS does not call for"
    rolls = measured("Extra rolls", about, lambda t: t.extra_rolls.mean(t.fights))
    if boxing:
        return [
            length,
            measured("Past round 1", "Bouts still going after it", lambda t: t.going_after_round(1), "%"),
            measured(
                f"Past round {ROUND_TO_PASS}",
                "Bouts still going after it",
                lambda t: t.going_after_round(ROUND_TO_PASS),
                "%",
            ),
            measured("Go the distance", "Bouts that last all 15 rounds", _unfinished, "%"),
            measured("Deaths", "Bouts in which a boxer dies", _deadly, "%"),
            rolls,
        ]
    sides = list(enumerate(side.name for side in results[0][0].sides))
    about = f"Fights that nobody has won after {duration(LONGEST_FIGHT)}"
    return [
        *(wins(*side) for side in sides),
        measured("Draws", about, _unfinished, "%"),
        length,
        measured("Knockouts", "Fighters left unconscious, a fight", lambda t: t.knockouts.mean(t.fights)),
        measured("Deaths", "Fighters killed, a fight", lambda t: t.deaths.mean(t.fights)),
        *(injury(*side) for side in sides),
        rolls,
    ]


def _unfinished(tally: Tally) -> Estimate:
    return share(tally.draws, tally.fights)


def _deadly(tally: Tally) -> Estimate:
    return share(tally.deadly_fights, tally.fights)


def fight_verdict(results: Sequence[Result]) -> str:
    """Who wins under the first rule set, and which of the others changes that most."""
    scenario, tally = results[0]
    if not tally.turns:
        return "Nobody can win: each side has someone whom no attack can wound, so every fight is a draw."
    place = max(range(len(tally.sides)), key=lambda each: tally.sides[each].wins)
    name, won = scenario.sides[place].name, share(tally.sides[place].wins, tally.fights)
    lasts = duration(tally.seconds.mean(tally.fights).value)
    if tally.draws > tally.sides[place].wins:
        text = f"Under {scenario.title}, {percent(tally.draws / tally.fights)} of fights are draws."
    else:
        text = f"Under {scenario.title}, {percent(won.value)} of fights go to {name}, and one lasts {lasts}."
    others = [(each, share(count.sides[place].wins, count.fights)) for each, count in results[1:]]
    if not others:
        return text
    other, theirs = max(others, key=lambda each: abs(each[1].value - won.value))
    if theirs.low <= won.high and won.low <= theirs.high:
        return f"{text} The other rules make no clear difference to who wins."
    return f"{text} Under {other.title}, {percent(theirs.value)} go to {name}."


def boxing_verdict(results: Sequence[Result]) -> str:
    def length(result: Result) -> float:
        return result[1].seconds.mean(result[1].fights).value

    def passing(result: Result) -> float:
        return result[1].going_after_round(ROUND_TO_PASS).value

    text = f"Under {results[0][0].title} a bout lasts {duration(length(results[0]))}."
    lasting = [each for each in results if passing(each) > 0.5]
    if not lasting:
        longest = max(results, key=length)
        if len(results) == 1:
            return f"{text} Most end by round {ROUND_TO_PASS}."
        if longest is not results[0]:
            text += f" The longest, under {longest[0].title}, last {duration(length(longest))}."
        return f"{text} Under none of these rules do most pass round {ROUND_TO_PASS}."
    mildest = min(lasting, key=length)
    passes, deadly = percent(passing(mildest)), percent(_deadly(mildest[1]).value)
    deaths = f"{deadly} end in a death" if mildest[1].deadly_fights else "nobody dies"
    under = "" if len(results) == 1 else f"Under {mildest[0].title}, "
    return f"{text} {under}{passes} pass round {ROUND_TO_PASS} and {deaths}."
