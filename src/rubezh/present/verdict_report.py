"""What checking a report found."""

import re
from typing import Any

from rubezh.campaign.claims import Proof
from rubezh.campaign.dispatch import SeenBattle
from rubezh.campaign.verification import Finding, Verdict
from rubezh.present.language import Speaker, later
from rubezh.present.report import Line, Report, Section
from rubezh.present.retelling import picture_in
from rubezh.present.war_report import battle_title
from rubezh.present.war_words import WarWords

_FAULTS = {
    "wrong_hash": later("The secret does not match the hash. Is it the hash for this turn?"),
    "dice_differ": later("The text shows more or fewer rolls than its proof. Is all of it here?"),
    "text_differs": later("The text does not say what its proof says."),
}
_NEVER_CHECKED = later(
    "Unchecked: moves, retreats, losses in passive battles, points, luck so far, the lists of"
    " armies and the next turn's hash."
)
_VERDICTS = {
    "recomputed": later("the dice are right, and fighting it again gives the same result"),
    "dice_only": later(
        "the dice shown are right; the result is unchecked, as fog hides its inputs"
    ),
    "on_table": later(
        "fought on a table: its losses follow from the result given, which is unchecked"
    ),
    "tie": later("the die is right"),
    "wrong_name": later("WRONG: its dice were drawn under a name or edition that is not its own"),
    "wrong_dice": later("WRONG: these are not the dice that the secret gives"),
    "wrong_result": later("WRONG: these armies and dice give another result"),
}


def _exactly(text: str) -> str:
    """Salts that look alike would give different dice, so what cannot be seen is spelt out."""
    spaced = re.sub(r"^ | $|(?<= ) ", r"\\x20", text)
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in spaced)


def _line(say: Speaker, words: WarWords, verdict: Verdict, finding: Finding) -> Line:
    entry = verdict.entries[finding.at]
    who = battle_title(words, entry) if isinstance(entry, SeenBattle) else say("Tie")
    key = _exactly(finding.name)
    if finding.edition:
        key += ", " + say("amendment {number}", number=finding.edition)
    return Line("C20", None, f"{who} [{key}]", say(_VERDICTS[finding.verdict]))


def _salt(say: Speaker, proof: Proof, side: str) -> str:
    """The id goes with the name, as it is the id that keys the dice."""
    name = proof.names.sides.get(side, side)
    named = name if name == side else f"{name} ({side})"
    return say("Salt of {side}: {salt}", side=_exactly(named), salt=_exactly(proof.salts[side]))


def verdict_report(say: Speaker, proof: Proof, verdict: Verdict) -> Report:
    summary = [say(_FAULTS[fault]) for fault in verdict.faults]
    summary += [say("Missing or changed: {line}", line=line) for line in verdict.missing]
    summary += [say("Should not be there: {line}", line=line) for line in verdict.extra]
    summary.append(
        say(
            "Dice checked: {dice}; battles fought again: {recomputed}; unchecked: {unchecked}",
            **_counts(verdict),
        )
    )
    if proof.edition:
        summary.append(say("Amendments to this turn: {count}", count=proof.edition))
    summary += [_salt(say, proof, side) for side in proof.salts]
    words = WarWords(say, picture_in(proof))
    lines = [_line(say, words, verdict, finding) for finding in verdict.findings]
    shown = [
        say(
            "This shows that the dice follow from the hash. It does not show that the"
            " umpire entered the right orders and armies, or did not know the dice."
        ),
        say(_NEVER_CHECKED),
    ]
    return Report(
        say("Check of turn {turn}", turn=proof.turn),
        say("The report passes") if verdict.passed else say("The report FAILS"),
        summary,
        [Section(say("Battles and ties"), lines)] if lines else [],
        shown if verdict.passed else [say("If this is an exact copy, ask the umpire about it.")],
    )


def _counts(verdict: Verdict) -> dict[str, int]:
    verdicts = [finding.verdict for finding in verdict.findings]
    return {
        "dice": sum(finding.dice for finding in verdict.findings),
        "recomputed": verdicts.count("recomputed"),
        "unchecked": verdicts.count("dice_only") + verdicts.count("on_table"),
    }


def verdict_json(say: Speaker, proof: Proof, verdict: Verdict) -> dict[str, Any]:
    return {
        "passed": verdict.passed,
        "turn": proof.turn,
        "edition": proof.edition,
        "salts": proof.salts,
        **_counts(verdict),
        "faults": [{"cause": fault, "message": say(_FAULTS[fault])} for fault in verdict.faults],
        "missing": verdict.missing,
        "extra": verdict.extra,
        "findings": [
            {
                "name": f.name,
                "edition": f.edition,
                "verdict": f.verdict,
                "dice": f.dice,
                "message": say(_VERDICTS[f.verdict]),
            }
            for f in verdict.findings
        ],
    }
