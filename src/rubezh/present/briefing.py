"""What players need to fight a battle on a real table: the mission, and what is at stake."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

from rubezh.core.names import SIDES, Side
from rubezh.files.writing import file_data
from rubezh.link.companies import AIR_CONTROLLER, LOOKS
from rubezh.link.conversion import Conversion
from rubezh.link.losses import Ledger
from rubezh.present import mission_drawing
from rubezh.present.drawing import CARD_INSIDE, Drawing
from rubezh.present.language import Speaker
from rubezh.present.mission_preview import markings, objective_name
from rubezh.present.mission_words import conditions
from rubezh.present.odds_words import OddsWords
from rubezh.present.report import Line, Report, Section
from rubezh.present.roster_words import sheet
from rubezh.present.terms import counted, listed, ruleset_summary, term
from rubezh.present.violations import Ruler
from rubezh.table.mission import Mission


def title(say: Speaker, made: Conversion) -> str:
    """The attacker comes first, as in the campaign's reports."""
    sides = sorted(SIDES, key=lambda side: not made.battle.army(side).attacks)
    red, blue = (say.text(made.rosters[side].name) for side in sides)
    return say(
        "{mission} · {red} against {blue}", mission=say.text(made.mission.name), red=red, blue=blue
    )


def odds_text(say: Speaker, made: Conversion) -> str:
    words = OddsWords(say, made.odds)
    chances = ", ".join(
        f"{say.text(made.rosters[side].name)} {words.percent(made.odds.army(side).advance)}"
        for side in words.attackers
    )
    return say(
        "Chance to advance by the dice: {chances}. The companies are sized to match.",
        chances=chances,
    )


def cost_of_each(ledger: Ledger) -> list[int]:
    """The units lost for no team destroyed, for one, and so on."""
    return [ledger.cost(count) for count in range(sum(ledger.teams.values()) + 1)]


def costs(ledger: Ledger) -> list[tuple[str, int]]:
    """Each range of teams destroyed, and the units that it costs."""
    runs = groupby(range(sum(ledger.teams.values()) + 1), ledger.cost)
    spans = ((cost, list(run)) for cost, run in runs)
    return [(f"{run[0]}–{run[-1]}" if run[1:] else str(run[0]), cost) for cost, run in spans]


def stake_text(say: Speaker, ledger: Ledger) -> str:
    return say(
        "Units at stake: {stake} of {units}, in line with what the dice would cost.",
        stake=ledger.most_lost,
        units=sum(ledger.units.values()),
    )


def parts(say: Speaker, made: Conversion, side: Side) -> Iterator[str]:
    """What each part of the army has become."""
    army, roster = made.battle.army(side), made.rosters[side]
    for arm, teams in made.ledgers[side].teams.items():
        yield f"{term(say, arm)} {army.units[arm]} → {teams} × {say.text(LOOKS[arm].team)}"
    if roster.independents:
        yield f"{counted(say, army.aircraft)} → {say.text(AIR_CONTROLLER)}"
    quality = listed(say, (roster.skill, roster.motivation))
    yield f"{term(say, 'command')} {army.command} → {quality}"


def layout(ruler: Ruler, mission: Mission) -> Iterator[Line]:
    """Measured from the corner at red's left hand."""
    say = ruler.say

    def place(x: float, y: float) -> str:
        return say("{x} across, {y} up", x=ruler.length(x), y=ruler.length(y))

    def span(outline: Any) -> tuple[float, ...]:
        across, up = zip(*outline, strict=True)
        return min(across), min(up), max(across) - min(across), max(up) - min(up)

    for side in SIDES:
        zone = ruler.length(span(mission.orders(side).zone)[3])
        yield Line(
            "D1", side, term(say, side), say("deploys within {depth} of its edge", depth=zone)
        )
    order = {"first": term(say, mission.deploys_first), "mover": term(say, mission.moves_first)}
    yield Line(
        "S1", None, say("Order"), say("deploys first: {first}; moves first: {mover}", **order)
    )
    for number, goal in enumerate(mission.objectives):
        yield Line("O1", goal.holder, objective_name(say, mission, number), place(*goal.at or ()))
    for piece in mission.terrain:
        x, y, width, depth = span(piece.outline)
        size = f"{ruler.length(width)} × {ruler.length(depth)}"
        centre = place(round(x + width / 2), round(y + depth / 2))
        yield Line("C25", None, term(say, piece.kind), f"{size}; {centre}")


def table_svg(ruler: Ruler, made: Conversion, size: str = "") -> str:
    ground = made.setup().ground
    terrain, marks = mission_drawing.terrain(ruler, ground), markings(ruler, ground)
    layers = "".join((mission_drawing.bare_table(ground), *terrain, marks))
    return f'<svg {size} viewBox="{mission_drawing.view_box(ground)}">{layers}</svg>'


def table_figure(ruler: Ruler, made: Conversion) -> Drawing:
    width, depth = made.mission.table or ()
    height = CARD_INSIDE * depth / width
    return Drawing(table_svg(ruler, made, f'width="{CARD_INSIDE}" height="{height:.0f}"'), height)


def briefing_report(ruler: Ruler, made: Conversion) -> Report:
    say, mission = ruler.say, made.mission
    width, depth = map(ruler.length, mission.table or ())
    sections = [
        Section(say("Mission"), list(conditions(say, mission))),
        Section(say("Setting out the table"), list(layout(ruler, mission))),
    ]
    for side in SIDES:
        roster, ledger = sheet(ruler, made.rosters[side]), made.ledgers[side]
        lines = [Line("C23", side, say("Army"), "; ".join(parts(say, made, side)))]
        lines += [
            Line(
                "",
                side,
                block.title,
                ", ".join(
                    filter(None, (f"{team.number} × {team.name}", block.quality, team.profile))
                ),
            )
            for block in roster.blocks
            for team in block.teams
        ]
        table = ", ".join(f"{teams} → {units}" for teams, units in costs(ledger))
        lines.append(Line("C26", side, say("Teams destroyed → units lost"), table))
        sections.append(Section(f"{term(say, side)}: {roster.name}", lines))
    return Report(
        title(say, made),
        say.text(mission.brief),
        [
            odds_text(say, made),
            say("The table is {width} × {depth}.", width=width, depth=depth),
            say("Places are measured from the corner at Red's left hand."),
        ],
        sections,
        [
            say(
                "Rules: {rules}",
                rules=ruleset_summary(say, made.battle.rules, "battle", "table", "link"),
            )
        ],
    )


def briefing_json(made: Conversion) -> dict[str, Any]:
    """The mission and each company are in the shapes of their files."""
    return {
        "battle": made.battle.to_dict(),
        "mission": file_data(made.mission),
        **{
            side: {
                "company": file_data(made.rosters[side]),
                "advance": made.odds.army(side).advance,
                "teams": ledger.teams,
                "stake": ledger.most_lost,
                "costs": cost_of_each(ledger),
            }
            for side, ledger in made.ledgers.items()
        },
    }
