"""An appraisal as a sentence, a table and charts."""

from soak_desktop.lab.value import LEVELS, MAP_DICE, Appraisal, Ladder, Rung, SoakMap
from soak_desktop.rules.damage import TYPE_NAMES, DamageType
from soak_desktop.ui.charts.chart import Axis, Cell, HeatMap, Plot, Point, Series
from soak_desktop.ui.lab.figures import Figure

_PER_POINT = Axis("Injury a hit, per point", decimals=3)


def verdict(name: str, found: Appraisal) -> str:
    if not found.injury:
        return f"None of these attacks can injure {name}."
    if found.pays_from is None:
        return f"Wound Absorption never pays for {name} against these attacks."
    level = min(found.pays_from, LEVELS[-1])
    text = f"For {name}, always absorbing starts to pay at level {found.pays_from}."
    own = found.wisely.rungs[level - 1]
    offers = [(rung, each.name) for each in found.rivals if (rung := each.rungs[level - 1])]
    if own is None or not offers:
        return text
    best, rival = max(offers, key=lambda offer: offer[0].prevented)
    return (
        f"{text} Level {level} costs {own.points} points and prevents {float(own.prevented):.1f} injury a "
        f"hit at best; {_bought(rival, best)} prevents {float(best.prevented):.1f} for {best.points}."
    )


def _bought(name: str, rung: Rung) -> str:
    if name in ("HP", "HT"):
        return f"{name} +{rung.levels}"
    return f"{name} {'÷' * (name == 'Damage Reduction')}{rung.levels}"


def detail(found: Appraisal) -> str:
    return (
        f"Without Wound Absorption the mean hit deals {float(found.injury):.1f}. HP count by making a "
        "wound a smaller share of the whole, and HT only through the soak rolls that it helps."
    )


def _ladders(found: Appraisal) -> list[tuple[Ladder, int]]:
    return [(found.always, 0), (found.wisely, 3), *zip(found.rivals, (1, 2, 7, 4, 5), strict=True)]


def chart(found: Appraisal) -> Plot:
    series = []
    for ladder, colour in _ladders(found):
        pairs = zip(found.budgets, ladder.rungs, strict=True)
        points = (
            Point(budget, float(rung.per_point), note=f"({rung.levels})") for budget, rung in pairs if rung
        )
        series.append(Series(ladder.name, tuple(points), colour, dashed=ladder in found.rivals))
    title = "Injury prevented per point"
    return Plot(title, Axis("Points to spend", whole=True), _PER_POINT, tuple(series))


def figures(found: Appraisal) -> tuple[list[tuple[str, str]], list[list[Figure]]]:
    heads = [
        (str(budget), f"The price of {level} level{'s' * (level > 1)} of Wound Absorption")
        for level, budget in zip(LEVELS, found.budgets, strict=True)
    ]
    rows = [
        [
            Figure(ladder.name, about=ladder.name, colour=colour),
            *(_figure(ladder.name, rung) for rung in ladder.rungs),
        ]
        for ladder, colour in _ladders(found)
    ]
    return [
        ("Prevented a hit, for points:", "Mean injury prevented, by the most that the points buy"),
        *heads,
    ], rows


def _figure(name: str, rung: Rung | None) -> Figure:
    if rung is None:
        return Figure("–", about="These points do not buy it.")
    about = (
        f"{_bought(name, rung)} for {rung.points} points: {_PER_POINT.text(float(rung.per_point))} per point"
    )
    return Figure(f"{float(rung.prevented):.1f}".replace("-", "−"), about=about)


def heat_map(found: SoakMap, level: int, kind: DamageType) -> HeatMap:
    scores = list(reversed(found.scores))
    cells = tuple(
        tuple(
            Cell(float(never - always), f"Mean injury {float(never):.2f} becomes {float(always):.2f}")
            for never, always in row
        )
        for row in reversed(found.cells)
    )
    return HeatMap(
        f"Where level {level} helps and hurts",
        f"Dice of {TYPE_NAMES[kind]} damage to the torso",
        found.attribute,
        tuple(map(str, MAP_DICE)),
        tuple(map(str, scores)),
        cells,
        "injury prevented",
        "injury added",
        scores.index(found.own_score) if found.own_score in scores else None,
    )
