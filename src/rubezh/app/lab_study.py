"""A study that has been run, in each form that it can be had in."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Literal

from rubezh.app.language import error_text, speaker_for
from rubezh.core.refusals import BadInputError, refusal
from rubezh.files.saving import taking_the_place_of
from rubezh.lab.findings import Findings, Question
from rubezh.lab.runner import Means
from rubezh.present.lab import exports
from rubezh.present.lab.formats import FORMATS
from rubezh.present.lab.sheet import Sheet
from rubezh.present.lab.sheets import sheet_of
from rubezh.present.language import Speaker


@dataclass(frozen=True)
class Study:
    name: str
    findings: Findings
    say: Speaker

    @classmethod
    def of(cls, name: str, question: Question, means: Means, lang: str | None) -> "Study":
        say = speaker_for(lang)
        with means.running(question) as runner:
            return cls(name, question.answer(runner), say)

    def __repr__(self) -> str:
        return f"<Study {self.name}: {self.sentence}>"

    @cached_property
    def sheet(self) -> Sheet:
        return sheet_of(self.say, self.findings)

    @property
    def sentence(self) -> str:
        """What the study found."""
        return self.sheet.sentence

    @property
    def tables(self) -> list[str]:
        return list(self.findings.tables())

    @property
    def charts(self) -> list[str]:
        return list(self.sheet.charts)

    def to_dict(self) -> dict[str, Any]:
        return self._head() | {name: list(rows) for name, rows in self.findings.tables().items()}

    def text(self) -> str:
        return exports.text(self.sheet)

    def csv(self, table: str = "rows") -> str:
        return "".join(self._csv(table))

    def chart(self, name: str | None = None, format: Literal["png", "svg"] = "png") -> bytes:
        """With no name, every chart on one sheet."""
        from rubezh.present.lab.charts import picture

        self._check("format", format, ["png", "svg"])
        if name is not None:
            self._check("chart", name, self.charts)
        return picture(self.say, self.sheet, [name] if name else self.charts, format)

    def html(self) -> str:
        """One file, which loads nothing else."""
        pictures = {name: self.chart(name, "svg") for name in self.charts}
        return exports.html(self.say, self.sheet, pictures)

    def chunks(self, format: str, part: str | None = None) -> Iterator[bytes]:
        """`part` names a chart or a table. Rows come a few at a time, so memory stays flat."""
        self._check("format", format, list(FORMATS))
        if format in ("png", "svg"):
            return iter([self.chart(part, "png" if format == "png" else "svg")])
        if format == "json":
            return map(str.encode, exports.json_chunks(self._head(), self.findings.tables()))
        if format == "csv":
            return map(str.encode, self._csv(part or "rows"))
        return iter([(self.html() if format == "html" else self.text()).encode()])

    def save(
        self, path: str | os.PathLike[str], format: str | None = None, part: str | None = None
    ) -> None:
        """The file's ending gives the format, unless that is named."""
        ending = Path(path).suffix[1:].lower()
        chunks = self.chunks(format or {"txt": "text", "htm": "html"}.get(ending, ending), part)
        try:
            with taking_the_place_of(Path(path)) as new, new.open("wb") as file:
                file.writelines(chunks)
        except BadInputError as error:
            raise self._worded(error) from None

    def files(self) -> dict[str, tuple[str, str | None]]:
        """The format and part of every file that the study gives, by the file's name."""
        whole = {"txt": "text", "json": "json", "html": "html"}
        parts = [("csv", table) for table in self.tables]
        parts += [(format, chart) for chart in self.charts for format in ("png", "svg")]
        files: dict[str, Any] = {f"{self.name}.{end}": (form, None) for end, form in whole.items()}
        return files | {f"{self.name}-{part}.{form}": (form, part) for form, part in parts}

    def _head(self) -> dict[str, Any]:
        return {"study": self.name, "sentence": self.sentence, **self.findings.facts()}

    def _csv(self, table: str) -> Iterator[str]:
        self._check("table", table, self.tables)
        return exports.csv_chunks(self.say, self.findings.tables()[table])

    def _check(self, what: str, given: str, choices: list[str]) -> None:
        if given not in choices:
            raise self._worded(refusal("unknown_choice", (what,), given=given, choices=choices))

    def _worded(self, error: BadInputError) -> BadInputError:
        error.message = error_text(self.say, error)
        return error
