"""Where one base may stand, whatever the rest of its platoon does."""

from collections.abc import Callable, Collection, Iterator
from functools import partial
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from rubezh.core.names import ENEMY, Side
from rubezh.table.footprints import Crowd, Footprints, overhang, overlap_depth
from rubezh.table.ground import meets
from rubezh.table.play.actions import Offer
from rubezh.table.play.state import Board, PlayPlatoon
from rubezh.table.violation import Violation

# The number of a base, and its fault. A search tries many bases, so it is measured only if asked.
Fault = tuple[int, Callable[[], Violation]]


class Site(NamedTuple):
    """`friends` are teams, one of which must be near. `unseen` is as for an ambush.

    A `crowd` has every base on the table, and spares surveying the board for them.
    """

    side: Side
    rule: str
    region: BaseGeometry | None = None
    outside: str = ""
    unseen: bool = False
    friends: tuple[str, ...] = ()
    crowd: Crowd | None = None


def site_of(board: Board, offer: Offer) -> Site:
    platoon = board.platoons[offer.subject]
    side, orders = platoon.side, board.setup.mission.orders(platoon.side)
    if offer.do == "forward":
        hosts = board.platoons_of(side) if platoon.is_transport else [platoon]
        friends = tuple(
            board.footing(team).id
            for host in hosts
            if host.is_counted
            for team in board.on_table(host.id)
        )
        return Site(side, "T9", unseen=True, friends=friends)
    if offer.do == "arrive" and orders.edge:
        edge = shapely.LineString(orders.edge)
        # A strip of no depth or no length would be an empty region, which means anywhere.
        depth = max(board.rules.arrivals.from_edge, board.rules.measures.tolerance)
        strip = edge.buffer(depth, cap_style="flat" if edge.length else "round", join_style="mitre")
        return Site(side, "R3", strip, "far_from_edge")
    rule = {"ambush": "R4", "arrive": "R3"}.get(offer.do, "D3")
    outside = "outside_zone" if orders.zone else "outside_area"
    return Site(side, rule, _own_ground(board, platoon), outside, unseen=offer.do == "ambush")


def _own_ground(board: Board, platoon: PlayPlatoon) -> BaseGeometry:
    """D3: the zone, or the platoon's area, or for a lone team any platoon's."""
    orders = board.setup.mission.orders(platoon.side)
    if orders.zone:
        return board.setup.ground.region([orders.zone])
    owners = [platoon] if platoon.area is not None else board.platoons_of(platoon.side)
    areas = {
        each.area
        for each in owners
        if each.area is not None and board.place_of(each.id) != "disbanded"
    }
    return board.setup.ground.region(orders.areas[area] for area in sorted(areas))


def base_faults(
    board: Board, site: Site, bases: Footprints, lifted: Collection[str] = ()
) -> Iterator[Fault]:
    """`lifted` are teams that are leaving the places where the board has them."""
    ground = board.setup.ground

    def fault(
        number: int, rule: str, cause: str, *other: str, by: float | None = None
    ) -> Violation:
        return Violation(rule, cause, site.side, (bases.ids[number], *other), by)

    def sticks_out(number: int, cause: str, region: BaseGeometry) -> Violation:
        return fault(number, site.rule, cause, by=overhang(bases.bases[number], region))

    def covers(number: int, others: Footprints, other: int) -> Violation:
        depth = overlap_depth(bases.bases[number], others.bases[other])
        return fault(number, "M4", "overlap", others.ids[other], by=depth)

    off_table = set(bases.outside(ground.table))
    for number in sorted(off_table):
        yield number, partial(sticks_out, number, "off_table", ground.table)
    for number in bases.outside(site.region) if site.region else ():
        if number not in off_table and site.region:
            yield number, partial(sticks_out, number, site.outside, site.region)
    for number in meets(bases.shrunk, ground.impassable).nonzero()[0].tolist():
        yield number, partial(fault, number, "G1", "impassable")
    for others in site.crowd.around(bases) if site.crowd else board.survey.sides.values():
        for number, other in bases.overlaps(others):
            if others.ids[other] not in lifted:
                yield number, partial(covers, number, others, other)
    if site.unseen:
        for number, cause, enemy, gap in _too_near(board, site.side, bases):
            yield number, partial(fault, number, site.rule, cause, enemy, by=gap)
    if site.friends:
        own = board.survey.sides[site.side]
        friends = shapely.STRtree(own.bases[[own.index[name] for name in site.friends]])
        (numbers, _), gaps = friends.query_nearest(bases.bases, None, True, all_matches=False)
        for number, gap in zip(numbers.tolist(), gaps.tolist(), strict=True):
            if (excess := gap - board.rules.transports.forward_within) > bases.tolerance:
                yield number, partial(fault, number, "T9", "far_from_friends", by=excess)


def _too_near(board: Board, side: Side, bases: Footprints) -> Iterator[tuple[int, str, str, float]]:
    """R4: each base that is close to an enemy, or in the open and seen, and by how much."""
    rules, enemy = board.rules.arrivals, board.survey.sides[ENEMY[side]]
    reach = max(rules.ambush_clear, rules.ambush_clear_in_open)
    pairs = list(enemy.near(bases.bases, [reach] * len(bases.ids)))
    if not pairs:
        return
    own, other = np.array(pairs).T
    ground = board.setup.ground
    exposed = ground.sees(bases.centres[own], enemy.centres[other])
    exposed &= ~ground.concealed(bases.centres)[own]
    clear = np.where(exposed, reach, rules.ambush_clear)
    lack = clear - shapely.distance(bases.bases[own], enemy.bases[other])
    worst = {int(own[n]): n for n in lack.argsort(kind="stable") if lack[n] >= -bases.tolerance}
    for number, n in sorted(worst.items()):
        cause = "seen_in_the_open" if exposed[n] else "too_near_enemy"
        yield number, cause, enemy.ids[other[n]], max(float(lack[n]), bases.tolerance)


def standing_faults(
    board: Board, site: Site, bases: Footprints, lifted: Collection[str] = ()
) -> Iterator[Violation]:
    """Of bases that are to stand on the table together."""
    for _, measured in base_faults(board, site, bases, lifted):
        yield measured()
    for first, second in bases.overlaps():
        depth = overlap_depth(bases.bases[first], bases.bases[second])
        yield Violation("M4", "overlap", site.side, (bases.ids[first], bases.ids[second]), depth)
