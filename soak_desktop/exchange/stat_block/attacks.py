"""A stat block's attack lines."""

import re
from itertools import pairwise, takewhile

from msgspec.structs import replace

from soak_desktop.exchange.attack_text import NATURAL, ranged_kind, rate_of_fire, read_damage
from soak_desktop.exchange.draft import MOST_WEAPONS, Draft, WrittenWeapon, check_count
from soak_desktop.exchange.numbers import whole
from soak_desktop.exchange.stat_block.stats import STAT, Stat
from soak_desktop.exchange.stat_block.text import Pasted, Span, unquoted
from soak_desktop.roster.character import Weapon
from soak_desktop.roster.sheet import plain_name
from soak_desktop.rules.damage import mark_of
from soak_desktop.rules.skills import PUNCHING_SKILLS

_ADDS = r"(?:\s?[+-]\s?\d{1,6}+(?!d))?"
_AMOUNT = (
    rf"\d{{1,3}}(?:d6?(?![a-wyz\d])|\s(?:dice|die)\b)(?:\s?x\s?\d{{1,4}})?{_ADDS}(?:x\d{{1,4}})?|"
    rf"(?:thr(?:ust)?|sw(?:ing)?)\b(?!\s+\d)(?:\+\d{{1,3}}d)?{_ADDS}"
)
_TYPE = (
    r"(?:(?:small|large|huge)\s)?pi(?:ercing)?(?:\+\+?|-)?(?![a-z])|"
    r"(?:cr(?:ush(?:ing)?)?|cut(?:ting)?|imp(?:aling)?|burn(?:ing)?|cor(?:r|rosion|rosive)?|tox(?:ic)?|fat(?:igue)?)\b"
)
_DIVISOR = r"(?:-?\s?\((?:[\d.,]{1,6}|1/\d{1,2}|∞)\))?"
_TAGS = r"(?:\s(?:ex|exp|explosion|inc|sur|dkb|nkb|nw|rad|tight-beam|damage)\b)*"
_DAMAGE = (
    rf"(?<![\w.-])(?<!1/)(?:(?P<follows>swing|thrust)\s++)?"
    rf"(?P<damage>(?:{_AMOUNT}|\d{{1,6}}(?:\spoints?(?:\sof)?)?(?={_DIVISOR}\s++(?:{_TYPE}))){_DIVISOR}"
    rf"(?:\s*+(?P<type>{_TYPE}))?{_TAGS})"
)
DAMAGE = re.compile(_DAMAGE, re.IGNORECASE)
_NAME = (
    r"(?:«Q*»|[^\W\d_a-z](?:[^\W\d]|[' /&-]|, (?=[A-Z]|or )){0,70}?"
    r"(?: ?\((?![Ss]kill)[^()\d][^()]{0,50}\)){0,2})"
)
# A name in lower case, or with figures as “AK-47” has, is known by starting its line.
_MODEL = (
    r"(?:(?<=\n)|(?<=• ))(?![\d,-]++[ .])(?:[\w'/&+, -]|\.(?=\d)){1,60}?"
    r"(?: \([^()\n]{1,30}\))?(?= \(\d\d?\) *+:)"
)
_NOT_DAMAGE = r"(?!\d+d[\dx+-]*+\s(?:sec|turn|round|minute|hour|day|yard))"
_STARTS = (
    r"(?:(?<=[\n•])|(?<=[.;:\d)*] )|(?<=N/A )|(?<=\d,\s)|(?<= C )|^|"
    r"(?<=[a-z+] )(?=[A-Z][\w ]{1,40}\(\d\d?\):)) *+"
)
_AFTER_NAME = (
    r"(?:\s*+\((?i:skill:? )?(?P<skill>-?\d{1,3})(?:\*?\) *+[:.-]|(?=(?: or |[,;/])[^()]{1,60}\) *+:))|"
    r",?\s*+(?:\((?i:skill:? )?|(?i:skill:? ))(?P<bare>\d\d?)\)?(?=,?\s++(?:\d|sw|thr))|"
    r"(?: ?\(x\d\))?(?: ?- ?| ++)(?P<short>\d\d?)(?=(?:[,:]| -)?\s++\(?(?:\d+d|sw|thr))|"
    rf"(?P<label> *+:)|(?=,? \(?{_NOT_DAMAGE}(?:\d+d|sw\b|thr\b)))"
)
_HEAD = re.compile(rf"{_STARTS}(?P<name>{_NAME}){_AFTER_NAME}")
_MODEL_HEAD = re.compile(rf"(?P<name>{_MODEL}){_AFTER_NAME}")
_COLUMN = r"(?:Reach|Parry|Acc|Range|RoF|Rcl|Shots|Bulk|ST|Notes)"
_TABLE_HEAD = re.compile(
    rf"\b(?:Weapon|Attack|Name)s? ++(?:Skill|Level|Lvl) ++(?:Damage|Dmg)((?: ++{_COLUMN})*+) *+(?=\n)"
)
_DETAILS = {
    "reach": r"Reach:?\s++((?:C|\d{1,2})\*?(?:\s?[,-]\s?\d{1,2}(?!\w)\*?){0,4})",
    "parry": r"(?:No\sparry|Parry:?\s++(-?\d{1,3}[UF]{0,2}\b|No\b|N/A))",
    "accuracy": r"Acc(?:uracy)?:?\s++(-?\d{1,3})",
    "half": r"(?:1/2\s?D|½\s?D):?\s++(\d(?:[\d,]{0,11}\d)?)",
    "max": r"Max:?\s++(\d(?:[\d,]{0,11}\d)?)",
    "range": r"Range:?\s++(x?\d(?:[\d,.]{0,9}\d)?(?:\s?/\s?x?\d(?:[\d,.]{0,9}\d)?)?)(?:\s(?:yards|yds))?",
    "times": r"(x\d(?:\.\d)?/x\d\d?(?:\.\d)?)",
    "yards": r"(?<=\d\s\()(\d{1,4}/\d{1,5})\)",
    "shots": r"RoF:?\s++(\d{1,3}(?:x\d{1,3})?)",
    "recoil": r"(?:Rcl|Recoil):?\s++(\d{1,3})",
    "ranged": r"Ranged(?:\sattack)?(?:\s\((thrown|bow|gun)\))?(?:,?\swith\b)?",
    "skill": r"\bSkill:\s(?!\d)(«Q*»|[^.;]{1,80})",
    "level": r"\(?\bskill:?\s(\d\d?)\b\)?",
    "effect": r"\(?((?:double|no)\sknockback|no\swounding|area\seffect|cone(?=\)))\)?",
    "pierces": r"ignores\s(?:all\s)?(DR|armou?r)(?=[.,;)]| *+(?:\n|$))",
    "tags": r"\bTags:\s([^.;]{1,400})",
}
_DETAIL_PATTERNS = {key: re.compile(rf"(?<!\w){pattern}", re.IGNORECASE) for key, pattern in _DETAILS.items()}
# Soak has no rule for these, so they go in the attack's notes without being marked.
_ONLY_NOTED = re.compile(r"\b(?:Shots:?\s++[\dT][\d+]{0,7}(?:\s?\(\d{1,3}i?\))?|Bulk:?\s++-?\d\d?)")
_RANGED = ("accuracy", "half", "max", "range", "shots", "ranged")
_FOLLOW_UP = re.compile(
    r"(?i)(?:(?:\+|\bplus\b|\band\b|\bwith\b)\s*+(?:an?\s)?)?(?:follow-?\s?up|linked)\s*+$|(?:\+|\bplus)\s*+$"
)
_CHOICE = re.compile(
    r"(?:\bor\b|[;,/:]|^)\s*+(?P<label>[A-Za-z][A-Za-z' -]{0,30}?)?\s*+(?:\bfor\s|[:,(]\s*+)?$"
)
_PARTING = re.compile(r" / |;|\bor\b")
_BARE_REACH = re.compile(r" (C(?:[,-]\d)?)(?![\w-])")
_WRITTEN = re.compile(r" *+«Q*»")
_ENDS = re.compile(r"\n *+\n|\n *+(?=[A-Z•])")
_ARMOR_OR_SKILL = re.compile(r"[\w ]{1,30}(?: DR:? \d|[a-z]-\d\d? *$)")
_PARRIES_NOTHING = re.compile(
    r"(?i)\b(?:bite|kick|spit|breath|gaze|trample|stomp|slam|aura|touch|fangs|bash)\b"
)


def read_attacks(pasted: Pasted, span: Span, draft: Draft) -> list[Span]:
    """Returns what is left of the span, which may hold scores."""
    scan = pasted.scan
    heads: list[re.Match[str]] = []
    place = span.start
    models = [each for each in _MODEL_HEAD.finditer(scan, *span) if _is_model(each["name"])]
    while match := _next_head(scan, place, span.end, models):
        start = match.start("name")
        if match["name"] == "Attack" and re.match(r" [A-Z]", scan[match.end() : match.end() + 2]):
            pasted.use(*match.span())
            place = match.end()
            continue
        first = (
            not scan[max(start - 20, 0) : start].rpartition("\n")[2].strip(" •") or start <= span.start + 1
        )
        stat = STAT.match(scan, start) if match["skill"] is None else None
        detail = any(pattern.match(scan, start) for pattern in _DETAIL_PATTERNS.values())
        loose = match["skill"] is None and match["bare"] is None and match["short"] is None
        other = detail or match["name"] == "DR" or (not first and heads and heads[-1]["skill"])
        if stat or (loose and other):
            place = stat.end() if stat else match.end()
        else:
            heads.append(match)
            place = match.end()
    tables = list(_TABLE_HEAD.finditer(scan, *span))
    check_count("tables of attacks", len(tables), MOST_WEAPONS)
    for table in tables:
        pasted.use(*table.span())
    left, place = [], span.start
    for head, following in pairwise([*heads, None]):
        assert head
        left.append(Span(place, head.start("name")))
        place = _end(pasted, head, following.start("name") if following else span.end)
        above = [each[1].split() for each in tables if each.end() <= head.start("name") and head["short"]]
        _read_attack(pasted, head, place, draft, above[-1] if above else [])
        check_count("attacks", len(draft.weapons), MOST_WEAPONS)
    return [*left, Span(place, span.end)]


def _is_model(name: str) -> bool:
    others = (STAT, DAMAGE, *_DETAIL_PATTERNS.values())
    return re.search(r"^[a-z]|\d", name) is not None and not any(each.search(name) for each in others)


def _next_head(scan: str, start: int, end: int, models: list[re.Match[str]]) -> re.Match[str] | None:
    """Takes from `models` those that it has passed."""
    while models and models[0].start() < start:
        del models[0]
    return _HEAD.search(scan, start, models[0].start() if models else end) or next(iter(models), None)


def _cells(pasted: Pasted, span: Span, columns: list[str]) -> dict[str, str]:
    """The details in the rest of a table's row, which only the table's head labels."""
    cells = re.compile(r"(?:[^\s,]|, ?)++|\n").finditer(pasted.scan, *span)
    details = {}
    for column, cell in zip(columns, takewhile(lambda each: each[0] != "\n", cells), strict=False):
        for key, pattern in _DETAIL_PATTERNS.items():
            if match := pattern.fullmatch(f"{column} {'No' if cell[0] == '-' else cell[0]}"):
                details[key] = match[1] or ""
                pasted.use(*cell.span())
    return details


def _end(pasted: Pasted, head: re.Match[str], limit: int) -> int:
    scan = pasted.scan
    if head["skill"] is None and head["label"] is None:
        # In a run of abbreviations, the attack is over at the next score.
        stat = STAT.search(scan, head.end(), limit)
        limit = stat.start() if stat else limit
    for match in _ENDS.finditer(scan, head.end(), limit):
        line = scan[match.end() : min(match.end() + 60, limit)].partition("\n")[0]
        ended = match[0].count("\n") > 1 and scan[
            max(match.start() - 80, head.end()) : match.start()
        ].rstrip().endswith(".")
        own_parry = head["skill"] and line.startswith("Parry") and not STAT.search(line, 1)
        if ended or (STAT.match(line.lstrip("• ")) and not own_parry) or _ARMOR_OR_SKILL.match(line):
            return match.start()
    return limit


def _read_attack(pasted: Pasted, head: re.Match[str], end: int, draft: Draft, columns: list[str]) -> None:
    skill = head["skill"] or head["bare"] or head["short"]
    span = Span(head.end(), end)
    name = unquoted(re.sub(r" (?:damage|dmg)$", "", pasted.said(*head.span("name"))))
    found = damages_in(pasted, span)
    if skill is None and not found:
        return
    pasted.use(*head.span())
    cells = _cells(pasted, Span(found[-1].end(), end), columns) if found else {}
    weapons = weapons_from(pasted, name, span, found, cells)
    if not found:
        written = _WRITTEN.match(pasted.scan, *span)
        words = Span(*written.span()) if written else Span(end, end)
        pasted.use(*words)
        weapons = [weapon_from(name, unquoted(pasted.said(*words)), "", _details(pasted, span))]
    notes = pasted.said(*span) if any(pasted.unused(*span)) else ""
    for noted in _ONLY_NOTED.finditer(pasted.scan, *span):
        pasted.use(*noted.span())
    for each in weapons:
        each.level = each.level if skill is None else int(skill)
        each.weapon = replace(each.weapon, notes=notes)
    draft.weapons += weapons


def damages_in(pasted: Pasted, span: Span) -> list[re.Match[str]]:
    """Dice with no type count only where they open the span, since “1d seconds” is not damage."""
    scan = pasted.scan
    return [
        match
        for match in DAMAGE.finditer(scan, *span)
        if match["type"]
        or (
            re.match(rf"{_NOT_DAMAGE}\d", scan[match.start() : match.end() + 10])
            and not scan[span.start : match.start()].strip(" \n:,(")
        )
    ]


def _details(pasted: Pasted, span: Span) -> dict[str, str]:
    details = {}
    for key, pattern in _DETAIL_PATTERNS.items():
        if match := pattern.search(pasted.scan, *span):
            pasted.use(*match.span())
            details[key] = unquoted(pasted.said(*match.span(1))) if match[1] else ""
    return details


def _modes(pasted: Pasted, span: Span, found: list[re.Match[str]]) -> list[dict[str, str]]:
    """The reach or range of each damage. Where the line gives one set, they share it."""
    scan = pasted.scan
    parts = [_PARTING.search(scan, one.end(), other.start()) for one, other in pairwise(found)]
    cuts = [part.start() if part else other.start() for part, other in zip(parts, found[1:], strict=True)]
    modes = [_details(pasted, Span(*pair)) for pair in pairwise([span.start, *cuts, span.end])]
    for mode, match in zip(modes, found, strict=False):
        if reach := _BARE_REACH.match(scan, match.end(), span.end):
            pasted.use(*reach.span())
            mode["reach"] = reach[1]
    given = [mode for mode in modes if mode]
    return [mode or given[0] for mode in modes] if len(given) == 1 else modes


def weapons_from(
    pasted: Pasted, name: str, span: Span, found: list[re.Match[str]], cells: dict[str, str] | None = None
) -> list[WrittenWeapon]:
    """One for each damage that the line offers, or that follows up another."""
    weapons: list[WrittenWeapon] = []
    names = [each.strip() for each in re.split(r",? or |, ", name)]
    start = span.start
    for match, details in zip(found, _modes(pasted, span, found) if found else (), strict=True):
        before = max(start, match.start() - 60)
        follow_up = _FOLLOW_UP.search(pasted.scan, before, match.start()) if weapons else None
        choice = _CHOICE.search(pasted.scan[before : match.start()]) if len(found) > 1 else None
        if weapons and not follow_up and not choice:
            continue
        lead = follow_up.start() if follow_up else before + choice.start() if choice else match.start()
        named = (
            choice
            and choice["label"]
            and not follow_up
            and not pasted.is_used(before + choice.start("label"))
        )
        label = re.sub(r"^or\b *", "", choice["label"]) if choice and named else ""
        pasted.use(lead, match.end())
        follows = (match["follows"] or "").lower()
        in_hand = weapons and weapons[0].weapon.ranged == "no"
        thrown = "thrown" if "range" in details and "reach" not in details and in_hand else ""
        mode = "follow-up" if follow_up else label or thrown or follows or (match["type"] or "").lower()
        title = f"{name} ({mode})" if weapons or label else name
        if len(names) == len(found) > 1 and not follow_up:
            title = names[len(weapons)]
        own = details | (cells or {}) | ({"parry": ""} if follow_up else {})
        damage = pasted.said(*match.span("damage"))
        weapons.append(
            weapon_from(title, damage, {"swing": "sw", "thrust": "thr"}.get(follows, ""), own, name)
        )
        start = match.end()
    return weapons


def weapon_from(
    name: str, damage: str, follows: str, details: dict[str, str], owner: str = ""
) -> WrittenWeapon:
    parry = details.get("parry", "").upper()
    parries = parry[-3:].strip("UF").lstrip("-").isdigit()
    ranged = any(key in details for key in _RANGED) or ("parry" not in details and _is_missile(name, details))
    natural = NATURAL.search(name) and not ranged and "follow-up" not in name
    tags = [*(["unarmed"] if natural else []), *(["unbalanced"] if parries and "U" in parry else [])]
    if "tags" in details:
        tags = [mark_of(tag) for tag in details["tags"].split(",") if tag.strip() not in ("", "none")]
    if "pierces" in details and "(" not in damage:
        damage = re.sub(r"(?= [A-Za-z]|$)", "(∞)", damage, count=1)
    refuses = ranged or "parry" in details or _PARRIES_NOTHING.search(name)
    weapon = Weapon(
        name=name,
        damage=damage,
        tags=tuple(tags),
        parry_bonus=0 if parries or not refuses else None,
        fencing=parries and "F" in parry,
        reach=details.get("reach", ""),
    )
    if ranged:
        read = read_damage(damage)
        weapon = replace(
            weapon,
            ranged=details.get("ranged", "").lower()
            or ranged_kind(name, bool(follows or (read and not read.dice))),
            half_range=whole(details.get("half", "")),
            max_range=whole(details.get("max", "")),
            accuracy=whole(details.get("accuracy", "")),
            shots=rate_of_fire(details.get("shots", "")),
            recoil=max(whole(details.get("recoil", "")), 1),
        )
    skills = (details["skill"],) if "skill" in details else ()
    return WrittenWeapon(
        weapon=weapon,
        words="" if "tags" in details else f"{name} ; {owner} ; {details.get('effect', '')}",
        level=int(details["level"]) if "level" in details else None,
        defaults=tuple((skill, 0) for skill in skills),
        parry=whole(parry) if parries else None,
        range=details.get("yards") or details.get("range") or details.get("times", ""),
        follows=follows,
    )


def _is_missile(name: str, details: dict[str, str]) -> bool:
    words = r"(?i)(?<!el)bow\b|\bsling\b|\bthrown\b|\bpistol|\brifle|\brevolver|gun\b|\bmusket"
    return "reach" not in details and re.search(words, name) is not None


def match_skills(draft: Draft) -> None:
    """Give each attack the skill that it is most likely made with, so that it follows that skill."""
    for written in draft.weapons:
        if written.defaults:
            continue
        name = written.weapon.name.casefold()
        unarmed = PUNCHING_SKILLS if "unarmed" in written.weapon.tags else ()
        fitting = [
            skill.name
            for skill, level in draft.skills
            if plain_name(skill.name) in unarmed
            or any(word in name for word in re.findall(r"[^\W\d]{3,}", skill.name.casefold()))
            if written.level in (None, level, skill.level)
        ]
        written.defaults = tuple((skill, 0) for skill in fitting)
        if written.level is None and not fitting and "follow-up" not in name:
            draft.estimated.append(f"{written.weapon.name} has no skill in the block; Soak takes DX.")


def apply_parry(stat: Stat | None, draft: Draft) -> None:
    """The block's one Parry is that of the weapon it names, or else of the best that can parry."""
    if stat is None or any(each.parry is not None for each in draft.weapons):
        return
    able = [each for each in draft.weapons if each.weapon.parry_bonus is not None]
    if stat.number is None:
        for each in able:
            each.weapon = replace(each.weapon, parry_bonus=None)
        return
    named = "" if re.search(r"\d|(?i:unarmed)", stat.aside) else stat.aside
    words = re.findall(r"[^\W\d]{3,}", named.casefold())
    chosen = [each for each in able if any(word in each.weapon.name.casefold() for word in words)]
    if not chosen and not (named and draft.skills and not able):
        best = max((each.level or 0 for each in able), default=0)
        chosen = [each for each in able if (each.level or 0) == best]
    if not chosen:
        bare = not named or named.casefold() in PUNCHING_SKILLS
        chosen = [weapon_from("Punch" if bare else named, "thr-1 cr" if bare else "", "", {})]
        chosen[0].defaults = tuple((skill, 0) for skill in ("dx", *(PUNCHING_SKILLS if bare else ()), named))
        draft.weapons += chosen
    for each in chosen:
        each.parry = int(stat.number)
        tags = (*each.weapon.tags, "unbalanced") if "U" in stat.value[:4] else each.weapon.tags
        each.weapon = replace(each.weapon, fencing="F" in stat.value[:4], tags=tags)
