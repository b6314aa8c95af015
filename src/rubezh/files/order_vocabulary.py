"""The words of typed orders. Every form is listed, so that no word is taken for a similar one."""

import re
from collections.abc import Iterator
from itertools import product

from rubezh.core.names import plain_name

_MEANINGS = {
    "move": """move(|s), moving, march(|es|ing), go(|es), advance(|s), retreat(|s), withdraw(|s),
        fall(|s) back, head(|s), relocate(|s), redeploy(|s), движение, мув,
        двига(ться|ется|ются|емся|юсь|йся|йтесь), марш(|ем|ировать|ирует|ируют|ируем),
        ид(ти|ёт|ём|и|ите|ут|у), пойти, ход(|ит|ят|ить),
        пере(йти|ход|ходит|ходят|ходим|хожу|ходи|ходить),
        переме(щение|ститься|щаться|щается|щаются|щаемся|щаюсь),
        передви(жение|нуться|гается|гаются),
        выдви(жение|нуться|гаться|гается|гаются|гаемся|гаюсь|гайся|гайтесь),
        продви(жение|нуться|гаться|гается|гаются|гаемся|гаюсь),
        от(ход|ойти|ходит|ходят|ходим|хожу|ходи|ходить),
        отступ(ление|ить|ать|ает|ают|аем|аю|ай|айте), следовать, следу(ет|ют), передислокация""",
    "attack": """attack(|s|ing), atk, assault(|s), storm(|s), strike(|s), take(|s), capture(|s),
        атак(а|у|овать|ует|уем|уют|ую|уй|уйте), в атаку,
        (идти|идёт|идут|идём|иду|перейти|переходит|переходят) в атаку,
        штурм(|овать|ует|уют|уем|ую|уй|уйте), наступ(ление|ать|ает|ают|аем|аю|ай|айте),
        удар(|ить|яет|яют|ь|ьте),
        (нанести|наносит|наносят|наношу) удар,
        напа(дение|сть|дать|дает|дают|даем|даю|дай), захват(|ить|ывает|ывают|ываю), взять""",
    "fortify": """fortif(y|ies|ying|ication|ications), dig(|s|ging) in, entrench(|es),
        build(|s) fortifications,
        укреп(ление|ления|иться|ляться|ляется|ляются|ляемся|ляюсь|ляйся|ляйтесь),
        укреп(ить|лять|ляет|ляют|ляем|ляю|ляй), окоп(аться|ы),
        окапыва(ние|ться|ется|ются|емся|юсь|йся|йтесь),
        (строить|строит|строят|строим|строю|строй) укрепления, фортификация""",
    "defend": """defend(|s|ing), defen(ce|se), def, hold(|s|ing), hold(|s) position, stay(|s),
        stand(|s), wait(|s),
        оборон(а|у|е|ять|яет|яют|яем|яю|яй|яться|яется|яются|яемся|яюсь|яйся|яйтесь),
        (держать|держит|держат|держим|держу|держи|держите|занять|занимает|занимают|занимаю)
        (оборону|позицию|позиции),
        держ(ать|ит|ат|им|у|аться|ится|атся), защит(а|ить), деф,
        удерж(ание|ать|ивать|ивает|ивают|иваем|иваю|ивай),
        защищ(ать|ает|ают|аем|аю|аться|ается|аются|аемся|аюсь), сто(ять|ит|ят|им|ю|й|йте),
        жд(ать|ёт|ут|ём|у)""",
    "via": "via, through, thru, by way of, через, чрез",
    "leave": """leav(e|es|ing), drop(|s|ping) off,
        остав(ить|ив|ь|ьте|ляет|ляют|ляем|ляю|ляя|лять)""",
    "merge": """merg(e|es|ing), join(|s|ing), слияние, (с|в)ли(ться|вается|ваются|ваемся|ваться),
        (объ|со|присо)един(ение|иться|яется|яются|яемся|яться|ись|итесь)""",
    "rounds": "round(|s), раунд(|а|ов|ы)",
    "lead": """lead(|s|ing), as (|the) lead, in the lead, ведущ(ая|ий|ей), ведёт, головн(ая|ой),
        главная, во главе, возглав(ить|ляет)""",
    "recon": """recon, recce, reconnaissance, (recon|reconnaissance) in force, scout(|s|ing),
        reconnoit(re|res|er|ers), развед(ка|ку|ать|ывать|ывает|ывают|ываю|ай|айте),
        разведк(а|у) боем""",
    "guard": """counter(| )sabotage, контр(| )диверси(я|и|ю), контрдиверсионка, кдд,
        контрдиверсионн(ая|ую) деятельность""",
    "bombard": """bombard(|s|ing|ment), shell(|s|ing), fire(|s), barrage, (|арт)обстрел, огонь,
        обстрел(ять|ивать|ивает|ивают|иваем|иваю|яй|яйте), артудар, артналёт,
        (открыть|вести|ведёт|ведут|веду) огонь, стрел(ять|яет|яют|яем|яю|яй|яйте|ьба)""",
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
STAYS = set(_forms("stay(|s), stand(|s), сто(ять|ит|ят|им|ю|й|йте)"))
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
