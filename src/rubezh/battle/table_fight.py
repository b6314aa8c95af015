"""C15: an active battle whose result comes from a table."""

from rubezh.battle import active
from rubezh.battle.active_fight import ActiveReferee
from rubezh.battle.fight import Fight
from rubezh.battle.model import Battle, TableResult
from rubezh.core.keyed import Dice
from rubezh.core.names import ARMS, ENEMY, SIDES, Side


def advancing(battle: Battle, result: TableResult) -> Side | None:
    """C27, by B11: holding the objectives takes the place of the successes needed."""
    alive = {side: sum(result.lost(side).values()) < battle.army(side).size for side in SIDES}
    for side in SIDES:
        won = active.advances(alive[side], result.holder == side, 1, not alive[ENEMY[side]])
        if battle.army(side).attacks and won:
            return side
    return None


class _TableReferee(ActiveReferee):
    def enter(self, result: TableResult) -> None:
        battle = self.battle
        red, blue = active.muster(battle, battle.red.units, battle.blue.units)
        self.shoot_down("red", blue)
        self.shoot_down("blue", red)
        if result.holder:
            self.note("C27", "holds", result.holder)
        for side in SIDES:
            units, given = self.results[side].units, result.lost(side)
            lost = {arm: n for arm in ARMS if (n := min(given.get(arm, 0), units[arm]))}
            self.note("C27", "table_losses", side, None, self.remove(side, lost))
        for side in SIDES:
            if self.results[side].destroyed:
                self.note("A6", "destroyed", side)
        if winner := advancing(battle, result):
            self.results[winner].advances = True
            self.note("B11", "advance", winner)


def fight_on_table(battle: Battle, result: TableResult, dice: Dice, seed: str) -> Fight:
    """Only air defence rolls, and with the dice that it would have had off the table."""
    referee = _TableReferee(battle, dice)
    referee.enter(result)
    red, blue = referee.results.values()
    return Fight(battle, seed, red, blue, [], referee.log, table=result)
