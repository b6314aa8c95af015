"""The table's rules of measuring, objectives, deployment, reserves and morale."""

from rubezh.present.language import later
from rubezh.present.rule_texts import Chapter, Rule

# fmt: off
CHAPTERS = [
    Chapter(later("The table: measuring"), later(
        "Two companies of miniatures meet on a table that has no grid."), [
        Rule("M1", "core", later("Inches and centimetres"), later(
            "Measure in either. One inch is exactly {table.measures.cm_per_inch} cm.")),
        Rule("M2", "house", later("Distance"), later(
            "Measure from the nearest edge of one base to the nearest edge of the other. A base"
            " on the line is within a distance, or inside a zone, and so is one that misses by"
            " {table.measures.tolerance}″ or less.")),
        Rule("M3", "house", later("Bases"), later(
            "Bases are rectangles. Front by depth, a small one is {table.bases.small.front} ×"
            " {table.bases.small.depth}″, a medium {table.bases.medium.front} ×"
            " {table.bases.medium.depth}″, a large {table.bases.large.front} ×"
            " {table.bases.large.depth}″ and a hull {table.bases.hull.front} ×"
            " {table.bases.hull.depth}″. Unless you choose, vehicles are hulls and other teams"
            " are medium.")),
        Rule("M4", "house", later("Overlap"), later(
            "Two teams may stand base to base, but neither may cover any of the other. Standing on"
            " an objective is allowed.")),
        Rule("M5", "core", later("Company"), later(
            "A company has a headquarters and platoons. Each platoon has one leader among its"
            " teams, which are infantry, guns, tanks or transports. Warriors, such as the"
            " commander, and independent teams are in no platoon and never need command."),
            later("the details")),
        Rule("M6", "house", later("In command"), later(
            "Command spreads from the leader, team to team, within a platoon. A team joins the"
            " chain from as far as its own command distance: {table.command.conscript}″ if"
            " conscript, {table.command.trained}″ if trained, {table.command.veteran}″ if veteran,"
            " and {table.command.tank_bonus}″ more for a tank. Passengers measure from their"
            " carrier. With the leader off the table, there is no chain.")),
    ]),
    Chapter(later("The table: objectives"), later("Objectives are what the game is played for."), [
        Rule("O1", "core", later("Objective"), later(
            "An objective is marked by a large base, all of which is on the table.")),
        Rule("O2", "core", later("Taking an objective"), later(
            "As its turn starts, a side takes every objective that has an able team of its own"
            " within {table.objective_reach}″, and none of the enemy's.")),
        Rule("O3", "core", later("Able teams"), later(
            "Transports, independent teams, and vehicles that are bogged or bailed out are not"
            " able: they cannot take an objective or stop the enemy taking it. Warriors and pinned"
            " teams are able.")),
        Rule("O4", "house", later("Holding an objective"), later(
            "Nor is a team able while it rides, is off the table, or is destroyed. Whoever took an"
            " objective holds it until the enemy takes it.")),
        Rule("O5", "core", later("Flight"), later(
            "When a company fails its morale test it flees, and all the objectives go to the enemy"
            " at once.")),
    ]),
    Chapter(later("The table: deployment"), later(
        "A transport platoon is one made up of transports alone."), [
        Rule("D1", "core", later("Zones"), later(
            "The mission's map gives each side a deployment zone, with no man's land between them."
            " Or it gives a side no zone, and says where each of its platoons goes.")),
        Rule("D2", "core", later("Order of deployment"), later(
            "A company first shares out its headquarters support teams, then makes its combat"
            " attachments, then places its platoons, and last its warriors and independent"
            " teams.")),
        Rule("D3", "core", later("Where to deploy"), later(
            "Place each team wholly on the table and in its side's zone. A platoon that the mission"
            " gives an area must use that area. If there is no zone, warriors and independent teams"
            " may use any platoon's area. A passenger goes wherever its carrier may."),
            later("the details")),
        Rule("D4", "core", later("Deploying in command"), later(
            "All of a platoon's teams start in command.")),
        Rule("D5", "core", later("Unknown skill"), later(
            "If a platoon's skill is rolled after it deploys, place it to be in command whatever"
            " the roll.")),
        Rule("D6", "core", later("Multi-part platoons"), later(
            "Every part has a leader, and counts as a platoon in all ways: for deployment, reserves"
            " and ambush too.")),
        Rule("D7", "house", later("Whole platoons"), later(
            "A deploying platoon puts every team on the table or in a carrier, though it may leave"
            " its own transports behind. A transport platoon leaves none, and is the only kind that"
            " may stay in the rear. A platoon in reserve, in ambush or in the rear places nothing."
            " Warriors and independent teams need not deploy.")),
        Rule("D8", "house", later("Support and attachments"), later(
            "Each headquarters support team joins a combat platoon, which is any but a"
            " transport platoon. Those that do not form one platoon, led by the"
            " second-in-command. A platoon whose list allows attachments may hand up to half its"
            " teams to other combat platoons, or all but the leader, and with only its leader"
            " left it is no more. A team keeps its new platoon, and that platoon's quality, for"
            " the whole game.")),
        Rule("D9", "house", later("Unknown quality"), later(
            "Once a platoon of unknown quality is on the table, roll one die. From 1 to 6, its"
            " skill is: {table.quality.skills}. Its motivation is: {table.quality.motivations}.")),
        Rule("T1", "core", later("Own transports"), later(
            "A platoon deploys its transports with it, or leaves them in the rear to be brought"
            " forward.")),
        Rule("T2", "core", later("No empty transports"), later(
            "A transport deploys only with a friendly passenger aboard, unless its platoon has"
            " mounted assault.")),
        Rule("T3", "core", later("Transport platoons"), later(
            "To leave the rear, a transport platoon must be assigned to a platoon of another kind."
            " They go together to the table, to reserve or to ambush. On the table, every vehicle"
            " carries a team of that platoon.")),
        Rule("T4", "core", later("Separate again"), later(
            "After they deploy, a transport platoon and the platoon that it carries act apart.")),
        Rule("T5", "core", later("Spare seats"), later(
            "A transport platoon's spare seats are open only to platoons that deploy after it.")),
        Rule("T6", "core", later("A pair counts once"), later(
            "In counting reserves, a transport platoon and its assigned platoon are one.")),
        Rule("T7", "core", later("Arriving mounted"), later(
            "A platoon from reserve either rides on in its transports, or walks on and sends them"
            " to the rear. Its owner chooses.")),
        Rule("T8", "house", later("Seats"), later(
            "Unless it says otherwise, a transport's seats number {table.transports.seats}. An"
            " infantry team fills {table.transports.infantry} and a gun {table.transports.gun};"
            " a vehicle cannot ride. The carrier must be friendly and on the table. At deployment,"
            " a platoon's own transports take no team of another platoon.")),
        Rule("T9", "house", later("To the rear and forward"), later(
            "While it moves, a platoon may send its empty transports to the rear, where they"
            " are not losses. Those still empty go when the step ends, unless the platoon has"
            " mounted assault. Transports that began the turn in the rear may be brought"
            " forward: within {table.transports.forward_within}″ of a team of their platoon, and"
            " as far from the enemy as an ambush. They do not move that turn. A transport"
            " platoon may come forward to any friendly platoon.")),
    ]),
    Chapter(later("The table: reserves and morale"), later(
        "Not all of a company is there at the start, and not all of it stays."), [
        Rule("R1", "house", later("Reserves"), later(
            "A side that the mission gives reserves keeps back 1/{table.reserve_divisor} or more of"
            " its platoons, rounded up. Any other side keeps back none. An ambush is not a reserve,"
            " and transport platoons are left out of the count.")),
        Rule("R2", "house", later("Ambush"), later(
            "The mission says how many platoons a side may have in ambush. Transport platoons are"
            " left out of the count.")),
        Rule("R3", "house", later("Reserves arrive"), later(
            "Roll one die on your first turn, two on your second, and so on. Delayed reserves roll"
            " their first die on turn {table.arrivals.delayed_from}. Each"
            " {table.arrivals.arrive_on}+ brings a platoon of your choice, and with"
            " {table.arrivals.sure_with} or more dice at least one comes. Place it in command,"
            " wholly within {table.arrivals.from_edge}″ of your edge. That is its move.")),
        Rule("R4", "house", later("Springing an ambush"), later(
            "At the start of your turn, you may place a platoon from ambush: in your zone, in"
            " command, and over {table.arrivals.ambush_clear}″ from every enemy. A team that is not"
            " concealed must be over {table.arrivals.ambush_clear_in_open}″ from any enemy that"
            " sees it. Until then, the enemy is not told which platoons you have held back.")),
        Rule("K1", "house", later("Motivation test"), later(
            "Roll one die. Reluctant troops pass on {table.morale.reluctant}+, confident on"
            " {table.morale.confident}+, and fearless on {table.morale.fearless}+.")),
        Rule("K2", "house", later("Platoon morale"), later(
            "At the end of a step in which it lost a team, a platoon with more teams destroyed than"
            " fighting takes a motivation test. If it fails, it is destroyed. Transports and"
            " bailed-out tanks count on neither side.")),
        Rule("K3", "house", later("Company morale"), later(
            "A company with more platoons destroyed than on the table or in ambush tests its"
            " commander's motivation as each of its turns starts. Transport platoons are not"
            " counted. With no commander on the table, it fails. If it fails, it flees and"
            " loses.")),
    ]),
]
# fmt: on
