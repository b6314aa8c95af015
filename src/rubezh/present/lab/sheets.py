"""Puts any study's findings into words."""

from collections.abc import Callable
from typing import Any

from rubezh.lab.best import BestFindings
from rubezh.lab.compare import CompareFindings
from rubezh.lab.findings import Findings
from rubezh.lab.luck import LuckFindings
from rubezh.lab.series import SeriesFindings
from rubezh.lab.sweep import SweepFindings
from rubezh.lab.worth import WorthFindings
from rubezh.present.lab.best import best_sheet
from rubezh.present.lab.compare import compare_sheet
from rubezh.present.lab.luck import luck_sheet
from rubezh.present.lab.sheet import Sheet
from rubezh.present.lab.sweep import series_sheet, sweep_sheet
from rubezh.present.lab.worth import worth_sheet
from rubezh.present.language import Speaker

_SHEETS: dict[type, Callable[[Speaker, Any], Sheet]] = {
    LuckFindings: luck_sheet,
    WorthFindings: worth_sheet,
    BestFindings: best_sheet,
    CompareFindings: compare_sheet,
    SweepFindings: sweep_sheet,
    SeriesFindings: series_sheet,
}


def sheet_of(say: Speaker, findings: Findings) -> Sheet:
    return _SHEETS[type(findings)](say, findings)
