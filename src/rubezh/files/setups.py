"""Makes a table game's set-up from its files."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from rubezh.core.game import Outcome
from rubezh.core.keyed import Dice
from rubezh.core.names import SIDES, Side
from rubezh.core.refusals import BadInputError, Problem
from rubezh.core.ruleset import STANDARD, Ruleset
from rubezh.files.companies import company_from
from rubezh.table.mission import Mission
from rubezh.table.play.game import start
from rubezh.table.play.muster import muster
from rubezh.table.play.objectives import objective_spots
from rubezh.table.play.state import Setup, State
from rubezh.table.position import Unit
from rubezh.table.roster import Roster


class Match(NamedTuple):
    setup: Setup
    rosters: dict[Side, Roster]


def match(
    mission: Mission,
    companies: Mapping[Side, Roster | None] | None = None,
    rules: Ruleset = STANDARD,
    *,
    companion: bool = False,
    unit: Unit | None = None,
) -> Match:
    """A side that is given no company takes the one that the mission suggests."""
    rosters = {
        side: (companies or {}).get(side) or company_from(mission.orders(side).company)
        for side in SIDES
    }
    names = {side: roster.name for side, roster in rosters.items()}
    setup = Setup(rules, mission.in_inches(rules), names, companion, unit or mission.unit)
    return Match(setup, rosters)


def checked_start(lineup: Match, dice: Dice) -> Outcome[State]:
    """“Deploy for me” must find room for every platoon, so it is tried before the game starts."""
    setup, rosters = lineup
    begun = tried = start(setup, rosters, dice)
    if not setup.mission.deployed:
        tried = start(replace(setup, mission=replace(setup.mission, deployed=True)), rosters, dice)
    if sides := dict.fromkeys(event.side for event in tried.events if event.kind == "no_room"):
        paths = ((str(side), "company") for side in sides)
        raise BadInputError(*(Problem("no_room_to_deploy", path, rule="D3") for path in paths))
    return begun


def homeless_objectives(mission: Mission, rules: Ruleset) -> list[Problem]:
    """Each objective needs a legal spot, or the game could not start."""
    board = muster(*match(mission, rules=rules))
    return [
        Problem("no_room_for_objective", ("objectives", number), rule="O1")
        for number, name in enumerate(board.objectives)
        if not any(objective_spots(board, name))
    ]
