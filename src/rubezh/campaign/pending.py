"""C15: the battles that a turn waits for, and how each comes to be fought."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace
from typing import Literal

from rubezh.battle.model import TableResult
from rubezh.campaign.records import Inputs, TurnRecord
from rubezh.campaign.scenario import UMPIRE
from rubezh.campaign.turn import Party
from rubezh.core.refusals import refusal

Wish = Literal["dice", "table"]


@dataclass(frozen=True)
class Pending:
    """`ticket` names the stored game that is to give its result.

    A result typed in by a player waits as a `claim`, in teams, for the others to agree.
    """

    name: str
    step: str
    hex: str
    parties: tuple[Party, ...]
    inputs: Inputs
    way: Literal["open", "dice", "table", "fought"] = "open"
    wishes: dict[str, Wish] = field(default_factory=dict)
    ticket: str = ""
    claim: TableResult | None = None
    agreed: tuple[str, ...] = ()

    @property
    def is_waiting(self) -> bool:
        return self.way in ("open", "table")

    @property
    def sides(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(side for party in self.parties for side in party.sides))

    def is_same_fight(self, other: "Pending") -> bool:
        """The same sides, armies and ground, whatever the armies are now called."""
        own, others = ([party.sides for party in each.parties] for each in (self, other))
        return self.inputs == other.inputs and own == others

    def people(self, computers: Collection[str]) -> list[str]:
        """Those who have a say. The computer agrees to anything."""
        return [side for side in self.sides if side not in computers]


def still_pending(
    record: TurnRecord, earlier: Collection[Pending], computers: Collection[str], roll: bool
) -> Iterator[Pending]:
    """Those of a trial turn's battles that could go to a table. To `roll` leaves none open.

    An assault is not known until the meeting for its hex is over. No other depends on one.
    """
    known, contested = {each.name: each for each in earlier}, set()
    for battle in record.battles:
        if battle.step == "passive" or battle.hex in contested:
            continue
        inputs = replace(battle.inputs, table=None)
        found = Pending(battle.name, battle.step, battle.hex, battle.parties, inputs)
        if (was := known.get(battle.name)) and was.is_same_fight(found):
            found = replace(was, parties=found.parties)
        if battle.inputs.table:
            found = replace(found, way="fought")
        people = found.people(computers)
        if any(party.blind for party in battle.parties) or not people:
            continue
        if found.way == "open" and found.wishes.keys() >= set(people):  # the last to ask has left
            found = replace(found, way="table")
        if found.way == "open" and roll:
            found = replace(found, way="dice")
        if found.is_waiting:
            contested.add(battle.hex)
        yield found


def wished(battle: Pending, side: str, wish: Wish, computers: Collection[str]) -> Pending:
    """The table needs every player, and so does going back from it. The umpire's word is final."""
    if side != UMPIRE:
        if battle.ticket and wish == "dice":
            raise refusal("already_on_table")
        battle = replace(battle, wishes=battle.wishes | {side: wish})
        agree = all(battle.wishes.get(each) == wish for each in battle.people(computers))
        if not (agree or (battle.way, wish) == ("open", "dice")):
            return battle
    if wish == "table":
        return replace(battle, way=wish, wishes=dict.fromkeys(battle.people(computers), wish))
    return replace(battle, way=wish, ticket="", claim=None, agreed=())


def claimed(
    battle: Pending, sides: tuple[str, ...], claim: TableResult, computers: Collection[str]
) -> Pending:
    """It stands once the umpire or every player has entered the same."""
    agreed = (*(battle.agreed if claim == battle.claim else ()), *sides)
    stands = UMPIRE in sides or set(agreed) >= set(battle.people(computers))
    way: Literal["fought", "table"] = "fought" if stands else "table"
    return replace(battle, way=way, claim=claim, agreed=tuple(dict.fromkeys(agreed)))
