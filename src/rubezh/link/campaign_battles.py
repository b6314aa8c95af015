"""A campaign's pending battle, made ready for the table."""

from dataclasses import replace
from functools import lru_cache

from rubezh.battle.model import Battle
from rubezh.campaign.pending import Pending
from rubezh.campaign.records import Inputs
from rubezh.campaign.turn import Party
from rubezh.campaign.world import Atlas
from rubezh.core.fields import MAX_NAME_LENGTH
from rubezh.core.names import SIDES, Side
from rubezh.core.text import Text
from rubezh.link.conversion import Conversion, convert

_PLACE = {"red": 0, "blue": 2}


def _is_turned(parties: tuple[Party, ...]) -> bool:
    """The attacker is red on the table, unless that would take from a side its own colour."""
    first, second = (_PLACE.get(party.sides[0], 1) for party in parties)
    return first > second


def colours(battle: Pending) -> dict[Side, Party]:
    return _colours(battle.parties)


def _colours(parties: tuple[Party, ...]) -> dict[Side, Party]:
    return dict(zip(SIDES, parties[::-1] if _is_turned(parties) else parties, strict=True))


def conversion_of(atlas: Atlas, battle: Pending) -> Conversion:
    return _converted(atlas, battle.inputs, battle.hex, battle.parties)


@lru_cache(maxsize=256)
def _converted(atlas: Atlas, inputs: Inputs, label: str, parties: tuple[Party, ...]) -> Conversion:
    turned = _is_turned(parties)
    red, blue = (inputs.blue, inputs.red) if turned else (inputs.red, inputs.blue)
    battle = Battle(red, blue, inputs.hex, None, inputs.rounds, atlas.ruleset)
    names = {side: _joined(" + ", *party.names) for side, party in _colours(parties).items()}
    made = convert(battle, atlas.terrain[label], names)
    place = atlas.places[label].name if label in atlas.places else Text()
    title = _joined(", ", made.mission.name, place or Text(label))
    return made._replace(mission=replace(made.mission, name=title), turned=turned)


def _joined(between: str, *texts: Text) -> Text:
    whole = (between.join(text.in_language(lang) for text in texts) for lang in ("en", "ru"))
    return Text(*(each[:MAX_NAME_LENGTH].strip() for each in whole))
