"""The rules of the hex campaign."""

from rubezh.present.language import later
from rubezh.present.rule_texts import Chapter, Rule

# fmt: off
CHAPTERS = [
    Chapter(later("The campaign"), later(
        "Armies move on a hex map by secret orders, and their battles follow the rules above."), [
        Rule("C1", "house", later("The map"), later(
            "Each hex has a type, which gives its terrain and size in battle and its cost to"
            " enter: {terrains}. A dash is impassable. A hex may also have a name, an owner,"
            " fortification, and points that make it an objective.")),
        Rule("C2", "house", later("Sides"), later(
            "There are two to eight sides, each alone or in a team. Only one army stands in a"
            " hex, and the scenario limits how many a side may have. Aircraft and intel go"
            " wherever their army does.")),
        Rule("C3", "house", later("Secret orders"), later(
            "All sides give their orders in secret, one to an army, and they take effect"
            " together. An army without one defends. It never matters who was first, or how"
            " anything is listed: dice settle true ties, and are logged.")),
        Rule("C4", "house", later("Orders"), later(
            "An army may move, attack a neighbouring hex for one or more rounds, fortify if it"
            " has engineers, or defend. One that moves may leave part of itself behind, or merge"
            " into an army of its own side that is not attacking. One that defends may carry out"
            " operations against one neighbour. Its loss order and boost last until they are"
            " changed.")),
        Rule("C5", "house", later("A campaign turn"), later(
            "Movement comes first, then meetings, assaults, advances and retreats, passive"
            " battles, fortifying, reinforcements and victory. The battles of one step all start"
            " from the same position.")),
        Rule("C6", "house", later("Movement"), later(
            "All armies step together, hex by hex, and each stops once it is beside an enemy."
            " One that is under attack cannot leave. Friends may change places, and if several"
            " make for one hex the largest gets it. Enemies that make for one hex, or for each"
            " other's, stay where they are and attack it. A hex that stays occupied ends the"
            " move, unless the army merges or overruns. An army splits only if its first step"
            " succeeds; if the side has too little room under its limit, dice say which do, and"
            " the rest stay.")),
        Rule("C7", "house", later("Attacks"), later(
            "Attacks are judged before movement and after it. One on a friend lapses. An army"
            " that is attacked by anyone but its target defends instead, so in a ring of attacks"
            " all do. Two that attack each other fight a meeting, in the smaller of their hexes,"
            " for the fewer of their rounds. So do the two largest of any rival teams that"
            " attack one hex, and only one that advances goes on. An empty hex is taken without"
            " a fight.")),
        Rule("C8", "house", later("Joint attacks"), later(
            "A team's armies that attack one hex fight as one, under their best command. The"
            " lead army is the one so ordered, or else the largest: its rounds and boost are"
            " used, and it advances. Losses are shared by size, the largest remainders first,"
            " and each army takes its share by its own loss order.")),
        Rule("C9", "house", later("Advance and retreat"), later(
            "An advancing army takes the hex, whose fortification falls by"
            " {campaign.advance_lowers}. Then the beaten armies retreat, the largest first, and"
            " never to where the attacker came from. Each takes the free hex farthest from"
            " there; failing that a token's hex; failing that it merges into an army of its"
            " side. Otherwise it is destroyed.")),
        Rule("C10", "house", later("Passive battles"), later(
            "Neighbouring enemies fight a passive battle if neither has fought this turn."
            " Operations are carried out only against their target, and P2 harms an army once a"
            " turn at most. Counter-battery fire answers only the enemy that fired the most"
            " guns.")),
        Rule("C11", "house", later("Tokens"), later(
            "Enemies with under 1/{campaign.token_divisor} of an army's power between them are"
            " tokens to it; its target is weighed apart from the rest. Tokens cannot stop its"
            " move or its operations, their attacks on it lapse, and an active battle with it"
            " tells them nothing. They give way to its steps, and it destroys one whose hex it"
            " enters.")),
        Rule("C12", "house", later("Reinforcements and victory"), later(
            "A reinforcement comes to its hex at the end of its turn, and joins its side's army"
            " if one is there, or overruns a token. If it cannot, it waits. A team wins on"
            " holding the points that the scenario asks of it, on being the last with armies, or"
            " on having the most points after the last turn. A side with no army, and none to"
            " come, loses its objectives.")),
        Rule("C13", "house", later("Fog"), later(
            "A team sees as far from its armies as this many hexes: {campaign.sight}. It sees"
            " only an enemy's rough size, which steps up at {campaign.size_bands} units. An"
            " active battle, or intel gained, tells it that army's make-up as of that turn, and"
            " it knows that army whenever it sees it again. The umpire sees all, and so does"
            " everyone if the scenario has no fog.")),
        Rule("C14", "house", later("Odds on the map"), later(
            "The odds that a player is shown rest only on what that player knows, and say what"
            " they assume.")),
        Rule("C16", "house", later("Move points"), later(
            "An army's move points each turn number {campaign.move_points}, and it takes the"
            " cheapest way unless told otherwise. It may always go one hex.")),
        Rule("C17", "house", later("Owning hexes"), later(
            "A side takes each hex that its army enters, unless a friend owns it. Everyone"
            " knows who holds each objective. Of other hexes, a team knows what it last saw.")),
        Rule("C18", "house", later("Merging"), later(
            "A merged army keeps the name of the one that was there, and the command of the"
            " larger.")),
        Rule("C19", "house", later("Fortifying"), later(
            "An army that was ordered to fortify, has engineers and fought no active battle"
            " adds {campaign.fortify_adds} to its hex's fortification, up to"
            " {campaign.max_fortification}.")),
        Rule("C20", "house", later("Dice that can be checked"), later(
            "The hash of a turn's secret is published before orders close, and each side may"
            " add a salt. The secret is published with the result. Once the umpire has previewed"
            " a turn, the players are told of any change to it. In an amended turn, a battle"
            " that was already there keeps its dice, and a new one uses a new secret.")),
        Rule("C21", "house", later("The umpire's edits"), later(
            "The umpire may change any army or hex. The change and its reason go to the army's"
            " own team, or to those that see the hex.")),
        Rule("C22", "house", later("Late orders"), later(
            "A side that has sent nothing repeats its last orders to defend and to fortify,"
            " unless the umpire has left it to the computer.")),
    ]),
]
# fmt: on
