"""Checks a report's dice against the hash that a player saved, and fights its battles again."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any, Literal, NamedTuple

from rubezh.battle.fight import Fight, fight
from rubezh.battle.model import Battle
from rubezh.battle.passive_fight import Demands
from rubezh.battle.table_fight import fight_on_table
from rubezh.campaign.claims import (
    BattleClaim,
    NoteClaim,
    Proof,
    Tie,
    are_fogged_pools_named_right,
    battle_name,
    is_tie_named_right,
    pools_of,
)
from rubezh.campaign.commitment import chain, dice_of
from rubezh.campaign.dispatch import Entry, SeenBattle
from rubezh.campaign.field import Note, Toss
from rubezh.campaign.records import Inputs
from rubezh.campaign.scenario import UMPIRE
from rubezh.campaign.turn import Party
from rubezh.core.keyed import Dice
from rubezh.core.names import ARMS, SIDES, Side
from rubezh.core.refusals import refusal
from rubezh.core.ruleset import MAX_ROUNDS, Ruleset
from rubezh.core.text import Text

MAX_DICE, MAX_ROLLS = 500_000, 20_000
_MOST_UNSHOWN = 200  # rolls; a short text must not set off thousands of battles
Fault = Literal["wrong_hash", "dice_differ", "text_differs"]
Outcome = Literal[
    "recomputed", "dice_only", "on_table", "tie", "wrong_name", "wrong_dice", "wrong_result"
]


class Finding(NamedTuple):
    """`recomputed`: dice and result are right. `dice_only`: fog hides its inputs.

    `at` is its place among the proof's claims.
    """

    name: str
    verdict: Outcome
    dice: int
    edition: int
    at: int

    @property
    def is_wrong(self) -> bool:
        return self.verdict.startswith("wrong")


class Verdict(NamedTuple):
    """`faults` are those of the report as a whole.

    `entries` has each claim as the report should tell it, and stops short if `dice_differ`.
    `missing` has the first lines that the report lacks, and `extra` the first that it should not
    have.
    """

    turn: int
    faults: list[Fault]
    findings: list[Finding]
    entries: list[Entry]
    missing: list[str]
    extra: list[str]

    @property
    def passed(self) -> bool:
        return not self.faults and not any(finding.is_wrong for finding in self.findings)


@dataclass
class _Budget:
    dice: int = 0
    rolls: int = 0

    def spend(self, dice: int) -> None:
        self.dice, self.rolls = self.dice + dice, self.rolls + 1
        if self.dice > MAX_DICE or self.rolls > MAX_ROLLS:
            raise refusal("too_many_dice", dice=MAX_DICE, rolls=MAX_ROLLS)


@dataclass(frozen=True)
class _Metered:
    """A battle's armies can call for far more dice than its proof lists."""

    dice: Dice
    budget: _Budget

    def roll(self, name: str, dice: int, sides: int) -> list[int]:
        self.budget.spend(dice)
        return self.dice.roll(name, dice, sides)


def battle_of(inputs: Inputs, rules: Ruleset) -> Battle:
    return Battle(inputs.red, inputs.blue, inputs.hex, None, inputs.rounds, rules)


def verify(proof: Proof, saved_hash: str, shown: list[list[int]]) -> Verdict:
    """`shown` has the faces of each roll in the report, in order."""
    links = chain(proof.secret, proof.edition)
    verdict = Verdict(proof.turn, [] if links[0] == saved_hash else ["wrong_hash"], [], [], [], [])
    listed, budget = _Budget(), _Budget()
    for claim in proof.claims:
        for pool in pools_of(claim):
            listed.spend(pool.count)
    if len(shown) != listed.rolls:
        verdict.faults.append("dice_differ")
        return verdict

    rolls, unshown = iter(shown), 0
    battles: set[str] = set()
    editions: dict[str, int] = {}
    for at, claim in enumerate(proof.claims):
        keyed = claim if isinstance(claim, BattleClaim) else claim.toss
        if keyed is None:
            assert isinstance(claim, NoteClaim)
            verdict.entries.append(_note(claim))
            continue
        secret = links[1 + min(keyed.edition, proof.edition)]
        dice = _Metered(dice_of(secret, proof.salts, keyed.name), budget)
        faces = list(islice(rolls, len(pools_of(claim))))
        entry: Entry
        if isinstance(claim, BattleClaim):
            entry, outcome = _battle(proof, at, claim, faces, dice)
            is_named = claim.name == battle_name(claim) and claim.name not in battles
            battles.add(claim.name)
            if outcome == "wrong_result":
                unshown += max(sum(bool(event["roll"]) for event in entry.log) - len(faces), 0)
            if unshown > _MOST_UNSHOWN:
                verdict.faults.append("dice_differ")
                return verdict
        else:
            assert isinstance(keyed, Tie)
            face = dice.roll("0", 1, keyed.sides)
            toss = Toss(keyed.name, keyed.sides, tuple(face), keyed.edition)
            entry, outcome = _note(claim, toss), "tie" if faces == [face] else "wrong_dice"
            is_named = is_tie_named_right(claim, keyed, battles)
        # One tie can come up twice in a turn, and then has the same die.
        first_edition = editions.setdefault(keyed.name, keyed.edition)
        if not is_named or keyed.edition > proof.edition or keyed.edition != first_edition:
            outcome = "wrong_name"
        verdict.entries.append(entry)
        count = sum(map(len, faces))
        verdict.findings.append(Finding(keyed.name, outcome, count, keyed.edition, at))
    if _has_stray_losses(proof):
        verdict.faults.append("text_differs")
    return verdict


def _note(claim: NoteClaim, toss: Toss | None = None) -> Note:
    return Note(claim.rule, claim.kind, (), claim.side, Text(claim.army), claim.facts, toss)


def _battle(
    proof: Proof, at: int, claim: BattleClaim, faces: list[list[int]], dice: Dice
) -> tuple[SeenBattle, Outcome]:
    parties = tuple(
        Party("", party.sides, tuple(map(Text, party.armies)), party.hexes, False)
        for party in claim.parties
    )
    seen = SeenBattle(
        claim.name, claim.kind, claim.hex, claim.edition, parties, claim.inputs, (), ""
    )
    if claim.inputs is None:
        log, outcome = _fogged(claim, faces, dice)
        return replace(seen, log=log, advances=claim.advances or ""), outcome

    fought = _fought(claim.inputs, claim.name, dice, proof.rules)
    rolls = [event.roll for event in fought.log if event.roll and event.roll.faces]
    advances = "".join(side for side in SIDES if fought.army(side).advances)
    seen = replace(seen, log=tuple(event.to_json() for event in fought.log), advances=advances)
    same_pools = [(pool.name, pool.sides, pool.count) for pool in claim.pools] == [
        (roll.pool, roll.sides, len(roll.faces)) for roll in rolls
    ]
    if same_pools and faces != [list(roll.faces) for roll in rolls]:
        return seen, "wrong_dice"
    is_right = (
        same_pools
        and advances == (claim.advances or "")
        and (claim.kind == "passive") == (fought.battle.kind == "passive")
        and (claim.kind == "passive" or _are_losses_right(proof, at, claim, fought))
    )
    if not is_right:
        return seen, "wrong_result"
    return seen, "on_table" if fought.table else "recomputed"


def _fought(inputs: Inputs, name: str, dice: Dice, rules: Ruleset) -> Fight:
    if not 1 <= inputs.rounds <= MAX_ROUNDS or any(guns < 0 for _, guns in inputs.demands):
        raise refusal("damaged_report")
    demands = {side: Demands(*each) for side, each in zip(SIDES, inputs.demands, strict=False)}
    battle = battle_of(inputs, rules)
    battle.check()
    if inputs.table and battle.kind == "active":
        return fight_on_table(battle, inputs.table, dice, name)
    return fight(battle, dice, name, demands if len(demands) == len(SIDES) else None)


def _fogged(
    claim: BattleClaim, faces: list[list[int]], dice: Dice
) -> tuple[tuple[dict[str, Any], ...], Outcome]:
    """The reader's part of the log, with the faces that it shows."""
    if not are_fogged_pools_named_right(claim):
        return (), "wrong_name"
    shown = {pool.name: each for pool, each in zip(claim.pools, faces, strict=True)}
    log = tuple(
        event | {"roll": roll | {"faces": shown.get(roll["pool"], [])}}
        if (roll := event["roll"])
        else event
        for event in claim.log
    )
    if [pool.count for pool in claim.pools] != list(map(len, faces)) or faces != [
        dice.roll(pool.name, pool.count, pool.sides) for pool in claim.pools
    ]:
        return log, "wrong_dice"
    for event in log:
        if event["roll"] and "successes" in (facts := event["facts"]):
            hits = sum(face >= facts["target"] for face in event["roll"]["faces"])
            if hits != facts["successes"]:
                return log, "wrong_result"
    return log, "wrong_result" if claim.advances and claim.kind == "passive" else "dice_only"


def _is_passive_loss(note: NoteClaim) -> bool:
    return (note.rule, note.kind) == ("C10", "losses")


def _aftermath(proof: Proof, battle_at: int) -> Iterator[NoteClaim]:
    """Passive battles come last, and the reader may be told of their losses and not of them."""
    for at in range(battle_at + 1, len(proof.claims)):
        claim = proof.claims[at]
        if isinstance(claim, BattleClaim) or _is_passive_loss(claim):
            return
        if not claim.toss:
            yield claim


def _has_stray_losses(proof: Proof) -> bool:
    """Losses of an active battle that the report does not have."""
    is_after_battle = False
    for claim in proof.claims:
        if isinstance(claim, BattleClaim):
            is_after_battle = claim.kind != "passive"
        elif _is_passive_loss(claim):
            is_after_battle = False
        elif claim.kind == "losses" and not is_after_battle:
            return True
    return False


def _are_losses_right(proof: Proof, at: int, claim: BattleClaim, fought: Fight) -> bool:
    notes, placed = list(_aftermath(proof, at)), 0
    for side, party in zip(SIDES, claim.parties, strict=True):
        members = set(zip(party.sides, party.armies, strict=False))
        own = [note for note in notes if (note.side, note.army) in members]
        placed += len(own)
        is_told = bool(own) or proof.reader in (UMPIRE, *party.sides)
        if is_told and not _is_cost_of(own, fought, side, len(party.sides) > 1):
            return False
    return placed == len(notes)


def _is_cost_of(notes: list[NoteClaim], fought: Fight, side: Side, is_joint: bool) -> bool:
    army, result = fought.battle.army(side), fought.army(side)
    lost: Counter[Any] = Counter()
    for note in notes:
        lost.update(note.facts["lost"] if note.kind == "losses" else {})
    if is_joint:  # C8 shares losses by each army's own make-up, which the report does not give
        return sum(lost[arm] for arm in ARMS) == result.losses.total()
    due: dict[Any, int] = {**result.losses, **result.aircraft_lost}
    if result.destroyed:
        due = {**army.units, **army.aircraft}
    is_gone = any(note.kind == "destroyed" for note in notes)
    return lost == Counter(due) and is_gone == bool(result.destroyed)
