"""The Python API: the names that `import rubezh` gives."""

from rubezh.app.backups import backup, restore
from rubezh.app.battles import load_battle, load_rules, odds
from rubezh.app.briefings import briefing
from rubezh.app.campaigns import Campaigns
from rubezh.app.fights import fight
from rubezh.app.games import Games
from rubezh.app.lab import Lab
from rubezh.app.maps import load_map
from rubezh.app.reports import card, report
from rubezh.app.scenarios import load_company, load_mission, load_scenario, scenarios
from rubezh.app.selfplay import selfplay
from rubezh.app.sheets import Armies, load_armies, with_armies
from rubezh.app.table import check_deployment, load_position, objectives
from rubezh.app.verify import verify
from rubezh.battle.fight import Fight
from rubezh.battle.model import Battle
from rubezh.battle.odds import Odds
from rubezh.core.refusals import BadInputError
from rubezh.core.ruleset import Ruleset
from rubezh.present.table_report import Deployment, Objectives
from rubezh.table.play.actions import IllegalActionError
from rubezh.table.position import Position

__all__ = [
    "Armies",
    "BadInputError",
    "Battle",
    "Campaigns",
    "Deployment",
    "Fight",
    "Games",
    "IllegalActionError",
    "Lab",
    "Objectives",
    "Odds",
    "Position",
    "Ruleset",
    "backup",
    "briefing",
    "card",
    "check_deployment",
    "fight",
    "load_armies",
    "load_battle",
    "load_company",
    "load_map",
    "load_mission",
    "load_position",
    "load_rules",
    "load_scenario",
    "objectives",
    "odds",
    "report",
    "restore",
    "scenarios",
    "selfplay",
    "verify",
    "with_armies",
]
