"""The Python API: the names that `import rubezh` gives."""

from rubezh.app.battles import load_battle, load_rules, odds
from rubezh.app.fights import fight
from rubezh.app.reports import card, report
from rubezh.battle.fight import Fight
from rubezh.battle.model import Battle
from rubezh.battle.odds import Odds
from rubezh.core.refusals import BadInputError
from rubezh.core.ruleset import Ruleset

__all__ = [
    "BadInputError",
    "Battle",
    "Fight",
    "Odds",
    "Ruleset",
    "card",
    "fight",
    "load_battle",
    "load_rules",
    "odds",
    "report",
]
