"""The fire step."""

from collections import Counter
from dataclasses import replace

from rubezh.core.dice import Mark, successes
from rubezh.table.play.actions import PASS, Action, Offer
from rubezh.table.play.losses import destroy
from rubezh.table.play.referee import Referee
from rubezh.table.play.shots import Shot, Volley, casualties, harm, shots
from rubezh.table.play.state import Board, PlayTeam, Task


def fire_offers(board: Board, task: Task) -> list[Offer]:
    offers = [
        Offer("fire", shot.platoon, shot.teams, shot=shot) for shot in shots(board, task.side)
    ]
    return offers and [*offers, PASS]


def fire(referee: Referee, task: Task, offer: Offer, action: Action) -> None:
    assert offer.shot
    shot, board = offer.shot, referee.board
    teams, target = [board.teams[name] for name in shot.teams], board.platoons[shot.target]
    harms = Counter(
        each for volley in shot.volleys for each in _volley(referee, shot, volley, teams[0])
    )
    destroyed, bailed = casualties(teams, harms["destroyed"], harms["bailed"])
    hits = target.hits + harms.total()
    referee.change(shot.platoon, acted=True)
    referee.change(target.id, hits=hits)
    referee.update(replace(board.teams[name], status="bailed") for name in bailed)
    if destroyed or bailed:
        referee.log("F4", "casualties", target.side, destroyed=destroyed, bailed=bailed)
    destroy(referee, destroyed)
    wiped_out = [  # its passengers' platoons may go with the target
        each.id
        for each in referee.board.platoons_of(target.side, "destroyed")
        if board.place_of(each.id) != "destroyed"
    ]
    for name in wiped_out:
        referee.log("S4", "wiped_out", target.side, platoon=name)
    if hits >= board.rules.fire.hits_to_pin and not target.pinned and target.id not in wiped_out:
        referee.change(target.id, pinned=True)
        referee.log("F6", "pinned", target.side, platoon=target.id, hits=hits)


def _volley(referee: Referee, shot: Shot, volley: Volley, target: PlayTeam) -> list[str | None]:
    """What each hit does."""
    side = referee.board.platoons[shot.platoon].side
    roll = referee.roll("F3", successes(volley.dice, volley.hit_on))
    hits = roll.marks.count("hit")
    facts = {"platoon": shot.platoon, "enemy": shot.target, "aim": target.id, "hits": hits}
    referee.log("F3", "fired", side, roll, target=volley.hit_on, **facts)
    if not hits:
        return []
    roll = referee.roll("F4", successes(hits, volley.save_on))
    harms = [harm(face, volley.save_on, target) for face in roll.faces]
    marks: list[Mark] = [
        "loss" if each == "destroyed" else "miss" if each else "hit" for each in harms
    ]
    roll = roll._replace(marks=marks)
    failed = hits - harms.count(None)
    referee.log(
        "F4", "saves", target.side, roll, platoon=shot.target, target=volley.save_on, failed=failed
    )
    return harms
