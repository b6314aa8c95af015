"""The rules of a battle."""

from rubezh.present.language import later
from rubezh.present.rule_texts import Chapter, Rule

# fmt: off
READINGS = {
    "B2": (later("They add no power."), later("In this ruleset they add to power too.")),
    "P4a": (
        later("They cancel the successes of the enemy's reconnaissance in this battle, down to 0."),
        later("In this ruleset they cancel nothing. Each takes {counter_sabotage.effect} off every"
              " die of the enemy's reconnaissance, both for success and for loss."),
    ),
    "P6": (
        later("An army that bombards, even with one gun, makes no reply."),
        later("In this ruleset an army that bombards replies with the guns that did not fire."),
    ),
}

CHAPTERS = [
    Chapter(later("Armies"), later("Two armies, red and blue, meet in one hex."), [
        Rule("A1", "core", later("Arms"), later(
            "An army counts its units in six arms: infantry, armour, artillery, air defence,"
            " special forces and engineers. The light anti-aircraft troops and medics within"
            " infantry roll no dice.")),
        Rule("A2", "core", later("Power"), later("Add up the six arms to get an army's power.")),
        Rule("A3", "core", later("Strength"), later("Add luck to power to get strength.")),
        Rule("A4", "core", later("Lead"), later(
            "Take the enemy's value in an arm from your own. What is left, if anything, is your"
            " lead in that arm.")),
        Rule("A5", "house", later("Aircraft"), later(
            "Fighters, multirole aircraft and bombers give support. They are not units, so they"
            " count for nothing in power and take none of the damage.")),
        Rule("A6", "house", later("Losses"), later(
            "A point of damage costs one unit. One arm is emptied before the next is touched: first"
            " those in the army's own loss order, then {loss_order}. An army that loses its last"
            " unit is destroyed.")),
        Rule("A7", "core", later("Stance"), later(
            "An army attacks or defends. One attacker makes the battle active; with none, it is"
            " passive. Operations are carried out only in a passive battle.")),
    ]),
    Chapter(later("Luck"), later("A battle uses one version of luck for both armies."), [
        Rule("L1", "core", later("Luck"), later(
            "Luck is a random number. It weighs more on a small army, and less on one with good"
            " command. Command runs from 0 to {luck.max_command}.")),
        Rule("L2", "house", later("Fixed luck"), later(
            "Roll d{luck.fixed.sides} dice, {luck.fixed.dice} plus {luck.fixed.dice_per_command}"
            " for each level of command, and keep the highest. A large army gets the same spread"
            " as a small one, and so feels it less.")),
        Rule("L3", "house", later("Scaled luck"), later(
            "Roll power × ({luck.scaled.steady_at} − command) / {luck.scaled.divisor} six-sided"
            " dice, rounded up, and add up their worth. Faces 1 to 6 are worth {faces}. Command"
            " narrows the spread, which grows as the square root of power.")),
        Rule("L4", "house", later("Luck from a table"), later(
            "A ruleset may list values and weights for each level of command. Roll one die with as"
            " many faces as the weights add up to. Each value takes as many faces as its weight,"
            " lowest value first.")),
    ]),
    Chapter(later("Active battle"), later(
        "In an assault one army attacks and the other defends. In a meeting both attack and both"
        " use the attack numbers; B7 and the engineers in B9 play no part. The armies take each"
        " step together, and units are lost only at B10."), [
        Rule("B1", "core", later("Special forces"), later(
            "For each point of lead in special forces, raise by {special_forces.effect} the value"
            " of an arm in which the army has units.")),
        Rule("B2", "house", later("Boost list"), later(
            "Strike arms with no units from the army's boost list, and deal the points round what"
            " remains, in order. An arm may be listed more than once. With no list left, the first"
            " of these that the army has takes them all: {boost_order}. Raised values give leads"
            " and dice until the round ends. They are not units, and earn no more B1 points.")),
        Rule("B3", "core", later("Air defence"), later(
            "Roll a die for each point of air defence, with or without a lead, until no enemy"
            " aircraft is left. A fighter goes down on {air.fighters.downed_on}+, a multirole on"
            " {air.multirole.downed_on}+ and a bomber on {air.bombers.downed_on}+.")),
        Rule("B3a", "house", later("Air support"), later(
            "Air defence rolls one die at a time, and clears each kind of target before the next:"
            " {target_order}. Aircraft that get through add to their army's strength: a fighter"
            " {air.fighters.support}, a multirole {air.multirole.support}, a bomber"
            " {air.bombers.support}.")),
        Rule("B4", "core", later("Artillery"), later(
            "In every round, roll a die for each point of artillery, with or without a lead. It"
            " succeeds on {artillery.attack_on}+ in attack and {artillery.defence_on}+ in defence."
            " A success lowers the enemy's strength by {artillery.effect}.")),
        Rule("B5", "core", later("Armour"), later(
            "Roll a die for each point of lead in armour. It succeeds on {armour.attack_on}+ in"
            " attack and {armour.defence_on}+ in defence. A success lowers the enemy's strength by"
            " {armour.effect}, and the damage to your own army by {armour.saves}.")),
        Rule("B6", "core", later("Infantry"), later(
            "Each point of lead in infantry adds {infantry.effect} to strength. The gain is never"
            " more than the size of the hex.")),
        Rule("B7", "core", later("Ground"), later(
            "An assault loses as much strength as the hex has terrain and fortification. Each point"
            " of its lead in engineers wins back {engineers.ground_cancelled}, up to the whole"
            " penalty."), later("adding the two together")),
        Rule("B8", "core", later("Margin"), later(
            "Add up power, luck and the changes above. Strength may fall below 0. The margin is"
            " red's strength minus blue's. The stronger army wins, with one success for each point"
            " of the difference. If neither is stronger, the round is a draw."),
            later("draws and successes")),
        Rule("B9", "core", later("Successes needed"), later(
            "The successes that an attacker needs in order to advance: {advance.successes}. In an"
            " assault, add {engineers.successes_added} for each point of the defender's lead in"
            " engineers.")),
        Rule("B10", "house", later("Damage"), later(
            "Each army takes the enemy's power divided by {damage.power_divisor}, rounded down. The"
            " loser also takes the margin divided by {damage.margin_divisor}, rounded up. What its"
            " armour saved (B5) comes off the total, which is never below 0.")),
        Rule("B11", "house", later("Advance"), later(
            "An attacker with units left advances when it has the successes that it needs, or when"
            " the enemy is destroyed.")),
        Rule("B12", "house", later("Rounds"), later(
            "A battle sets its greatest number of rounds; unless it does, that is {rounds.default}."
            " It ends sooner if an army advances or is destroyed, or if an attacker has lost"
            " 1/{rounds.break_off_divisor} or more of the units that it began with. The survivors"
            " start each new round from B1, without aircraft.")),
    ]),
    Chapter(later("Passive battle"), later(
        "There is one round, and no advance. All dice are rolled for the armies as they stood at"
        " the start. A unit takes part in one operation at most."), [
        Rule("P1", "core", later("Comparing strength"), later(
            "Only power and luck count. Skip B1 to B7; aircraft stay on the ground."),
            later("aircraft")),
        Rule("P2", "house", later("Attrition"), later(
            "An army whose strength falls short by {attrition.weaker_by} or more takes"
            " {attrition.damage} damage.")),
        Rule("P3", "core", later("Reconnaissance in force"), later(
            "Roll a die for each unit of special forces sent. It succeeds on {recon.success_on}+,"
            " and the unit is lost on {recon.lost_up_to} or less. A success gives {recon.intel}"
            " intel, to be spent on aimed fire (P5a).")),
        Rule("P4", "core", later("Counter-sabotage"), later(
            "Roll a die for each unit sent. Special forces succeed on"
            " {counter_sabotage.special_forces.success_on}+ and are lost on"
            " {counter_sabotage.special_forces.lost_up_to} or less. Infantry succeed on"
            " {counter_sabotage.infantry.success_on}+ and are lost on"
            " {counter_sabotage.infantry.lost_up_to} or less. A success counts"
            " {counter_sabotage.effect} against the enemy's scouts (P4a).")),
        Rule("P4a", "house", later("Foiling scouts"), later(
            "Counter-sabotage dice are rolled even when the enemy sends no scouts.")),
        Rule("P5", "core", later("Bombardment"), later(
            "Roll a die for each gun that fires. It hits on {bombardment.blind_on}+, or on"
            " {bombardment.aimed_on}+ with intel. A hit does {bombardment.damage} damage.")),
        Rule("P5a", "house", later("Aimed fire"), later(
            "An army may spend {bombardment.intel_cost} intel, gained before this battle, to aim"
            " at one enemy arm. All the hits fall on that arm, and those left over when it is"
            " empty are wasted.")),
        Rule("P5b", "house", later("Cover"), later(
            "Each point of the target's cover stops one hit, aimed or blind. It stops at most"
            " 1/{bombardment.cover_divisor} of the hits, rounded down, and does so before any are"
            " wasted.")),
        Rule("P6", "core", later("Counter-battery fire"), later(
            "A bombarded army replies without orders, with a die for each unit of artillery. Each"
            " {counter_battery.success_on}+ takes {counter_battery.effect} from the enemy's"
            " artillery, but no more in all than the guns that fired.")),
        Rule("P7", "house", later("Order of losses"), later(
            "First take the losses that belong to an arm (P3, P4, P5a, P6), as far as that arm has"
            " units. Then take all other damage by A6.")),
    ]),
]
# fmt: on

TITLES = {rule.id: rule.title for chapter in CHAPTERS for rule in chapter.rules}
