"""A team's numbers in words, for a roster and for a game."""

from typing import Protocol

from rubezh.present.violations import Ruler
from rubezh.table.play.moving import allowance
from rubezh.table.position import Team


class Armed(Protocol):
    @property
    def kind(self) -> str: ...
    @property
    def range(self) -> float: ...
    @property
    def rate(self) -> int: ...
    @property
    def punch(self) -> int: ...
    @property
    def armour(self) -> int: ...
    @property
    def seats(self) -> int | None: ...


def profile(ruler: Ruler, team: Armed) -> str:
    say, parts = ruler.say, []
    if team.rate:
        numbers = {"range": ruler.length(team.range), "rate": team.rate, "punch": team.punch}
        parts.append(say("range {range}, rate {rate}, punch {punch}", **numbers))
    if team.kind in ("tank", "transport"):
        parts.append(say("armour {armour}", armour=team.armour))
    if team.kind == "transport":
        seats = ruler.rules.table.transports.seats if team.seats is None else team.seats
        parts.append(say("seats {seats}", seats=seats))
    return ", ".join(parts)


def pace(ruler: Ruler, team: Team) -> str:
    say, rules = ruler.say, ruler.rules.table
    move, rough = (ruler.length(allowance(team, rules, slowed)) for slowed in (False, True))
    if move == rough:
        return say("move {move}", move=move)
    return say("move {move} ({rough} in rough ground)", move=move, rough=rough)
