"""The map while a turn is being resolved, with its dice and its log."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import groupby
from operator import attrgetter
from typing import Any, TypeVar

from rubezh.battle.model import Army
from rubezh.campaign.orders import Order
from rubezh.campaign.scenario import spellings
from rubezh.campaign.world import Dossier, Force, Holding, Result, Setup, World, altered, combined
from rubezh.core.keyed import Dice, KeyedDice
from rubezh.core.text import Text

T = TypeVar("T")
DiceFor = Callable[[str], Dice]
_NO_ORDER = Order("")
_held = lru_cache(maxsize=256)(Holding)  # armies take dozens of hexes a turn
_HEX = attrgetter("hex")


@dataclass(slots=True, eq=False)
class Corps:
    """An army in the course of a turn. `target` is the hex that it is attacking."""

    id: str
    side: str
    team: str
    name: Text
    hex: str
    army: Army
    order: Order = _NO_ORDER
    target: str = ""
    has_fought: bool = False
    spent_guns: int = 0  # those that joined it after firing in an active battle

    @property
    def size(self) -> int:
        return self.army.size

    @property
    def everything(self) -> dict[Any, int]:
        """What is lost with it: its aircraft go too."""
        return {**self.army.units, **{k: n for k, n in self.army.aircraft.items() if n}}


@dataclass(frozen=True)
class Toss:
    """Dice that settled a tie. Their pool is `0` of the name."""

    name: str
    sides: int
    faces: tuple[int, ...]
    edition: int = 0


@dataclass(slots=True)
class Note:
    """Something that happened. Its facts are only what every team in `seen_by` may know."""

    rule: str
    kind: str
    seen_by: tuple[str, ...]
    side: str = ""
    army: Text = Text()
    facts: dict[str, Any] = field(default_factory=dict)
    toss: Toss | None = None
    public: bool = False


class Field:
    """Armies are always taken in the order of their hexes, so no listing can matter (C3)."""

    def __init__(self, setup: Setup, world: World, dice_for: DiceFor = KeyedDice) -> None:
        self.setup, self.atlas, self.rules = setup, setup.atlas_for(world), setup.atlas.rules
        self.dice_for, self.turn = dice_for, world.turn
        self.neighbours = self.atlas.grid.neighbours
        team_of = self.atlas.team_of
        self.at = {
            f.hex: Corps(f.id, f.side, team_of[f.side], f.name, f.hex, f.army)
            for f in world.forces.values()
        }
        self.holdings, self.raised = dict(world.holdings), dict(world.raised)
        self.beliefs = {team: dict(world.beliefs.get(team, {})) for team in self.atlas.teams}
        self.dossiers = {team: dict(world.dossiers.get(team, {})) for team in self.atlas.teams}
        self.to_come = list(world.to_come)
        self.notes: list[Note] = []
        self._before, self._terrain = world.forces, world.terrain

    def corps(self) -> list[Corps]:
        return sorted(self.at.values(), key=_HEX)

    def attackers(self) -> list[Corps]:
        return sorted([corps for corps in self.at.values() if corps.target], key=_HEX)

    def enemies_beside(self, corps: Corps) -> list[Corps]:
        at, team = self.at, corps.team
        return [at[h] for h in self.neighbours[corps.hex] if h in at and at[h].team != team]

    def are_tokens(self, together: int, power: int) -> bool:
        """C11."""
        return together * self.rules.token_divisor < power

    def room(self, side: str) -> int:
        """C2: how many more armies the side may have."""
        standing = sum(corps.side == side for corps in self.at.values())
        return self.atlas.sides[side].max_armies - standing

    def note(self, rule: str, kind: str, corps: Corps, **facts: Any) -> None:
        self.notes.append(Note(rule, kind, (corps.team,), corps.side, corps.name, facts))

    def announce(self, rule: str, kind: str, side: str, **facts: Any) -> None:
        self.notes.append(Note(rule, kind, (), side, facts=facts, public=True))

    def holding(self, label: str) -> Holding:
        return self.atlas.holding(self.holdings, label)

    def set_holding(self, label: str, holding: Holding, team: str = "") -> None:
        """C17: other teams go on believing what they last saw."""
        before = self.holding(label)
        if holding != before:
            self._change_holding(label, before, holding, team)

    def _change_holding(self, label: str, before: Holding, after: Holding, team: str) -> None:
        self.holdings[label] = after
        for other, beliefs in self.beliefs.items():
            if other == team:
                beliefs.pop(label, None)
            else:
                beliefs.setdefault(label, before)

    def enter(self, corps: Corps, label: str) -> None:
        """C17: an army takes each hex that it enters, unless a friend owns it."""
        corps.hex, self.at[label] = label, corps
        holding = self.holding(label)
        if self.atlas.team_of.get(holding.owner) != corps.team:
            self._change_holding(
                label, holding, _held(corps.side, holding.fortification), corps.team
            )
        else:
            self.beliefs[corps.team].pop(label, None)

    def raise_army(self, side: str, name: Text, label: str, army: Army) -> Corps:
        self.raised[side] = self.raised.get(side, 0) + 1
        corps = Corps(
            f"{side}-{self.raised[side]}", side, self.atlas.team_of[side], name, label, army
        )
        self.enter(corps, label)
        return corps

    def names_taken(self, side: str) -> set[str]:
        coming = (self.setup.reinforcements[key] for key in self.to_come)
        names = [army.name for owner, army in coming if owner == side]
        names += [corps.name for corps in self.at.values() if corps.side == side]
        return {spelling for name in names for spelling in spellings(name)}

    def merge(self, rule: str, corps: Corps, host: Corps) -> None:
        """C18: the larger army's command is kept."""
        command = max((each.size, each.army.command) for each in (corps, host))[1]
        host.army = altered(combined(host.army, corps.army), command=command)
        host.spent_guns += corps.army.artillery * corps.has_fought
        self.note(rule, "merged", corps, hex=host.hex)

    def overrun(self, corps: Corps, token: Corps) -> None:
        """C11."""
        self.note("C11", "overruns", corps, hex=token.hex, enemy=token.side)
        self.note("C11", "overrun", token, hex=token.hex, lost=token.everything)

    def learn(self, team: str, corps: Corps) -> None:
        """C13."""
        self.dossiers[team][corps.id] = Dossier(corps.name, corps.army, self.turn)

    def toss(self, rule: str, name: str, sides: int, told: Corps | None, about: str) -> int:
        (face,) = self.dice_for(name).roll("0", 1, sides)
        seen_by, side = ((told.team,), told.side) if told else ((), "")
        self.notes.append(
            Note(rule, "tie", seen_by, side, facts={"hex": about}, toss=Toss(name, sides, (face,)))
        )
        return face

    def pick(
        self, rule: str, name: str, options: Sequence[T], corps: Corps, told: bool = True
    ) -> T:
        """C3: a real tie. The options must be in an order that the map gives."""
        if len(options) == 1:
            return options[0]
        return options[self.toss(rule, name, len(options), corps if told else None, corps.hex) - 1]

    def ranked(
        self,
        rule: str,
        name: str,
        rivals: Iterable[Corps],
        size: Callable[[Corps], Any],
        places: int,
    ) -> list[Corps]:
        """Largest first, with dice for any tie that decides one of the first `places`.

        A tie between teams is logged for the umpire alone, as it gives their sizes away.
        """
        ranking: list[Corps] = []
        by_size = sorted(sorted(rivals, key=lambda c: (c.hex, c.id)), key=size, reverse=True)
        for _, group in groupby(by_size, size):
            tied = list(group)
            told = len({corps.team for corps in tied}) == 1
            while len(tied) > 1 and len(ranking) < places:
                among = "+".join(corps.hex for corps in tied)
                ranking.append(self.pick(rule, f"{name}/{among}", tied, tied[0], told))
                tied.remove(ranking[-1])
            ranking += tied
        return ranking

    def world(self, turn: int, result: Result | None) -> World:
        forces = {}
        for corps in self.corps():
            was = self._before.get(corps.id)
            same = was and was.army is corps.army and (was.hex, was.name) == (corps.hex, corps.name)
            forces[corps.id] = (
                was
                if was and same
                else Force(corps.id, corps.side, corps.name, corps.hex, corps.army)
            )
        self._look_around()
        dossiers = {
            team: {name: dossier for name, dossier in known.items() if name in forces}
            for team, known in self.dossiers.items()
        }
        return World(
            turn,
            forces,
            self.holdings,
            self.beliefs,
            dossiers,
            self.raised,
            tuple(self.to_come),
            result,
            self._terrain,
        )

    def _look_around(self) -> None:
        """C13, C17: each team sees the hexes near its armies, and who holds each objective."""
        for team, beliefs in self.beliefs.items():
            if not self.atlas.scenario.fog:
                beliefs.clear()
            elif beliefs:
                own = [corps.hex for corps in self.at.values() if corps.team == team]
                for label in self.atlas.in_sight(own).intersection(beliefs):
                    del beliefs[label]
                for label in beliefs.keys() & self.atlas.objectives.keys():
                    beliefs[label] = Holding(
                        self.holding(label).owner, beliefs[label].fortification
                    )
