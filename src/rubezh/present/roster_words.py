"""A company's list as a sheet to keep beside the table."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rubezh.present.counters import counter
from rubezh.present.language import Speaker, later
from rubezh.present.rule_texts import Rule
from rubezh.present.rulebook import rulebook
from rubezh.present.team_words import pace, profile
from rubezh.present.terms import capital, listed, term
from rubezh.present.violations import Ruler
from rubezh.table.command import command_distance
from rubezh.table.position import Team
from rubezh.table.roster import PlatoonEntry, Roster, TeamEntry

BASES = {
    "small": later("small base"),
    "medium": later("medium base"),
    "large": later("large base"),
    "hull": later("hull base"),
}


class Note(NamedTuple):
    rule: str
    text: str


class TeamLine(NamedTuple):
    name: str
    number: int
    profile: str
    counter: str  # SVG, in inches about the origin
    leads: bool


class Block(NamedTuple):
    """A platoon, or teams that belong to none."""

    title: str
    teams: list[TeamLine]
    special: list[Note]
    quality: str = ""
    numbers: Sequence[Note] = ()


class Sheet(NamedTuple):
    name: str
    summary: list[str]
    blocks: list[Block]
    rules: list[Rule]


def sheet(ruler: Ruler, roster: Roster) -> Sheet:
    say = ruler.say
    platoons = list(_platoons(ruler, roster))
    blocks = [*_headquarters(ruler, roster), *platoons, *_lone_teams(ruler, roster)]
    summary = [
        capital(listed(say, (roster.skill, roster.motivation))),
        say.plural("{count} platoon", "{count} platoons", len(platoons)),
        say.plural("{count} team", "{count} teams", roster.size),
    ]
    cited = {note.rule for block in blocks for note in block.special}
    rules = [r for chapter in rulebook(say, ruler.rules) for r in chapter.rules if r.id in cited]
    return Sheet(say.text(roster.name), summary, blocks, rules)


def _headquarters(ruler: Ruler, roster: Roster) -> Iterator[Block]:
    say = ruler.say
    ranks = (
        (say("Commander"), roster.commander),
        (say("Second-in-command"), roster.second_in_command),
    )
    if officers := [_line(ruler, team, rank=rank) for rank, team in ranks if team]:
        yield Block(say("Headquarters"), officers, [])
    if support := [_line(ruler, team) for team in roster.support]:
        note = Note("D8", say("shared out before deployment"))
        yield Block(say("Headquarters support"), support, [note])


def _platoons(ruler: Ruler, roster: Roster) -> Iterator[Block]:
    """Numbered as a game numbers them."""
    say = ruler.say
    for number, (path, platoon) in enumerate(roster.each_platoon(), 1):
        special = list(_special_rules(say, platoon))
        if "parts" in path:
            whole = say.text(roster.platoons[int(path[1])].name)
            text = say("part of “{name}”", name=whole) if whole else say("part of a platoon")
            special.insert(0, Note("D6", text))
        teams = sorted(platoon.teams, key=lambda team: team.kind == "transport")
        lines = [_line(ruler, team, leads=not index) for index, team in enumerate(teams)]
        title = f"{number}. {say.text(platoon.name) or say('Platoon')}"
        yield Block(title, lines, special, *_quality(ruler, roster, platoon))


def _quality(ruler: Ruler, roster: Roster, platoon: PlatoonEntry) -> tuple[str, list[Note]]:
    say, rules = ruler.say, ruler.rules.table
    skill, motivation = platoon.skill or roster.skill, platoon.motivation or roster.motivation
    skills = rules.quality.skills if skill == "unknown" else (skill,)
    reaches = {command_distance(Team("", team.kind), skills, rules) for team in platoon.teams}
    distance = " / ".join(map(ruler.length, sorted(reaches)))
    command = say("command distance {distance}", distance=distance)
    if skill == "unknown":
        return term(say, skill), [Note("D5", command)]
    return listed(say, (skill, motivation)), [
        Note("M6", command),
        Note("F3", say("is hit on {face}+", face=getattr(rules.fire, skill))),
        Note("K1", say("motivation {face}+", face=getattr(rules.morale, motivation))),
    ]


def _special_rules(say: Speaker, platoon: PlatoonEntry) -> Iterator[Note]:
    if platoon.skill == "unknown":
        yield Note("D9", say("rolls for quality once placed"))
    if platoon.is_transport:
        yield Note("T3", say("transport platoon"))
    elif any(team.kind == "transport" for team in platoon.teams):
        yield Note("T1", say("has its own transports"))
    if platoon.mounted_assault:
        yield Note("T2", say("mounted assault"))
    if platoon.attachments:
        yield Note("D8", say("may make combat attachments"))


def _lone_teams(ruler: Ruler, roster: Roster) -> Iterator[Block]:
    say = ruler.say
    alone = Note("S5", say("each acts alone"))
    if warriors := [_line(ruler, team) for team in roster.warriors]:
        yield Block(say("Warriors"), warriors, [alone])
    if independents := [_line(ruler, team) for team in roster.independents]:
        unable = Note("O3", say("cannot take or hold an objective"))
        yield Block(say("Independent teams"), independents, [alone, unable])


def _line(ruler: Ruler, team: TeamEntry, *, rank: str = "", leads: bool = False) -> TeamLine:
    say = ruler.say
    name = say.text(team.name) or capital(term(say, team.kind))
    base = team.base and say(BASES[team.base])
    facts = (term(say, team.kind), base, pace(ruler, Team("", team.kind)), profile(ruler, team))
    sign = counter(Team("", team.kind, team.base, leads), "red", ruler.rules.table)
    title = f"{rank}: {name}" if rank else name
    return TeamLine(title, team.count, ", ".join(filter(None, facts)), sign, leads)
