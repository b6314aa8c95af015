"""Which terrain a tile is: by what its tileset calls it, or by the user's own matching."""

import os
import re
import unicodedata
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from rubezh.core.names import nearest, plain_name
from rubezh.core.refusals import Path, refusal
from rubezh.files.documents import Document, opened
from rubezh.files.tiled_markup import Property

SKIP = "skip"  # a decoration: its hex is whatever lies beneath it
REST = "rest"
_WORDS = {
    "plain": "plains grass grassland field fields meadow steppe clear farmland"
    " равнина равнины поле поля луг луга степь трава",
    "forest": "forests wood woods woodland trees jungle лес леса роща тайга джунгли деревья",
    "hills": "hill холмы холм возвышенность сопки",
    "marsh": "marshes swamp swamps bog wetland болото болота топь",
    "town": "towns city village urban settlement город города деревня село поселок",
    "mountains": "mountain горы гора",
    "water": "sea ocean lake вода море океан озеро",
}
TERRAINS = {word: name for name, words in _WORDS.items() for word in (name, *words.split())}
# A river or a road may run through a hex of any terrain, so these are only ever suggested.
_LIKELY = TERRAINS | {
    **dict.fromkeys(("desert", "sand", "dirt", "snow", "пустыня", "песок", "снег"), "plain"),
    **dict.fromkeys(("river", "река"), "water"),
    **dict.fromkeys(("tree", "дерево"), "forest"),
    **dict.fromkeys(("castle", "house", "замок", "дом"), "town"),
    **dict.fromkeys(("road", "roads", "дорога", "дороги"), SKIP),
}
_CHOSEN = TERRAINS | dict.fromkeys((SKIP, "пропустить", "пропуск"), SKIP)
_TERRAIN_KEYS = {"terrain", "местность", "biome", "биом", "ландшафт", "рельеф"}
_KIND_KEYS = {"type", "class", "kind", "тип", "класс", "вид"}
_MOST_CLUES, _LONGEST_CLUE = 8, 200

MatchingSource = Mapping[str, str] | Mapping[int, str] | Document | str | os.PathLike[str] | None


class Naming(NamedTuple):
    """What a tileset calls a tile, and the terrain that this is, if it is one."""

    name: str
    terrain: str | None


def naming(kind: str, properties: list[Property]) -> Naming:
    """A property that says “terrain” goes before the tile's class, and that before the others."""
    stated, kinds, flags = [], [], []
    for names, value in properties:
        if _TERRAIN_KEYS.intersection(_words(" ".join(names))):
            stated += [value] * any(map(str.isalpha, value))
        elif len(names) == 1 and plain_name(names[0]) in _KIND_KEYS:
            kinds.append(value)
        elif len(names) == 1 and value.lower() == "true" and _terrain(names[0]):
            flags.append(names[0])
    stated = [value for value in stated if value.lower() not in ("true", "false")]
    for values in (stated, [kind], kinds, flags):
        found = {terrain: value for value in values if (terrain := _terrain(value))}
        if len(found) == 1:
            return next(Naming(value, terrain) for terrain, value in found.items())
        if found or (values is stated and stated):
            return Naming(values[0], None)
    return Naming(next(filter(None, (kind, *kinds)), ""), None)


def likely(clues: Iterable[str]) -> str | None:
    """A suggestion, from the first clue with a word that is, or is nearly, a terrain."""
    words = [word for clue in clues for word in _words(clue[:_LONGEST_CLUE])][:_MOST_CLUES]
    exact = (_LIKELY.get(word) for word in words)
    near = (nearest(word, TERRAINS, 0.85) for word in words[:3] if 4 < len(word) < 15)
    return next(filter(None, exact), None) or next(filter(None, near), None)


def _words(text: str) -> list[str]:
    """Those of `DeepWater_02` are “deep” and “water”."""
    return plain_name(re.sub(r"\d|(?<=[a-zа-я])(?=[A-ZА-Я])", " ", text)).split()


def _terrain(name: str) -> str | None:
    return TERRAINS.get(re.sub(r"[\d ]+", " ", plain_name(name)).strip())


def slug(name: str) -> str:
    """A name that needs no quotes, in a shell or in YAML."""
    return plain_name(unicodedata.normalize("NFC", name)).replace(" ", "_")


def read_matching(source: MatchingSource, place: str = "tiles") -> dict[str, str]:
    """From text such as `4=forest,5=water`, a mapping, or a YAML or JSON file of one."""
    if isinstance(source, str) and not os.path.splitext(source)[1][1:].isalpha():
        return typed_matching(source, place)
    with opened(source or {}) as data:
        if not isinstance(data, dict | None):
            raise refusal("not_a_matching", given=data)
        return _checked((data or {}).items(), (place,) if isinstance(source, Mapping) else ())


def typed_matching(text: str, place: str = "tiles") -> dict[str, str]:
    pairs = [pair.partition("=") for pair in re.split("[,;\n]", text) if pair.strip()]
    for tile, equals, _ in pairs:
        if not equals:
            raise refusal("not_a_matching", (place,), given=tile.strip())
    return _checked(((tile.strip(), terrain) for tile, _, terrain in pairs), (place,))


def _checked(given: Iterable[tuple[str, object]], path: Path) -> dict[str, str]:
    matching: dict[str, str] = {}
    for tile, terrain in given:
        if isinstance(terrain, str) and terrain.strip() == "?":
            raise refusal("tile_undecided", path, given=tile)
        if not isinstance(terrain, str) or plain_name(terrain) not in _CHOSEN:
            choice = {"given": "" if terrain is None else terrain, "choices": (*_WORDS, SKIP)}
            raise refusal("unknown_choice", (*path, tile), **choice)
        key = ":".join(map(slug, tile.rsplit(":", 1)))
        key, chosen = (
            REST if tile == "*" or key == "остальные" else key,
            _CHOSEN[plain_name(terrain)],
        )
        if matching.setdefault(key, chosen) != chosen:
            raise refusal("repeated_id", path, given=tile)
    return matching
