"""What a mission asks of each side, in words made from its numbers."""

from collections.abc import Iterator

from rubezh.core.names import ENEMY, SIDES, Side
from rubezh.present.language import Speaker, later
from rubezh.present.report import Line
from rubezh.present.terms import term
from rubezh.table.mission import Mission

_RESERVES = {"immediate": later("has reserves"), "delayed": later("has delayed reserves")}


def role(say: Speaker, mission: Mission, side: Side) -> str:
    """A side defends if only its enemy can win by taking objectives."""
    defends = mission.orders(ENEMY[side]).needs and not mission.orders(side).needs
    who = term(say, side)
    return say("{side} defends", side=who) if defends else say("{side} attacks", side=who)


def conditions(say: Speaker, mission: Mission) -> Iterator[Line]:
    for side in SIDES:
        orders, who = mission.orders(side), term(say, side)
        if orders.needs:
            text = say.plural(
                "needs {count} objective of {total} to win",
                "needs {count} objectives of {total} to win",
                orders.needs,
                total=len(mission.objectives),
            )
            yield Line("W1", side, who, text)
        if mission.at_limit == side:
            text = say(
                "wins if the enemy has not won by the end of turn {turn}", turn=mission.turns
            )
            yield Line("W2", side, who, text)
        if orders.reserves in _RESERVES:
            yield Line("R3", side, who, say(_RESERVES[orders.reserves]))
        if orders.ambush:
            text = say.plural(
                "may hide {count} platoon in ambush",
                "may hide {count} platoons in ambush",
                orders.ambush,
            )
            yield Line("R4", side, who, text)
    if mission.at_limit == "most":
        text = say("after turn {turn}, the side with more objectives wins", turn=mission.turns)
        yield Line("W2", None, say("Both"), text)
