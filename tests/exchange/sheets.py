"""Invented sheets, shaped as GCS and GCA write them."""

import json

from soak_desktop.exchange.reading import characters_in

_HUMAN = (
    ("eye", "Eyes", 0, -9), ("skull", "Skull", 2, -7), ("face", "Face", 1, -5), ("leg", "Right Leg", 2, -2),
    ("arm", "Right Arm", 1, -2), ("torso", "Torso", 2, 0), ("groin", "Groin", 1, -3),
    ("arm", "Left Arm", 1, -2), ("leg", "Left Leg", 2, -2), ("hand", "Hand", 1, -4), ("foot", "Foot", 1, -4),
    ("neck", "Neck", 2, -5), ("vitals", "Vitals", 0, -3),
)  # fmt: skip
SKIN = sorted({id for id, *_ in _HUMAN} - {"eye"})


def location(id, name, slots=0, penalty=0, dr=None, own=0, **more):
    calc = {"dr": dr if isinstance(dr, dict) else {"all": (dr or 0) + own}}
    return {
        "id": id,
        "table_name": name,
        "slots": slots,
        "hit_penalty": penalty,
        "dr_bonus": own,
        "calc": calc,
        **more,
    }


def humanoid(skin=0, **dr):
    """The stored DR is that of the skin, but for the locations named."""
    rows = [
        location(id, name, slots, penalty, dr.get(id, 0 if id == "eye" else skin), 2 * (id == "skull"))
        for id, name, slots, penalty in _HUMAN
    ]
    return {"name": "Humanoid", "roll": "3d", "locations": rows}


def trait(name, points=0, **more):
    return {"id": "t" + "A" * 16, "name": name, "base_points": points, "calc": {"points": points}, **more}


def option(name, cost="0%", notes="", **more):
    return {"name": name, "cost_adj": cost, "local_notes": notes, **more}


def bonus(attribute, amount=1, **more):
    return {"type": "attribute_bonus", "attribute": attribute, "amount": amount, **more}


def dr_bonus(locations, amount, **more):
    return {"type": "dr_bonus", "locations": locations, "amount": amount, **more}


def resistance(levels, *modifiers, points=None):
    return {
        "name": "Damage Resistance",
        "levels": levels,
        "points_per_level": 5,
        "modifiers": list(modifiers),
        "features": [dr_bonus(SKIN, 1, per_level=True)],
        "calc": {"points": 5 * levels if points is None else points},
    }


def skill(name, level, difficulty="dx/a", points=4, **more):
    return {"name": name, "difficulty": difficulty, "points": points, "calc": {"level": level}, **more}


def weapon(usage, damage, level=12, st="", skill="Axe/Mace", ranged=False, calc=None, **more):
    return {
        "id": ("W" if ranged else "w") + "A" * 16,
        "usage": usage,
        "damage": {"st": st},
        "defaults": [{"type": "dx", "modifier": -5}, {"type": "skill", "name": skill}],
        "calc": {"level": level, "damage": damage, **(calc or {})},
        **more,
    }


def item(name, pounds=0, **more):
    calc = {"extended_weight": f"{pounds} lb", "extended_value": 50}
    return {"description": name, "quantity": 1, "equipped": True, "calc": calc, **more}


def gcs5(name="Brenna Tull", body=None, calc=None, scores=None, lost=None, **more):
    """ST 12, DX 11, HT 11 and HP 14, unless `scores` says otherwise."""
    bought = {"st": (2, 12, 20), "dx": (1, 11, 20), "iq": (0, 10, 0), "ht": (1, 11, 10), "hp": (2, 14, 4)}
    bought |= {"fp": (0, 11, 0), "will": (0, 10, 0), "per": (0, 10, 0)}
    bought |= {"basic_speed": (0, 5.5, 0), "basic_move": (0, 5, 0)} | (scores or {})
    attributes = [
        {
            "attr_id": id,
            "adj": adj,
            "damage": (lost or {}).get(id, 0),
            "calc": {"value": value, "points": points},
        }
        for id, (adj, value, points) in bought.items()
    ]
    results = {"thrust": "1d-1", "swing": "1d+2", "basic_lift": "29 lb"}
    results |= {"move": [5, 4, 3, 2, 1], "dodge": [8, 7, 6, 5, 4]} | (calc or {})
    return {
        "version": 5,
        "id": "ABrennaTull000001",
        "total_points": 100,
        "profile": {"name": name},
        "settings": {"body_type": body or humanoid()},
        "attributes": attributes,
        "calc": results,
        **more,
    }


def soldier(name="Brenna Tull", **more):
    """A sheet with something of everything."""
    reflexes = trait("Combat Reflexes", 15, features=[bonus(each) for each in ("dodge", "parry", "block")])
    swung = weapon("Swung", "1d+4 cut", st="sw", parry="0U", reach="1", calc={"parry": "10U"})
    shot = weapon("", "1d+1 imp", 11, "thr", "Bow", True, range="x15/x20", accuracy="2", rate_of_fire="1")
    parts = {
        "body": humanoid(1, torso={"all": 5, "crushing": -2}),
        "calc": {"dodge": [9, 8, 7, 6, 5]},
        "traits": [
            reflexes,
            resistance(1, option("Tough Skin", "-40%"), option("Ablative", "-80%", disabled=True), points=3),
            trait("Bad Temper", -10, cr=12),
            trait(
                "Vulnerability",
                -20,
                base_points=0,
                modifiers=[option("Silver", "-10"), option("Wounding x2", "x2")],
            ),
        ],
        "skills": [skill("Axe/Mace", 12), skill("Bow", 11, points=2)],
        "equipment": [
            item("Silvered Axe", 4, weapons=[swung]),
            item("Short Bow", 2, weapons=[shot]),
            item(
                "Mail Vest",
                16,
                local_notes="Flexible",
                features=[dr_bonus(["torso"], 4), dr_bonus(["torso"], -2, specialization="crushing")],
            ),
        ],
        "notes": [{"markdown": "Owes the ferryman 3 crowns."}],
    }
    return gcs5(name, **(parts | more))


def imported(sheet, file="sheet"):
    (character,) = characters_in(sheet if isinstance(sheet, str) else json.dumps(sheet), file)
    return character


def saved(folder, sheet, name="sheet.gcs"):
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(sheet if isinstance(sheet, str) else json.dumps(sheet, indent="\t"), encoding="utf-8")
    return path


GCS_XML = """<?xml version="1.0" encoding="US-ASCII" ?>
<character id="0b0e" version="3">
 <profile><name>Fen Boar</name><SM>1</SM><body_type>quadruped</body_type></profile>
 <HP>2</HP><current_hp>11</current_hp><FP>0</FP><ST>14</ST><DX>12</DX><IQ>4</IQ><HT>13</HT>
 <will>7</will><perception>6</perception><speed>0,25</speed><move>1</move><include_punch>false</include_punch>
 <advantage_list>
  <advantage><name>Damage Resistance</name><levels>2</levels><points_per_level>5</points_per_level>
   <modifier><name>Tough Skin</name><cost type="percentage">-40</cost></modifier>
   <modifier enabled="no"><name>Ablative</name><cost type="percentage">-80</cost></modifier>
   <dr_bonus><location>full body except eyes</location><amount per_level="yes">1</amount></dr_bonus>
  </advantage>
  <advantage enabled="no"><name>High Pain Threshold</name><base_points>10</base_points></advantage>
  <advantage_container type="meta trait"><name>Rooter</name>
   <advantage><name>Tusks</name><base_points>8</base_points>
    <melee_weapon><damage>thr:+1 cut</damage><reach>1,2</reach><parry>No</parry>
     <default><type>DX</type><modifier>0</modifier></default>
     <default><type>Skill</type><name>Brawling</name><modifier>0</modifier></default></melee_weapon>
    <dr_bonus><location>feet</location><amount>1</amount></dr_bonus></advantage>
   <advantage><name>Strong Back</name><levels>3</levels><points_per_level>3</points_per_level>
    <attribute_bonus><attribute limitation="lifting only">st</attribute><amount per_level="yes">1</amount>
    </attribute_bonus></advantage>
  </advantage_container>
 </advantage_list>
 <skill_list><skill><name>Brawling</name><difficulty>DX/E</difficulty><points>2</points></skill></skill_list>
 <equipment_list><equipment state="carried"><description>Barding</description><weight>2,5 lb</weight>
  <dr_bonus><location>torso</location><amount>3</amount></dr_bonus></equipment></equipment_list>
</character>
"""


def _tags(**fields):
    return "".join(f"<{tag}>{value}</{tag}>" for tag, value in fields.items())


def _gca_trait(kind, key=0, **fields):
    return f'<trait type="{kind}" idkey="{key}">{_tags(**fields)}</trait>'


def _gca_body(torso):
    rows = (
        ("Torso", "Torso, Skin", 0, torso),
        ("Skull", "Skull, Skin", 2, "3"),
        ("Arms", "Arms, Skin", 0, "1"),
    )
    return "".join(
        _tags(bodyitem=_tags(name=name, group=group, basedr=own, dr=dr)) for name, group, own, dr in rows
    )


def gca5():
    scores = {"ST": (13, 30), "DX": (12, 40), "IQ": (10, 0), "HT": (12, 10), "Hit Points": (15, 4)}
    scores |= {
        "Basic Speed": ("6,25", 5),
        "Basic Move": (6, 0),
        "Dodge": (9, 0),
        "Encumbrance Penalty": (1, 0),
    }
    attributes = "".join(
        _gca_trait("Attributes", name=name, score=score, level=99, points=points)
        for name, (score, points) in scores.items()
    )
    tough = _tags(modifier=_tags(name="Tough Skin", value="-40%"))
    advantages = _gca_trait("Advantages", name="Fit", level=2, points=15) + _gca_trait(
        "Advantages", name="Damage Resistance", level=1, points=3, modifiers=tough,
        armordata=_tags(chardr=1, charlocation="skin"),
    )  # fmt: skip
    mode = _tags(name="Thrust", damage="thr+1", chardamage="1d+1", chararmordivisor=2, chardamtype="imp")
    mode += _tags(charskillscore=13, charskillused='"SK:Rapier"', charparry="0F", charparryscore="9F")
    vest = _tags(chardr="8/2*", charlocation="torso", drnotes="{The first meets piercing and cutting.}")
    equipment = (
        _gca_trait("Equipment", 1, name="Rapier", count=1, weight=3, attackmodes=_tags(attackmode=mode))
        + _gca_trait("Equipment", 2, name="Vest", count=1, weight=32, armordata=vest)
        + _gca_trait("Equipment", 3, name="Anvil", count=1, weight=200)
    )
    lines = (("3-4", "Skull", -7), ("5-12", "Torso", 0), ("13-18", "Arm", -2))
    table = "".join(
        _tags(hitlocationline=_tags(roll=roll, location=name, penalty=by)) for roll, name, by in lines
    )
    loadout = _tags(
        name="Town",
        items='<item idkey="1"/><item idkey="2"/>',
        body=_gca_body("9/3*"),
        hitlocationtable=table,
    )
    skills = _gca_trait("Skills", name="Rapier", type="DX/A", points=4, level=13)
    character = _tags(
        name="Zoë Marr",
        player="Sam",
        currentloadout="Town",
        notes=r"{\rtf1\ansi{\fonttbl{\f0 Sans;}}\f0 Keeps a caf\'e9.\par}",
        body=_gca_body("1"),
        hitlocationtable=table,
        traits=_tags(attributes=attributes, advantages=advantages, skills=skills, equipment=equipment),
        loadouts=_tags(loadout=loadout),
    )
    return (
        f'<?xml version="1.0" encoding="utf-8"?><gca5 xmlns="gca5"><character>{character}</character></gca5>'
    )


BOOK = """Toll Keeper
39 points
ST 12 [20]; DX 10 [0]; IQ 11 [20]; HT 10 [0].
Damage 1d-1/1d+2; BL 29 lbs.; HP 12 [0]; Will 11 [0]; Per 11 [0]; FP 10 [0].
Basic Speed 5.00 [0]; Basic Move 5 [0]; Dodge 8; Parry 9 (Spear).
Advantages: Fit [5].
Disadvantages: Greed (12) [-15].
Skills: Spear (A) DX+2 [8]-12; Knife (E) DX [1]-10.
"""

GRID = """Slag Crawler
ST: 15 HP: 19 Speed: 6.25
DX: 12 Will: 11 Move: 3 (Tunneling Move 2)
IQ: 3 Per: 9
HT: 13 FP: N/A SM: +2
Dodge: 9 Parry: N/A DR: 5 (Tough Skin)
Sting (14): 2d-1(3) impaling + follow-up 1d+1 burning. Reach 1.
Cinders (11): 1d-1 burning. Ranged, with Acc 2, 1/2D 8, Max 16.
Traits: Infravision; High Pain Threshold; Injury Tolerance (No Neck; Unliving);
Vulnerability (Water x2).
Skills: Climbing-13; Innate Attack-11.
Class: Elemental.
Notes: Sleeps in cold furnaces. A queen has ST 22, HP 30.
"""
