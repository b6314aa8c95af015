"""Check the dice of a campaign's report."""

import json
import os
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from rubezh.app.language import speaker_for, worded
from rubezh.campaign import verification
from rubezh.campaign.verification import Finding, Proof, Verdict
from rubezh.core.refusals import refusal
from rubezh.files.documents import Document
from rubezh.files.proofs import MAX_REPORT_BYTES, read_proof
from rubezh.present.language import Speaker, speaker
from rubezh.present.posts import DICE_MARK, line_text, unescaped
from rubezh.present.report import Report
from rubezh.present.verdict_report import verdict_json, verdict_report
from rubezh.present.war_report import battle_lines

ReportSource = Mapping[str, Any] | Document | str | os.PathLike[str]
_DICE = re.compile(rf"{DICE_MARK}\s(\d{{1,9}}(?:[ \u00a0]\d{{1,9}})*)")


@dataclass(frozen=True)
class Verification:
    say: Speaker
    proof: Proof
    verdict: Verdict

    @property
    def passed(self) -> bool:
        return self.verdict.passed

    def to_dict(self) -> dict[str, Any]:
        return verdict_json(self.say, self.proof, self.verdict)

    def report(self, say: Speaker) -> Report:
        return verdict_report(say, self.proof, self.verdict)


@worded
def verify(report: ReportSource, hash: str, *, lang: str | None = None) -> Verification:
    """`report` is a file or a dict. `hash` is the one that was saved before orders closed."""
    saved = "".join(unescaped(hash).split()).lower()
    if not re.fullmatch(r"[0-9a-f]{64}", saved):
        raise refusal("not_a_hash", ("hash",), given=hash)
    if isinstance(report, Mapping):
        report = Document(json.dumps(report))
    document = report if isinstance(report, Document) else Document.open(report, MAX_REPORT_BYTES)
    with document.blamed():
        proof, is_post = read_proof(document.text)
        shown = [list(map(int, dice.split())) for dice in _DICE.findall(document.text)]
        verdict = verification.verify(proof, saved, shown if is_post else None)
    if is_post:
        verdict.findings[:] = _as_posted(proof, verdict.findings, document.text)
    return Verification(speaker_for(lang), proof, verdict)


def _numbers(text: str) -> str:
    return " " + " ".join(re.findall(r"\d+", text))


def _as_posted(proof: Proof, findings: list[Finding], text: str) -> Iterator[Finding]:
    """A recomputed battle's lines must be in the post, in order, with the same numbers."""
    posted, start = [_numbers(line) for line in text.splitlines()], 0
    for claim, finding in zip(proof.claims, findings, strict=True):
        if finding.fight and finding.verdict == "recomputed":
            lines = battle_lines(
                speaker(proof.lang), proof.rules, claim.inputs, claim.parties, finding.fight.log
            )
            at: int | None = start
            for expected in (_numbers(f"{line.rule} {line_text(line)}") for line in lines):
                later_lines = range(len(posted) if at is None else at, len(posted))
                at = next((n + 1 for n in later_lines if posted[n].endswith(expected)), None)
            start, finding = (
                at or start,
                finding if at else finding._replace(verdict="wrong_result"),
            )
        yield finding
