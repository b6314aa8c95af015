"""Who can fire at whom, with which dice, and the exact odds of it: F1 to F6."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from rubezh.core.dice import D6, odds_of, successes
from rubezh.core.distribution import Chances, Distribution, tally, total
from rubezh.core.names import ENEMY, Side
from rubezh.core.table_rules import Fire
from rubezh.table.play.state import Board, PlayTeam
from rubezh.table.position import Kind, Team
from rubezh.table.survey import Contact


class Volley(NamedTuple):
    """Dice that need the same to hit, and allow the same save."""

    hit_on: int
    save_on: int
    concealed: bool
    point_blank: bool
    dice: int = 0


class Shot(NamedTuple):
    """One platoon's fire at one kind of team in another. The `teams` come nearest first."""

    platoon: str
    target: str
    teams: tuple[str, ...]
    volleys: tuple[Volley, ...]


def dice_of(team: PlayTeam, pinned: bool, rules: Fire) -> int:
    """F2."""
    return -(-team.rate // rules.slowed_divisor) if team.moved or pinned else team.rate


def hit_on(skill: str, concealed: bool, point_blank: bool, rules: Fire) -> int:
    """F3, F5. A 6 always hits, and a 1 never."""
    needed: int = getattr(rules, skill)
    needed += -rules.point_blank_hit if point_blank else rules.concealed * concealed
    return min(max(needed, 2), D6)


def save_on(target: PlayTeam, punch: int, point_blank: bool, rules: Fire) -> int:
    """F4, F5. At 1 the target cannot be harmed, and past 6 it cannot be saved."""
    on_foot = rules.gun_save if target.kind == "gun" else rules.infantry_save
    needed = max(punch - target.armour + 1, 1) if target.is_vehicle else on_foot
    return needed + rules.point_blank_save * point_blank


def harm(face: int, needed: int, target: Team) -> str | None:
    """F4: a tank that fails its save by one is only bailed out."""
    if face >= needed:
        return None
    return "bailed" if target.kind == "tank" and face == needed - 1 else "destroyed"


def casualties(teams: list[PlayTeam], destroyed: int, bailed: int) -> tuple[list[str], list[str]]:
    """F4: the nearest teams are destroyed, and the next that still have a crew bail out."""
    crewed = [team.id for team in teams[destroyed:] if team.status != "bailed"]
    return [team.id for team in teams[:destroyed]], crewed[:bailed]


def shots(board: Board, side: Side) -> list[Shot]:
    contacts, escorted = board.survey.contacts(side), escorted_teams(board, ENEMY[side])
    return [
        shot
        for platoon in board.platoons_of(side, "table")
        if not platoon.acted
        for shot in _shots_of(board, platoon.id, contacts, escorted)
    ]


def escorted_teams(board: Board, side: Side) -> set[str]:
    """F1: the warriors and independent teams that stand by a team of a platoon."""
    bases = board.survey.sides[side]
    in_platoon = [board.platoons[board.teams[name].platoon].role == "platoon" for name in bases.ids]
    lone = [number for number, belongs in enumerate(in_platoon) if not belongs]
    pairs = bases.near(bases.bases[lone], [board.rules.fire.escort] * len(lone))
    return {bases.ids[lone[one]] for one, other in pairs if in_platoon[other]}


def _shots_of(
    board: Board, platoon: str, contacts: dict[str, list[Contact]], escorted: set[str]
) -> Iterator[Shot]:
    rules, pinned = board.rules.fire, board.platoons[platoon].pinned
    close = rules.point_blank + board.rules.measures.tolerance
    dice: dict[object, Counter[Volley]] = defaultdict(Counter)
    nearest: dict[object, dict[str, float]] = defaultdict(dict)
    for firer in board.members[platoon]:
        seen = defaultdict(list)
        for contact in (
            contacts.get(firer.id, ()) if firer.rate and firer.status != "bailed" else ()
        ):
            if contact.target not in escorted or contact.distance <= close:
                target = board.teams[contact.target]
                armour = target.armour if target.is_vehicle else 0
                seen[target.platoon, target.kind, armour].append(contact)
        for group, found in seen.items():
            target = board.teams[found[0].target]
            point_blank = min(contact.distance for contact in found) <= close
            concealed = all(contact.concealed for contact in found) and not point_blank
            save = save_on(target, firer.punch, point_blank, rules)
            if save > 1:
                hit = hit_on(board.skills(target.platoon)[0], concealed, point_blank, rules)
                dice[group][Volley(hit, save, concealed, point_blank)] += dice_of(
                    firer, pinned, rules
                )
                for name, distance, _ in found:
                    nearest[group][name] = min(distance, nearest[group].get(name, distance))
    for key, gaps in nearest.items():
        teams = tuple(sorted(gaps, key=lambda name: (round(gaps[name], 6), name)))
        volleys = tuple(volley._replace(dice=count) for volley, count in sorted(dice[key].items()))
        yield Shot(platoon, board.teams[teams[0]].platoon, teams, volleys)


class ShotOdds(NamedTuple):
    """`pin` is the chance that this shot brings the target's hits up to the number that pins."""

    hits: Distribution
    destroyed: Distribution
    bailed: Distribution
    pin: float


def shot_odds(board: Board, shot: Shot) -> ShotOdds:
    teams = [board.teams[name] for name in shot.teams]
    chances, hits = _failed_saves(shot.volleys, len(teams), teams[0].kind)
    cells = [(d, b) for d, b in np.argwhere(chances > 0).tolist()]
    counts = np.array([[len(part) for part in casualties(teams, *cell)] for cell in cells])
    destroyed, bailed = (tally(column, chances[chances > 0], True) for column in counts.T)
    to_pin = board.rules.fire.hits_to_pin - board.platoons[shot.target].hits
    return ShotOdds(hits, destroyed, bailed, hits.at_least(to_pin))


@cache
def die_odds(to_hit: int, to_save: int, kind: Kind) -> tuple[float, float, float]:
    """The chances that one die hits, that it destroys a team, and that it bails one out."""
    harms = Counter(harm(face, to_save, Team("", kind)) for face in range(1, D6 + 1))
    hit = odds_of(successes(1, to_hit)).mean
    return hit, hit * harms["destroyed"] / D6, hit * harms["bailed"] / D6


@lru_cache(maxsize=1024)
def _failed_saves(
    volleys: tuple[Volley, ...], teams: int, kind: Kind
) -> tuple[Chances, Distribution]:
    """`chances[d, b]`: d saves fail outright and b by one, each counted up to `teams`; and hits."""
    chances = np.zeros((teams + 1, teams + 1 if kind == "tank" else 1))
    chances[0, 0] = 1
    for volley in volleys:
        _, kill, bail = die_odds(volley.hit_on, volley.save_on, kind)
        for _ in range(volley.dice):
            killing, bailing = chances[:-1] * kill, chances[:, :-1] * bail
            chances[:-1] -= killing
            chances[1:] += killing
            chances[:, :-1] -= bailing
            chances[:, 1:] += bailing
    return chances, total(odds_of(successes(volley.dice, volley.hit_on)) for volley in volleys)
