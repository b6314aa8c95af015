"""What a mission asks of each side, in words made from its numbers."""

from collections.abc import Iterator

from rubezh.core.names import SIDES
from rubezh.present.language import Speaker, later
from rubezh.present.report import Line
from rubezh.present.terms import term
from rubezh.table.mission import Mission

_RESERVES = {"immediate": later("has reserves"), "delayed": later("has delayed reserves")}


def conditions(say: Speaker, mission: Mission) -> Iterator[Line]:
    for side in SIDES:
        orders, who = mission.orders(side), term(say, side)
        if orders.needs:
            counts = {"needs": orders.needs, "total": len(mission.objectives)}
            yield Line(
                "W1", side, who, say("wins on holding objectives: {needs} of {total}", **counts)
            )
        if mission.at_limit == side:
            text = say(
                "wins if the enemy has not won by the end of turn {turn}", turn=mission.turns
            )
            yield Line("W2", side, who, text)
        if orders.reserves in _RESERVES:
            yield Line("R3", side, who, say(_RESERVES[orders.reserves]))
        if orders.ambush:
            yield Line(
                "R4", side, who, say("may hide platoons in ambush: {count}", count=orders.ambush)
            )
    if mission.at_limit == "most":
        text = say("after turn {turn}, the side with more objectives wins", turn=mission.turns)
        yield Line("W2", None, say("Both"), text)
