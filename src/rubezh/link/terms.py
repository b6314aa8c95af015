"""What a table game that stands for a battle keeps of it."""

from dataclasses import dataclass, replace

from rubezh.battle.fight import Fight
from rubezh.battle.model import Army, Battle, TableResult
from rubezh.battle.table_fight import fight_on_table
from rubezh.core.keyed import Dice
from rubezh.core.names import Side
from rubezh.core.ruleset import Ruleset
from rubezh.link.losses import Ledger


@dataclass(frozen=True)
class Terms:
    """In the table's colours. They are `turned` if the campaign's battle has them the other way."""

    red: Army
    blue: Army
    ledgers: dict[Side, Ledger]
    turned: bool = False

    def fight(self, rules: Ruleset, result: TableResult, dice: Dice, seed: str) -> Fight:
        return fight_on_table(Battle(self.red, self.blue, rules=rules), result, dice, seed)

    def grounded(self) -> "Terms":
        """Without aircraft, for when their dice are not the table game's to roll."""
        red, blue = (replace(a, fighters=0, multirole=0, bombers=0) for a in (self.red, self.blue))
        return replace(self, red=red, blue=blue)

    def carried_back(self, result: TableResult) -> TableResult:
        return result.turned() if self.turned else result
