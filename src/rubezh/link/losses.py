"""C26, C27: destroyed teams as lost units, and a finished game as a battle's result."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from rubezh.battle.armies import loss_order
from rubezh.battle.model import Army, TableResult, Units
from rubezh.battle.odds import ArmyOdds
from rubezh.core.names import ENEMY, SIDES, Arm, Side
from rubezh.core.ruleset import Ruleset
from rubezh.table.play.objectives import held
from rubezh.table.play.state import Board, PlayTeam, Result


@dataclass(frozen=True)
class Ledger:
    """What one company stands for. A stored table game keeps it, and so its terms never change.

    `units` are in the order of their loss. `platoons` has each one's arm and its number of teams.
    The `stake` of an army that the dice would ruin is more than it has.
    """

    units: dict[Arm, int]
    platoons: tuple[tuple[Arm, int], ...]
    stake: int

    @property
    def teams(self) -> Units:
        teams: Counter[Arm] = Counter()
        for arm, count in self.platoons:
            teams[arm] += count
        return dict(teams)

    @property
    def most_lost(self) -> int:
        return self.cost(sum(self.teams.values()))

    def cost(self, destroyed: int) -> int:
        """C26: the same share of the stake as of the teams, to the nearest unit."""
        teams = sum(self.teams.values())
        return min((2 * self.stake * destroyed + teams) // (2 * teams), sum(self.units.values()))

    def units_lost(self, destroyed: Mapping[Arm, int]) -> Units:
        """C26: from the arms whose teams were destroyed, and then by the loss order."""
        lost = dict.fromkeys(self.units, 0)
        for _ in range(self.cost(sum(destroyed.values()))):
            left = (arm for arm, count in self.units.items() if lost[arm] < count)
            lost[max(left, key=lambda arm: destroyed.get(arm, 0) / (2 * lost[arm] + 1))] += 1
        return {arm: count for arm, count in lost.items() if count}


def ledger(army: Army, platoons: list[tuple[Arm, int]], odds: ArmyOdds, rules: Ruleset) -> Ledger:
    units = {arm: army.units[arm] for arm in loss_order(army, rules.battle) if army.units[arm]}
    stake = round(odds.losses.mean * rules.link.stake / 100)
    return Ledger(units, tuple(platoons), max(stake, 1))


def result_of(ledgers: Mapping[Side, Ledger], in_teams: TableResult) -> TableResult:
    lost = (ledgers[side].units_lost(in_teams.lost(side)) for side in SIDES)
    return TableResult(in_teams.holder, *lost)


def platoon_teams(ledger: Ledger, board: Board, side: Side) -> list[list[PlayTeam]]:
    """For each of the ledger's platoons, which a game numbers in the same order."""
    return [board.members[f"{side[0]}{number + 1}"] for number in range(len(ledger.platoons))]


def game_result(ledgers: Mapping[Side, Ledger], board: Board, ending: Result) -> TableResult:
    return result_of(ledgers, game_tally(ledgers, board, ending))


def game_tally(ledgers: Mapping[Side, Ledger], board: Board, ending: Result) -> TableResult:
    """C26 and C27, in teams. Neither giving up nor running away saves anything."""
    destroyed = {side: _destroyed(ledgers[side], board, side) for side in SIDES}
    holder = _holder(board, ending)
    if holder and ending.rule == "W3":
        destroyed[ENEMY[holder]] = ledgers[ENEMY[holder]].teams
    elif holder and board.setup.mission.orders(holder).needs:
        beaten, paid = ENEMY[holder], _share(destroyed[holder], ledgers[holder].teams)
        teams, stake = ledgers[beaten].teams, board.setup.rules.link.stake
        dead = Counter(destroyed[beaten])
        while (left := Counter(teams) - dead) and (paid + _share(dead, teams)) * stake < 100:
            dead[max(left, key=lambda arm: left[arm] / teams[arm])] += 1
        destroyed[beaten] = dict(dead)
    return TableResult(holder, *destroyed.values())


def _holder(board: Board, ending: Result) -> Side | None:
    winner = ending.winner
    is_level = winner and ending.rule == "W2" and held(board, winner) == held(board, ENEMY[winner])
    return None if is_level else winner


def _destroyed(ledger: Ledger, board: Board, side: Side) -> Units:
    platoons = zip(ledger.platoons, platoon_teams(ledger, board, side), strict=True)
    dead = (arm for (arm, _), teams in platoons for team in teams if team.place == "destroyed")
    return dict(Counter(dead))


def _share(part: Units, whole: Units) -> float:
    return sum(part.values()) / sum(whole.values())
