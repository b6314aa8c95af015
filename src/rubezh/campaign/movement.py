"""C6: all armies move together, one step at a time."""

import re
from collections import defaultdict
from dataclasses import dataclass
from itertools import count

from rubezh.battle.model import Army
from rubezh.campaign.attacks import attacks_on_armies
from rubezh.campaign.field import Corps, Field
from rubezh.campaign.orders import path_of
from rubezh.campaign.scenario import spellings
from rubezh.campaign.world import combined, fit_together
from rubezh.core.text import Text

_NUMBER = re.compile(r"(?<=.)/[0-9]+$")


@dataclass(slots=True, eq=False)
class March:
    """`part` is what moves: less than the whole army until it has split."""

    corps: Corps
    path: tuple[str, ...]
    part: Army
    start: str
    taken: int = 0
    ended_by: str = ""

    @property
    def next(self) -> str:
        return self.path[self.taken]

    @property
    def splits(self) -> bool:
        return self.part is not self.corps.army

    @property
    def is_last_step(self) -> bool:
        return self.taken + 1 == len(self.path)


def move_armies(field: Field) -> None:
    attacked, marches = attacks_on_armies(field), []
    for corps in field.corps():
        if corps.order.do == "move":
            path = path_of(field.atlas, corps.hex, corps.order) or ()
            part = combined(corps.army, corps.order.leave, -1) if corps.order.splits else corps.army
            marches.append(
                March(corps, path, part, corps.hex, ended_by="pinned" * (corps in attacked))
            )
    number = 0
    while going := [m for m in marches if not m.ended_by and m.taken < len(m.path)]:
        number += 1
        _Step(field, going, number).take()
    for march in marches:
        if march.taken:
            field.note(
                "C6", "moved", march.corps, start=march.start, path=list(march.path[: march.taken])
            )
        if march.ended_by:
            rule = "C11" if march.ended_by == "gave_way" else "C6"
            field.note(rule, march.ended_by, march.corps, hex=march.next)


class _Step:
    def __init__(self, field: Field, marches: list[March], number: int) -> None:
        self.field, self.name = field, f"move/{number}"
        self.going = {march.corps: march for march in marches}
        self.hosts: dict[March, str] = {}  # those that merge, and where
        self.firsts: dict[str, March] = {}

    def take(self) -> None:
        self._meet_enemies()
        while self._fail(self._blocked() or self._over_the_cap()):
            pass
        self._arrive()

    def _fail(self, failures: dict[March, str]) -> bool:
        for march, cause in failures.items():
            march.ended_by = cause
            del self.going[march.corps]
        return bool(failures)

    def _entering(self) -> dict[str, list[March]]:
        entering = defaultdict(list)
        for march in self.going.values():
            entering[march.next].append(march)
        return entering

    def _meet_enemies(self) -> None:
        """Enemies that would enter one hex, or swap, stop and attack. By C11, tokens give way."""
        clashes = [group for group in self._entering().values() if len(group) > 1]
        for corps, march in self.going.items():
            ahead = self.field.at.get(march.next)
            other = self.going.get(ahead) if ahead else None
            if other and other.next == corps.hex and corps.hex < other.corps.hex:
                clashes.append([march, other])
        yielding: dict[March, str] = {}
        colliding: dict[March, str] = {}
        for group in clashes:
            largest = max(group, key=lambda march: march.part.size)
            enemies = [march for march in group if march.corps.team != largest.corps.team]
            if self.field.are_tokens(sum(march.part.size for march in enemies), largest.part.size):
                yielding |= dict.fromkeys(enemies, "gave_way")
            elif enemies:
                colliding |= dict.fromkeys(group, "collided")
        for march in colliding:
            march.corps.target = march.next
        self._fail(yielding | colliding)

    def _staying(self, label: str) -> tuple[Corps, Army] | None:
        """Who will still be in a hex after this step, if no more steps fail."""
        corps = self.field.at.get(label)
        march = self.going.get(corps) if corps else None
        if corps is None or (march and not march.splits):
            return None
        return corps, combined(corps.army, march.part, -1) if march else corps.army

    def _blocked(self) -> dict[March, str]:
        failures: dict[March, str] = {}
        self.hosts = {}
        for label, group in self._entering().items():
            if len(group) == 1 and label not in self.field.at:
                continue
            staying = self._staying(label)
            if staying and staying[0].team != group[0].corps.team:
                weak = [m for m in group if not self.field.are_tokens(staying[1].size, m.part.size)]
                failures |= dict.fromkeys(weak, "blocked")
                group, staying = [march for march in group if march not in weak], None
            if not staying and len(group) < 2:
                continue
            can_host = True
            if not staying:
                first = self._largest(label, group)
                group = [march for march in group if march is not first]
                staying, can_host = (first.corps, first.part), first.is_last_step
            host, army = staying
            for march in group:
                joins = march.corps.order.merge and march.is_last_step and can_host
                if (
                    joins
                    and host.side == march.corps.side
                    and not host.target
                    and fit_together(army, march.part)
                ):
                    self.hosts[march], army = label, combined(army, march.part)
                else:
                    failures[march] = "blocked"
        return failures

    def _largest(self, label: str, group: list[March]) -> March:
        """Of friends that enter one hex. A tie is rolled only once."""
        if self.firsts.get(label) not in group:
            sizes = {march.corps: march.part.size for march in group}
            ranking = self.field.ranked("C6", f"{self.name}/{label}", sizes, sizes.__getitem__, 1)
            self.firsts[label] = self.going[ranking[0]]
        return self.firsts[label]

    def _over_the_cap(self) -> dict[March, str]:
        """A part that merges at once makes no new army."""
        splitting = defaultdict(list)
        for corps, march in self.going.items():
            if march.splits and march not in self.hosts:
                splitting[corps.side].append(corps)
        failures: dict[March, str] = {}
        for side, rivals in splitting.items():
            if len(rivals) > (room := max(self.field.room(side), 0)):
                ranking = self.field.ranked("C6", f"{self.name}/cap", rivals, lambda _: 0, room)
                failures |= {self.going[corps]: "no_room_to_split" for corps in ranking[room:]}
        return failures

    def _detachment_names(self) -> dict[Corps, Text]:
        """5th Army/2, or the next number that is free."""
        names: dict[Corps, Text] = {}
        splitting = [corps for corps, march in self.going.items() if march.splits]
        by_side = {side: self.field.names_taken(side) for side in {c.side for c in splitting}}
        for corps in splitting:
            taken = by_side[corps.side]
            stems = [_NUMBER.sub("", words)[:70] for words in (corps.name.en, corps.name.ru)]
            numbered = (Text(*(stem and f"{stem}/{n}" for stem in stems)) for n in count(2))
            names[corps] = next(name for name in numbered if taken.isdisjoint(spellings(name)))
            taken |= spellings(names[corps])
        return names

    def _arrive(self) -> None:
        field, names = self.field, self._detachment_names()
        for corps, march in self.going.items():
            if march.splits:
                left = combined(corps.army, march.part, -1)
                rest = field.raise_army(corps.side, names.pop(corps), corps.hex, left)
                field.note("C6", "left_behind", rest, hex=rest.hex, units=left.units)
                corps.army = march.part
        for corps in (corps for corps in self.going if field.at[corps.hex] is corps):
            del field.at[corps.hex]
        for corps, march in self.going.items():
            if march not in self.hosts:
                if token := field.at.get(march.next):
                    field.overrun(corps, token)
                field.enter(corps, march.next)
            march.taken += 1
        for march in sorted(self.hosts, key=lambda m: (-m.part.size, -m.part.command)):
            field.merge("C6", march.corps, field.at[self.hosts[march]])
        for corps, march in self.going.items():
            if march.taken < len(march.path):
                near = field.enemies_beside(corps)
                if near and not field.are_tokens(sum(enemy.size for enemy in near), corps.size):
                    march.ended_by = "halted"
