"""The words of typed orders. Every form is listed, so that no word is taken for a similar one."""

import re
from collections.abc import Iterator
from itertools import product

from rubezh.core.names import plain_name

_MEANINGS = {
    "move": """move(|s), moving, march(|es|ing), go(|es), advance(|s), retreat(|s), withdraw(|s),
        fall(|s) back, head(|s), relocate(|s), redeploy(|s), движение, двига(ться|ется|емся|йся),
        двигайтесь, марш(|ем|ировать|ирует), ид(ти|ёт|ём|и|ите|ут), пойти, ход(|ит|ить), мув,
        пере(йти|ход|ходит|ходим|ходи|ходить), переме(щение|ститься|щаться|щается|щаемся),
        передви(жение|нуться|гается), выдви(жение|нуться|гаться|гается|гаемся|гайся|гайтесь),
        продви(жение|нуться|гаться|гается|гаемся), от(ход|ойти|ходит|ходим|ходи|ходить),
        отступ(ление|ить|ать|ает|аем|ай|айте), следовать, следует, передислокация""",
    "attack": """attack(|s|ing), atk, assault(|s), storm(|s), strike(|s), take(|s), capture(|s),
        атак(а|у|овать|ует|уем|уют|уй|уйте), (идти|идёт|идём|перейти|переходит) в атаку, в атаку,
        штурм(|овать|ует|уем|уй|уйте), наступ(ление|ать|ает|аем|ай|айте), удар(|ить|яет|ь|ьте),
        (нанести|наносит) удар, напа(дение|сть|дать|дает|даем|дай), захват(|ить|ывает), взять""",
    "fortify": """fortif(y|ies|ying|ication|ications), dig(|s|ging) in, entrench(|es),
        build(|s) fortifications, укреп(ление|ления|иться|ляться|ляется|ляемся|ляйся|ляйтесь),
        укреп(ить|лять|ляет|ляем|ляй), окоп(аться|ы), окапыва(ние|ться|ется|емся|йся|йтесь),
        (строить|строит|строим|строй) укрепления, фортификация""",
    "defend": """defend(|s|ing), defen(ce|se), def, hold(|s|ing), hold(|s) position, stay(|s),
        stand(|s), wait(|s), оборон(а|у|е|ять|яет|яем|яй|яться|яется|яемся|яйся|яйтесь),
        (держать|держит|держим|держи|держите|занять|занимает) (оборону|позицию|позиции),
        держ(ать|ит|им|аться|ится), удерж(ание|ать|ивать|ивает|иваем|ивай), защит(а|ить), деф,
        защищ(ать|ает|аем|аться|ается|аемся), сто(ять|ит|им|й|йте), жд(ать|ёт|ём)""",
    "via": "via, through, thru, by way of, через, чрез",
    "leave": """leav(e|es|ing), drop(|s|ping) off, остав(ить|ив|ь|ьте|ляет|ляем|ляя|лять)""",
    "merge": """merg(e|es|ing), join(|s|ing), слияние, (с|в)ли(ться|вается|ваемся|ваться),
        (объ|со|присо)един(ение|иться|яется|яемся|яться|ись|итесь)""",
    "rounds": "round(|s), раунд(|а|ов|ы)",
    "lead": """lead(|s|ing), as (|the) lead, in the lead, ведущ(ая|ий|ей), ведёт, головн(ая|ой),
        главная, во главе, возглав(ить|ляет)""",
    "recon": """recon, recce, reconnaissance, (recon|reconnaissance) in force, scout(|s|ing),
        reconnoit(re|res|er|ers), развед(ка|ку|ать|ывать|ывает|ай|айте), разведк(а|у) боем""",
    "guard": """counter(| )sabotage, контр(| )диверси(я|и|ю), контрдиверсионка, кдд,
        контрдиверсионн(ая|ую) деятельность""",
    "bombard": """bombard(|s|ing|ment), shell(|s|ing), fire(|s), barrage, (|арт)обстрел, огонь,
        обстрел(ять|ивать|ивает|иваем|яй|яйте), (открыть|вести|ведёт) огонь, артудар, артналёт,
        стрел(ять|яет|яем|яй|яйте|ьба)""",
    "no_fire": "hold(|s|ing) fire",  # listed so that it is refused, and not read as "fire"
    "guns": "gun(|s), оруди(е|я|й|ем|ями), пуш(ка|ки|ек|кой|ками), ствол(|а|ов|ом|ами)",
    "aim": """aim(|s|ed|ing), aimed fire, target(|s|ing), цель, целиться, целится, целясь,
        прицел(|ьно|ьный|ом), прицельный огонь""",
    "loss_order": "loss order, losses, order of losses, потери, порядок потерь",
    "boost": "boost(|s), boost list, усил(ение|ить|ивать|ивает), список усиления, буст",
    "default": "default, standard, none, по умолчанию, стандарт(|ный|ное|ные), нет",
    "all": "all, all of, все(|й|ми|х|м), вся, всю, весь",
    "to": "to, into, onto, in, on, at, against, в, во, на, к, ко, по, до, против",
    "with": "with, с, со",
    "from": "from, из",
    "then": "then, →, затем, потом, далее",
    "filler": """the, and, please, pls, hex, for, of, unit(|s), behind, will, shall, must, order,
        in place, x, и, х, гекс(|а|е|у|ом), пожалуйста, приказ, долж(на|ен), будет, на месте,
        единиц(|а|ы|у), ед, шт, мя, силами, провести, проводит""",
    "infantry": "infantry, inf, пехот(а|ы|е|у|ой), пех",
    "armour": """armo(u|)r, tank(|s), бронетехник(а|и|е|у|ой), брон(я|и|е|ю|ёй),
        танк(|а|и|ов|ам|ами)""",
    "artillery": "artillery, arty, артиллери(я|и|ю|ей), арт(а|ы|е|у|ой)",
    "air_defence": "air defen(c|s)e, aa, пво, тяжёл(ое|ого|ому) пво, зенит(ка|ки|ок|кам)",
    "special_forces": "special forces, sf, спецназ(|а|у|е|ом)",
    "engineers": """engineer(|s), sapper(|s), (инженер|сапёр)(|а|ы|ов|ам|ами),
        инженерн(ый|ые|ых|ым) взвод(|а|ы|ов|ам)""",
    "fighters": "fighter(|s), истребител(ь|я|и|ей)",
    "multirole": "multi(| )role(|s), многоцелев(ой|ые|ых|ого)",
    "bombers": "bomber(|s), (бомбардировщик|бомбер)(|а|и|ы|ов)",
    "intel": "intel, intelligence, разведданны(е|х)",
    "1": "one, од(ин|на|ну|но|ним|ной)",
    "2": "two, дв(а|е|умя|ух)",
    "3": "three, тр(и|емя|ёх)",
    "4": "four, четыр(е|ьмя|ёх)",
    "5": "five, пять(|ю)",
}
_HOLDS = """no orders, no changes, pass, (all|everyone|everybody|all armies|the rest|others)
    (defend|defends|hold|holds), без приказов, приказов нет, нет приказов, без изменений, пас,
    пропуск хода, пропуска(ю|ем) ход, (всем|все|всем армиям|все армии|остальным|остальные)
    (оборона|в оборону|в обороне|обороняться|обороняются|стоять|стоят|держать оборону)"""
_COLOURS = {
    "red": "красн", "blue": "син", "green": "зелен", "yellow": "желт", "black": "черн",
    "white": "бел", "orange": "оранжев", "purple": "фиолетов", "grey": "сер",
}  # fmt: skip
_ORDINALS = """first перв, second втор, third трет(|ь), fourth четверт, fifth пят, sixth шест,
    seventh седьм, eighth восьм, ninth девят, tenth десят"""

# The endings that Russian names take in the cases that orders use.
ENDINGS = (
    "ого", "его", "ому", "ему", "ами", "ями", "ыми", "ими", "ая", "яя", "ое", "ее", "ые", "ие",
    "ый", "ий", "ой", "ей", "ую", "юю", "ым", "им", "ом", "ем", "ых", "их", "ам", "ям", "ах", "ях",
    "а", "я", "у", "ю", "е", "и", "ы", "о", "ь", "й",
)  # fmt: skip


def _forms(patterns: str) -> Iterator[str]:
    """Spells out “go(|es), марш” as “go”, “goes” and “марш”."""
    for pattern in patterns.split(","):
        for parts in product(*(part.split("|") for part in re.split("[()]", pattern))):
            yield " ".join("".join(parts).split())


MEANING = {form: meaning for meaning, forms in _MEANINGS.items() for form in _forms(forms)}
PHRASES = {tuple(form.replace("ё", "е").split()): meaning for form, meaning in MEANING.items()}
BY_ARTILLERY = ("артой", "артиллерией")  # any other case could name the aim
STAYS = set(_forms("stay(|s), stand(|s), сто(ять|ит|им|й|йте)"))
TOWARDS = set(_forms("to, into, onto, в, во, на, к, ко, до"))
NEGATIONS = set(_forms("no, not, never, dont, cannot, не, ни, нельзя, никогда, никуда"))
HOLDS = {plain_name(form) for form in _forms(_HOLDS)}
SIDE_TITLES = set(_forms("order(|s), for, of, from, side, team, the, приказ(|ы), сторон(а|ы), за"))
ARMY_AT = set(_forms("the, army, in, at, on, hex, арми(я|и), в, во, на, из, гекс(|е|а)"))
COLOURS = {side: (f"{stem}{'ие' if side == 'blue' else 'ые'}") for side, stem in _COLOURS.items()}
ORDINALS = {
    word: str(number)
    for number, pair in enumerate(_ORDINALS.split(","), 1)
    for word in (pair.split()[0], *(s + e for s in _forms(pair.split()[1]) for e in ENDINGS))
    if word not in MEANING
}
