"""What follows when teams are destroyed or leave the table: S4 and F7."""

from collections.abc import Iterable
from dataclasses import replace

from rubezh.core.dice import successes
from rubezh.table.play.lattice import find_room
from rubezh.table.play.referee import Referee
from rubezh.table.play.sites import Site
from rubezh.table.play.state import PlayTeam


def destroy(referee: Referee, names: Iterable[str]) -> None:
    teams = [referee.board.teams[name] for name in names]
    referee.update(team.sent("destroyed") for team in teams)
    referee.change(*{t.platoon for t in teams if t.kind != "transport"}, lost_a_team=True)
    for wreck in teams:
        if riders := referee.board.riders(wreck.id):
            _escape(referee, wreck, riders)
    for platoon in dict.fromkeys(team.platoon for team in teams):
        appoint_leader(referee, platoon)


def _escape(referee: Referee, wreck: PlayTeam, riders: list[PlayTeam]) -> None:
    """F7: passengers roll to survive, and are pinned."""
    target = referee.board.rules.fire.passenger_save
    roll = referee.roll("F7", successes(len(riders), target))
    saved = [rider for rider, mark in zip(riders, roll.marks, strict=True) if mark == "hit"]
    referee.change(*{rider.platoon for rider in saved}, pinned=True)
    lost = [rider.id for rider in riders if rider not in saved] + _set_down(referee, wreck, saved)
    referee.log("F7", "passengers", wreck.side, roll, team=wreck.id, target=target, lost=lost)
    destroy(referee, lost)


def _set_down(referee: Referee, carrier: PlayTeam, riders: list[PlayTeam]) -> list[str]:
    """Puts passengers where their carrier was, and gives those for whom there is no room."""
    crowded_out = []
    for rider in riders:
        site, at = Site(rider.side, "F7"), carrier.at or ()
        if spots := find_room(referee.board, site, [rider], at, carrier.facing, nearby=True):
            referee.update([replace(rider, in_=None, at=spots[0].at, facing=spots[0].facing)])
        else:
            crowded_out.append(rider.id)
    return crowded_out


def appoint_leader(referee: Referee, platoon: str) -> None:
    """S4: the next team takes over. With only transports left, the platoon is destroyed."""
    members = referee.board.members[platoon]
    is_transport = referee.board.platoons[platoon].is_transport
    heirs = [team for team in members if is_transport or team.kind != "transport"]
    heir = min(heirs, key=lambda t: (t.place == "destroyed", t.place == "rear", not t.leader))
    if not heir.leader:
        referee.update(replace(team, leader=team is heir) for team in members)
    if heir.place == "destroyed" and (left := referee.board.on_table(platoon)):
        referee.update(team.sent("rear") for team in left)
        for carrier in left:
            riders = referee.board.riders(carrier.id)
            destroy(referee, _set_down(referee, carrier, riders))
