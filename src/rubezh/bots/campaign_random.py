"""The `random` bot of the campaign: any legal order, of every kind."""

from collections.abc import Sequence
from typing import TypeVar

from numpy.random import Generator

from rubezh.battle.model import Bombard, Guards, Operations
from rubezh.campaign.orders import Order, routes, sift
from rubezh.campaign.scenario import COUNTS, Counts
from rubezh.campaign.state import Action
from rubezh.campaign.view import Picture, View
from rubezh.campaign.world import Force
from rubezh.core.names import ARMS

T = TypeVar("T")


class RandomCommander:
    def __init__(self, chance: Generator) -> None:
        self.chance = chance

    def act(self, view: View) -> Action:
        picture = view.picture
        own = [force for force in picture.forces.values() if force.side == picture.reader]
        tried = [self._order(picture, force) for force in own]
        orders, _ = sift(picture.atlas, picture.forces, picture.reader, tried)
        return Action("orders", picture.turn, tuple(orders))

    def _one_of(self, options: Sequence[T]) -> T:
        return options[int(self.chance.integers(len(options)))]

    def _up_to(self, most: int) -> int:
        return int(self.chance.integers(most + 1))

    def _order(self, picture: Picture, force: Force) -> Order:
        army, near = force.army, picture.atlas.grid.neighbours[force.hex] or (force.hex,)
        held = picture.occupied
        target = self._one_of([label for label in near if label in held] or near)
        match self._one_of(
            ("move", "move", "move", "split", "attack", "attack", "defend", "fortify")
        ):
            case "attack":
                return Order(
                    force.id, "attack", target, rounds=1 + self._up_to(2), lead=not self._up_to(3)
                )
            case "fortify":
                arms = self._one_of(ARMS), self._one_of(ARMS)
                return Order(force.id, "fortify", loss_order=arms[:1], boost=arms[1:])
            case "defend":
                recon = self._up_to(army.special_forces)
                guards = Guards(
                    self._up_to(army.special_forces - recon), self._up_to(army.infantry) // 2
                )
                guns = Bombard(
                    self._up_to(army.artillery), self._one_of(ARMS) if army.intel else None
                )
                return Order(force.id, "defend", target, operations=Operations(recon, guards, guns))
            case deed:
                to = self._one_of(sorted(routes(picture.atlas, force.hex)))
                left = {key: self._up_to(getattr(army, key)) for key in COUNTS if deed == "split"}
                via = () if self._up_to(7) else (self._one_of(near),)
                return Order(force.id, "move", to, via, Counts(**left), merge=not self._up_to(2))
