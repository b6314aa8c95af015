"""An order in words that `files.order_text` reads back as the same order."""

from collections.abc import Iterator

from rubezh.battle.model import Bombard, Operations
from rubezh.campaign.orders import Order, routes, sift
from rubezh.campaign.scenario import Counts
from rubezh.campaign.view import Picture
from rubezh.campaign.world import Force
from rubezh.present.language import Speaker
from rubezh.present.terms import counted, listed, term

_EXAMPLES = 4


def order_text(say: Speaker, picture: Picture, order: Order) -> str:
    """Without the army's name."""
    return ", ".join(_clauses(say, picture, order))


def hex_name(say: Speaker, picture: Picture, label: str) -> str:
    place = picture.atlas.places.get(label)
    return f"{label} ({say.text(place.name)})" if place and place.name else label


def _clauses(say: Speaker, picture: Picture, order: Order) -> Iterator[str]:
    to = hex_name(say, picture, order.to)
    if order.do == "move":
        yield say("move to {hex}", hex=to)
    elif order.do == "attack":
        yield say("attack {hex}", hex=to)
    elif order.do == "fortify":
        yield say("fortify")
    else:
        yield say("defend against {hex}", hex=to) if order.to else term(say, "defend")
    if order.via:
        yield say("via {hexes}", hexes=", ".join(order.via))
    if left := counted(say, vars(order.leave)):
        yield say("leave {counts}", counts=left)
    if order.merge:
        yield say("merge")
    if order.rounds:
        yield say("rounds {count}", count=order.rounds)
    if order.lead:
        yield say("as lead")
    yield from _operations(say, order.operations)
    default = say("default")
    if order.loss_order is not None:
        yield say("loss order: {arms}", arms=listed(say, order.loss_order) or default)
    if order.boost is not None:
        yield say("boost: {arms}", arms=listed(say, order.boost) or default)


def _operations(say: Speaker, operations: Operations) -> Iterator[str]:
    if operations.recon:
        yield say("recon in force {count}", count=operations.recon)
    if guards := counted(say, vars(operations.counter_sabotage)):
        yield say("counter-sabotage: {counts}", counts=guards)
    if operations.bombard != Bombard():
        yield say("bombard: guns {count}", count=operations.bombard.guns)
    if operations.bombard.aim:
        yield say("aim at {arm}", arm=term(say, operations.bombard.aim))


def examples(say: Speaker, picture: Picture, side: str) -> list[str]:
    """Up to four orders and a salt. Each is valid alone; with few armies, some share an army."""
    own = [force for force in picture.forces.values() if force.side == side]
    lines: list[str] = []
    for kind in range(len(_samples(picture, own[0])) if own else 0):
        turn = len(lines) % len(own)
        for force in own[turn:] + own[:turn]:
            order = _samples(picture, force)[kind]
            if sift(picture.atlas, picture.forces, side, [order])[0]:
                lines.append(f"{say.text(force.name)}: {order_text(say, picture, order)}")
                break
        if len(lines) == _EXAMPLES:
            break
    return [*lines, say("salt: any words of your own")]


def _samples(picture: Picture, force: Force) -> list[Order]:
    atlas, held = picture.atlas, picture.occupied
    friendly = {h for h, side in held.items() if atlas.team_of[side] == atlas.team_of[force.side]}
    near = [
        h for h in atlas.grid.neighbours[force.hex] if atlas.going[h].cost and h not in friendly
    ]
    target = max(near, key=held.__contains__, default="")
    free = [label for label in routes(atlas, force.hex) if label not in held] or [""]
    guns = Operations(bombard=Bombard(max(1, force.army.artillery)))
    return [
        Order(force.id, "move", free[-1]),
        Order(force.id, "attack", target, rounds=2),
        Order(force.id, "defend", target, operations=guns),
        Order(force.id, "fortify"),
        Order(force.id, "move", free[0], leave=Counts(infantry=1)),
        Order(force.id, loss_order=("infantry", "armour")),
        Order(force.id),
        Order(force.id, boost=("armour",)),
        Order(force.id, boost=("infantry",)),
    ]
