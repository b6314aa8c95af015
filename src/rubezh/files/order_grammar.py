"""Reads what follows an army's name. Every word must find its place, or the order is refused."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from rubezh.battle.model import MAX_COUNT, Bombard, Guards, Operations
from rubezh.campaign.orders import Order
from rubezh.campaign.scenario import COUNTS, Counts
from rubezh.campaign.world import Force
from rubezh.core.fields import MAX_LIST_LENGTH
from rubezh.core.names import ARMS
from rubezh.core.refusals import BadInputError, refusal
from rubezh.core.ruleset import MAX_ROUNDS
from rubezh.files.order_names import Gazetteer, Match, Token, negation, typed
from rubezh.files.order_vocabulary import BY_ARTILLERY, HOLDS, MEANING, PHRASES, STAYS, TOWARDS

MAX_VIA = 20
DEEDS = ("move", "attack", "fortify", "defend")
_OPERATIONS = ("recon", "guard", "bombard")
_AMOUNTS = ("number", "all")
_JOINS = ("to", "with", "from", "then", "dash")
_LONGEST_PHRASE = max(map(len, PHRASES))


class Item(NamedTuple):
    """A phrase, number, hex or army. It is `apart` after a comma or the like."""

    kind: str
    value: str = ""
    typed: str = ""
    apart: bool = False


def phrase(tokens: Sequence[Token], at: int) -> Match:
    words = tuple(token.word for token in tokens[at : at + _LONGEST_PHRASE])
    for size in range(len(words), 0, -1):
        if words[:size] in PHRASES and not any("," in t.gap for t in tokens[at + 1 : at + size]):
            return Match(at + size, (PHRASES[words[:size]],))
    return Match(at)


def says_no_orders(tokens: Sequence[Token]) -> bool:
    return " ".join(token.word for token in tokens) in HOLDS


def _items(tokens: Sequence[Token], at: int, names: Gazetteer, side: str) -> Iterator[Item]:
    apart = False
    while at < len(tokens):
        token = tokens[at]
        options = {
            "word": phrase(tokens, at),
            "hex": names.hex(tokens, at),
            "army": max(names.named_armies(tokens, at, side), default=Match(at)),
            "number": Match(at + token.is_number, (token.word,)),
        }
        kind, (end, keys) = max(options.items(), key=lambda option: option[1].end)
        if end == at:
            if word := negation(tokens[at:]):
                raise refusal("order_negation", given=word)
            known = names.places, names.armies(side)
            raise names.unknown("order_unknown_word", token.typed, known, MEANING)
        said = typed(tokens[at:end])
        if len(keys) > 1:
            raise refusal("order_several_fit", given=said)
        if kind == "word":
            kind = "number" if keys[0].isdigit() else keys[0]
        if kind == "hex" and token.gap.strip() in ("-", "–", "—"):
            yield Item("dash")
        apart = apart or token.word in ("and", "и") or any(mark in token.gap for mark in ",.;+")
        if kind != "filler":
            yield Item(kind, keys[0], said, apart)
            apart = False
        at = end


def _spelt_out(items: list[Item], names: Gazetteer, force: Force) -> list[Item]:
    """Settles the verb, where a short way of speaking can mean only one order."""
    kinds = [item.kind for item in items]
    if "fortify" in kinds:  # «стоит, окапывается» is one deed
        return [item for item in items if item.typed.casefold() not in STAYS]
    at = next((at for at, kind in enumerate(kinds) if kind not in ("to", "then", "dash")), 0)
    if kinds[at : at + 1] != ["hex"] or items[at].value == force.hex:
        return items
    links, rest = [item.typed.casefold() for item in items[:at]], kinds[at + 1 :]
    leads = bool(links) and all(word in TOWARDS or not word.isalpha() for word in links)
    if rest:  # only a move has a way, or leaves units behind
        is_move = leads and rest[0] in ("via", "leave") and not {*rest} & {*DEEDS, *_OPERATIONS}
        return [Item("move"), *items] if is_move else items
    if items[at].value in names.atlas.grid.neighbours[force.hex]:
        raise refusal("order_move_or_attack", given=items[at].typed)
    if not leads:
        raise refusal("order_needs_move", given=items[at].typed)
    return [Item("move"), *items]  # too far off to attack


class Sentence:
    """`host` is the army that a merge names, if it names one."""

    def __init__(self, tokens: Sequence[Token], at: int, names: Gazetteer, force: Force) -> None:
        self.force, self.forces, self.host = force, names.picture.forces, ""
        items = list(_items(tokens, at, names, force.side))
        self._left = _spelt_out(items, names, force)[::-1]
        if self._left and self._left[0].kind in _JOINS:
            raise refusal("order_unfinished", given=self._left[0].typed)
        self._deed, self._to, self._clause, self._last = "", "", "", Item("")
        self._via: list[str] = []
        self._said: dict[str, str] = {}
        self._values: dict[str, Any] = {}
        while self._left:
            item = self._left.pop()
            self._read(item)
            if (self._last.kind, item.kind) != ("then", "to"):
                self._last = item
        self.order = self._order()

    def _next_is(self, *kinds: str) -> bool:
        return bool(self._left) and self._left[-1].kind in kinds

    def _take(self, *kinds: str, near: bool = False) -> Item | None:
        fits = self._next_is(*kinds) and not (near and self._left[-1].apart)
        return self._left.pop() if fits else None

    def _set(self, key: str, value: object, item: Item) -> None:
        if key in self._values:
            raise refusal("order_said_twice", given=item.typed)
        self._values[key] = value

    def _do(self, deed: str, item: Item) -> None:
        if self._deed not in ("", deed):
            raise refusal("order_two_deeds", first=self._said[self._deed], given=item.typed)
        self._deed = deed
        self._said.setdefault(deed, item.typed)

    def _open(self, clause: str, item: Item) -> None:
        self._clause = clause
        self._said.setdefault(clause, item.typed)
        if clause in (*DEEDS, "merge", *_OPERATIONS):
            self._do(clause if clause in DEEDS else "move" if clause == "merge" else "defend", item)

    def _read(self, item: Item) -> None:
        kind = item.kind
        if kind in (*DEEDS, *_OPERATIONS, "merge", "via", "leave"):
            self._open(kind, item)
        elif kind == "lead":
            self._set("lead", True, item)
        elif kind in ("loss_order", "boost"):
            self._arms(item)
        elif kind == "hex":
            self._hex(item)
        elif kind == "army" and self._clause in ("merge", "move") and self._last.kind != "from":
            self.host, self._said["host"] = item.value, item.typed
            self._target(self.forces[item.value].hex, item)
        elif kind == "aim" or (kind == "to" and self._clause == "bombard"):
            self._aim(item)
        elif kind in (*_AMOUNTS, *COUNTS, "rounds", "guns"):
            self._counted(item)
        elif kind == "to" and self._clause == "via" and self._via:
            self._clause = "move"
        elif kind == "then" and item.typed.isalpha() and not self._clause:
            raise _misplaced(item)  # "later", and so not this turn
        elif kind not in _JOINS:
            raise _misplaced(item)

    def _arms(self, item: Item) -> None:
        arms: list[str] = []
        if not self._take("default"):
            while arm := self._take(*ARMS):
                arms.append(arm.kind)
                self._take("then")
            if not arms:
                raise refusal("order_needs_arm", given=item.typed)
        if len(arms) > MAX_LIST_LENGTH:
            raise refusal("list_too_long", limit=MAX_LIST_LENGTH)
        self._set(item.kind, tuple(arms), item)
        self._clause = item.kind

    def _aim(self, item: Item) -> None:
        self._take("to")
        if arm := self._take(*ARMS):
            self._said["aim"] = item.typed
            self._set("aim", arm.kind, arm)
        elif item.kind == "aim" and not self._next_is("hex"):
            raise refusal("order_needs_arm", given=item.typed)

    def _hex(self, item: Item) -> None:
        label, last = item.value, self._last.kind
        is_start = last == "from" or (last == "with" and self._clause != "merge")
        is_home = label == self.force.hex
        # Before the verb, a hex says where the army is.
        if is_start or (not self._clause and self._left):
            if not is_home:
                raise refusal("order_elsewhere", given=label, hex=self.force.hex)
        elif self._clause in ("defend", "fortify", "leave") and is_home:
            pass
        elif self._clause in ("leave", "loss_order", "boost"):
            raise _misplaced(item)
        elif self._clause == "via":
            self._via.append(label)
        elif self._clause == "move" and self._to == self.force.hex and not self._via:
            self._to = label
        elif self._clause == "move" and self._to and last in ("then", "dash"):
            self._via.append(self._to)
            self._to = label
        else:
            self._target(label, item)

    def _target(self, label: str, item: Item) -> None:
        if self._to not in ("", label):
            raise refusal("order_two_hexes", first=self._to, given=item.typed)
        self._to = label

    def _counted(self, item: Item) -> None:
        """A number and what it counts, in either order."""
        if item.kind in _AMOUNTS:
            noun, amount = self._take(*COUNTS, "rounds", "guns", near=True), item
        elif found := self._take(*_AMOUNTS, near=True):
            noun, amount = item, found
            if noun.kind == "artillery" and self._clause != "leave":
                self._take("guns", near=True)
        else:
            return self._bare(item)
        arm = (
            noun.kind if noun else {"recon": "special_forces", "bombard": "guns"}.get(self._clause)
        )
        arm = "artillery" if arm == "guns" else arm
        if arm == "rounds" and amount.kind == "number":
            key = "rounds"
        elif self._clause == "leave" and arm in COUNTS:
            key = f"leave {arm}"
        elif self._clause == "guard" and arm in ("special_forces", "infantry"):
            key = f"guard {arm}"
        elif self._clause == "recon" and arm == "special_forces":
            key = "recon"
        elif arm == "artillery" and ("bombard" in self._said or self._next_is("to", "bombard")):
            key = "bombard"
            self._open(key, noun or item)
        elif not noun and len(item.value) > 2 and item.kind == "number":
            raise refusal("no_such_hex", given=item.typed)
        else:
            raise _misplaced(noun or item)
        return self._set(key, self._amount(amount, arm or ""), noun or item)

    def _bare(self, item: Item) -> None:
        """«Арта по 0712» names the operation, and «разведка спецназом» adds nothing to it."""
        if (self._clause, item.typed.casefold()) in (("bombard", w) for w in BY_ARTILLERY):
            return
        if item.kind == "artillery" and self._clause in ("", "defend", "recon"):
            self._open("bombard", item)
        elif (self._clause, item.kind) != ("recon", "special_forces"):
            if self._clause in ("leave", "guard") or item.kind in ("rounds", "guns"):
                raise refusal("order_needs_number", given=item.typed)
            raise _misplaced(item)

    def _amount(self, item: Item, arm: str) -> int:
        if item.kind == "all":  # of none it is one, so that the rules say what is lacking
            return max(1, int(getattr(self.force.army, arm)))
        least, most = (1, MAX_ROUNDS) if arm == "rounds" else (0, MAX_COUNT)
        if not least <= int(item.value) <= most:
            raise refusal("order_out_of_range", given=item.typed, least=least, most=most)
        return int(item.value)

    def _part(self, clause: str) -> dict[str, int]:
        pairs = ((key.partition(" "), value) for key, value in self._values.items())
        return {arm: value for (head, _, arm), value in pairs if head == clause}

    def _order(self) -> Order:
        said, values = self._said, self._values
        if not self._deed and (self._to or not values.keys() & {"loss_order", "boost"}):
            raise refusal("order_no_deed")
        for clause in ("leave", "guard", "recon", "bombard"):
            if clause in said and not self._part(clause):
                needs_arms = clause in ("leave", "guard")
                cause = "order_needs_units" if needs_arms else "order_needs_number"
                raise refusal(cause, given=said[clause])
        for clause, needs in (("aim", "bombard"), ("host", "merge")):
            if clause in said and needs not in said:
                raise refusal("order_misplaced", given=said[clause])
        if "via" in said and not self._via:
            raise refusal("order_unfinished", given=said["via"])
        if len(self._via) > MAX_VIA:
            raise refusal("list_too_long", limit=MAX_VIA)
        fields = {key: values[key] for key in values.keys() & {"rounds", "loss_order", "boost"}}
        fields["do"] = self._deed or "defend"
        guns = Bombard(values.get("bombard", 0), values.get("aim"))
        return Order(
            self.force.id,
            to=self._to,
            via=tuple(self._via),
            leave=Counts(**self._part("leave")),
            merge="merge" in said,
            lead="lead" in values,
            operations=Operations(values.get("recon", 0), Guards(**self._part("guard")), guns),
            **fields,
        )


def _misplaced(item: Item) -> BadInputError:
    return refusal("order_misplaced", given=item.typed)
