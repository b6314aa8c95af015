"""What teams and platoons are worth to the strong bot. A rifle team is worth about 1."""

from collections.abc import Iterable
from functools import lru_cache

from rubezh.core.dice import odds_of, successes
from rubezh.table.play.morale import company_strength, strength
from rubezh.table.play.state import Board, PlayTeam

BAILED = 0.4  # of a tank's worth, lost when its crew bails out
PASSENGER = 0.7  # of a passenger's worth, lost with its carrier
_SKILL = {"conscript": 0.85, "trained": 1.0, "veteran": 1.25, None: 1.0}
_LONGEST_USEFUL_RANGE = 40
_COMMANDER = 2.5
_PLATOON, _LAST_STRAW = 1.3, 4.5


def firepower(team: PlayTeam) -> float:
    reach = 0.5 + min(team.range, _LONGEST_USEFUL_RANGE) / 32
    return team.rate * (0.1 + 0.035 * team.punch) * reach


def worth(board: Board, team: PlayTeam) -> float:
    """Anything but a transport can hold ground, whatever its weapons."""
    body = 0.1 if team.kind == "transport" else 0.5
    armour = 1 + team.armour / 4 if team.is_vehicle else 1
    return (body + firepower(team)) * armour * _SKILL[board.platoons[team.platoon].skill]


def total_worth(board: Board, teams: Iterable[PlayTeam]) -> float:
    return sum(worth(board, team) for team in teams if team.place != "destroyed")


@lru_cache(maxsize=8)
def chance_of(target: int) -> float:
    return odds_of(successes(1, target)).mean


def nerve(board: Board, platoon: str) -> float:
    """K1: the chance that it passes a test."""
    return chance_of(getattr(board.rules.morale, board.platoons[platoon].motivation or "confident"))


def platoon_stake(board: Board, name: str) -> float:
    """K3, W2: what the company loses with the whole platoon, over and above its teams."""
    platoon = board.platoons[name]
    if ("margin", platoon.side) not in board.memo:
        destroyed, standing = company_strength(board, platoon.side)
        board.memo["margin", platoon.side] = standing - destroyed
    margin: int = board.memo["margin", platoon.side]
    if platoon.rank == "commander":
        return _COMMANDER + _LAST_STRAW * (margin < 2)
    return (_PLATOON + _LAST_STRAW * (0 <= margin < 2)) * platoon.is_counted


def losses_to_test(board: Board, platoon: str) -> int:
    """K2: how many more teams it must lose before it tests."""
    destroyed, fighting = strength(board, platoon)
    return max((fighting - destroyed) // 2 + 1, 1)


def cost_of_a_loss(board: Board, team: PlayTeam) -> float:
    """Its worth, and its share of the risk that the rest of its platoon follows it."""
    if team.kind == "transport":
        return worth(board, team)
    fighting = max(strength(board, team.platoon)[1], 1)
    needed = min(losses_to_test(board, team.platoon), fighting)
    may_flee = (1 - nerve(board, team.platoon)) * (fighting - needed) / needed / 2
    return worth(board, team) * (1 + may_flee) + platoon_stake(board, team.platoon) / (fighting + 1)
