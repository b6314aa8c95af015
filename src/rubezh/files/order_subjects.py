"""Finds the army that an order starts with, and the verb that follows it."""

from collections.abc import Sequence

from rubezh.campaign.scenario import COUNTS
from rubezh.files.order_grammar import DEEDS, phrase
from rubezh.files.order_names import Gazetteer, Match, Token, negation

_VERBS = (*DEEDS, "merge", "recon", "guard", "bombard", "artillery", "loss_order", "boost")


def leading_army(names: Gazetteer, tokens: Sequence[Token], side: str) -> Match:
    found = names.named_armies(tokens, 0, side)
    if not found and tokens and tokens[0].word == "the":
        found = names.named_armies(tokens, 1, side)
    if len(found) > 1 and _may_count(tokens, found[-1].end):
        return Match(found[-1].end, found[-2].keys + found[-1].keys)
    if found:
        return found[-1]
    short = names.army_by_ordinal(tokens, side)
    if short.keys and starts_deed(names, tokens, short.end):
        return short
    return names.army_by_hex(tokens, side)


def starts_deed(names: Gazetteer, tokens: Sequence[Token], at: int) -> bool:
    """Tells «3-я стоит» from «3-я дивизия» and «3-й ход»."""
    if at == len(tokens) or tokens[at].word == "ход":
        return False
    is_deed = set(phrase(tokens, at).keys) & {*_VERBS, "to", "then"}
    return bool(is_deed or names.hex(tokens, at).keys or negation(tokens[at : at + 2]))


def first_verb(tokens: Sequence[Token]) -> int | None:
    verbs = (at for at in range(len(tokens)) if set(phrase(tokens, at).keys) & set(_VERBS))
    return next((at for at in verbs if tokens[at].word != "ход"), None)  # also a turn


def _may_count(tokens: Sequence[Token], end: int) -> bool:
    """In “5th Army 2 guns…”, the 2 could end the name of “5th Army/2” or count the guns."""
    if end == len(tokens) or not tokens[end - 1].is_number:
        return False
    is_loose = "/" not in tokens[end - 1].gap and not tokens[end].gap.strip()
    return is_loose and bool(set(phrase(tokens, end).keys) & {*COUNTS, "guns", "rounds"})
