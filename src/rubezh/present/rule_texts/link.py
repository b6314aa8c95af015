"""The rules that take a battle to the table, and its result back."""

from rubezh.present.language import later
from rubezh.present.rule_texts import Chapter, Rule

# fmt: off
CHAPTERS = [
    Chapter(later("A battle on the table"), later(
        "Any active battle can be played as a table game in place of its dice."), [
        Rule("C15", "house", later("Fight it on the table"), later(
            "Once orders are frozen, the umpire may send an active battle to the table, and so"
            " may its players if all of them agree. The computer agrees to anything. The turn"
            " waits for the result, from a game on screen or typed in. A player's result from"
            " a real table needs the others' agreement. A battle with a token is always rolled.")),
        Rule("C23", "house", later("The companies"), later(
            "Each army becomes a company under an officer, with teams in proportion to its arms"
            " and at least 1 for each, or 2 if there are enough. Their range, rate and punch"
            " are: {stands}. Tanks have armour {link.tank_armour}, and special forces are"
            " veterans. Aircraft become one independent air controller, whose rate is that share"
            " of the full one which their support (B3a) is of the army's power, rounded up. From"
            " command 0 upwards, the company's skill is {link.leadership.skills}, and its"
            " motivation {link.leadership.motivations}.")),
        Rule("C24", "house", later("The same odds"), later(
            "The companies' sizes follow the battle's exact odds. A team's points in attack and in"
            " defence are: {points}. From command 0 upwards they count for this many per cent:"
            " {link.leadership.worth}. At even odds the attacker has {link.balance.assault} points"
            " for each 100 of the defender's, with {link.balance.per_terrain} more for each level"
            " of terrain and {link.balance.per_fortification} for each of fortification; in a"
            " meeting red, who moves first, has {link.balance.meeting}. Each doubling of the odds,"
            " up to 200 to 1, multiplies its points by {doubling}, and each halving divides them."
            " The companies are those nearest to that ratio, at about {link.balance.points} points"
            " each.")),
        Rule("C25", "house", later("The ground and the mission"), later(
            "The table is 36″ deep, and {link.ground.width}″ wide with {link.ground.per_size}″ more"
            " for each point of the hex's size, up to {link.ground.widest}″. Its terrain, of the"
            " hex's type, comes in matching pairs: {link.ground.pairs}, and"
            " {link.ground.pairs_per_terrain} more for each level. In an assault the defender holds"
            " two objectives, and the attacker must take either. Fortification puts earthworks on"
            " both, which each level makes {link.ground.earthworks}″ longer. Levels past 4 add"
            " nothing. In a meeting both sides go for three objectives between them. The game"
            " lasts this many turns: {link.turns}.")),
        Rule("C26", "house", later("Teams into units"), later(
            "An army's stake is {link.stake}% of the units that the dice would cost it on"
            " average, and at least 1. It loses the same share of its stake as of its teams, to"
            " the nearest unit, from the arms whose teams were destroyed; what those arms cannot"
            " pay follows A6. Officers and air controllers are not counted. A side that gives up"
            " counts all its teams as destroyed. Nor does running away save anything: if an"
            " attacker wins a game on screen or in the companion, and the two sides' losses, each"
            " as a share of that average, add up to less than a whole, the loser counts enough"
            " more teams as destroyed to make it up. Armies in a joint attack share each arm's"
            " losses by their units of it.")),
        Rule("C27", "house", later("The result"), later(
            "The side that wins by the objectives, or whose enemy flees or gives up, holds them."
            " An attacker that holds them advances, as B11 allows. If a meeting ends with the"
            " objectives level, nobody advances. Air defence then rolls at the aircraft by B3.")),
    ]),
]
# fmt: on
