"""Scenarios, missions and companies: those that ship, and users' own."""

from typing import Any

from rubezh.app.language import speaker_for, worded
from rubezh.campaign.scenario import Scenario
from rubezh.core.names import SIDES
from rubezh.core.ruleset import STANDARD
from rubezh.files.companies import COMPANIES, CompanySource, read_company
from rubezh.files.missions import MISSIONS, MissionSource, read_mission
from rubezh.files.rulesets import RulesSource, load_ruleset
from rubezh.files.scenarios import SCENARIOS, ScenarioSource, read_scenario
from rubezh.table.mission import Mission
from rubezh.table.roster import Roster


@worded
def load_mission(
    source: MissionSource, rules: RulesSource | None = None, *, lang: str | None = None
) -> Mission:
    """Reads a mission from a shipped name, a YAML or JSON file, or a dict of the same shape."""
    return read_mission(source, STANDARD if rules is None else load_ruleset(rules))


@worded
def load_company(source: CompanySource, *, lang: str | None = None) -> Roster:
    """Reads a company from a shipped name, a YAML or JSON file, or a dict of the same shape."""
    return read_company(source)


@worded
def load_scenario(
    source: ScenarioSource, rules: RulesSource | None = None, *, lang: str | None = None
) -> Scenario:
    """Reads a campaign's scenario from a shipped name, a file, or a dict of the same shape."""
    return read_scenario(source, STANDARD if rules is None else load_ruleset(rules))


@worded
def scenarios(*, lang: str | None = None) -> dict[str, Any]:
    """The names of what ships, easiest first, with each one's title."""
    say = speaker_for(lang)
    wars = {name: read_scenario(name) for name in SCENARIOS.names}
    missions = {name: read_mission(name) for name in MISSIONS.names}
    return {
        "campaigns": list(wars),
        "missions": list(missions),
        "companies": list(COMPANIES.names),
        "about": {
            name: {
                "title": say.text(mission.name),
                "brief": say.text(mission.brief),
                "companies": {side: mission.orders(side).company for side in SIDES},
            }
            for name, mission in missions.items()
        }
        | {
            name: {
                "title": say.text(war.name),
                "brief": say.text(war.brief),
                "sides": [side.id for side in war.sides],
            }
            for name, war in wars.items()
        }
        | {name: {"title": say.text(read_company(name).name)} for name in COMPANIES.names},
    }
