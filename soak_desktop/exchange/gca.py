"""Characters from GURPS Character Assistant 5."""

import re
from contextlib import suppress
from decimal import Decimal
from xml.etree.ElementTree import Element

from msgspec.structs import replace

from soak_desktop.errors import SoakError
from soak_desktop.exchange.attack_text import NATURAL, ranged_kind, rate_of_fire
from soak_desktop.exchange.bodies import Row, locations_in, plan_of, singular, stock_plan
from soak_desktop.exchange.decoding import without_rtf
from soak_desktop.exchange.draft import (
    MOST_LOCATIONS,
    MOST_ROWS,
    Draft,
    WrittenWeapon,
    check_count,
    finished,
)
from soak_desktop.exchange.identity import is_male, is_player
from soak_desktop.exchange.numbers import exact, first_number, whole
from soak_desktop.exchange.origin import Origin
from soak_desktop.exchange.protection import GENERAL, Source, layers_of, shortfall, without_negatives
from soak_desktop.exchange.purchases import levels_bought, skill_typed
from soak_desktop.exchange.trait_text import Option, WrittenTrait, key_of, recognise
from soak_desktop.roster.character import Character, Gear, Weapon
from soak_desktop.roster.profile import natural_armor
from soak_desktop.rules.body import Body
from soak_desktop.rules.dice import parse_dice
from soak_desktop.rules.profile import Armor

_SCORES = {
    "ST": "st",
    "DX": "dx",
    "IQ": "iq",
    "HT": "ht",
    "Hit Points": "hp",
    "Fatigue Points": "fp",
    "Will": "will",
    "Perception": "per",
    "Striking ST": "striking_st",
    "Lifting ST": "lifting_st",
    "Basic Speed": "speed",
    "Basic Move": "basic_move",
}
_TRAIT_LISTS = (
    "templates",
    "advantages",
    "perks",
    "features",
    "languages",
    "cultures",
    "disadvantages",
    "quirks",
)
# What GCA sells as levels of one trait, for files that do not carry the levels' names.
_LEVEL_NAMES = {
    "fit": "Fit, Very Fit",
    "unfit": "Unfit, Very Unfit",
    "regeneration": "Slow, Regular, Fast, Very Fast, Extreme",
}


def characters_of(root: Element, file: str) -> tuple[Character, ...]:
    sheets = root.findall("character")
    if not sheets:
        raise SoakError("it is a GCA 5 file with no character in it")
    return tuple(finished(_draft(sheet, file)) for sheet in sheets)


def _text(element: Element, path: str) -> str:
    return (element.findtext(path) or "").strip()


def _title(trait: Element) -> str:
    name, extension = _text(trait, "name")[:200] or "Unnamed", _text(trait, "nameext")[:200]
    return f"{name} ({extension})" if extension else name


def _draft(sheet: Element, file: str) -> Draft:
    check_count("traits", len(sheet.findall("traits/*/trait")), 3 * MOST_ROWS)
    name = _text(sheet, "name") or file
    budget = whole(_text(sheet, "campaign/totalpoints")) or whole(_text(sheet, "campaign/basepoints"))
    character = Character(
        name=name,
        player=is_player(_text(sheet, "player")),
        male=is_male(_text(sheet, "vitals/gender")),
        budget=budget or None,
        origin=str(Origin("", name, file)),
    )
    draft = Draft(character=character)
    current = _text(sheet, "currentloadout")
    loadout = next(
        (each for each in sheet.findall("loadouts/loadout") if _text(each, "name") == current), None
    )
    _add_attributes(sheet, draft)
    places = _add_traits(sheet, draft)
    _add_skills(sheet, draft)
    carried = _add_gear(sheet, loadout, draft)
    _add_armor(sheet if loadout is None or loadout.find("body") is None else loadout, places, carried, draft)
    for trait in sheet.findall("traits/*/trait"):
        _add_weapons(trait, trait in carried, draft)
    vitals = [
        f"{each.tag.capitalize()}: {text}"
        for each in sheet.findall("vitals/*")
        if 0 < len(text := (each.text or "").strip()) < 2000
    ]
    draft.notes += ["; ".join(vitals), *(without_rtf(_text(sheet, tag)) for tag in ("description", "notes"))]
    if _text(sheet, "currenttransform"):
        draft.unread.append(
            f"Soak reads only the form that he was saved in, {_text(sheet, 'currenttransform')}."
        )
    return draft


def _add_attributes(sheet: Element, draft: Draft) -> None:
    attributes = {_text(each, "name"): each for each in sheet.findall("traits/attributes/trait")}
    scores = {name: first_number(_text(each, "score")) for name, each in attributes.items()}
    if missing := [name for name in ("ST", "DX", "IQ", "HT") if scores.get(name) is None]:
        raise SoakError(f"its character has no {missing[0]}")
    paid = {}
    for name, key in _SCORES.items():
        if (score := scores.get(name)) is not None:
            draft.scores[key] = exact(score) if key == "speed" else int(score)
            paid[key] = whole(_text(attributes[name], "points"))
    size = int(scores.get("Size Modifier") or 0)
    bought, left = levels_bought(paid, size)
    unpriced = sum(whole(_text(each, "points")) for name, each in attributes.items() if name not in _SCORES)
    draft.change(size=size, bought=bought, other_points=left + unpriced)
    draft.stated["encumbrance"] = level = min(abs(int(scores.get("Encumbrance Penalty") or 0)), 4)
    if (dodge := scores.get("Dodge")) is not None:
        draft.stated["dodge"] = int(dodge) - level
    if lift := scores.get("Basic Lift"):
        draft.stated["basic_lift"] = exact(lift)
    for row in sheet.findall("basicdamages/basicdamage"):
        if whole(_text(row, "st")) == draft.scores.get("striking_st", draft.scores["st"]):
            for key, prefix in (("thrust", "th"), ("swing", "sw")):
                with suppress(SoakError):
                    draft.stated[key] = parse_dice(
                        f"{_text(row, prefix + 'base')}d{whole(_text(row, prefix + 'add')):+}"
                    )


def _add_traits(sheet: Element, draft: Draft) -> dict[Element, int]:
    """Returns the place of each among the character's."""
    places = {}
    for trait in (each for name in _TRAIT_LISTS for each in sheet.findall(f"traits/{name}/trait")):
        if _text(trait, "name").startswith("_Unused Quirk"):
            continue
        places[trait] = len(draft.traits)
        written = _written(trait)
        if key_of(written.name) == "extra-hp":
            written = replace(written, name=f"HP bought as an advantage ({written.levels or 1})", levels=None)
        draft.take(recognise(written))
        # A template's price takes in its members', as a parent's does its children's.
        if _text(trait, "ref/owned") == "yes" or _text(trait, "parentkey"):
            draft.change(other_points=draft.character.other_points - (written.points or 0))
    return places


def _written(trait: Element) -> WrittenTrait:
    name, level = _title(trait), first_number(_text(trait, "level")) or Decimal(1)
    names = _text(trait, ".//levelnames") or _LEVEL_NAMES.get(_text(trait, "name").lower(), "")
    ladder = [each.strip('" ') for each in re.findall(r'(?:^|,)(\s*"[^"]*"|[^,]*)', names)]
    levels: Decimal | None = level if level != 1 or key_of(name) else None
    if 0 < level <= len(ladder) and (rung := ladder[int(level) - 1]) and not rung.startswith("["):
        plain = _text(trait, "name")
        name = rung if plain in rung else f"{name[:-1]}; {rung})" if name != plain else f"{name} ({rung})"
        levels = None
    options = []
    for modifier in trait.findall("modifiers/modifier"):
        value, times = _text(modifier, "value"), max(whole(_text(modifier, "level")), 1)
        percent = whole(value) if "%" in value and not value.startswith("*") else 0
        times = 1 if percent % times else times
        options.append(Option(_text(modifier, "name"), _text(modifier, "nameext"), percent // times, times))
    points = whole(_text(trait, "points"))
    before = first_number(_text(trait, "calcs/premodspoints")) or Decimal(points)
    base, each = (Decimal(0), exact(before / levels)) if levels else (before, Decimal(0))
    return WrittenTrait(
        name, levels, without_rtf(_text(trait, ".//usernotes")), tuple(options), base, each, points
    )


def _add_skills(sheet: Element, draft: Draft) -> None:
    for spell, kind in ((False, "skills"), (True, "spells")):
        for trait in sheet.findall(f"traits/{kind}/trait"):
            skill = skill_typed(_title(trait), _text(trait, "type"), whole(_text(trait, "points")))
            technique = _text(trait, "type").lower().startswith("tech")
            skill = replace(skill, spell=spell, technique_of=_text(trait, "nameext") if technique else "")
            draft.skills.append((skill, whole(_text(trait, "level")) or None))


def _add_gear(sheet: Element, loadout: Element | None, draft: Draft) -> list[Element]:
    """Returns what he carries."""
    items = sheet.findall("traits/equipment/trait")
    by_key = {f"k{each.get('idkey')}": each for each in items}
    listed = None if loadout is None else {each.get("idkey") for each in loadout.findall("items/item")}
    carried = []
    for item in items:
        count = max(whole(_text(item, "count"), 1), 0)
        children = [by_key[key] for key in re.findall(r"k\d+", _text(item, "childkeylist")) if key in by_key]
        weight, cost = (_own(item, children, tag) / max(count, 1) for tag in ("weight", "cost"))
        here = listed is None or item.get("idkey") in listed
        gear = Gear(name=_title(item), quantity=count, weight=exact(weight), cost=exact(cost), carried=here)
        draft.gear.append(gear)
        if here:
            carried.append(item)
    return carried


def _own(item: Element, children: list[Element], tag: str) -> Decimal:
    total, *parts = (first_number(_text(each, tag)) or Decimal(0) for each in (item, *children))
    return max(total - sum(parts), Decimal(0))


def _body(sheet: Element, draft: Draft) -> Body:
    rows = []
    for line in sheet.findall("hitlocationtable/hitlocationline"):
        totals = [int(each) for each in re.findall(r"\d{1,2}", _text(line, "roll"), re.ASCII)] or [0]
        name = _text(line, "location")
        own = next((each for each in sheet.findall("body/bodyitem") if _text(each, "name") == name), line)
        rows.append(
            Row("", name, totals[0], totals[-1], whole(_text(line, "penalty")), whole(_text(own, "basedr")))
        )
        check_count("hit locations", len(rows), MOST_LOCATIONS)
    name = _text(sheet, "hitlocationtable/name") or _text(sheet, "body/name")
    plan = plan_of(name, tuple(rows)) if rows else stock_plan(name)
    draft.unread += plan.unread
    return plan.body


def _add_armor(sheet: Element, places: dict[Element, int], carried: list[Element], draft: Draft) -> None:
    body = _body(sheet, draft)
    items = {singular(_text(each, "name").lower()): each for each in sheet.findall("body/bodyitem")}
    groups = {name: set(re.split(r",\s*", _text(item, "group").lower())) for name, item in items.items()}
    sources = {}
    for trait in (*carried, *places):
        text, where = _text(trait, "armordata/chardr"), _text(trait, "armordata/charlocation").lower()
        if (dr := first_number(text)) and where:
            words = set(re.split(r",\s*", where))
            names = [each.name for each in body.locations if words & groups.get(each.name, set())]
            amounts = dict.fromkeys(names or locations_in(where, body), dr)
            sources[trait] = Source(Armor(_title(trait), dr, flexible="*" in text), {GENERAL: amounts})
    totals = {
        each.name: first_number(_text(items[each.name], "dr")) or Decimal(0)
        for each in body.locations
        if each.name in items
    }
    missing = shortfall(list(sources.values()), body, {GENERAL: totals})
    missing.amounts = {
        GENERAL: {name: dr for name, dr in missing.amounts.get(GENERAL, {}).items() if name in totals}
    }
    body = without_negatives([*sources.values(), missing], body)
    for trait, source in sources.items():
        _split(trait, source, draft)
        held = draft.traits[places[trait]] if trait in places else None
        if held and held.key == "dr":
            source.pattern = natural_armor(held)
        layers = layers_of(source, body)
        if held and held.key == "dr" and layers:
            own = layers.pop(0)
            draft.traits[places[trait]] = replace(
                held, levels=own.dr, locations=own.locations, excluded=own.excluded
            )
        draft.armor += layers
    for trait, place in places.items():
        if draft.traits[place].key == "dr" and not draft.traits[place].only and trait not in sources:
            # Whatever it gives is in the totals already.
            draft.traits[place] = replace(draft.traits[place], key="", points=whole(_text(trait, "points")))
    draft.armor += layers_of(missing, body)
    draft.change(body=body)


def _split(trait: Element, source: Source, draft: Draft) -> None:
    """Of “4/2”, the armor's footnote says which figure meets what."""
    text, note = _text(trait, "armordata/chardr"), _text(trait, "armordata/drnotes").lower()
    lower = first_number(text.partition("/")[2])
    if lower is None:
        return
    names, less = tuple(source.amounts[GENERAL]), lower - source.pattern.dr
    if "piercing" in note and "cutting" in note:
        source.add(GENERAL, names, less)
        source.add("piercing, cutting", names, -less)
    elif "crushing" in note or not note:
        source.add("crushing", names, less)
        if not note:
            draft.estimated.append(
                f"{source.pattern.name}: of DR {text}, Soak takes {lower} against crushing."
            )
    else:
        draft.unread.append(f"{source.pattern.name}: of DR {text}, Soak always uses {source.pattern.dr}.")


def _add_weapons(trait: Element, carried: bool, draft: Draft) -> None:
    kind, title = trait.get("type", ""), _title(trait)
    modifiers = [_text(each, "name") for each in trait.findall("modifiers/modifier")]
    for mode in trait.findall("attackmodes/attackmode"):
        block = first_number(_text(mode, "charblockscore"))
        if block and carried and block > whole(str(draft.stated.get("block", 0))):
            draft.stated["block"] = int(block)
            if whole(_text(trait, "armordata/chardb")):
                draft.unread.append(f"{title}: the file leaves its DB out of Dodge; give it one under Gear.")
        if _text(mode, "chardamage") in ("", "0d"):
            continue
        usage = _text(mode, "name")
        natural = kind in ("Attributes", "Skills") and NATURAL.fullmatch(usage)
        name = (
            usage
            if natural
            else title
            if usage in ("", "Primary") or usage[0] == "["
            else f"{title} ({usage})"
        )
        if not natural or all(each.weapon.name != name for each in draft.weapons):
            draft.weapons.append(_weapon(mode, name, kind, " ; ".join([name, *modifiers])))


def _weapon(mode: Element, name: str, kind: str, words: str) -> WrittenWeapon:
    divisor, parry = _text(mode, "chararmordivisor"), _text(mode, "charparryscore")
    damage = _text(mode, "chardamage") + (f"({divisor})" if divisor not in ("", "1") else "")
    follows = next((each for each in ("thr", "sw") if _text(mode, "damage").startswith(each)), "")
    used = re.search(r'[A-Z]{2}:([^"]+)"?\s*([+-]\s*\d{1,3})?', _text(mode, "charskillused"))
    marks = (_text(mode, "charparry") + parry).upper().replace("NO", "")
    ranged = bool(_text(mode, "charrangemax") or _text(mode, "characc"))
    parries = not ranged and first_number(parry) is not None
    unarmed = kind not in ("Equipment", "Spells") and not ranged and bool(NATURAL.search(name))
    tags = {"unarmed": unarmed, "unbalanced": "U" in marks, "magic": kind == "Spells"}
    weapon = Weapon(
        name=name,
        damage=f"{damage} {_text(mode, 'chardamtype')}".strip(),
        tags=tuple(tag for tag, applies in tags.items() if applies),
        parry_bonus=whole(_text(mode, "charparry")) if parries else None,
        fencing="F" in marks,
        reach=_text(mode, "charreach"),
    )
    if ranged:
        words += f" ; {used[1] if used else ''}"
        weapon = replace(
            weapon,
            ranged=ranged_kind(words if kind == "Equipment" else "", bool(follows)),
            half_range=whole(_text(mode, "charrangehalfdam")),
            max_range=whole(_text(mode, "charrangemax")),
            accuracy=whole(_text(mode, "characc")),
            shots=rate_of_fire(_text(mode, "charrof")),
            recoil=max(whole(_text(mode, "charrcl")), 1),
        )
    return WrittenWeapon(
        weapon=weapon,
        words=words,
        defaults=((used[1], whole((used[2] or "").replace(" ", ""))),) if used else (),
        level=whole(_text(mode, "charskillscore")) or None,
        parry=whole(parry) if parries else None,
        follows=follows,
    )
