"""C23: an army as a company."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple, TypeVar

from rubezh.battle import active
from rubezh.battle.model import Army, Units
from rubezh.core.link_rules import LinkRules, Stand
from rubezh.core.names import Arm
from rubezh.core.ruleset import Ruleset
from rubezh.core.text import Text
from rubezh.table.position import Kind
from rubezh.table.roster import FormationEntry, Roster, TeamEntry

T = TypeVar("T")
MOST_TEAMS = 40  # as many as the narrowest zone will hold


class _Looks(NamedTuple):
    team: Text
    platoon: Text
    per_platoon: int
    kind: Kind = "infantry"


LOOKS: dict[Arm, _Looks] = {
    "infantry": _Looks(Text("Rifles", "Стрелки"), Text("Infantry", "Пехота"), 6),
    "armour": _Looks(Text("Tank", "Танк"), Text("Tanks", "Танки"), 5, "tank"),
    "artillery": _Looks(Text("Field gun", "Полевое орудие"), Text("Battery", "Батарея"), 4, "gun"),
    "air_defence": _Looks(
        Text("Anti-aircraft gun", "Зенитное орудие"), Text("Air defence", "ПВО"), 4, "gun"
    ),
    "special_forces": _Looks(Text("Raiders", "Разведчики"), Text("Special forces", "Спецназ"), 5),
    "engineers": _Looks(Text("Sappers", "Сапёры"), Text("Engineers", "Инженеры"), 5),
}
AIR_CONTROLLER = Text("Air controller", "Авианаводчик")
_COMMANDER = TeamEntry(name=Text("Officer", "Офицер"), base="small", range=8, rate=1, punch=2)


def at_command(levels: Sequence[T], army: Army) -> T:
    return levels[min(army.command, len(levels) - 1)]


def growing(army: Army) -> Iterator[Units]:
    """Its teams by arm, from one of each upwards: two of each, and then to the arm most short."""
    units = {arm: count for arm, count in army.units.items() if count}
    teams = dict.fromkeys(units, 1)
    while sum(teams.values()) <= MOST_TEAMS:
        yield dict(teams)
        teams[max(units, key=lambda a: (teams[a] == 1, units[a] / (2 * teams[a] + 1)))] += 1


def air_dice(army: Army, rules: Ruleset) -> int:
    """The controller's rate of fire: all of it once the aircraft add as much as the units do."""
    most, support = rules.link.teams.aircraft.rate, active.sortie(army, 0, rules.battle).support
    flies = int(any(army.aircraft.values()))
    return min(most, max(flies, -(-most * support // army.size)))


def points(army: Army, teams: Mapping[Arm, int], dice: int, rules: LinkRules) -> float:
    """C24. `dice` are the air controller's."""

    def worth(stand: Stand) -> int:
        return stand.attack if army.attacks else stand.defence

    on_ground: int = sum(worth(getattr(rules.teams, arm)) * count for arm, count in teams.items())
    in_air = worth(rules.teams.aircraft) * dice / rules.teams.aircraft.rate
    return (on_ground + in_air) * at_command(rules.leadership.worth, army) / 100


def platoons_of(teams: Mapping[Arm, int]) -> list[tuple[Arm, int]]:
    """As few as will hold each arm's teams, and as even as can be."""
    found = []
    for arm, count in teams.items():
        number = -(-count // LOOKS[arm].per_platoon)
        found += [(arm, (count + place) // number) for place in reversed(range(number))]
    return found


def company(army: Army, name: Text, teams: Mapping[Arm, int], rules: Ruleset) -> Roster:
    link, sizes = rules.link, platoons_of(teams)

    def platoon(arm: Arm, count: int) -> FormationEntry:
        looks, stand = LOOKS[arm], getattr(link.teams, arm)
        armour = link.tank_armour if looks.kind == "tank" else 0
        profile = stand.range, stand.rate, stand.punch, armour
        team = TeamEntry("", looks.team, count, looks.kind, None, *profile)
        return FormationEntry(
            looks.platoon, (team,), "veteran" if arm == "special_forces" else None
        )

    air, dice = link.teams.aircraft, air_dice(army, rules)
    controller = TeamEntry("", AIR_CONTROLLER, 1, "infantry", "small", air.range, dice, air.punch)
    return Roster(
        name,
        tuple(platoon(*each) for each in sizes),
        at_command(link.leadership.skills, army),
        at_command(link.leadership.motivations, army),
        commander=_COMMANDER,
        independents=(controller,) if dice else (),
    )
