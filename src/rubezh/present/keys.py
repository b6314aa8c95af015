"""What each key of a file means: for the schemas, and for a ruleset printed with comments."""

import json
from collections.abc import Iterator, Mapping
from typing import Any

from rubezh.core.names import AIRCRAFT, ARMS
from rubezh.core.ruleset import Ruleset
from rubezh.present.language import Speaker, later

_SECTIONS = ("battle", "table", "campaign", "link", "costs")
# A key is found by its last two steps, or else by its last.
_NOTES = {
    "name": later("the name shown in reports"),
    "red": later("the red army"),
    "blue": later("the blue army"),
    "stance": later("A7: attack or defend"),
    "command": later("L1: better command steadies luck"),
    "boost": later("B2: the arms that special forces raise, in turn"),
    "loss_order": later("A6: the arms that are lost first"),
    "intel": later("P5a: intel held before the battle"),
    "cover": later("P5b: hits of a bombardment that are stopped"),
    "operations": later("carried out only in a passive battle"),
    "operations.recon": later("P3: special forces sent to scout"),
    "operations.counter_sabotage": later("P4: units that guard against scouts"),
    "guns": later("P5: guns that fire"),
    "aim": later("P5a: the enemy arm to aim at; spends intel"),
    "size": later("B6: the most that a lead in infantry can add"),
    "terrain": later("B7: taken from the strength of an assault"),
    "fortification": later("B7: taken from the strength of an assault"),
    "luck": later("L1: fixed, scaled, or the name of a table in the ruleset"),
    "rounds": later("B12: the most rounds that are fought"),
    "rules": later("a ruleset that ships, or changes to one"),
    "extends": later("the ruleset that this file changes; by default, standard"),
    "battle.luck": "L1",
    "version": later("L1: fixed, scaled, or the name of a table in the ruleset"),
    "max_command": later("the best level of command"),
    "fixed": "L2",
    "fixed.sides": later("faces of each die"),
    "fixed.dice": later("dice at command 0; the highest is kept"),
    "dice_per_command": later("more dice for each level of command"),
    "scaled": "L3",
    "steady_at": later("dice = power × (this − command) / the divisor, rounded up"),
    "divisor": later("the divisor; a larger one gives fewer dice"),
    "faces": later("the worth of faces 1 to 6"),
    "tables": later("L4: name, then command, then value: weight"),
    "battle.special_forces": "B1, B2",
    "special_forces.effect": later("added to an arm for each point of lead"),
    "boost_order": later("who takes the points when the army has no boost list"),
    "raises_power": later("open reading: raised values add to power too"),
    "air": "B3, B3a",
    "target_order": later("the order in which air defence fires at them"),
    "downed_on": later("air defence downs it on this or more"),
    "support": later("strength that it adds if it survives"),
    "battle.artillery": "B4",
    "attack_on": later("success in attack, on this or more"),
    "defence_on": later("success in defence, on this or more"),
    "effect": later("taken from the enemy's strength by each success"),
    "battle.armour": "B5",
    "saves": later("taken from the army's own damage by each success"),
    "battle.infantry": "B6",
    "infantry.effect": later("strength for each point of lead"),
    "battle.engineers": "B7, B9",
    "ground_cancelled": later("ground cancelled by each point of the attacker's lead"),
    "successes_added": later("more successes needed for each point of the defender's lead"),
    "advance": "B9",
    "successes": later("successes needed to advance"),
    "battle.damage": "B10",
    "power_divisor": later("each army takes enemy power divided by this, rounded down"),
    "margin_divisor": later("the loser takes the margin divided by this, rounded up"),
    "battle.rounds": "B12",
    "default": later("rounds of a battle that does not say"),
    "break_off_divisor": later("an attacker stops after losing 1/N of its units; this is N"),
    "attrition": "P2",
    "weaker_by": later("an army weaker by this or more takes damage"),
    "attrition.damage": later("the damage that it takes"),
    "battle.recon": "P3",
    "success_on": later("success on this or more"),
    "lost_up_to": later("the unit is lost on this or less"),
    "recon.intel": later("intel for each success"),
    "battle.counter_sabotage": "P4, P4a",
    "counter_sabotage.effect": later("what each success takes from the enemy's scouts"),
    "lowers": later("open reading: it is taken from their “successes”, or each of their “dice”"),
    "bombardment": "P5, P5a, P5b",
    "blind_on": later("open reading: a hit without intel, on this or more"),
    "aimed_on": later("open reading: a hit with intel, on this or more"),
    "bombardment.damage": later("damage for each hit"),
    "intel_cost": later("intel spent on aimed fire"),
    "cover_divisor": later("cover stops at most 1/N of the hits; this is N"),
    "counter_battery": "P6",
    "counter_battery.effect": later("guns removed by each success"),
    "idle_guns_reply": later("open reading: an army that bombards replies with its other guns"),
    "measures": "M1, M2",
    "cm_per_inch": later("centimetres to the inch"),
    "tolerance": later("a miss by this many inches or fewer still counts"),
    "width": later("the table's width in inches, unless a position gives it"),
    "measures.depth": later("the table's depth in inches, unless a position gives it"),
    "bases": "M3",
    "front": later("in inches"),
    "depth": later("in inches"),
    "table.command": later("M6: command distance"),
    "conscript": later("in inches"),
    "trained": later("in inches"),
    "veteran": later("in inches"),
    "tank_bonus": later("more inches for a tank"),
    "transports": "T8",
    "seats": later("a transport's seats"),
    "transports.infantry": later("the seats that it fills"),
    "transports.gun": later("the seats that it fills"),
    "forward_within": later("T9: transports come forward this many inches from a team"),
    "quality": "D9",
    "skills": later("what faces 1 to 6 give"),
    "motivations": later("what faces 1 to 6 give"),
    "arrivals": "R3, R4",
    "arrive_on": later("a platoon arrives on this or more"),
    "delayed_from": later("the turn on which delayed reserves start to roll"),
    "sure_with": later("this many dice bring at least one platoon"),
    "from_edge": later("reserves arrive within this many inches of their edge"),
    "ambush_clear": later("an ambush is more than this many inches from every enemy"),
    "ambush_clear_in_open": later("and more than this from an enemy that sees it in the open"),
    "morale": later("K1: a motivation test"),
    "reluctant": later("success on this or more"),
    "confident": later("success on this or more"),
    "fearless": later("success on this or more"),
    "movement": "V1, V2, S3",
    "movement.infantry": later("in inches"),
    "movement.gun": later("in inches"),
    "vehicle": later("in inches"),
    "rough": later("a vehicle's move through rough ground, in inches"),
    "bogs_up_to": later("it bogs there on this or less"),
    "unbog_on": later("it frees itself on this or more"),
    "fire": "F1–F7",
    "escort": later("a lone team this many inches from a platoon cannot be picked out"),
    "slowed_divisor": later("a team that moved or is pinned fires 1/N of its dice; this is N"),
    "fire.conscript": later("such a target is hit on this or more"),
    "fire.trained": later("such a target is hit on this or more"),
    "fire.veteran": later("such a target is hit on this or more"),
    "concealed": later("more needed to hit a concealed target"),
    "infantry_save": later("saves on this or more"),
    "gun_save": later("saves on this or more"),
    "point_blank": later("point-blank range, in inches"),
    "point_blank_hit": later("less needed to hit at that range"),
    "point_blank_save": later("more needed to save at that range"),
    "hits_to_pin": later("hits in one step that pin a platoon"),
    "passenger_save": later("a passenger survives its transport on this or more"),
    "terrains": "C1",
    "cost": later("move points to enter; 0 is impassable"),
    "move_points": later("C16: an army's move points each turn"),
    "token_divisor": later("C11: enemies under 1/N of an army's power are tokens; this is N"),
    "advance_lowers": later("C9: fortification that an advance takes away"),
    "fortify_adds": later("C19: fortification that a turn of digging adds"),
    "max_fortification": later("C19: the most that digging can raise it to"),
    "sight": later("C13: how many hexes an army sees"),
    "size_bands": later("C13: the sizes at which a rough size steps up"),
    "objective_reach": later("O2: a team this many inches from an objective is near it"),
    "link": later("C15: how a battle becomes a table game"),
    "link.teams": "C23, C24",
    "range": later("in inches"),
    "rate": later("dice that it fires"),
    "punch": later("set against a vehicle's armour"),
    "attack": later("its points in an army that attacks"),
    "defence": later("its points in an army that defends"),
    "tank_armour": later("C23: the armour of a tank"),
    "leadership": later("C23, C24: for command 0, 1, 2 and so on"),
    "leadership.skills": later("the company's skill"),
    "leadership.motivations": later("the company's motivation"),
    "worth": later("what its points count for, per cent"),
    "balance": "C24",
    "balance.points": later("a company's usual points; more give a longer game"),
    "assault": later("at even odds, the attacker's points for each 100 of the enemy's"),
    "meeting": later("the same in a meeting, for red"),
    "per_terrain": later("more for the attacker, for each level of terrain"),
    "per_fortification": later("more for the attacker, for each level of fortification"),
    "per_doubling": later("per cent more points for each doubling of the odds"),
    "link.ground": "C25",
    "ground.width": later("the narrowest table, in inches"),
    "per_size": later("more inches for each point of the hex's size"),
    "widest": later("the widest table, in inches"),
    "pairs": later("pairs of terrain pieces on open ground"),
    "pairs_per_terrain": later("more pairs for each level of terrain"),
    "earthworks": later("inches that each level of fortification adds to them"),
    "link.turns": later("C25: the game's turns"),
    "stake": later("C26: units at stake, per cent of the average losses by dice"),
    "costs": later("what the lab pays for one of each, when it builds an army to a budget"),
    **{f"costs.{kind}": later("the cost of one") for kind in (*ARMS, *AIRCRAFT)},
    "reserve_divisor": later("R1: at least 1/N of the platoons start in reserve; this is N"),
}


def key_note(say: Speaker, path: tuple[str, ...]) -> str | None:
    note = _NOTES.get(".".join(path[-2:])) or _NOTES.get("".join(path[-1:]))
    return say(note) if note else None


def ruleset_yaml(say: Speaker, ruleset: Ruleset, games: tuple[str, ...] = _SECTIONS) -> str:
    """The whole ruleset as a file to edit. It has no name, as it will soon be another ruleset."""

    def lines(values: Mapping[str, Any], path: tuple[str, ...]) -> Iterator[str]:
        indent = "  " * len(path)
        for key, value in values.items():
            note = key_note(say, (*path, key))
            if key == "tables" and not value:
                yield f"{indent}tables:".ljust(27) + f" # {note}"
                yield f"{indent}  # mine:"
                for command in range(ruleset.battle.luck.max_command + 1):
                    yield f"{indent}  #   {command}: {{-3: 1, 0: {2 + 2 * command}, 3: 1}}"
                continue
            nested = isinstance(value, Mapping) and key != "tables"
            line = f"{indent}{key}:" + ("" if nested else f" {_flow(value)}")
            yield f"{line:27} # {note}" if note else line
            if nested:
                yield from lines(value, (*path, key))

    preface = say("Lines that you do not change can be deleted.")
    return "\n".join(
        [f"# {preface}", *lines({game: ruleset.to_dict()[game] for game in games}, ()), ""]
    )


def _flow(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.12f}".rstrip("0").rstrip(".")
    if isinstance(value, list):
        return f"[{', '.join(map(str, value))}]"
    bare = isinstance(value, str) and value in ("fixed", "scaled", "successes", "dice")
    return str(value) if bare else json.dumps(value, ensure_ascii=False)
