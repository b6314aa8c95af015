"""The rules that make a whole game of the table: the turn, ground, movement, fire and winning."""

from rubezh.present.language import later
from rubezh.present.rule_texts import Chapter, Rule

# fmt: off
CHAPTERS = [
    Chapter(later("The table: playing a game"), later(
        "The mission gives the table, the objectives, the zones and the number of turns."), [
        Rule("S1", "house", later("Setting up"), later(
            "Set out the terrain. Each side places the objectives that the mission gives it, wholly"
            " inside the ground shown. One company then deploys whole, and then the other. A"
            " platoon for which there is no room waits in reserve, whatever R1 says.")),
        Rule("S2", "house", later("A turn"), later(
            "The sides take turns. In yours: test company morale, take objectives and check for"
            " victory, spring an ambush, roll for reserves, and recover. Then move, and then fire."
            " Each platoon moves once and fires once.")),
        Rule("S3", "house", later("Recovering"), later(
            "A pinned platoon rallies, and a bailed-out tank is remounted, by passing a motivation"
            " test. A bogged vehicle frees itself on {table.movement.unbog_on}+.")),
        Rule("S4", "house", later("A new leader"), later(
            "When a leader is destroyed or goes to the rear, the next team on the list takes over."
            " A platoon with only its transports left is destroyed, and they go to the rear.")),
        Rule("S5", "house", later("Lone teams"), later(
            "A warrior or an independent team moves, fires and is pinned as a platoon of one. It is"
            " never counted as a platoon. One that does not deploy stays out of the game.")),
        Rule("S6", "house", later("With real miniatures"), later(
            "The players measure, move and fire on their own table. They tell the referee what"
            " became of each team, and who is near an objective. They may roll any die"
            " themselves.")),
        Rule("W1", "house", later("Victory"), later(
            "The mission says how many objectives a side needs. It wins if it holds that many once"
            " it has taken objectives at the start of its turn.")),
        Rule("W2", "house", later("Out of time"), later(
            "After the last turn, each side starts one more, but only to test company morale"
            " and take objectives. Then the side that the mission names wins. If it names none,"
            " the side with more objectives wins, or else the one that lost fewer platoons, or"
            " it is a draw.")),
        Rule("W3", "house", later("Conceding"), later("A side may give up at any time.")),
    ]),
    Chapter(later("The table: ground and movement"), later(
        "Terrain is woods, buildings, rough ground and impassable ground. Earthworks count as"
        " buildings."), [
        Rule("G1", "house", later("Impassable ground"), later(
            "No team crosses it, and no base stands on any of it. It does not block sight.")),
        Rule("G2", "house", later("Concealment"), later(
            "A team is concealed if the centre of its base is in woods or a building.")),
        Rule("G3", "house", later("Sight"), later(
            "Two teams see each other unless the line between their centres touches woods or a"
            " building in which neither stands. Teams do not block sight.")),
        Rule("V1", "house", later("Moving"), later(
            "A team moves in a straight line, measured at its centre, and turns freely: infantry up"
            " to {table.movement.infantry}″, a gun {table.movement.gun}″ and a vehicle"
            " {table.movement.vehicle}″. It may pass through friends, but not enemies. A bogged or"
            " bailed-out vehicle cannot move.")),
        Rule("V2", "house", later("Rough going"), later(
            "A vehicle whose line touches woods, a building or rough ground moves only"
            " {table.movement.rough}″. Then roll a die for it: on {table.movement.bogs_up_to} or"
            " less, it is bogged where it stopped.")),
        Rule("V3", "house", later("Keeping in command"), later(
            "When a platoon moves, each of its teams that could move ends in command, or at least"
            " no farther out of command than it began.")),
        Rule("V4", "house", later("Mounting and dismounting"), later(
            "A passenger dismounts before its carrier moves, and makes its own move from there. A"
            " team mounts by moving to a carrier, which then moves no more that turn.")),
        Rule("V5", "house", later("Moving when pinned"), later(
            "No team of a pinned platoon may end nearer to the nearest enemy than it began.")),
    ]),
    Chapter(later("The table: fire"), later(
        "A team's list gives its range, its rate of fire, its punch and its armour."), [
        Rule("F1", "house", later("Choosing a target"), later(
            "A platoon fires at one kind of team, or one thickness of armour, in one enemy"
            " platoon, with each team that has such a target in range and in sight, and can harm"
            " it. Passengers and bailed-out tanks do not fire. A lone team within"
            " {table.fire.escort}″ of a friendly platoon can be picked out only at point-blank"
            " range.")),
        Rule("F2", "house", later("Dice"), later(
            "A team rolls as many dice as its rate of fire. If it moved this turn, or is pinned, it"
            " rolls 1/{table.fire.slowed_divisor} of them, rounded up.")),
        Rule("F3", "house", later("Hits"), later(
            "Conscripts are hit on {table.fire.conscript}+, trained troops on {table.fire.trained}+"
            " and veterans on {table.fire.veteran}+. A team needs {table.fire.concealed} more if"
            " every target that it sees is concealed. A 6 always hits, and a 1 never.")),
        Rule("F4", "house", later("Saves"), later(
            "Roll a die for each hit. Infantry saves on {table.fire.infantry_save}+ and a gun on"
            " {table.fire.gun_save}+. A vehicle saves if the die and its armour add up to more than"
            " the punch. Each failure destroys one of the teams fired at, nearest first; but a tank"
            " that fails by one is only bailed out.")),
        Rule("F5", "house", later("Point-blank range"), later(
            "A team within {table.fire.point_blank}″ of its target ignores concealment, and needs"
            " {table.fire.point_blank_hit} less to hit. Saves against it need"
            " {table.fire.point_blank_save} more, even those that could not otherwise fail.")),
        Rule("F6", "house", later("Pinned"), later(
            "A platoon is pinned once its hits in one step, saved or not, number"
            " {table.fire.hits_to_pin}.")),
        Rule("F7", "house", later("Passengers"), later(
            "When a transport is destroyed, each passenger survives on"
            " {table.fire.passenger_save}+. Survivors are put where it stood, and their platoon is"
            " pinned. One for which there is no room is destroyed.")),
    ]),
]
# fmt: on
