"""A feint: a contest that lowers the foe's next defense."""

from soak_desktop.combat import standing
from soak_desktop.combat.commands import Feint
from soak_desktop.combat.maneuvering import change_cost, cost_working, take_up
from soak_desktop.combat.state import Swing
from soak_desktop.combat.strikes import attack_of, check_attack, skill_for
from soak_desktop.combat.table import Illegal, Table
from soak_desktop.errors import SoakError
from soak_desktop.rules.maneuvers import MANEUVERS, maneuver_of
from soak_desktop.rules.rolls import contest_margin
from soak_desktop.rules.working import Line, figure


def feint(table: Table, order: Feint) -> None:
    attacker, victim = table.fighter(order.who), table.fighter(order.target)
    attack = attack_of(attacker, order.attack)
    held = maneuver_of(attacker.maneuver)
    maneuver = held if held.key == "aoa-double" else MANEUVERS["feint"]
    if victim is attacker:
        raise SoakError(f"Choose someone other than {attacker.name} to feint.")
    if not order.force:
        check_attack(table, attacker, maneuver)
        if attack.ranged != "no":
            raise Illegal(f"A feint takes a melee attack, and {attack.name} is ranged.")
    cost = change_cost(table, attacker, maneuver) + (0 if maneuver is held else table.rules.ap.feint)
    if not take_up(table, attacker, maneuver, cost, order.force):
        return
    attacker.attacks_made += 1
    attacker.committed = True
    mine = skill_for(table.rules, attacker, Swing(target=victim.id, attack=order.attack), "feint", None)
    melee = [(each.name, each.skill) for each in victim.profile.attacks if each.ranged == "no"]
    best = max([("DX", victim.profile.dx), *melee], key=lambda each: each[1])
    theirs = standing.hampered(victim, table.rules, figure(best))
    roll = table.roll("feint", attacker, mine, f"to feint {victim.name}")
    working = [Line("Feint", f"target {mine}; {roll.account}")]
    margin = 0
    if roll.success:
        against = table.roll("resist", victim, theirs, "to see through a feint")
        working.append(Line("Resisted", f"target {theirs}; {against.account}"))
        margin = max(0, contest_margin(roll, against))
        margins = f"{roll.margin} {'−' if against.success else '+'} {against.margin}"
        working.append(Line("Contest", f"won by {margins} = {margin}" if margin else "not won"))
    attacker.feinted, attacker.feint, attacker.feint_fresh = victim.id if margin else 0, margin, True
    result = f"−{margin} to the next defense" if margin else "no effect"
    table.say(
        "attack",
        f"{attacker.name} feints {victim.name}: {result} ({roll}).",
        victim,
        attacker,
        told="{other} feints {who}." if attacker.player else "",
        working=(*working, *cost_working(table, attacker, cost)),
    )
