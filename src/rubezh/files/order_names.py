"""Cuts a typed order into words, and finds the armies, hexes and sides that they name."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from heapq import nlargest
from typing import NamedTuple

from rubezh.campaign.view import Picture
from rubezh.campaign.world import Force
from rubezh.core.names import nearest, plain_name
from rubezh.core.refusals import BadInputError, refusal
from rubezh.core.text import Text
from rubezh.files.order_vocabulary import (
    ARMY_AT,
    COLOURS,
    ENDINGS,
    NEGATIONS,
    ORDINALS,
    SIDE_TITLES,
)

MAX_HINTS = 50  # for one text, as each is slow
_SHORTLIST, _MOST_SHARING = 6, 20
_NEAR, _SLIP = 0.72, 0.85
_UNSEEN = re.compile("[\u00ad\u0301\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe0f\ufeff]")
_TOKEN = re.compile(
    r"(?P<number>\d+)(?:(?:\s?[-‐‑–—]\s?|\s)?(?:[аоыиуь]?[яйюе]|о?го|о?му|st|nd|rd|th)(?![^\W_]))?"
    r"|[^\W\d_]+|(?P<arrow>[-–—=]*>|[→⇒➡➜➔⟶])"
    # These signs change the sense, so they count as words: doubt, a share, a ban, a minus.
    r"|[?？%<←≠±~≈❓❔❌❎✖✗✘🚫⛔🛑👎]|(?<=\s)[-−](?=\d{1,3}\b(?![-.]))",
    re.IGNORECASE,
)


class Token(NamedTuple):
    """`word` is folded, and for “5th” is “5”. `gap` is what stands between it and the last."""

    word: str
    typed: str
    gap: str

    @property
    def is_number(self) -> bool:
        return self.word.isascii() and self.word.isdigit() and self.typed.isdecimal()


class Match(NamedTuple):
    """What the words before `end` could name."""

    end: int
    keys: tuple[str, ...] = ()


def tokens_of(text: str) -> list[Token]:
    text = _UNSEEN.sub("", unicodedata.normalize("NFC", text))
    tokens: list[Token] = []
    end = 0
    for found in _TOKEN.finditer(text):
        word = "→" if found["arrow"] else found["number"] or found[0]
        word = unicodedata.normalize("NFKC", word).casefold().replace("ё", "е")
        tokens.append(Token(word, found[0], text[end : found.start()]))
        end = found.end()
    return tokens


def typed(tokens: Sequence[Token]) -> str:
    return "".join((t.gap if at else "") + t.typed for at, t in enumerate(tokens))


def quoted(tokens: Sequence[Token]) -> str:
    """As typed, with the brackets that lie just outside the words."""
    text = typed(tokens)
    for left, right in ("()", "[]", "«»"):
        unclosed = text.count(left) - text.count(right)
        text = left * (unclosed < 0) + text + right * (unclosed > 0)
    return text


def negation(tokens: Sequence[Token]) -> str:
    """The first word that negates, if any."""
    for at, token in enumerate(tokens):
        if token.word in NEGATIONS:
            return token.typed
        if at and token.word == "t" and token.gap in ("'", "’"):
            return typed(tokens[at - 1 : at + 1])
    return ""


def _ordinal(token: Token) -> str:
    return token.word if token.word.isdigit() else ORDINALS.get(token.word, "")


@lru_cache(maxsize=4096)
def _stems(word: str) -> tuple[str, ...]:
    """The shortest first."""
    cut = (word.removesuffix(ending) for ending in ENDINGS if word.endswith(ending))
    return (*(stem for stem in cut if len(stem) > 2), word)


def _trigrams(text: str) -> list[str]:
    padded = f"  {plain_name(text)} "
    return list(dict.fromkeys(padded[at : at + 3] for at in range(len(padded) - 2)))


@dataclass
class _Node:
    after: dict[str, "_Node"] = field(default_factory=dict)
    names: list[tuple[str, str]] = field(default_factory=list)


class Names:
    """A tree of names by the stems of their words: a search costs the same for any number."""

    def __init__(self, names: Iterable[tuple[str, Text]]) -> None:
        self._root = _Node()
        self.spellings: list[str] = []
        for key, text in names:
            for name in dict.fromkeys(filter(None, (text.en, text.ru))):
                self.spellings.append(name)
                words = [ORDINALS.get(t.word) or _stems(t.word)[0] for t in tokens_of(name)]
                self._add(words, key, name)
                if len(words) == 2 and words[0].isdigit():  # "Army 5"
                    self._add(words[::-1], key, name)

    def _add(self, words: list[str], key: str, name: str) -> None:
        node = self._root
        for word in words:
            node = node.after.setdefault(word, _Node())
        node.names.append((key, name))

    def matches(self, tokens: Sequence[Token], start: int) -> Iterator[Match]:
        """The shortest first. A name spelt exactly is preferred to one in another case."""
        nodes = [self._root]
        for end in range(start + 1, len(tokens) + 1):
            word = tokens[end - 1].word
            stems = [*_stems(word), ORDINALS.get(word, "")]
            nodes = [node.after[stem] for node in nodes for stem in stems if stem in node.after]
            if not nodes:
                return
            said = typed(tokens[start:end])
            marks = set(said) & set(":,")  # these end a name that has none
            fits = [pair for node in nodes for pair in node.names if marks <= set(pair[1])]
            if len(fits) > 1:
                plain = plain_name(said)
                fits = [pair for pair in fits if plain_name(pair[1]) == plain] or fits
            if fits:
                yield Match(end, tuple(dict.fromkeys(key for key, _ in fits)))

    def longest(self, tokens: Sequence[Token], start: int) -> Match:
        return max(self.matches(tokens, start), default=Match(start))

    @cached_property
    def _by_trigram(self) -> dict[str, list[str]]:
        index: dict[str, list[str]] = {}
        for name in dict.fromkeys(self.spellings):
            for trigram in _trigrams(name):
                index.setdefault(trigram, []).append(name)
        return index

    def shortlist(self, given: str) -> list[str]:
        """The few names worth comparing with a slip: they share its rarest runs of letters."""
        scores: dict[str, float] = defaultdict(float)
        for trigram in _trigrams(given):
            sharing = self._by_trigram.get(trigram, [])
            for name in sharing[:_MOST_SHARING]:
                scores[name] += 1 / len(sharing)
        return nlargest(_SHORTLIST, scores, key=scores.__getitem__)


class Gazetteer:
    """The names in a picture. Armies are looked up within a side, or within all for ""."""

    def __init__(self, picture: Picture) -> None:
        self.picture, self.atlas = picture, picture.atlas
        self.places = Names((label, place.name) for label, place in self.atlas.places.items())
        self.sides = Names(
            (side.id, name)
            for side in self.atlas.sides.values()
            for name in (side.name, Text(side.id, COLOURS.get(side.id, "")))
        )
        self._armies: dict[str, Names] = {}
        self._at = {force.hex: force for force in picture.forces.values()}
        self._ids = {plain_name(key): force for key, force in picture.forces.items()}
        self._longest_id = max((len(tokens_of(key)) for key in picture.forces), default=0)
        self._hints = self._slips = 0
        self._numbered: dict[str, dict[str, Force]] = {}
        for force in picture.forces.values():
            for name in (force.name.en, force.name.ru):
                for number in filter(None, map(_ordinal, tokens_of(name.partition("/")[0]))):
                    self._numbered.setdefault(number, {})[force.id] = force

    def armies(self, side: str) -> Names:
        if side not in self._armies:
            own = (f for f in self.picture.forces.values() if side in ("", f.side))
            self._armies[side] = Names((force.id, force.name) for force in own)
        return self._armies[side]

    def unknown(
        self, cause: str, given: str, known: Iterable[Names], words: Iterable[str] = ()
    ) -> BadInputError:
        """With the nearest of the known names and the words, if one is near."""
        self._hints += 1
        if self._hints <= MAX_HINTS:
            likely = (name for each in known for name in each.shortlist(given))
            names = {name.casefold(): name for name in (*words, *likely)}
            if close := nearest(given.casefold(), names, _NEAR):
                return refusal(cause, given=given, choices=[close])
        return refusal(cause, given=given)

    def side(self, tokens: Sequence[Token]) -> str | None:
        """If the words name a side and nothing else."""
        for words in (tokens, [token for token in tokens if token.word not in SIDE_TITLES]):
            end, keys = self.sides.longest(words, 0)
            if end == len(words) and len(keys) == 1:
                return keys[0]
        return None

    def side_like(self, tokens: Sequence[Token]) -> str | None:
        """The name of a side that is among the words, or nearly."""
        names = {plain_name(name): name for name in self.sides.spellings}
        for at, token in enumerate(tokens):
            if end := self.sides.longest(tokens, at).end - at:
                return typed(tokens[at : at + end])
            for said in (token.word, plain_name(typed(tokens[at:]))):
                if close := nearest(said, names, _NEAR):
                    return close
        return None

    def side_among(self, tokens: Sequence[Token]) -> tuple[str, int, int] | None:
        """The only side named, and where. Not in an oblique case: «против Корвии» is not it."""
        spellings = set(map(plain_name, self.sides.spellings))
        found = [(at, m) for at in range(len(tokens)) if (m := self.sides.longest(tokens, at)).keys]
        if len({key for _, match in found for key in match.keys}) != 1:
            return None
        start, (end, keys) = found[0]
        return (keys[0], start, end) if plain_name(typed(tokens[start:end])) in spellings else None

    def is_like_army(self, tokens: Sequence[Token]) -> bool:
        """Whether the words start with a slip for an army's name. Past the hints, none does."""
        self._slips += 1
        if self._slips > MAX_HINTS:
            return False
        starts = (plain_name(typed(tokens[:size])) for size in (1, 2, 3))
        shortlist = self.armies("").shortlist
        return any(
            nearest(said, {plain_name(name): name for name in shortlist(said)}, _SLIP)
            for said in dict.fromkeys(starts)
        )

    def label(self, tokens: Sequence[Token], at: int) -> Match:
        """Anything in the shape of a label, whether or not the map has it."""
        digits, pair = self.atlas.grid.digits, tokens[at : at + 2]
        sizes = [len(token.word) if token.is_number else 0 for token in pair]
        if sizes[:1] == [2 * digits] and pair[0].word != "1000":  # a count: there is no row 0
            return Match(at + 1, (pair[0].word,))
        if sizes == [digits, digits] and pair[1].gap in (".", "-", "–", "‑"):
            return Match(at + 2, (pair[0].word + pair[1].word,))
        return Match(at)

    def hex(self, tokens: Sequence[Token], at: int) -> Match:
        end, keys = self.label(tokens, at)
        if keys and keys[0] in self.atlas.places:
            # Its own name may follow, even one that is also a verb or another place's name.
            ends = (m.end for m in self.places.matches(tokens, end) if keys[0] in m.keys)
            if end < len(tokens) and "(" in tokens[end].gap:
                end = max(ends, default=end)
        return Match(end, keys) if keys else self.places.longest(tokens, at)

    def named_armies(self, tokens: Sequence[Token], at: int, side: str) -> list[Match]:
        """By name or id, the shortest first. “5th Army/2” is never taken for “5th Army”."""
        found = list(self.armies(side).matches(tokens, at))
        for end in range(at + 2, min(at + self._longest_id, len(tokens)) + 1):
            if not found and tokens[end - 1].is_number:
                force = self._ids.get(plain_name(typed(tokens[at:end])))
                if force and side in ("", force.side):
                    found.append(Match(end, (force.id,)))
        return [m for m in found if not _goes_on(tokens, m.end)]

    def army_by_ordinal(self, tokens: Sequence[Token], side: str) -> Match:
        """«3-я», «третья» or “the third”. A bare “3” or “third” may only number the line."""
        at = int(len(tokens) > 1 and tokens[0].word == "the")
        if not tokens or tokens[at].is_number:
            return Match(0)
        word = tokens[at].word
        if not (at or word.isdigit() or word.endswith(("я", "ю", "ой", "ей"))):
            return Match(0)
        forces = self._numbered.get(_ordinal(tokens[at]), {}).values()
        return Match(at + 1, tuple(force.id for force in forces if side in ("", force.side)))

    def army_by_hex(self, tokens: Sequence[Token], side: str) -> Match:
        at = next((at for at, token in enumerate(tokens) if token.word not in ARMY_AT), 0)
        end, keys = self.hex(tokens, at)
        force: Force | None = self._at.get(keys[0]) if len(keys) == 1 else None
        return Match(end, (force.id,)) if force and side in ("", force.side) else Match(0)


def _goes_on(tokens: Sequence[Token], end: int) -> bool:
    """Whether a number follows that belongs to the name, as in “/2” or “ 2:”."""
    if end == len(tokens) or not tokens[end].is_number or len(tokens[end].word) > 3:
        return False
    before, after = tokens[end].gap, "".join(token.gap for token in tokens[end + 1 : end + 2])
    return before.strip() in ("/", "\\") or (":" in after and ":" not in before)
