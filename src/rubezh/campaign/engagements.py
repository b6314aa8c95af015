"""Active battles on the map: who meets, who assaults, and who shares the losses (C7, C8)."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from rubezh.battle.armies import casualties, loss_order
from rubezh.battle.fight import Fight
from rubezh.battle.model import Army, Battle, Hex
from rubezh.battle.referee import ArmyResult
from rubezh.campaign.field import Corps, Field
from rubezh.campaign.world import altered, combined, fit_together
from rubezh.core.names import SIDES


class Engagement(NamedTuple):
    """One battle. Each party lists its lead army first. `name` keys the battle's dice."""

    name: str
    step: str
    hex: str
    battle: Battle
    red: list[Corps]
    blue: list[Corps]


class Advance(NamedTuple):
    corps: Corps
    to: str


def joint_army(armies: list[Army]) -> Army:
    """C8: one army under the best command, with the first one's loss order and boost."""
    joint = armies[0]
    for army in armies[1:]:
        joint = combined(joint, army)
    return altered(joint, stance="attack", command=max(army.command for army in armies))


def _party(field: Field, attackers: list[Corps]) -> list[Corps]:
    """C8: the army named as lead, or else the largest. An army holds only so many of each arm."""
    if len(attackers) == 1:
        return attackers
    name = f"lead/{attackers[0].target}"
    party, *others = (
        [c] for c in field.ranked("C8", name, attackers, lambda c: (c.order.lead, c.size), 1)
    )
    for (corps,) in others:
        if fit_together(joint_army([each.army for each in party]), corps.army):
            party.append(corps)
        else:
            _call_off(field, "C8", [corps])
    return party


def _parties(field: Field) -> dict[str, list[list[Corps]]]:
    """By the hex that they attack, each team's armies."""
    groups: dict[str, dict[str, list[Corps]]] = defaultdict(dict)
    for corps in field.attackers():
        groups[corps.target].setdefault(corps.team, []).append(corps)
    return {label: list(groups[label].values()) for label in sorted(groups)}


def _call_off(field: Field, rule: str, party: list[Corps]) -> None:
    for corps in party:
        field.note(rule, "crowded_out", corps, hex=corps.target)
        corps.target = ""


def _engagement(
    field: Field, step: str, label: str, ground: Hex, red: list[Corps], blue: list[Corps]
) -> Engagement:
    meeting = step == "meeting"
    default = field.atlas.ruleset.battle.rounds.default
    rounds = min(party[0].order.rounds or default for party in ((red, blue) if meeting else (red,)))
    attacker = joint_army([corps.army for corps in red])
    defender = joint_army([corps.army for corps in blue]) if meeting else blue[0].army
    battle = Battle(attacker, defender, ground, None, rounds, field.atlas.ruleset)
    # Named by the hex fought for, so that an amendment which adds a partner keeps the dice.
    where = "-".join(sorted({red[0].target, blue[0].target or label}))
    return Engagement(f"{step}/{where}", step, label, battle, red, blue)


def meetings(field: Field) -> list[Engagement]:
    """C7: armies that attack each other, and rival teams that attack one hex."""
    found, going = [], field.atlas.going
    for label, teams in _parties(field).items():
        holder = field.at.get(label)
        if len(teams) > 1:
            sizes = {team[0]: sum(corps.size for corps in team) for team in teams}
            first_two = field.ranked(
                "C7", f"rivals/{label}", sizes, sizes.__getitem__, 2 * (len(teams) > 2)
            )[:2]
            for team in teams:
                if team[0] not in first_two:
                    _call_off(field, "C7", team)
            red, blue = (_party(field, team) for team in teams if team[0] in first_two)
            found.append(_engagement(field, "meeting", label, Hex(going[label].size), red, blue))
        elif holder and holder.target == (other := teams[0][0]).hex and label < other.hex:
            ground = Hex(min(going[label].size, going[other.hex].size))
            found.append(_engagement(field, "meeting", label, ground, [holder], [other]))
    return found


def assaults(field: Field) -> tuple[list[Engagement], list[Advance]]:
    """C7: the assaults, and the advances into empty hexes."""
    found, unopposed = [], []
    for label, (team,) in _parties(field).items():
        party, going = _party(field, team), field.atlas.going[label]
        if holder := field.at.get(label):
            ground = Hex(going.size, going.terrain, field.holding(label).fortification)
            found.append(_engagement(field, "assault", label, ground, party, [holder]))
        else:
            unopposed.append(Advance(party[0], label))
    return found, unopposed


def is_blind(field: Field, engagement: Engagement, side: str) -> bool:
    """C11: a token learns nothing of the army that it fights."""
    red, blue = engagement.battle.red.size, engagement.battle.blue.size
    return field.are_tokens(*((red, blue) if side == "red" else (blue, red)))


def settle(field: Field, engagement: Engagement, fight: Fight) -> Iterator[Advance]:
    """Takes a battle's losses. The winner of a meeting between rivals keeps its attack."""
    parties = dict(zip(SIDES, (engagement.red, engagement.blue), strict=True))
    rivals = engagement.red[0].target == engagement.blue[0].target
    for side, party in parties.items():
        result = fight.army(side)
        _share_losses(field, engagement.name, party, result, by_arm=fight.table is not None)
        target, survivors = party[0].target, [corps for corps in party if corps.size]
        for corps in party:
            corps.has_fought = True
            corps.target = target if rivals and result.advances else ""
        if result.advances and not rivals:
            # If the lead army is gone, the largest of the rest advances.
            heirs = survivors[:1] if party[0].size else survivors
            yield Advance(
                field.ranked("C8", f"heir/{target}", heirs, lambda c: c.size, 1)[0], target
            )
    for side, enemy in zip(SIDES, SIDES[::-1], strict=True):
        for corps in () if is_blind(field, engagement, side) else parties[enemy]:
            field.learn(parties[side][0].team, corps)


def _shares(field: Field, name: str, total: int, weights: dict[Corps, int]) -> dict[Corps, int]:
    """C8: in proportion, with the largest remainders first."""
    whole = sum(weights.values())
    shares = {corps: total * weight // whole for corps, weight in weights.items()}
    if spare := total - sum(shares.values()):
        remainders = {corps: (total * weight % whole, weight) for corps, weight in weights.items()}
        for corps in field.ranked("C8", name, weights, remainders.__getitem__, spare)[:spare]:
            shares[corps] += 1
    return shares


def _share_losses(
    field: Field, name: str, party: list[Corps], result: ArmyResult, by_arm: bool
) -> None:
    """C26: a table names the arms that are lost, so each is shared as aircraft are."""
    if len(party) == 1:
        suffer(field, "B10", party[0], {**result.losses, **result.aircraft_lost})
        return
    lost: dict[Corps, Counter[Any]] = {corps: Counter() for corps in party}
    sizes = {corps: corps.size for corps in party}
    unnamed = 0 if by_arm else result.losses.total()
    for corps, share in _shares(field, f"{name}/share", unnamed, sizes).items():
        order = loss_order(corps.army, field.atlas.ruleset.battle)
        lost[corps].update(casualties(corps.army.units, order, share))
    for kind, count in (*(result.losses.items() if by_arm else ()), *result.aircraft_lost.items()):
        brought = {corps: getattr(corps.army, kind) for corps in party}
        for corps, share in _shares(field, f"{name}/{kind}", count, brought).items():
            lost[corps][kind] += share
    for corps in party:
        suffer(field, "C8", corps, lost[corps])


def suffer(field: Field, rule: str, corps: Corps, lost: Mapping[Any, int]) -> None:
    if lost := {kind: count for kind, count in lost.items() if count}:
        left = altered(corps.army, **{k: getattr(corps.army, k) - n for k, n in lost.items()})
        if not left.size:
            lost = {kind: count for kind, count in corps.everything.items() if count}
        corps.army = left
        field.note(rule, "losses", corps, lost=lost)
    if not corps.size:
        del field.at[corps.hex]
        field.note("A6", "destroyed", corps, hex=corps.hex)
