"""C20: writes a report again from its proof, and finds where the one in hand differs."""

import json
import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from rubezh.campaign.claims import Proof
from rubezh.campaign.dispatch import Dispatch, Entry, SeenBattle
from rubezh.campaign.scenario import Map, Place, Scenario, SideEntry
from rubezh.campaign.view import Picture
from rubezh.campaign.world import Atlas
from rubezh.core.text import Text
from rubezh.present.language import speaker
from rubezh.present.posts import DICE_MARK, PostFormat, post, unescaped
from rubezh.present.problems import printable
from rubezh.present.report import Report
from rubezh.present.war_json import report_json
from rubezh.present.war_report import battle_title, war_report
from rubezh.present.war_words import WarWords

_FORMS: tuple[PostFormat, ...] = ("text", "markdown", "bbcode", "chat")
_DICE = re.compile(rf"{DICE_MARK}\ufe0f?\s(\d{{1,9}}(?:[ \u00a0]\d{{1,9}})*)")
# What a copy puts before a line: a message's time and sender, quotation marks, a bullet.
_LEAD_IN = re.compile(
    r"(?:\[?\d[^\]]{0,20}?\d:\d\d[^:]{0,99}?(?::\d\d[^:]{0,99})?: )?(?:[>•◦*-] )*"
)
_BATTLE_RULE = re.compile(r"(?:`|\[b\])?(?:[ABLP]\d\d?[a-z]?|C27)(?:`|\[/b\])? ")
_LONGEST_QUOTE = 300


class Difference(NamedTuple):
    """`at` is the place among the proof's claims of the one that the line belongs to."""

    at: int | None
    line: str
    is_extra: bool = False


def picture_in(proof: Proof) -> Picture:
    """A map with only what the proof names."""
    names = proof.names
    places = tuple(Place(label, Text(name)) for label, name in names.places.items())
    sides = tuple(SideEntry(side, Text(name)) for side, name in names.sides.items())
    scenario = Scenario(name=Text(names.war), map=Map((), places=places), sides=sides)
    atlas = Atlas(proof.rules, scenario, {})
    return Picture(atlas, proof.reader, proof.turn + 1, {}, (), {}, None, {}, (), None)


def _dispatch(proof: Proof, entries: Sequence[Entry]) -> Dispatch:
    return Dispatch(
        turn=proof.turn,
        edition=proof.edition,
        picture=picture_in(proof),
        entries=tuple(entries),
        withdrawn=(),
        added=(),
        luck={},
        secret=proof.secret,
        salts=proof.salts,
        next_hash="",
    )


def _difference(at: int | None, line: str) -> Difference:
    return Difference(at, printable(line[:_LONGEST_QUOTE]))


def json_differences(
    proof: Proof, entries: Sequence[Entry], given: list[dict[str, Any]], given_hash: object
) -> Iterator[Difference]:
    """`given` are the report's own entries, one for each of the proof's claims."""
    retold = report_json(speaker(proof.lang), _dispatch(proof, entries))
    if given_hash != retold["dice"]["hash"]:
        yield Difference(None, retold["dice"]["hash"])
    for at, (due, entry) in enumerate(zip(retold["entries"], given, strict=True)):
        if json.loads(json.dumps(due)) != entry:
            yield _difference(at, due["text"])


def faces_posted(text: str) -> list[list[int]]:
    return [list(map(int, dice.split())) for dice in _DICE.findall(text)]


def _tidy(line: str) -> str:
    return " ".join(unescaped(line).replace("\ufe0f", "").split())


def _bare(line: str) -> str:
    lead_in = _LEAD_IN.match(line)
    return line[lead_in.end() :] if lead_in else line


def _due(proof: Proof, entries: Sequence[Entry]) -> Iterator[tuple[int | None, list[str]]]:
    """Each line that the post must have, in order: its claim, and how it reads in each form."""
    say, dispatch = speaker(proof.lang), _dispatch(proof, entries)
    report, words = war_report(say, dispatch, ("",)), WarWords(say, dispatch.picture)
    battles = {
        battle_title(words, e): at for at, e in enumerate(entries) if isinstance(e, SeenBattle)
    }
    # Rendered, markdown and BBCode read as plain text does.
    forms = [_lines(report, form) for form in _FORMS]
    lines = iter(map(list, zip(*forms, strict=True)))
    yield None, next(lines)
    next(lines)  # the points
    for _ in report.summary:
        yield None, next(lines)
    for section in report.sections:
        at, heading = battles.get(section.title), next(lines)
        if at is not None:  # other headings depend on notes that the proof leaves out
            yield at, heading
        for _ in section.lines:
            yield at, next(lines)
    yield from ((None, line) for line in lines)


def _lines(report: Report, form: PostFormat) -> list[str]:
    lines = map(_tidy, post(report, form).split("\n"))
    return [_bare(line) for line in lines if line not in ("", "---")]


def _seed_openings(proof: Proof) -> list[str]:
    """How a line starts that gives the secret, or any side's salt."""
    mark = "\uffff"  # no name can hold it
    marked = replace(proof, secret=mark, salts=dict.fromkeys(proof.names.sides, mark))
    report = war_report(speaker(proof.lang), _dispatch(marked, ()), ("",))
    lines = (line for form in _FORMS for line in _lines(report, form))
    return [line.partition(mark)[0] for line in lines if mark in line]


def post_differences(proof: Proof, entries: Sequence[Entry], text: str) -> Iterator[Difference]:
    """The lines that are due and missing, and then those about battles that are not due."""
    posted = [_tidy(line) for line in text.splitlines()]
    places: dict[str, list[int]] = defaultdict(list)
    for number, line in enumerate(posted):
        for reading in {line, _bare(line)}:
            places[reading].append(number)
    due = list(_due(proof, entries))
    # A forum may put who wrote it before the title.
    titles = tuple(" " + reading for reading in due[0][1])
    places[due[0][1][0]] = [n for n, line in enumerate(posted) if f" {line}".endswith(titles)]

    start, first_battle, found = 0, len(posted), set()
    for at, readings in due:
        later_places = (
            numbers[index]
            for numbers in (places.get(reading, []) for reading in readings)
            if (index := bisect_left(numbers, start)) < len(numbers)
        )
        if (place := min(later_places, default=None)) is None:
            yield _difference(at, readings[0])
            continue
        found.add(place)
        start = place + 1
        if at is not None:
            first_battle = min(first_battle, place)

    # A second result for a battle, or a salt that the dice did not use, would mislead as well.
    headings = {at: readings[0] for at, readings in reversed(due) if at is not None}
    openings = (*headings.values(), *_seed_openings(proof))
    for number, line in enumerate(map(_bare, posted)):
        if number in found:
            continue
        # An amendment first lists the lines that it withdrew and added.
        is_recap = proof.edition and number < first_battle
        if (_BATTLE_RULE.match(line) and not is_recap) or line.startswith(openings):
            yield _difference(None, line)._replace(is_extra=True)
