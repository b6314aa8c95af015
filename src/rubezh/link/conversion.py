"""A battle, made ready for the table."""

from collections.abc import Mapping
from dataclasses import astuple
from typing import NamedTuple

from rubezh.battle.model import Battle, Units
from rubezh.battle.odds import Odds
from rubezh.core.keyed import KeyedDice
from rubezh.core.names import SIDES, Side
from rubezh.core.refusals import refusal
from rubezh.core.text import Text
from rubezh.link.balance import balanced, chance_of, odds_of
from rubezh.link.battlefield import mission
from rubezh.link.companies import company, platoons_of
from rubezh.link.losses import Ledger, ledger
from rubezh.link.terms import Terms
from rubezh.table.mission import Mission
from rubezh.table.play.state import Setup
from rubezh.table.position import Unit
from rubezh.table.roster import Roster

_UNNAMED = {"red": Text("Red", "Красные"), "blue": Text("Blue", "Синие")}


class Conversion(NamedTuple):
    battle: Battle
    odds: Odds
    mission: Mission
    rosters: dict[Side, Roster]
    ledgers: dict[Side, Ledger]
    turned: bool = False

    @property
    def terms(self) -> Terms:
        return Terms(self.battle.red, self.battle.blue, self.ledgers, self.turned)

    def setup(self, companion: bool = False, unit: Unit = "in") -> Setup:
        names = {side: roster.name for side, roster in self.rosters.items()}
        return Setup(self.battle.rules, self.mission, names, companion, unit)


def convert(
    battle: Battle,
    terrain_type: str = "",
    names: Mapping[Side, Text] | None = None,
    teams: Mapping[Side, Units] | None = None,
) -> Conversion:
    """The same battle always gives the same table. Given `teams` replace those of C24."""
    if battle.kind != "active":
        raise refusal("passive_on_table")
    odds, rules = odds_of(battle), battle.rules
    teams = teams or balanced(battle, chance_of(odds))
    rosters, ledgers = {}, {}
    for side in SIDES:
        army = battle.army(side)
        name = names[side] if names else Text(army.name) or _UNNAMED[side]
        rosters[side] = company(army, name, teams[side], rules)
        ledgers[side] = ledger(army, platoons_of(teams[side]), odds.army(side), rules)
    facts = (*battle.red.units.values(), *battle.blue.units.values(), *astuple(battle.hex))
    dice = KeyedDice("/".join(map(str, facts)))
    return Conversion(battle, odds, mission(battle, terrain_type, dice), rosters, ledgers)
