"""Reads orders as players type them in a chat. Nothing is guessed, and good lines are kept."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from rubezh.campaign.orders import Order, sift
from rubezh.campaign.scenario import COUNTS, UMPIRE
from rubezh.campaign.view import Picture
from rubezh.campaign.world import Force
from rubezh.core.fields import MAX_NAME_LENGTH, is_one_line
from rubezh.core.refusals import BadInputError, Problem, refusal
from rubezh.files.order_grammar import DEEDS, Sentence, phrase
from rubezh.files.order_names import Gazetteer, Match, Token, tokens_of, typed
from rubezh.files.order_vocabulary import HOLDS

MAX_LINES, MAX_LINE_LENGTH, MAX_SALT_LENGTH = 2000, 500, MAX_NAME_LENGTH
_MAX_LENGTH = MAX_LINES * (MAX_LINE_LENGTH + 2)
_HEADING_WORDS = 8
_BREAK = re.compile("\r\n|[\n\r\x85\u2028\u2029]")
_TIME = r"\d\d?:\d\d(?::\d\d)?(?:\s?[ap]m)?"
_DATE = r"\d{1,4}[./-]\d\d?[./-]\d{1,4}"
_STAMP = re.compile(
    rf"\W{{0,4}}?(?:\[[^]]{{0,24}}?{_TIME}[^]]{{0,24}}\]|{_DATE},?\s{_TIME}\s[-–—])\s*",
    re.IGNORECASE,
)
_AUTHOR = re.compile(r"(?!\d{1,3}\b)[^:;]{1,40}:")  # "7-я армия:" is no author
_TAGS = re.compile(r"\[/?[biu]\]", re.IGNORECASE)
_BULLET = r"(?:[^\w?~❓❔❌❎✖✗✘🚫⛔🛑👎]|[_①-⑳ℹ])*"
_NUMBERS = (
    r"\d{1,3}(?:\.\d)?(?:\)|\.(?!\d))",
    r"\d{1,3}(?:\t|:\s|\s[-–—]\s(?![яй]\b))",
    r"(?<=[#№])\d{1,3}\s(?=\d)",
    r"\d(?:\.|\ufe0f?\u20e3)",
    r"[a-zа-я]\)",
)
_NUMBERING = re.compile(f"{_BULLET}(?:(?:{'|'.join(_NUMBERS)}){_BULLET})?", re.IGNORECASE)
_SALT = re.compile(r"(?:salt|соль)(?:[*_]*\s*[:=](?:\*\*(?=\s))?|\s+[-–—]\s|\s*$)", re.IGNORECASE)
_PART = re.compile(r"(?:\([^()]*\)|[^;])+")
_VERBS = (*DEEDS, "merge", "recon", "guard", "bombard", "artillery", "loss_order", "boost")


class ReadLine(NamedTuple):
    """How a line was read. One with only a `side` is a heading."""

    number: int
    text: str
    side: str = ""
    order: Order | None = None
    salt: str | None = None
    holds: bool = False
    problem: Problem | None = None


def read_orders(text: str, picture: Picture, side: str = "") -> list[ReadLine]:
    """One for each line that is not blank, or for each order where “;” parts several.

    `side` is whose orders the umpire pastes, until a heading names another. A text that is past
    the limits gives one line, with that problem.
    """
    too_long = [ReadLine(1, "", problem=Problem("order_too_many", facts={"limit": MAX_LINES}))]
    if len(text) > _MAX_LENGTH:
        return too_long
    numbered = enumerate(_BREAK.split(text), 1)
    written = ((number, line.strip()) for number, line in numbered if line.strip())
    lines = list(islice(written, MAX_LINES + 1))
    if sum(1 + line[:MAX_LINE_LENGTH].rstrip(";").count(";") for _, line in lines) > MAX_LINES:
        return too_long
    reader = _Reader(picture, side)
    return reader.checked([read for number, line in lines for read in reader.line(number, line)])


def _refused(line: ReadLine, problem: Problem) -> ReadLine:
    problem = replace(problem, path=(), line=line.number)
    return ReadLine(line.number, line.text, line.side, problem=problem)


def _unnumbered(text: str) -> str:
    found = _NUMBERING.match(text)
    return text[found.end() :] if found else text


class _Reader:
    def __init__(self, picture: Picture, side: str) -> None:
        self.picture, self.names = picture, Gazetteer(picture)
        self.is_umpire = picture.reader == UMPIRE
        self.side = side if self.is_umpire else picture.reader
        self.hosts: dict[str, str] = {}

    def line(self, number: int, text: str) -> Iterator[ReadLine]:
        if len(text) > MAX_LINE_LENGTH:
            problem = Problem("text_too_long", facts={"limit": MAX_LINE_LENGTH})
            yield _refused(ReadLine(number, text[:MAX_LINE_LENGTH], self.side), problem)
            return
        body = self._without_header(text)
        parts: list[str] = []
        for found in _PART.finditer(body):
            if _SALT.match(_unnumbered(self._heading(found[0])[1])):  # a salt may hold ";"
                parts.append(body[found.start() :].strip())
                break
            if any(map(str.isalnum, found[0])):
                parts.append(found[0].strip())
        for part in parts or [body]:
            line = ReadLine(number, part if len(parts) > 1 else text)
            try:
                yield self._part(line, part)
            except BadInputError as error:
                yield _refused(line._replace(side=self.side), error.problems[0])

    def _without_header(self, text: str) -> str:
        stamp = _STAMP.match(text)
        if not stamp:
            return text
        text = text[stamp.end() :]
        if author := _AUTHOR.match(text):
            name = _unnumbered(author[0])
            words = tokens_of(name)
            if not (_SALT.match(name) or self.names.side(words) or self._army(words).keys):
                return text[author.end() :]
        return text

    def _heading(self, text: str) -> tuple[str | None, str]:
        """The side that the text starts by naming, and the rest."""
        head, _, rest = _unnumbered(_TAGS.sub("", text)).partition(":")
        words = tokens_of(head)
        side = self.names.side(words)
        if side and rest.strip():
            # An army may have the name of a side.
            is_army = any(m.end == len(words) for m in self.names.named_armies(words, 0, self.side))
            if is_army and phrase(tokens_of(rest), 0).keys:
                return None, text
        return (side, rest) if side else (None, text)

    def _part(self, line: ReadLine, text: str) -> ReadLine:
        side, text = self._heading(text)
        self.side = side or self.side
        if not self.is_umpire and self.side != self.picture.reader:
            raise refusal("order_other_side")
        if self.side and self.side not in self.picture.atlas.sides:
            raise refusal("order_needs_side")
        line = line._replace(side=self.side)
        if salt := _SALT.match(_unnumbered(text)):
            return line._replace(salt=self._salt(_unnumbered(text)[salt.end() :].strip()))
        tokens = tokens_of(_unnumbered(_TAGS.sub("", text)))
        if side and not tokens:
            return line
        if " ".join(token.word for token in tokens) in HOLDS:
            if not self.side:
                raise refusal("order_needs_side")
            return line._replace(holds=True)
        end, force = self._subject(tokens)
        try:
            sentence = Sentence(tokens, end, self.names, force)
        except BadInputError as error:
            return _refused(line._replace(side=force.side), error.problems[0])
        self.hosts[force.id] = sentence.host
        return line._replace(side=force.side, order=sentence.order)

    def _salt(self, salt: str) -> str:
        if not self.side:
            raise refusal("order_needs_side")
        if not salt:
            raise refusal("no_value")
        if len(salt) > MAX_SALT_LENGTH:
            raise refusal("text_too_long", limit=MAX_SALT_LENGTH)
        if not is_one_line(salt):
            raise refusal("not_one_line")
        return salt

    def _army(self, tokens: Sequence[Token]) -> Match:
        found = self.names.named_armies(tokens, 0, self.side)
        if not found and tokens and tokens[0].word == "the":
            found = self.names.named_armies(tokens, 1, self.side)
        if len(found) > 1 and _may_count(tokens, found[-1].end):
            return Match(found[-1].end, found[-2].keys + found[-1].keys)
        return found[-1] if found else self.names.army_by_hex(tokens, self.side)

    def _subject(self, tokens: Sequence[Token]) -> tuple[int, Force]:
        end, keys = self._army(tokens)
        forces = [self.picture.forces[key] for key in keys]
        if len(forces) == 1:
            return end, forces[0]
        if len({force.side for force in forces}) > 1:
            raise refusal("order_whose_army", given=typed(tokens[:end]))
        if forces:
            raise refusal("order_several_fit", given=typed(tokens[:end]))
        verbs = (at for at in range(len(tokens)) if set(phrase(tokens, at).keys) & set(_VERBS))
        verb = next((at for at in verbs if tokens[at].word != "ход"), None)  # also a turn
        if verb == 0:
            raise refusal("order_no_army")
        if verb is None:
            self._doubt_side(tokens)
            raise refusal("order_not_an_order")
        if colon := next((at for at in range(verb) if ":" in tokens[at].gap), 0):
            self._doubt_side(tokens[:colon])
        known = self.names.armies(self.side).spellings
        raise self.names.unknown("no_such_army", typed(tokens[:verb]), known)

    def _doubt_side(self, tokens: Sequence[Token]) -> None:
        """After a misspelt heading, one side's orders must not go to the armies of the last."""
        if self.is_umpire and (near := self.names.side_like(tokens[:_HEADING_WORDS])):
            self.side = ""
            raise refusal("order_bad_heading", given=typed(tokens), name=near)

    def checked(self, lines: list[ReadLine]) -> list[ReadLine]:
        """Refuses what reads well, but breaks a rule or disagrees with another line."""
        orders: dict[str, list[tuple[int, Order]]] = defaultdict(list)
        salts: dict[str, set[str]] = defaultdict(set)
        for at, line in enumerate(lines):
            if line.order:
                orders[line.side].append((at, line.order))
            elif line.salt:
                salts[line.side].add(line.salt)
        for side, own in orders.items():
            given = [order for _, order in own]
            for problem in sift(self.picture.atlas, self.picture.forces, side, given)[1]:
                at = own[int(problem.path[0])][0]
                lines[at] = _refused(lines[at], problem)
        moving = {line.order.army for line in lines if line.order and line.order.do == "move"}
        for at, line in enumerate(lines):
            if line.order and self.hosts[line.order.army] in moving:
                lines[at] = _refused(line, Problem("order_host_moves"))
            elif line.salt and len(salts[line.side]) > 1:
                lines[at] = _refused(line, Problem("order_two_salts"))
        return lines


def _may_count(tokens: Sequence[Token], end: int) -> bool:
    """In “5th Army 2 guns…”, the 2 could end the name of “5th Army/2” or count the guns."""
    if end == len(tokens) or not tokens[end - 1].is_number:
        return False
    is_loose = "/" not in tokens[end - 1].gap and not tokens[end].gap.strip()
    return is_loose and bool(set(phrase(tokens, end).keys) & {*COUNTS, "guns", "rounds"})
