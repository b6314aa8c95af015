"""The words and numbers of army sheets, in English and Russian."""

import re
from functools import lru_cache

from rubezh.core.names import AIRCRAFT, ARMS, nearest, plain_name
from rubezh.files.order_vocabulary import MEANING

PIECES = (*ARMS, *AIRCRAFT)
NUMBERS = (*PIECES, "intel", "command", "cover")
UNUSED = "unused"
# Besides the words of typed orders. The first in each language is the one that messages suggest.
_HEADERS = {
    "name": """name, army, armies, army name, title, formation, force, unit, unit name, название,
        армия, армии, имя, наименование, название армии, имя армии, отряд, соединение,
        подразделение, часть, формирование""",
    "infantry": "infantry, foot, пехота, пехотные взводы",
    "armour": "armour, armoured, armored, бронетехника, бт, бтт, техника",
    "artillery": "artillery, guns, артиллерия, орудия",
    "air_defence": """air defence, ad, anti air, heavy air defence, ПВО,
        тяж пво, т пво, тпво, тяжёлая пво""",
    "special_forces": """special forces, special, spec ops, spec forces, sof,
        спецназ, спн""",
    "engineers": "engineers, engr, инженеры, инж взводы, инж взв, инженерные войска, инж войска",
    "fighters": "fighters, истребители",
    "multirole": "multirole, multirole fighters, многоцелевые, многоцелевые истребители",
    "bombers": "bombers, бомбардировщики",
    "intel": "intel, разведданные",
    "command": "command, cmd, command level, командование, ком, уровень командования",
    "cover": "cover, укрытие, укрытия",
    "stance": "stance, стойка",
    "loss_order": "loss order, порядок потерь",
    "boost": "boost, boost list, усиление, список усиления",
    "side": """side, owner, faction, team, country, nation, сторона, владелец, фракция,
        страна, государство""",
    "hex": "hex, location, position, гекс, хекс, клетка, позиция, координаты, расположение",
    "turn": "arrives, arrival, turn, прибытие, ход прибытия, ход",
    "id": "id, army id, код, код армии, ид, идентификатор",
    "stamp": "export, выгрузка",
    UNUSED: """notes, note, comment, comments, remarks, description, total, totals, sum, size,
        power, strength, cost, points, date, updated, no, n, number, примечание, примечания,
        заметка, заметки, комментарий, комментарии, описание, всего, итого, сумма, численность,
        мощь, сила, стоимость, цена, очки, дата, номер, п п, пп""",
}
_FILLER = re.compile(
    r"\b(number of|no of|^of|units?|count|qty|pcs|кол во|количество|число|шт|штук|ед|единиц[аы]?)\b"
)
_TOTAL = re.compile(
    r"(?P<sure>(итого?|subtotals?|grand total|общий итог|в сумме)\b.*"
    r"|(totals?|sum|average|всего|сумма|среднее|σ)( (armies|forces|войск|армий))?)"
    r"|(total|всего) .*|.* (total|итого?|всего)"
)
_NONE = re.compile(r"[-‐‑‒–—―−]+|нет|none|nil", re.IGNORECASE)
_NUMBER = re.compile(
    r"([-−+]?(?:\d{1,18}|\d{1,3}(?: \d{3})+))(?:[.,](?:0{1,2}|0{4,}))?"
    r" ?(?:(?:шт|ед|pcs|units?)\.?)?",
    re.IGNORECASE,
)
_EXPONENT = re.compile(r"[0-9]([.,][0-9]{1,15})?[eE]\+0?[0-9]")
_SHORTEST_ABBREVIATION = 3
_LONGEST_HEADER = 80

_FORMS = {key: [" ".join(form.split()) for form in f.split(",")] for key, f in _HEADERS.items()}
_KEYS = {plain_name(form): key for form, key in MEANING.items() if key in (*PIECES, "intel")}
_KEYS |= {plain_name(form): key for key, forms in _FORMS.items() for form in forms}
_PIECE_FORMS = {form: key for form, key in _KEYS.items() if key in PIECES}


def _abbreviations() -> dict[str, str]:
    """Starts of counts' headers that start no other. Each reaches the last word, unlike “air”."""
    keys: dict[str, set[str]] = {}
    for form, key in _KEYS.items():
        for length in range(max(_SHORTEST_ABBREVIATION, form.rfind(" ") + 2), len(form)):
            keys.setdefault(form[:length], set()).add(key)
    return {start: key for start, (key, *others) in keys.items() if key in NUMBERS and not others}


_KNOWN = _abbreviations() | {form.replace(" ", ""): key for form, key in _KEYS.items()} | _KEYS


def _bare(text: str) -> str:
    return " ".join(_FILLER.sub("", plain_name(text)).split())


@lru_cache(maxsize=4096)
def key_of(header: str) -> str | None:
    """What a header stands for. “Пехота, шт.” and “Пехота (infantry)” are both `infantry`."""
    if header == "#" or header.startswith("№"):
        return "hex" if _KNOWN.get(_bare(header)) == "hex" else UNUSED
    if len(header) > _LONGEST_HEADER or header.isdigit():
        return None
    if key := _KNOWN.get(plain_name(header)) or _KNOWN.get(_bare(header)):
        return key
    parts = {_KNOWN.get(bare) for part in re.split("[/()]", header) if (bare := _bare(part))}
    return parts.pop() if len(parts) == 1 else None


def arms_named(line: str) -> tuple[int, bool]:
    """How like a header a line of text is, before it has been split into cells."""
    parts = re.split(r"[\t;|,]", line)
    keys = {key_of(part.strip()) for part in parts}
    return len(keys.intersection(PIECES)) * (len(parts) > 1), len(parts) > 1 and "name" in keys


def meant(header: str, *, closely: bool = False) -> str | None:
    """The header that was probably meant, in the same alphabet. `closely` looks only for an arm."""
    typed = _bare(header[:_LONGEST_HEADER])
    key = nearest(typed, _PIECE_FORMS, 0.8) if closely else nearest(typed, _KEYS, 0.7)
    return key and next(form for form in _FORMS[key] if form.isascii() == typed.isascii())


def is_none(text: str) -> bool:
    return bool(_NONE.fullmatch(text))


def number_in(text: str) -> int | None:
    """Takes “8,0”, “8 шт.” and a dash, but not “1,000” or “1.000”, which may be 1 or 1000."""
    if match := _NUMBER.fullmatch(text):
        return int(match[1].replace("−", "-").replace(" ", ""))
    if _EXPONENT.fullmatch(text) and (number := round(float(text.replace(",", ".")), 9)) % 1 == 0:
        return int(number)
    return 0 if is_none(text) else None


def names_total(text: str) -> bool | None:
    """None if it may as well be an army, such as “Total War”."""
    match = _TOTAL.fullmatch(_bare(text))
    return (True if match["sure"] else None) if match else False


def word_in(text: str) -> str | None:
    """An arm or a stance."""
    return key_of(text) or MEANING.get(text.lower())
