"""Follows whose orders a pasted text holds, through its headings and a chat's headers."""

from collections.abc import Sequence

from rubezh.campaign.scenario import UMPIRE
from rubezh.core.names import plain_name
from rubezh.core.refusals import BadInputError, refusal
from rubezh.files.order_grammar import phrase, says_no_orders
from rubezh.files.order_headers import Header, header_of
from rubezh.files.order_marks import SALT, unmarked, unnumbered, untagged
from rubezh.files.order_names import Gazetteer, Token, negation, quoted, tokens_of
from rubezh.files.order_subjects import first_verb, leading_army, starts_deed
from rubezh.files.order_vocabulary import SIDE_TITLES

_HEADING_WORDS, _NAME_WORDS = 8, 3


class Authors:
    """`side` is whose the line being read is, or "" if that is not known."""

    def __init__(self, names: Gazetteer, side: str) -> None:
        self.names, self.is_umpire = names, names.picture.reader == UMPIRE
        self.side = side if self.is_umpire else names.picture.reader
        self.given = self.side  # for as long as the text is known to be one side's
        self.author: str | None = None  # of that side's messages; None before the first line
        self.is_adrift = False  # another message has ended the side
        self.headers: set[int] = set()  # the lines that hold nothing but a header
        self.headings: set[int] = set()  # the lines that start by naming a side

    @property
    def is_other_side(self) -> bool:
        """Whether a player's text has gone on to another side's orders."""
        return not self.is_umpire and self.side != self.names.picture.reader

    def header(self, text: str) -> Header | None:
        """The start of a copied message, unless the line is an order or a salt."""
        header = header_of(text)
        if header and header.is_stamp:
            name = unnumbered(header.author)
            words = tokens_of(name)
            is_named = self.names.side(words) or leading_army(self.names, words, "").keys
            if SALT.match(name) or is_named or self._is_like_order(words):
                return Header("", header.author + header.rest, True)
            return header
        side, body = self.heading(text)
        if SALT.match(unnumbered(body)):
            return None
        if header:
            words = tokens_of(unnumbered(self.heading(header.author or text)[1]))
            end, keys = leading_army(self.names, words, "")
            if keys and starts_deed(self.names, words, end):
                return None
            return Header("", text) if header.author and self._is_like_order(words) else header
        if side:
            return None
        # With no time or “wrote”, the words before a colon could as well be a condition.
        name, colon, rest = unmarked(text).partition(":")
        words = tokens_of(name)
        if colon and self._is_stranger(words) and self._side_of(words, is_sure=False):
            return Header(name, rest)
        return None

    def _is_like_order(self, words: Sequence[Token]) -> bool:
        """What stands in an author's place is skipped, so it must not be an order with a slip."""
        if first_verb(words) is None:
            return says_no_orders(words)
        armies = self.names.armies("")
        return (
            words[0].word.isdigit()
            or any(self.names.label(words, at).keys for at in range(len(words)) if words[at].gap)
            or any(armies.longest(words, at).keys for at in range(len(words)))
            or self.names.is_like_army(words)
        )

    def _is_stranger(self, words: Sequence[Token]) -> bool:
        """Whether the words could name a person: not an army, even misspelt, nor a title."""
        if not words or words[0].word.isdigit():
            return False
        if leading_army(
            self.names, words, ""
        ).keys:  # a side may be named as the place where an army stands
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
        if negation(others) or first_verb(others) is not None:
            return None
        gaps = "".join(token.gap for token in (author[start], *author[end : end + 1]))
        if set(gaps) & set("()[]|") and len(others) <= _NAME_WORDS:
            return side
        return side if _is_name(others) and (is_sure or gaps.strip()) else None

    def new_message(self, number: int, header: Header) -> None:
        words = tokens_of(untagged(header.author))
        if side := self._side_of(words, is_sure=True):
            self.name_side(number, side)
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

    def name_side(self, number: int, side: str) -> None:
        self.headings.add(number)
        self.side, self.is_adrift = side, False
        if side != self.given:
            self.given = ""

    def _end_side(self) -> None:
        self.is_adrift = self.is_adrift or bool(self.side)
        self.side = self.given = ""

    def heading(self, text: str) -> tuple[str | None, str]:
        """The side that the text starts by naming, and the rest."""
        head, _, rest = unmarked(text).partition(":")
        words = tokens_of(head)
        side = self.names.side(words)
        if side and rest.strip():
            # An army may have the name of a side.
            is_army = any(m.end == len(words) for m in self.names.named_armies(words, 0, self.side))
            if is_army and phrase(tokens_of(rest), 0).keys:
                return None, text
        return (side, rest) if side else (None, text)

    def no_side(self) -> BadInputError:
        return refusal("order_message_needs_side" if self.is_adrift else "order_needs_side")

    def doubt_author(self, number: int, line: str, text: str) -> None:
        """«Петя:» or a name alone may start another's message, which must not go to this side."""
        name, colon, rest = text.partition(":")
        words = tokens_of(name)
        if not (colon or _is_name(words) or "@" in line[:1]) or not self._is_stranger(words):
            return
        if first_verb(words) is not None and not _is_name(words):
            return
        self.doubt_side(words)
        is_alone = not tokens_of(rest) and line.endswith(text.strip()) and ";" not in line
        if is_alone:
            self.headers.add(number)
        self._written_by(plain_name(name))
        if self.is_adrift:
            raise refusal("order_new_message")

    def doubt_side(self, tokens: Sequence[Token]) -> None:
        """After a misspelt heading, one side's orders must not go to the armies of the last."""
        if self.is_umpire and (near := self.names.side_like(tokens[:_HEADING_WORDS])):
            self.side = self.given = ""
            raise refusal("order_bad_heading", given=quoted(tokens), name=near)


def _is_name(words: Sequence[Token]) -> bool:
    return len(words) <= _NAME_WORDS and all(word.typed[0].isupper() for word in words)
