"""Checks a report's dice against the hash that a player saved, and fights its battles again."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal, NamedTuple

from rubezh.battle.fight import Fight, fight
from rubezh.battle.model import Battle
from rubezh.battle.passive_fight import Demands
from rubezh.campaign.commitment import MAX_AMENDMENTS, NamedDice, chain, dice_of
from rubezh.campaign.records import Inputs
from rubezh.core.fields import AlreadyRead, Between, Length, Name
from rubezh.core.names import SIDES
from rubezh.core.refusals import refusal
from rubezh.core.ruleset import MAX_ROUNDS, STANDARD, Ruleset

Edition = Annotated[int, Between(0, MAX_AMENDMENTS)]


@dataclass(frozen=True)
class Pool:
    """`faces` are as the report shows them. A post shows them in its text instead."""

    name: Name
    sides: Annotated[int, Between(1, 10**9)]
    count: Annotated[int, Between(0, 10_000)]
    faces: tuple[int, ...] | None = None


@dataclass(frozen=True)
class Claim:
    """A battle or a tie. A battle has `parties`, and with `inputs` it can be fought again."""

    name: str
    edition: Edition = 0
    pools: Annotated[tuple[Pool, ...], Length(0, 200)] = ()
    parties: Annotated[tuple[str, ...], Length(0, 2)] = ()
    advances: str = ""
    inputs: Inputs | None = None
    log: tuple[dict[str, Any], ...] | None = None


@dataclass(frozen=True)
class Proof:
    turn: int
    secret: Name
    edition: Edition = 0
    lang: Literal["en", "ru"] = "en"
    salts: dict[str, str] = field(default_factory=dict)
    claims: Annotated[tuple[Claim, ...], Length(0, 5000)] = ()
    rules: Annotated[Ruleset, AlreadyRead] = STANDARD


class Finding(NamedTuple):
    """`recomputed`: dice and result are right. `dice_only`: fog hides its inputs."""

    name: str
    verdict: Literal["recomputed", "dice_only", "tie", "wrong_dice", "wrong_result"]
    dice: int
    fight: Fight | None = None


class Verdict(NamedTuple):
    """`faults` are those of the report as a whole."""

    turn: int
    faults: list[Literal["wrong_hash", "dice_differ"]]
    findings: list[Finding]

    @property
    def passed(self) -> bool:
        return not self.faults and not any(f.verdict.startswith("wrong") for f in self.findings)


def battle_of(inputs: Inputs, rules: Ruleset) -> Battle:
    return Battle(inputs.red, inputs.blue, inputs.hex, None, inputs.rounds, rules)


def verify(proof: Proof, saved_hash: str, shown: list[list[int]] | None = None) -> Verdict:
    """`shown` has the faces of each pool in a post's text, in order."""
    links = chain(proof.secret, proof.edition)
    verdict = Verdict(proof.turn, [] if links[0] == saved_hash else ["wrong_hash"], [])
    listed = [pool for claim in proof.claims for pool in claim.pools]
    if shown is not None and len(shown) != len(listed):
        verdict.faults.append("dice_differ")
    in_text = iter(shown or ())
    for claim in proof.claims:
        dice = dice_of(links[1 + min(claim.edition, proof.edition)], proof.salts, claim.name)
        faces = [
            list(pool.faces or ()) if shown is None else next(in_text, []) for pool in claim.pools
        ]
        verdict.findings.append(_finding(claim, faces, dice, proof.rules))
    return verdict


def _finding(claim: Claim, faces: list[list[int]], dice: NamedDice, rules: Ruleset) -> Finding:
    count = sum(map(len, faces))
    if faces != [dice.roll(pool.name, pool.count, pool.sides) for pool in claim.pools]:
        return Finding(claim.name, "wrong_dice", count)
    if claim.inputs is None:
        return Finding(claim.name, "dice_only" if claim.parties else "tie", count)
    demands = {
        side: Demands(*each) for side, each in zip(SIDES, claim.inputs.demands, strict=False)
    }
    battle = battle_of(claim.inputs, rules)
    if len(claim.parties) != len(SIDES) or not 1 <= claim.inputs.rounds <= MAX_ROUNDS:
        raise refusal("damaged_report")
    battle.check()
    fought = fight(battle, dice, claim.name, demands if len(demands) == len(SIDES) else None)
    advances = "".join(side for side in SIDES if fought.army(side).advances)
    same_dice = faces == list(_rolled(fought)) and advances == claim.advances
    same_log = claim.log is None or list(claim.log) == [event.to_json() for event in fought.log]
    return Finding(
        claim.name, "recomputed" if same_dice and same_log else "wrong_result", count, fought
    )


def _rolled(fought: Fight) -> Iterator[list[int]]:
    return (list(event.roll.faces) for event in fought.log if event.roll and event.roll.faces)
