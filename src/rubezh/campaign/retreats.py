"""C9: advances, and then retreats."""

from collections.abc import Iterable, Iterator

from rubezh.campaign.engagements import Advance
from rubezh.campaign.field import Corps, Field
from rubezh.campaign.world import Holding, fit_together


def advance_and_retreat(field: Field, advances: list[Advance]) -> None:
    beaten = {field.at[to]: corps.hex for corps, to in advances if to in field.at}
    for corps, _ in advances:
        del field.at[corps.hex]
    for corps, to in advances:
        field.note("C9", "advanced", corps, start=corps.hex, hex=to)
        field.enter(corps, to)
        holding = field.holding(to)
        lowered = max(holding.fortification - field.rules.advance_lowers, 0)
        field.set_holding(to, Holding(holding.owner, lowered), corps.team)
    for tied in _in_turn(field, beaten):
        for corps in field.ranked("C9", "retreat", tied, lambda corps: corps.size, len(tied)):
            _retreat(field, corps, beaten[corps])


def _in_turn(field: Field, beaten: Iterable[Corps]) -> Iterator[list[Corps]]:
    """Largest first. Equals are tied only if they could want one hex: dice shared with a far army
    would tell of its defeat.
    """
    waiting = {corps.hex: corps for corps in beaten}
    for first in sorted(waiting.values(), key=lambda corps: (-corps.size, corps.hex)):
        tied = [waiting.pop(first.hex)] if first.hex in waiting else []
        for corps in tied:  # it grows
            near = field.atlas.grid.within(corps.hex, 2)
            tied += [waiting.pop(h) for h in near if h in waiting and waiting[h].size == first.size]
        yield tied


def _retreat(field: Field, corps: Corps, attacked_from: str) -> None:
    ways = [
        h for h in field.neighbours[corps.hex] if h != attacked_from and field.atlas.going[h].cost
    ]
    held = [field.at[label] for label in ways if label in field.at]
    free = [label for label in ways if label not in field.at]
    tokens = [o.hex for o in held if o.team != corps.team and field.are_tokens(o.size, corps.size)]
    own = [o.hex for o in held if o.side == corps.side and fit_together(o.army, corps.army)]
    options = free or tokens or own
    if not options:
        field.note("C9", "trapped", corps, hex=corps.hex, lost=corps.everything)
        return
    far = {label: field.atlas.grid.distance(label, attacked_from) for label in options}
    farthest = [label for label in options if far[label] == max(far.values())]
    # The number of tokens to choose from would tell their sizes.
    to = field.pick("C9", f"retreat/{corps.hex}/way", farthest, corps, told=options is not tokens)
    field.note("C9", "retreated", corps, start=corps.hex, hex=to)
    if options is own:
        field.merge("C9", corps, field.at[to])
        return
    if options is tokens:
        field.overrun(corps, field.at[to])
    field.enter(corps, to)
