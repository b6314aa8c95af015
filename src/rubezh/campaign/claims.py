"""C20: what a report claims about its dice, and the names that those dice may go by."""

import re
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

from rubezh.campaign.commitment import MAX_AMENDMENTS
from rubezh.campaign.records import Inputs
from rubezh.campaign.scenario import Turn
from rubezh.core.fields import AlreadyRead, Between, Length, Name
from rubezh.core.names import AIRCRAFT, ARMS
from rubezh.core.ruleset import STANDARD, Ruleset

Edition = Annotated[int, Between(0, MAX_AMENDMENTS)]
Sides = Annotated[int, Between(1, 10**9)]
_Members = Annotated[tuple[Name, ...], Length(0, 6)]  # one from each hex around the target
_HEX = "(?:[0-9]{4}|[0-9]{6})"
# By rule, what comes before the hexes of the tied armies. See the callers of `Field.ranked`.
_RANKINGS = {
    "C6": rf"move/[0-9]{{1,2}}/(?:{_HEX}|cap)",
    "C7": rf"rivals/{_HEX}",
    "C8": rf"(?:lead|heir)/{_HEX}|(?P<battle>.+)/(?:share|{'|'.join((*ARMS, *AIRCRAFT))})",
    "C9": "retreat",
    "C12": "arrive/[1-9][0-9]{0,3}",
}
_CHOICES = {"C9": "retreat/{}/way", "C10": "reply/{}"}
_PASSIVE_POOLS = {
    "luck": "luck",
    "counter_sabotage": "P4/{arm}",
    "recon": "P3/special_forces",
    "bombardment": "P5",
    "counter_battery": "P6",
}


@dataclass(frozen=True)
class Pool:
    name: Name
    sides: Sides
    count: Annotated[int, Between(1, 10**9)]


@dataclass(frozen=True)
class Fighters:
    """One party to a battle. Fog may hide the names of its `armies`."""

    sides: _Members
    armies: _Members
    hexes: _Members


@dataclass(frozen=True)
class BattleClaim:
    """With `inputs` it can be fought again. Without, `log` is the reader's part, less its faces."""

    name: Name
    edition: Edition
    kind: Literal["meeting", "assault", "passive"]
    hex: Name
    parties: tuple[Fighters, Fighters]
    advances: Literal["red", "blue"] | None
    inputs: Inputs | None
    pools: Annotated[tuple[Pool, ...], Length(0, 200)]
    log: Annotated[tuple[dict[str, Any], ...], Length(0, 20)] = ()


@dataclass(frozen=True)
class Tie:
    name: str
    edition: Edition
    sides: Sides


@dataclass(frozen=True)
class NoteClaim:
    """A tie, what a battle cost an army, or another note that cites a battle rule."""

    rule: Name
    kind: Name
    side: Name
    army: Name
    facts: dict[str, Any]
    toss: Tie | None = None


Claim = BattleClaim | NoteClaim


@dataclass(frozen=True)
class Names:
    """As the report gives them, in its language."""

    war: Name
    sides: Annotated[dict[str, Name], Length(0, 100)]
    places: Annotated[dict[str, Name], Length(0, 1000)]


@dataclass(frozen=True)
class Proof:
    turn: Turn
    secret: Name
    edition: Edition
    lang: Literal["en", "ru"]
    reader: Name
    names: Names
    salts: dict[str, str] = field(default_factory=dict)
    claims: Annotated[tuple[Claim, ...], Length(0, 20_000)] = ()
    rules: Annotated[Ruleset, AlreadyRead] = STANDARD


def pools_of(claim: Claim) -> tuple[Pool, ...]:
    if isinstance(claim, BattleClaim):
        return claim.pools
    return (Pool("0", claim.toss.sides, 1),) if claim.toss else ()


def _may_touch(first: str, second: str) -> bool:
    """In some layout, as a report does not give the map's."""
    if first == second or len(first) != len(second) or not re.fullmatch(_HEX, second):
        return False
    half = len(first) // 2
    return all(
        abs(int(first[at]) - int(second[at])) <= 1 for at in (slice(half), slice(half, None))
    )


def battle_name(claim: BattleClaim) -> str | None:
    """The one name that its step and hexes allow, if they allow any."""
    label, (red, blue) = claim.hex, (party.hexes for party in claim.parties)
    if not (re.fullmatch(_HEX, label) and red and blue):
        return None
    if not all(each == label or _may_touch(label, each) for each in (*red, *blue)):
        return None
    if claim.kind == "assault":
        return f"assault/{label}" if blue == (label,) and label not in red else None
    if red == (label,) and len(blue) == 1 and label < blue[0]:
        return f"{claim.kind}/{label}-{blue[0]}"
    return f"meeting/{label}" if claim.kind == "meeting" and label not in (*red, *blue) else None


def is_tie_named_right(note: NoteClaim, tie: Tie, battles: set[str]) -> bool:
    """Its line shows only its rule, one hex and the size of its die, so more cannot be asked."""
    label = note.facts.get("hex")
    if note.kind != "tie" or not (isinstance(label, str) and re.fullmatch(_HEX, label)):
        return False
    if note.rule in _CHOICES and tie.name == _CHOICES[note.rule].format(label):
        return 2 <= tie.sides <= 6
    start, _, among = tie.name.rpartition("/")
    hexes = among.split("+")
    found = re.fullmatch(_RANKINGS[note.rule], start) if note.rule in _RANKINGS else None
    return (
        found is not None
        and ((battle := found.groupdict().get("battle")) is None or battle in battles)
        and all(re.fullmatch(_HEX, each) for each in hexes)
        and (hexes, hexes[0], len(hexes)) == (sorted(hexes), label, tie.sides)
    )


def are_fogged_pools_named_right(claim: BattleClaim) -> bool:
    """C13: the reader is shown its own dice of a passive battle, and none of an active one."""
    named = [bool(party.armies) for party in claim.parties]
    if sum(named) != 1 or (claim.log and claim.kind != "passive"):
        return False
    own = "red" if named[0] else "blue"
    if any((event["round"], event["side"]) != (1, own) for event in claim.log):
        return False
    rolled = [event for event in claim.log if event["roll"]]
    if any(event["kind"] not in _PASSIVE_POOLS for event in rolled):
        return False
    names = [f"1/{own}/" + _PASSIVE_POOLS[e["kind"]].format_map(e["facts"]) for e in rolled]
    return (
        len(set(names)) == len(names)
        and names == [event["roll"]["pool"] for event in rolled]
        and all(e["kind"] == "luck" or e["roll"]["sides"] == 6 for e in rolled)
        and [(pool.name, pool.sides, pool.count) for pool in claim.pools]
        == [
            (roll["pool"], roll["sides"], len(roll["marks"]))
            for roll in (event["roll"] for event in rolled)
            if roll["marks"]
        ]
    )
