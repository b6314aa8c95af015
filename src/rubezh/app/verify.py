"""Check the dice of a campaign's report."""

import json
import os
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from rubezh.app.language import speaker_for, worded
from rubezh.campaign import verification
from rubezh.campaign.claims import Proof
from rubezh.campaign.verification import Verdict
from rubezh.core.refusals import BadInputError, refusal
from rubezh.files.documents import Document
from rubezh.files.proofs import MAX_REPORT_BYTES, faces_in, is_claimed, read_proof
from rubezh.present.language import Speaker
from rubezh.present.posts import unescaped
from rubezh.present.report import Report
from rubezh.present.retelling import Difference, faces_posted, json_differences, post_differences
from rubezh.present.verdict_report import verdict_json, verdict_report

ReportSource = Mapping[str, Any] | Document | str | os.PathLike[str]
_LINES_QUOTED = 3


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
        with _as_damage():
            report = Document(json.dumps(report))
    document = report if isinstance(report, Document) else Document.open(report, MAX_REPORT_BYTES)
    with document.blamed():
        proof, as_json = read_proof(document.text)
        with _as_damage():
            shown = faces_in(as_json) if as_json else faces_posted(document.text)
            verdict = verification.verify(proof, saved, shown)
            if "dice_differ" not in verdict.faults:
                _blame(verdict, _differences(proof, verdict, as_json, document.text))
    return Verification(speaker_for(lang), proof, verdict)


@contextmanager
def _as_damage() -> Iterator[None]:
    """The facts of a note or of a fogged battle have no fixed shape to check beforehand."""
    try:
        yield
    except BadInputError:
        raise
    except (ValueError, LookupError, TypeError, AttributeError, ArithmeticError, RecursionError):
        raise refusal("damaged_report") from None


def _differences(
    proof: Proof, verdict: Verdict, as_json: dict[str, Any] | None, text: str
) -> Iterator[Difference]:
    if as_json is None:
        return post_differences(proof, verdict.entries, text)
    claimed = [entry for entry in as_json["entries"] if is_claimed(entry)]
    return json_differences(proof, verdict.entries, claimed, as_json["dice"]["hash"])


def _blame(verdict: Verdict, differences: Iterator[Difference]) -> None:
    places = {finding.at: number for number, finding in enumerate(verdict.findings)}
    for at, line, is_extra in differences:
        if at is not None and at in places:
            if not (finding := verdict.findings[places[at]]).is_wrong:
                verdict.findings[places[at]] = finding._replace(verdict="wrong_result")
        elif "text_differs" not in verdict.faults:
            verdict.faults.append("text_differs")
        quoted = verdict.extra if is_extra else verdict.missing
        if len(quoted) < _LINES_QUOTED:
            quoted.append(line)
