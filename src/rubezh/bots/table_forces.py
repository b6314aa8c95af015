"""Teams as arrays, and the losses that their fire should cause in many trial positions at once."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import accumulate, groupby

import numpy as np

from rubezh.bots.table_geometry import Array, half_size
from rubezh.bots.table_worth import BAILED, PASSENGER, cost_of_a_loss, nerve
from rubezh.core.table_rules import Fire
from rubezh.core.text import Text
from rubezh.table.play.moving import allowance
from rubezh.table.play.shots import dice_of, die_odds, hit_on, save_on
from rubezh.table.play.state import Board, PlayTeam
from rubezh.table.position import Kind

Cargo = Mapping[str, Sequence[PlayTeam]]


def _group(team: PlayTeam) -> tuple[str, str, int]:
    """F1: a shot is at one kind of team in a platoon."""
    return team.platoon, team.kind, team.armour * team.is_vehicle


class Force:
    """Standing teams of one side, in groups that are each the target of one shot."""

    def __init__(self, board: Board, teams: Iterable[PlayTeam], cargo: Cargo) -> None:
        self.teams, self.rules = sorted(teams, key=_group), board.rules
        groups = [list(each) for _, each in groupby(self.teams, _group)]
        self.platoons = list(dict.fromkeys(team.platoon for team in self.teams))
        self.platoon_of_group = np.array([self.platoons.index(g[0].platoon) for g in groups], int)
        self.sizes = np.array([len(group) for group in groups], float)
        ends = list(accumulate(len(group) for group in groups))
        self.groups = [slice(end - len(g), end) for g, end in zip(groups, ends, strict=True)]
        self.marks = [(g[0], board.platoons[g[0].platoon].skill or "trained") for g in groups]
        self.costs = np.array([_cost(board, group, cargo) for group in groups])
        self.roll_call = np.array(
            [[team.platoon == name for team in self.teams] for name in self.platoons], "f4"
        ).reshape(len(self.platoons), len(self.teams))
        self.at = np.reshape([team.at for team in self.teams], (-1, 2)).astype(float)
        self.half = np.reshape([half_size(t, t.facing, self.rules) for t in self.teams], (-1, 2))
        columns = np.reshape([_profile(board, team) for team in self.teams], (-1, 6)).astype("f4")
        self.range, self.pace, self.dice_now, self.dice_moving = columns.T[:4]
        self.next_standing, self.next_moving = columns.T[4:]
        self._odds: dict[Force, Array] = {}

    def odds_against(self, targets: "Force") -> Array:
        """[loss or hit, team, target group, exposure], for one die."""
        if targets not in self._odds:
            punches = sorted({team.punch for team in self.teams})
            rows = np.array(
                [
                    _die(self.rules.fire, punch, team.kind, team.armour, skill)
                    for punch in punches
                    for team, skill in targets.marks
                ],
                "f4",
            ).reshape(len(punches), len(targets.groups), 4, 2)
            by_team = rows[[punches.index(team.punch) for team in self.teams]]
            self._odds[targets] = np.moveaxis(by_team, 3, 0).reshape(2, -1)
        return self._odds[targets]


def _cost(board: Board, group: list[PlayTeam], cargo: Cargo) -> float:
    riders = [rider for team in group for rider in cargo.get(team.id, ())]
    load = sum(cost_of_a_loss(board, rider) for rider in riders) / len(group)
    return cost_of_a_loss(board, group[0]) + PASSENGER * load


def _profile(board: Board, team: PlayTeam) -> tuple[float, ...]:
    """Range, move, dice this turn as it is and after a move, and the same for its next turn."""
    rules, pinned = board.rules, board.platoons[team.platoon].pinned
    slowed, crewed = dice_of(team, True, rules.fire), team.status != "bailed"
    recovers = nerve(board, team.platoon) if pinned or team.status else 1.0
    standing = slowed + (team.rate - slowed) * (recovers if pinned else 1)
    return (
        team.range,
        allowance(team, rules),
        dice_of(team, pinned, rules.fire) * crewed,
        slowed * crewed,
        standing * (1 if crewed else recovers),
        slowed * recovers,
    )


@lru_cache(maxsize=1024)
def _die(rules: Fire, punch: int, kind: Kind, armour: int, skill: str) -> list[tuple[float, float]]:
    """A die's losses and hits: out of sight, in cover, in the open, and at point-blank range."""
    target = PlayTeam("", kind, side="red", platoon="", name=Text(), armour=armour)
    odds = [(0.0, 0.0)]
    for concealed, point_blank in ((True, False), (False, False), (False, True)):
        save = save_on(target, punch, point_blank, rules)
        hit, kill, bail = die_odds(hit_on(skill, concealed, point_blank, rules), save, kind)
        odds.append((kill + BAILED * bail, hit * (save > 1)))
    return odds


def exposure(
    firers: Force, gap: Array, seen: Array, shown: Array, step: Array | float = 0
) -> Array:
    """[firer, target, trial]: 0 to 3, as `_die` lists them, once the firers are a `step` nearer.

    `shown` [target, trial] is a target's exposure to fire that is not at point-blank range.
    """
    reach = (firers.range + step)[:, None, None]
    close = (np.minimum(firers.range, firers.rules.fire.point_blank) + step)[:, None, None]
    levels: Array = np.maximum(shown * (gap <= reach), (gap <= close) * np.int8(3)) * seen
    return levels


def volleys(firers: Force, targets: Force, levels: Array, dice: Array) -> Array:
    """[losses or hits, firing platoon, target group, trial]: the means, however few the targets."""
    count, groups = len(firers.teams), len(targets.groups)
    best = np.stack([levels[:, group].max(1) for group in targets.groups], 1)
    cells = best + np.arange(0, 4 * count * groups, 4).reshape(count, groups, 1)
    per_team = firers.odds_against(targets).take(cells, 1) * dice[:, None]
    summed: Array = firers.roll_call @ per_team.reshape(2, count, -1)
    return summed.reshape(2, len(firers.platoons), groups, -1)


def capped(mean: Array, most: Array | float) -> Array:
    """About the mean of what is left of a chancy amount once it is cut off at `most`."""
    limited: Array = mean * most / np.sqrt(mean * mean + most * most + 1e-9)
    return limited
