"""Where each stat block starts in a paste, and where its lists are."""

import re
from itertools import pairwise

from msgspec import Struct

from soak_desktop.exchange.stat_block.stats import HEADER_ROW, STAT, labelled
from soak_desktop.exchange.stat_block.text import Pasted, Span

_HEADINGS = {
    "traits": r"Advantages ?(?:/|and|&) ?Disadvantages|Ads/Disads|(?:Racial |Other )?Traits|"
    r"Advantages|Disadvantages|Perks|Quirks|Features|Languages|Powers|"
    r"CF(?=:)|Cultural Familiarit(?:y|ies)(?=:)",
    "off": r"Switched off",
    "skills": r"Skills(?: ?(?:/|and|&) ?(?:Techniques|Spells))?|Techniques",
    "spells": r"Spells",
    "stored": r"Other Equipment",
    "gear": r"Equipment|Gear|Possessions|Loadout|Armou?r",
    "body": r"Body plan",
    "notes": r"Notes?|Class|Description|Tactics|"
    r"Reactions|Conditional Modifiers|Treasure|Habitat|Creature Type",
    "stats": r"(?:Primary |Secondary )?Attributes|Secondary Characteristics|Point Pools|"
    r"(?:Typical )?(?:Stats|Statistics)|Defenses|Social Background|"
    r"(?:Melee |Ranged )?(?:Attacks|Weapons)",
}
_NAMES = "|".join(f"(?P<{kind}>{pattern})" for kind, pattern in _HEADINGS.items()).replace(" ", r"\s")
HEADING = re.compile(rf"(?<![\w/-])(?=[A-Z])(?i:{_NAMES})(?: {{0,9}}(?P<colon>:)|(?= *+(?:\n|$)))")
_ST, *_OTHERS = (labelled(key) for key in ("st", "dx", "iq", "ht"))
_NOT_A_NAME = re.compile(
    r"\dd\b|[.;,:!?-]$|^[a-z•(\[]|^[\W\d]*+(?:(?i:points?|pts)\W*+)?$|\w-\d\d?$|\(\d+\) *+:|^\w+: "
)
_FOOTER = re.compile(
    r"^ *+(?:(?i:page) \d{1,4}(?: of \d{1,4})?|\d{1,4} ++[A-Z][A-Z' :&-]{4,60}|"
    r"[A-Z][A-Z' :&-]{4,60}? ++\d{1,4}|"
    r"[A-Z][A-Z' :&-]{4,60} *+\n *+\d{1,4}|(?P<bare>\d{1,4})) *+$",
    re.MULTILINE,
)
_FARTHEST_SCORE = 400
_MOST_LINES_ABOVE = 60


class Block(Struct):
    start: int
    name: Span | None
    anchor: int
    """Where its ST is."""
    end: int = 0


class Section(Struct):
    kind: str
    heading: Span
    start: int
    end: int


def blocks_in(pasted: Pasted) -> list[Block]:
    scan = pasted.scan
    starts = sorted({match.start() for pattern in (_ST, HEADER_ROW) for match in pattern.finditer(scan)})
    blocks: list[Block] = []
    floor = 0
    for anchor, following in pairwise([*starts, len(scan)]):
        limit = min(anchor + _FARTHEST_SCORE, following)
        row = HEADER_ROW.match(scan, anchor)
        ends = [match.end() for other in _OTHERS if (match := other.search(scan, anchor, limit))]
        if anchor >= floor and (row or len(ends) >= 2):
            name = _name_above(pasted, floor, anchor)
            line = max(scan.rfind("\n", floor, anchor) + 1, floor)
            blocks.append(Block(0 if not blocks else name.start if name else line, name, anchor))
            floor = row.end() if row else max(ends)
    for block, end in zip(blocks, [*(each.start for each in blocks[1:]), len(scan)], strict=False):
        block.end = end
    return blocks


def _name_above(pasted: Pasted, floor: int, anchor: int) -> Span | None:
    scan = pasted.scan
    start = max(scan.rfind("\n", floor, anchor) + 1, floor)
    before = scan[start:anchor]
    if not HEADING.search(before):
        cut = max(before.rfind(". "), before.rfind("); ")) + 1 if floor else 0
        lead = before[cut:].rstrip(" (:,.-")
        if lead.strip(" •") and len(lead) < 120 and not STAT.search(lead):
            return Span(start + cut, start + cut + len(lead))
    found = None
    for _ in range(_MOST_LINES_ABOVE):
        end = start - 1
        start = scan.rfind("\n", 0, max(end, 0)) + 1
        if end < 0 or start < floor:
            break
        line = scan[start:end].strip()
        if _is_title(line, scan[max(start - 80, 0) : start].rstrip(" ")):
            found = Span(start, end)
        elif found or (floor and HEADING.match(line) and not HEADING.fullmatch(line)):
            break
    return found


def _is_title(line: str, above: str) -> bool:
    if line.startswith(("Name:", "«")):
        return True
    continues = above.removesuffix("\n").rstrip(" ").endswith((",", ";", "-", "(", ":"))
    plain = 0 < len(line) <= 80 and len(line.split()) <= 10 and not _NOT_A_NAME.search(line)
    return plain and not continues and not HEADING.match(line) and not STAT.search(line)


def footers_in(pasted: Pasted, block: Block) -> list[Span]:
    """Page numbers and running titles that a PDF put in the middle of a block."""
    found = []
    for match in _FOOTER.finditer(pasted.scan, block.anchor, block.end):
        above = pasted.scan[max(match.start() - 40, 0) : match.start()].rstrip()
        if above.endswith((";", ",", ".")) if match["bare"] else not STAT.search(match[0]):
            found.append(Span(*match.span()))
    return found


def sections_in(pasted: Pasted, block: Block) -> list[Section]:
    """Whatever no list or note takes is a “stats” section, where scores and attacks are looked for."""
    scan = pasted.scan
    sections = [Section("stats", Span(block.anchor, block.anchor), block.anchor, block.end)]
    for match in HEADING.finditer(scan, block.anchor, block.end):
        before = scan[max(match.start() - 80, 0) : match.start()].rstrip(" •")
        first = before.endswith("\n")
        if first or (match["colon"] and before.rfind("(") <= before.rfind(")")):
            sections[-1].end = match.start()
            kind = next(kind for kind in _HEADINGS if match[kind])
            sections.append(Section(kind, Span(*match.span()), match.end(), block.end))
    result = []
    for section in sections:
        result.append(section)
        if section.kind not in ("stats", "notes") and (end := _end_of_list(pasted, section)) < section.end:
            result.append(Section("stats", Span(end, end), end, section.end))
            section.end = end
    return result


_NEW_LINE = re.compile(r"\n *+(?:\n\s{0,200}+(?![•\s])|(?:• *+)?[A-Z][^\n:;]{0,60}\(\d\d?\) *+:)")
_FULL_STOP = re.compile(r"(?<!\bvs)(?<!\bp)(?<!\blbs)(?<!\blb)(?<!\b[A-Z][rt])\.\s++(?![•a-z\d(\[])")


def _end_of_list(pasted: Pasted, section: Section) -> int:
    scan = pasted.scan
    for place in pasted.outside_brackets(section.start, section.end):
        if _FULL_STOP.match(scan, place, section.end):
            return place
        if _NEW_LINE.match(scan, place, section.end):
            above = scan[max(place - 200, section.start) : place].rstrip()
            if above and not above.endswith((";", ",", "-")):
                return place
    return section.end
