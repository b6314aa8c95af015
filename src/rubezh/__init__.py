"""A wargame referee: exact odds, and dice that players can check."""

from rubezh.app.battles import card, fight, load_battle, load_rules, odds, report
from rubezh.battle.fight import Fight
from rubezh.battle.model import Battle
from rubezh.battle.odds import Odds
from rubezh.core.refusals import BadInputError
from rubezh.core.ruleset import Ruleset

__version__ = "0.1.0"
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
