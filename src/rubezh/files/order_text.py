"""Reads orders as players type them in a chat. Nothing is guessed, and good lines are kept."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from rubezh.campaign.orders import Order, sift
from rubezh.campaign.view import Picture
from rubezh.campaign.world import Force
from rubezh.core.fields import MAX_NAME_LENGTH, is_one_line
from rubezh.core.refusals import BadInputError, Problem, refusal
from rubezh.files.order_authors import Authors
from rubezh.files.order_grammar import Sentence, says_no_orders
from rubezh.files.order_marks import SALT, unmarked, unnumbered
from rubezh.files.order_names import Gazetteer, Token, negation, quoted, tokens_of, typed
from rubezh.files.order_subjects import first_verb, leading_army

MAX_LINES, MAX_LINE_LENGTH, MAX_SALT_LENGTH = 2000, 500, MAX_NAME_LENGTH
_MAX_LENGTH = MAX_LINES * (MAX_LINE_LENGTH + 2)
_BREAK = re.compile("\r\n|[\n\r\x85\u2028\u2029]")
_PART = re.compile(r"(?:\([^()]*\)|[^;])+")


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

    `side` is whose orders the umpire pastes, until a heading names another or a second author
    writes. A chat's header just above a heading gives no line. A text that is past the limits
    gives one line, with that problem.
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
    reads = [read for number, line in lines for read in reader.line(number, line)]
    return reader.checked(reader.without_answered_headers(reads))


def _refused(line: ReadLine, problem: Problem) -> ReadLine:
    problem = replace(problem, path=(), line=line.number)
    return ReadLine(line.number, line.text, line.side, problem=problem)


class _Reader:
    def __init__(self, picture: Picture, side: str) -> None:
        self.picture, self.names = picture, Gazetteer(picture)
        self.authors = Authors(self.names, side)
        self.hosts: dict[str, str] = {}

    @property
    def side(self) -> str:
        return self.authors.side

    def line(self, number: int, text: str) -> Iterator[ReadLine]:
        header = self.authors.header(text[:MAX_LINE_LENGTH])
        if header:
            self.authors.new_message(number, header)
        if len(text) > MAX_LINE_LENGTH:
            problem = Problem("text_too_long", facts={"limit": MAX_LINE_LENGTH})
            yield _refused(ReadLine(number, text[:MAX_LINE_LENGTH], self.side), problem)
        elif header and not header.rest.strip():
            read = ReadLine(number, text, self.side)
            if number not in self.authors.headings:
                self.authors.headers.add(number)
            if not self.side:
                read = _refused(read, Problem("order_new_message"))
            elif self.authors.is_other_side:
                read = _refused(read, Problem("order_other_side"))
            yield read
        else:
            yield from self._parts(number, text, header.rest if header else text)
            self.authors.author = self.authors.author or ""

    def _parts(self, number: int, text: str, body: str) -> Iterator[ReadLine]:
        parts: list[str] = []
        for found in _PART.finditer(body):
            if SALT.match(unnumbered(self.authors.heading(found[0])[1])):  # a salt may hold ";"
                parts.append(body[found.start() :].strip())
                break
            if any(map(str.isalnum, found[0])):
                parts.append(found[0].strip())
            elif parts and tokens_of(found[0]):  # a lone “?” or ❌ bears on the order before it
                parts[-1] += found[0].rstrip()
        for part in parts or [body]:
            line = ReadLine(number, part if len(parts) > 1 else text)
            try:
                yield self._part(line, part)
            except BadInputError as error:
                yield _refused(line._replace(side=self.side), error.problems[0])

    def without_answered_headers(self, lines: list[ReadLine]) -> list[ReadLine]:
        """A header is no mistake when the message under it starts by naming its side."""
        headers, headings = self.authors.headers, self.authors.headings
        kept: list[ReadLine] = []
        for line in reversed(lines):
            if not (line.number in headers and kept and kept[-1].number in headings):
                kept.append(line)
        return kept[::-1]

    def _part(self, line: ReadLine, text: str) -> ReadLine:
        side, text = self.authors.heading(text)
        if side:
            self.authors.name_side(line.number, side)
        if self.authors.is_other_side:
            raise refusal("order_other_side")
        if self.side and self.side not in self.picture.atlas.sides:
            raise refusal("order_needs_side")
        line = line._replace(side=self.side)
        if salt := SALT.match(unnumbered(text)):
            return line._replace(salt=self._salt(unnumbered(text)[salt.end() :].strip()))
        tokens = tokens_of(unmarked(text))
        if side and not tokens:
            return line
        if says_no_orders(tokens):
            if not self.side:
                raise self.authors.no_side()
            return line._replace(holds=True)
        if not leading_army(self.names, tokens, self.side).keys:
            self.authors.doubt_author(line.number, line.text, unmarked(text))
        end, force = self._subject(tokens)
        try:
            sentence = Sentence(tokens, end, self.names, force)
        except BadInputError as error:
            return _refused(line._replace(side=force.side), error.problems[0])
        self.hosts[force.id] = sentence.host
        return line._replace(side=force.side, order=sentence.order)

    def _salt(self, salt: str) -> str:
        if not self.side:
            raise self.authors.no_side()
        if not salt:
            raise refusal("no_value")
        if len(salt) > MAX_SALT_LENGTH:
            raise refusal("text_too_long", limit=MAX_SALT_LENGTH)
        if not is_one_line(salt):
            raise refusal("not_one_line")
        return salt

    def _subject(self, tokens: Sequence[Token]) -> tuple[int, Force]:
        end, keys = leading_army(self.names, tokens, self.side)
        forces = [self.picture.forces[key] for key in keys]
        if forces and self.authors.is_adrift:
            raise self.authors.no_side()
        if len(forces) == 1:
            return end, forces[0]
        if len({force.side for force in forces}) > 1:
            raise refusal("order_whose_army", given=typed(tokens[:end]))
        if forces:
            raise refusal("order_several_fit", given=typed(tokens[:end]))
        verb = first_verb(tokens)
        if verb == 0:
            raise refusal("order_no_army")
        if verb is None:
            self.authors.doubt_side(tokens)
            raise refusal("order_not_an_order")
        if colon := next((at for at in range(verb) if ":" in tokens[at].gap), 0):
            self.authors.doubt_side(tokens[:colon])
        if word := negation(tokens[:verb]):
            raise refusal("order_negation", given=word)
        known = [self.names.armies(self.side)]
        raise self.names.unknown("no_such_army", quoted(tokens[:verb]), known)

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
