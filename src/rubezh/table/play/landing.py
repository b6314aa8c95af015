"""Putting teams on the table: deploying, arriving, springing an ambush and coming forward."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from rubezh.table.deployment import out_of_command, placing
from rubezh.table.footprints import Footprints
from rubezh.table.play.actions import Deed, Offer, Spot, illegal
from rubezh.table.play.positions import troops_of
from rubezh.table.play.sites import Site, site_of, standing_faults
from rubezh.table.play.state import Board, PlayPlatoon, PlayTeam
from rubezh.table.transports import seats_of, seats_taken, transport_violations
from rubezh.table.violation import Violation


def with_its_transport(board: Board, platoon: PlayPlatoon) -> list[PlayPlatoon]:
    """T3: a platoon, and the transport platoons that are assigned to it."""
    return [platoon, *(each for each in board.transport_platoons if each.assigned_to == platoon.id)]


def landing_offer(board: Board, do: Deed, platoon: PlayPlatoon) -> Offer:
    teams = [team for each in with_its_transport(board, platoon) for team in board.members[each.id]]
    carriers = [team for team in teams if team.kind == "transport"]
    if do == "deploy":  # T5, T8: spare seats
        hosts = board.transport_platoons if platoon.role == "platoon" else board.platoons.values()
        carriers += [
            team
            for each in hosts
            if each.side == platoon.side
            for team in board.on_table(each.id)
            if team.kind == "transport"
        ]
    return Offer(do, platoon.id, tuple(t.id for t in teams), tuple(t.id for t in carriers))


def spotted(board: Board, offer: Offer, spots: Sequence[Spot], rule: str) -> list[PlayTeam]:
    """The teams as the spots would leave them. Only ids from the offer are looked up."""
    teams: dict[str, PlayTeam] = {}
    for spot in spots:
        if spot.id not in offer.teams:
            raise illegal(rule, "team_not_offered", spot.id)
        if spot.id in teams or (spot.at is None) == (spot.in_ is None):
            raise illegal(rule, "one_place_each", spot.id)
        team = board.teams[spot.id]
        if spot.in_ and (spot.in_ not in offer.carriers or team.is_vehicle):
            raise illegal(
                "T8", "vehicle_rides" if team.is_vehicle else "no_ride", spot.id, spot.in_
            )
        teams[spot.id] = team.put(spot.at, spot.facing, spot.in_)
    return list(teams.values())


def landing_faults(
    board: Board, offer: Offer, teams: list[PlayTeam], site: Site | None = None
) -> Iterator[Violation]:
    site = site or site_of(board, offer)
    if not teams:
        yield Violation(site.rule, "nothing_placed", site.side, (offer.subject,))
        return
    bases = Footprints([team for team in teams if team.at], board.rules)
    yield from standing_faults(board, site, bases)
    if offer.do == "forward":
        return

    after = board.with_teams(teams)
    platoons = with_its_transport(board, board.platoons[offer.subject])
    if offer.do == "arrive":  # T7: a transport platoon may be sent to the rear instead
        platoons = platoons[:1] + [each for each in platoons[1:] if after.on_table(each.id)]
        yield from _walking_beside_seats(after, teams)
    if any(team.in_ and team.in_ not in offer.teams for team in teams):
        platoons += board.platoons_of(site.side, "table")
        bases = Footprints([team for team in after.teams.values() if team.at], board.rules)
    position = troops_of(after, platoons)
    for _, platoon in position.company(site.side).each_platoon():
        yield from placing(site.side, replace(platoon, place="table"))
    if offer.carriers:
        yield from transport_violations(position)
    for violation in out_of_command(position.pieces, bases):
        plain = violation.rule == "D4" and offer.do != "deploy"
        yield violation._replace(rule=site.rule) if plain else violation


def _walking_beside_seats(board: Board, teams: list[PlayTeam]) -> Iterator[Violation]:
    """T7: a platoon that brings transports from reserve comes mounted, as far as they have room."""
    room = {team.id: spare_seats(board, team) for team in teams if team.kind == "transport"}
    for team in teams:
        if team.at and not team.is_vehicle:
            need = seats_taken(team, board.rules)
            if carrier := next((name for name, seats in room.items() if seats >= need), None):
                yield Violation("T7", "arrives_on_foot", team.side, (team.id, carrier))


def spare_seats(board: Board, carrier: PlayTeam) -> int:
    taken = sum(seats_taken(rider, board.rules) for rider in board.riders(carrier.id))
    return seats_of(carrier, board.rules) - taken


def loading(
    board: Board, teams: Sequence[PlayTeam], carriers: Sequence[PlayTeam]
) -> dict[str, str]:
    """Who rides in what: a passenger for each carrier in turn, and then as many more as fit."""
    room = {carrier.id: spare_seats(board, carrier) for carrier in carriers}
    need = {team.id: seats_taken(team, board.rules) for team in teams if not team.is_vehicle}
    waiting = sorted(need, key=lambda name: -need[name])
    seated = {}

    def seat(rider: str, carrier: str) -> None:
        seated[rider] = carrier
        room[carrier] -= need[rider]
        waiting.remove(rider)

    for carrier in list(room):
        if rider := next((name for name in waiting if need[name] <= room[carrier]), None):
            seat(rider, carrier)
    for rider in list(waiting):
        if room and need[rider] <= room[roomiest := max(room, key=room.__getitem__)]:
            seat(rider, roomiest)
    return seated
