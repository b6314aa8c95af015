"""C14: the battle that an attack would be, from only what the attacker knows."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from rubezh.battle.model import Army, Battle, Hex
from rubezh.campaign.engagements import joint_army
from rubezh.campaign.view import Picture, Sighting
from rubezh.campaign.world import Force, fit_together


class Forecast(NamedTuple):
    """The enemy is taken to stay and defend. If only its size is known, it is taken to be infantry
    in the middle of its band, and `extremes` are the battles at the two ends of the band.
    """

    battle: Battle
    basis: Literal["exact", "dossier", "size"]
    sighting: Sighting | None = None
    extremes: tuple[Battle, ...] = ()


def forecast(
    picture: Picture, attackers: Sequence[Force], target: str, rounds: int | None = None
) -> Forecast | None:
    """The first attacker leads. None if no enemy is known to be there."""
    atlas, going = picture.atlas, picture.atlas.going[target]
    joint = joint_army([attackers[0].army])
    for partner in attackers[1:]:
        joint = joint_army([joint, partner.army]) if fit_together(joint, partner.army) else joint
    ground = Hex(going.size, going.terrain, picture.holding(target).fortification)

    def against(defender: Army) -> Battle:
        return Battle(joint, defender, ground, None, rounds, atlas.ruleset)

    team = atlas.team_of[attackers[0].side]
    for force in picture.forces.values():
        if force.hex == target and atlas.team_of[force.side] != team:
            return Forecast(against(force.army), "exact")
    for seen in (each for each in picture.sightings if each.hex == target):
        least, most = seen.least, seen.most or 2 * seen.least
        if seen.dossier and least <= seen.dossier.army.size <= (
            seen.most or seen.dossier.army.size
        ):
            return Forecast(against(seen.dossier.army), "dossier", seen)
        extremes = tuple(against(Army(infantry=size)) for size in (least, most))
        return Forecast(against(Army(infantry=(least + most) // 2)), "size", seen, extremes)
    return None
