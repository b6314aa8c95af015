"""What checking a report found."""

from typing import Any

from rubezh.campaign.verification import Claim, Finding, Proof, Verdict
from rubezh.present.language import Speaker, later
from rubezh.present.report import Line, Report, Section

_FAULTS = {
    "wrong_hash": later("The secret does not match the hash. Is it the hash for this turn?"),
    "dice_differ": later("The text shows more or fewer rolls than its proof. Is all of it here?"),
}
_VERDICTS = {
    "recomputed": later("the dice are right, and fighting it again gives the same result"),
    "dice_only": later(
        "the dice shown are right; the result is unchecked, as fog hides its inputs"
    ),
    "tie": later("the die is right"),
    "wrong_dice": later("WRONG: these are not the dice that the secret gives"),
    "wrong_result": later("WRONG: these armies and dice give another result"),
}


def _line(say: Speaker, claim: Claim, finding: Finding) -> Line:
    return Line(
        "C20", None, " — ".join(claim.parties) or say("Tie"), say(_VERDICTS[finding.verdict])
    )


def verdict_report(say: Speaker, proof: Proof, verdict: Verdict) -> Report:
    counts = _counts(verdict)
    summary = [say(_FAULTS[fault]) for fault in verdict.faults]
    summary.append(
        say(
            "Dice checked: {dice}; battles fought again: {recomputed}; unchecked: {unchecked}",
            **counts,
        )
    )
    if proof.edition:
        summary.append(say("Amendments to this turn: {count}", count=proof.edition))
    summary += [say("Salt of {side}: {salt}", side=s, salt=t) for s, t in proof.salts.items()]
    lines = [_line(say, *pair) for pair in zip(proof.claims, verdict.findings, strict=True)]
    return Report(
        say("Check of turn {turn}", turn=proof.turn),
        say("The report passes") if verdict.passed else say("The report FAILS"),
        summary,
        [Section(say("Battles and ties"), lines)] if lines else [],
        [
            say(
                "This shows that the dice follow from the hash. It does not show that the"
                " umpire entered the right orders and armies, or did not know the dice."
            )
        ],
    )


def _counts(verdict: Verdict) -> dict[str, int]:
    verdicts = [finding.verdict for finding in verdict.findings]
    return {
        "dice": sum(finding.dice for finding in verdict.findings),
        "recomputed": verdicts.count("recomputed"),
        "unchecked": verdicts.count("dice_only"),
    }


def verdict_json(say: Speaker, proof: Proof, verdict: Verdict) -> dict[str, Any]:
    return {
        "passed": verdict.passed,
        "turn": proof.turn,
        "edition": proof.edition,
        "salts": proof.salts,
        **_counts(verdict),
        "faults": [{"cause": fault, "message": say(_FAULTS[fault])} for fault in verdict.faults],
        "findings": [
            {
                "name": f.name,
                "verdict": f.verdict,
                "dice": f.dice,
                "message": say(_VERDICTS[f.verdict]),
            }
            for f in verdict.findings
        ],
    }
