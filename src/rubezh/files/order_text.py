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
from rubezh.core.names import plain_name
from rubezh.core.refusals import BadInputError, Problem, refusal
from rubezh.files.order_grammar import DEEDS, Sentence, phrase
from rubezh.files.order_headers import Header, header_of
from rubezh.files.order_names import Gazetteer, Match, Token, negation, quoted, tokens_of, typed
from rubezh.files.order_vocabulary import HOLDS, SIDE_TITLES

MAX_LINES, MAX_LINE_LENGTH, MAX_SALT_LENGTH = 2000, 500, MAX_NAME_LENGTH
_MAX_LENGTH = MAX_LINES * (MAX_LINE_LENGTH + 2)
_HEADING_WORDS, _NAME_WORDS = 8, 3
_BREAK = re.compile("\r\n|[\n\r\x85\u2028\u2029]")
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


def _unnumbered(text: str) -> str:
    found = _NUMBERING.match(text)
    return text[found.end() :] if found else text


class _Reader:
    def __init__(self, picture: Picture, side: str) -> None:
        self.picture, self.names = picture, Gazetteer(picture)
        self.is_umpire = picture.reader == UMPIRE
        self.side = side if self.is_umpire else picture.reader
        self.hosts: dict[str, str] = {}
        self.given = self.side  # for as long as the text is known to be one side's
        self.author: str | None = None  # of that side's messages; None before the first line
        self.is_adrift = False  # another message has ended the side
        self.headers: set[int] = set()  # the lines that hold nothing but a header
        self.headings: set[int] = set()  # the lines that start by naming a side

    def line(self, number: int, text: str) -> Iterator[ReadLine]:
        header = self._header(text[:MAX_LINE_LENGTH])
        if header:
            self._new_message(number, header)
        if len(text) > MAX_LINE_LENGTH:
            problem = Problem("text_too_long", facts={"limit": MAX_LINE_LENGTH})
            yield _refused(ReadLine(number, text[:MAX_LINE_LENGTH], self.side), problem)
        elif header and not header.rest.strip():
            read = ReadLine(number, text, self.side)
            if number not in self.headings:
                self.headers.add(number)
            if not self.side:
                read = _refused(read, Problem("order_new_message"))
            elif not self.is_umpire and self.side != self.picture.reader:
                read = _refused(read, Problem("order_other_side"))
            yield read
        else:
            yield from self._parts(number, text, header.rest if header else text)
            self.author = self.author or ""

    def _parts(self, number: int, text: str, body: str) -> Iterator[ReadLine]:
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

    def _header(self, text: str) -> Header | None:
        """The start of a copied message, unless the line is an order or a salt."""
        header = header_of(text)
        if header and header.is_stamp:
            name = _unnumbered(header.author)
            words = tokens_of(name)
            if _SALT.match(name) or self.names.side(words) or self._army(words, "").keys:
                return Header("", header.author + header.rest, True)
            return header
        side, body = self._heading(text)
        if _SALT.match(_unnumbered(body)):
            return None
        if header:
            words = tokens_of(_unnumbered(self._heading(header.author or text)[1]))
            end, keys = self._army(words, "")
            return None if keys and self._starts_deed(words, end) else header
        if side:
            return None
        # With no time or “wrote”, the words before a colon could as well be a condition.
        name, colon, rest = _unnumbered(_TAGS.sub("", text)).partition(":")
        words = tokens_of(name)
        if colon and self._is_stranger(words) and self._side_of(words, is_sure=False):
            return Header(name, rest)
        return None

    def _is_stranger(self, words: Sequence[Token]) -> bool:
        """Whether the words could name a person: not an army, even misspelt, nor a title."""
        if not words or words[0].word.isdigit():
            return False
        if self._army(words, "").keys:  # a side may be named as the place where an army stands
            return bool(self.names.sides.longest(words, 0).keys) and words[-1].word.isalpha()
        known = (
            phrase(words, at).keys or word.word in SIDE_TITLES or not word.word.isalpha()
            for at, word in enumerate(words)
        )
        return not all(known) and not self.names.is_like_army(words)

    def _side_of(self, author: Sequence[Token], is_sure: bool) -> str | None:
        """The side in an author's name, as in «Вася (Корвия)», but not in a remark about it."""
        if side := self.names.side(author):
            return side
        found = self.names.side_among(author) if len(author) <= _HEADING_WORDS else None
        if not found:
            return None
        side, start, end = found
        others = [*author[:start], *author[end:]]
        if negation(others) or _first_verb(others) is not None:
            return None
        gaps = "".join(token.gap for token in (author[start], *author[end : end + 1]))
        if set(gaps) & set("()[]|") and len(others) <= _NAME_WORDS:
            return side
        return side if _is_name(others) and (is_sure or gaps.strip()) else None

    def _new_message(self, number: int, header: Header) -> None:
        words = tokens_of(_TAGS.sub("", header.author))
        if side := self._side_of(words, is_sure=True):
            self._name_side(number, side)
            self.author = self.author or plain_name(header.author)
        elif self.is_umpire and self.names.side_like(words[:_HEADING_WORDS]):
            self._end_side()
        else:
            self._written_by(plain_name(header.author))

    def _written_by(self, author: str) -> None:
        """A player's text is all their own. So is the first author's, for a side that is given."""
        if self.author is None:
            self.author = author
        elif not author or author != self.author:
            self.given = ""
        if self.is_umpire and not self.given:
            self._end_side()

    def _name_side(self, number: int, side: str) -> None:
        self.headings.add(number)
        self.side, self.is_adrift = side, False
        if side != self.given:
            self.given = ""

    def _end_side(self) -> None:
        self.is_adrift = self.is_adrift or bool(self.side)
        self.side = self.given = ""

    def without_answered_headers(self, lines: list[ReadLine]) -> list[ReadLine]:
        """A header is no mistake when the message under it starts by naming its side."""
        kept: list[ReadLine] = []
        for line in reversed(lines):
            if not (line.number in self.headers and kept and kept[-1].number in self.headings):
                kept.append(line)
        return kept[::-1]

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
        if side:
            self._name_side(line.number, side)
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
                raise self._no_side()
            return line._replace(holds=True)
        if not self._army(tokens, self.side).keys:
            self._doubt_author(line, _unnumbered(_TAGS.sub("", text)))
        end, force = self._subject(tokens)
        try:
            sentence = Sentence(tokens, end, self.names, force)
        except BadInputError as error:
            return _refused(line._replace(side=force.side), error.problems[0])
        self.hosts[force.id] = sentence.host
        return line._replace(side=force.side, order=sentence.order)

    def _no_side(self) -> BadInputError:
        return refusal("order_message_needs_side" if self.is_adrift else "order_needs_side")

    def _salt(self, salt: str) -> str:
        if not self.side:
            raise self._no_side()
        if not salt:
            raise refusal("no_value")
        if len(salt) > MAX_SALT_LENGTH:
            raise refusal("text_too_long", limit=MAX_SALT_LENGTH)
        if not is_one_line(salt):
            raise refusal("not_one_line")
        return salt

    def _army(self, tokens: Sequence[Token], side: str) -> Match:
        found = self.names.named_armies(tokens, 0, side)
        if not found and tokens and tokens[0].word == "the":
            found = self.names.named_armies(tokens, 1, side)
        if len(found) > 1 and _may_count(tokens, found[-1].end):
            return Match(found[-1].end, found[-2].keys + found[-1].keys)
        if found:
            return found[-1]
        short = self.names.army_by_ordinal(tokens, side)
        if short.keys and self._starts_deed(tokens, short.end):
            return short
        return self.names.army_by_hex(tokens, side)

    def _starts_deed(self, tokens: Sequence[Token], at: int) -> bool:
        """Tells «3-я стоит» from «3-я дивизия» and «3-й ход»."""
        if at == len(tokens) or tokens[at].word == "ход":
            return False
        is_deed = set(phrase(tokens, at).keys) & {*_VERBS, "to", "then"}
        return bool(is_deed or self.names.hex(tokens, at).keys or negation(tokens[at : at + 2]))

    def _doubt_author(self, line: ReadLine, text: str) -> None:
        """«Петя:» or a name alone may start another's message, which must not go to this side."""
        name, colon, rest = text.partition(":")
        words = tokens_of(name)
        if not (colon or _is_name(words) or "@" in line.text[:1]) or not self._is_stranger(words):
            return
        if _first_verb(words) is not None and not _is_name(words):
            return
        self._doubt_side(words)
        is_alone = not tokens_of(rest) and line.text.endswith(text.strip()) and ";" not in line.text
        if is_alone:
            self.headers.add(line.number)
        self._written_by(plain_name(name))
        if self.is_adrift:
            raise refusal("order_new_message")

    def _subject(self, tokens: Sequence[Token]) -> tuple[int, Force]:
        end, keys = self._army(tokens, self.side)
        forces = [self.picture.forces[key] for key in keys]
        if forces and self.is_adrift:
            raise self._no_side()
        if len(forces) == 1:
            return end, forces[0]
        if len({force.side for force in forces}) > 1:
            raise refusal("order_whose_army", given=typed(tokens[:end]))
        if forces:
            raise refusal("order_several_fit", given=typed(tokens[:end]))
        verb = _first_verb(tokens)
        if verb == 0:
            raise refusal("order_no_army")
        if verb is None:
            self._doubt_side(tokens)
            raise refusal("order_not_an_order")
        if colon := next((at for at in range(verb) if ":" in tokens[at].gap), 0):
            self._doubt_side(tokens[:colon])
        if word := negation(tokens[:verb]):
            raise refusal("order_negation", given=word)
        known = self.names.armies(self.side).spellings
        raise self.names.unknown("no_such_army", quoted(tokens[:verb]), known)

    def _doubt_side(self, tokens: Sequence[Token]) -> None:
        """After a misspelt heading, one side's orders must not go to the armies of the last."""
        if self.is_umpire and (near := self.names.side_like(tokens[:_HEADING_WORDS])):
            self.side = self.given = ""
            raise refusal("order_bad_heading", given=quoted(tokens), name=near)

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


def _first_verb(tokens: Sequence[Token]) -> int | None:
    verbs = (at for at in range(len(tokens)) if set(phrase(tokens, at).keys) & set(_VERBS))
    return next((at for at in verbs if tokens[at].word != "ход"), None)  # also a turn


def _is_name(words: Sequence[Token]) -> bool:
    return len(words) <= _NAME_WORDS and all(word.typed[0].isupper() for word in words)


def _may_count(tokens: Sequence[Token], end: int) -> bool:
    """In “5th Army 2 guns…”, the 2 could end the name of “5th Army/2” or count the guns."""
    if end == len(tokens) or not tokens[end - 1].is_number:
        return False
    is_loose = "/" not in tokens[end - 1].gap and not tokens[end].gap.strip()
    return is_loose and bool(set(phrase(tokens, end).keys) & {*COUNTS, "guns", "rounds"})
