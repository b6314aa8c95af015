"""The steps that bring platoons on: deployment (D2, D9), ambush (R4) and reserves (R3)."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from rubezh.table.footprints import Crowd, Footprints
from rubezh.table.play.actions import (
    AUTO,
    PASS,
    Action,
    Deed,
    DiceRequest,
    Offer,
    forbid,
    illegal,
)
from rubezh.table.play.landing import landing_faults, landing_offer, spotted, with_its_transport
from rubezh.table.play.losses import appoint_leader
from rubezh.table.play.referee import Referee, Rolled
from rubezh.table.play.sites import site_of
from rubezh.table.play.state import Board, Place, PlayTeam, Task
from rubezh.table.play.suggestions import landing_spots, suggestion

_RULES = {"deploy": "D4", "ambush": "R4", "arrive": "R3", "forward": "T9"}


def _offers(board: Board, task: Task, do: Deed, place: Place) -> list[Offer]:
    platoons = board.platoons_of(task.side, place)
    return [landing_offer(board, do, platoon) for platoon in platoons if platoon.is_counted]


def deploy_offers(board: Board, task: Task) -> list[Offer]:
    offers = _offers(board, task, "deploy", "waiting")
    return offers and [*offers, AUTO]


def lone_team_offers(board: Board, task: Task) -> list[Offer]:
    waiting = board.platoons_of(task.side, "waiting")
    offers = [landing_offer(board, "deploy", platoon) for platoon in waiting]
    return offers and [*offers, AUTO, PASS]


def ambush_offers(board: Board, task: Task) -> list[Offer]:
    offers = _offers(board, task, "ambush", "ambush")
    return offers and [*offers, PASS]


def arrival_offers(board: Board, task: Task) -> list[Offer]:
    offers = _offers(board, task, "arrive", "reserve") if task.count else []
    return offers and [*offers, PASS]


def land(referee: Referee, task: Task, offer: Offer, action: Action) -> None:
    board = referee.board
    if board.setup.companion:
        teams = [board.teams[name].sent("table") for name in offer.teams]
    else:
        teams = spotted(board, offer, action.spots, _RULES[offer.do])
        forbid(landing_faults(board, offer, teams))
    _put_down(referee, task, offer, teams)


def deploy_in_turn(referee: Referee, task: Task, offers: Sequence[Offer]) -> Iterator[None]:
    """Deploys the first platoon that has room, again and again. It yields after each, for D9."""
    waiting = [offer for offer in offers if offer.do == "deploy"]
    crowd = Crowd(referee.board.survey.sides.values())
    while True:
        board = referee.board
        for offer in waiting:
            if spots := landing_spots(board, offer, site_of(board, offer)._replace(crowd=crowd)):
                break
        else:
            return
        waiting.remove(offer)
        _put_down(referee, task, offer, teams := spotted(board, offer, spots, "D4"))
        crowd.add(Footprints([team for team in teams if team.at], board.rules))
        yield


def _put_down(referee: Referee, task: Task, offer: Offer, teams: list[PlayTeam]) -> None:
    board, has_moved = referee.board, offer.do in ("arrive", "forward")
    left_behind = set() if offer.do == "forward" else {*offer.teams} - {team.id for team in teams}
    # T1, T7. By T9, transports that go to the rear now do not come forward in the same turn.
    gone = [replace(board.teams[name].sent("rear"), moved=board.turn > 0) for name in left_behind]
    placed = [t if t.moved == has_moved else replace(t, moved=has_moved) for t in teams]
    referee.update(gone + placed)
    referee.log(_RULES[offer.do], offer.do, task.side, platoon=offer.subject)
    if offer.do == "arrive":
        referee.agenda[0] = replace(task, count=task.count - 1)
    for name in dict.fromkeys(team.platoon for team in teams):
        appoint_leader(referee, name)
        reveal(referee, name)


def reveal(referee: Referee, name: str) -> None:
    """A platoon's first time on the table makes it known, and calls for its roll by D9."""
    platoon = referee.board.platoons[name]
    if not platoon.order:
        last = max(each.order for each in referee.board.platoons_of(platoon.side))
        referee.change(name, order=last + 1)
        referee.first([Task("quality", platoon.side, name)])


def leave_off_table(referee: Referee, task: Task) -> None:
    """S1: a platoon that found no room waits in reserve. D7: lone teams may stay away."""
    for platoon in referee.board.platoons_of(task.side, "waiting"):
        if platoon.is_counted:
            for each in with_its_transport(referee.board, platoon):
                referee.update(team.sent("reserve") for team in referee.board.members[each.id])
            referee.log("S1", "no_room", task.side, platoon=platoon.id)
        elif task.step == "lone_teams":
            referee.update(team.sent("rear") for team in referee.board.members[platoon.id])


def forgo_arrivals(referee: Referee, task: Task) -> None:
    """R3: reserves that are due must come, if there is room for them."""
    for offer in arrival_offers(referee.board, task)[:-1]:
        if suggestion(referee.board, offer):
            raise illegal("R3", "must_arrive")


def quality_request(board: Board, task: Task) -> DiceRequest | None:
    return None if board.platoons[task.subject].skill else DiceRequest("D9", 1, None)


def settle_quality(referee: Referee, task: Task, rolled: Rolled) -> None:
    assert rolled.roll
    table, row = referee.board.rules.quality, rolled.roll.faces[0] - 1
    quality = {"skill": table.skills[row], "motivation": table.motivations[row]}
    referee.change(task.subject, **quality)
    referee.log("D9", "quality", task.side, rolled.roll, platoon=task.subject, **quality)


def reserves_request(board: Board, task: Task) -> DiceRequest | None:
    """R3: one die on the first turn that reserves can come, and one more each turn."""
    rules = board.rules.arrivals
    delayed = board.setup.mission.orders(task.side).reserves == "delayed"
    dice = board.turn - (rules.delayed_from - 1 if delayed else 0)
    waiting = board.count(task.side, "reserve")
    return DiceRequest("R3", dice, rules.arrive_on) if dice > 0 and waiting else None


def settle_reserves(referee: Referee, task: Task, rolled: Rolled) -> None:
    board, (_, dice, target) = referee.board, rolled.request
    due = max(rolled.successes, dice >= board.rules.arrivals.sure_with)
    due = min(int(due), board.count(task.side, "reserve"))
    referee.log("R3", "reserves", task.side, rolled.roll, target=target, count=due)
    referee.first([Task("arrive", task.side, count=due)])
