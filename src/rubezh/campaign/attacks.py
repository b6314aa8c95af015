"""C7: which attacks stand."""

from collections import defaultdict

from rubezh.campaign.field import Corps, Field


def judge_attacks(field: Field) -> None:
    """Each test is made of all attacks at once, and only then are any struck out."""
    on_friends = [
        a for a in field.attackers() if a.target in field.at and field.at[a.target].team == a.team
    ]
    _strike(field, "C7", "on_a_friend", on_friends)
    _strike_tokens(field)
    flanked = [
        victim
        for victim, enemies in attacks_on_armies(field).items()
        if victim.target and any(enemy.hex != victim.target for enemy in enemies)
    ]
    _strike(field, "C7", "gave_up", flanked)
    if flanked:  # their partners may be tokens without them
        _strike_tokens(field)


def _strike_tokens(field: Field) -> None:
    tokens = [
        token
        for victim, enemies in attacks_on_armies(field).items()
        for token in _tokens(field, victim, enemies)
    ]
    _strike(field, "C11", "too_weak", tokens)


def attacks_on_armies(field: Field) -> dict[Corps, list[Corps]]:
    attacks = defaultdict(list)
    for corps in field.attackers():
        if corps.target in field.at:
            attacks[field.at[corps.target]].append(corps)
    return attacks


def _tokens(field: Field, victim: Corps, enemies: list[Corps]) -> list[Corps]:
    """C11: its own target is not counted with the others."""
    own_target = [enemy for enemy in enemies if enemy.hex == victim.target]
    others = [enemy for enemy in enemies if enemy.hex != victim.target]
    return [
        enemy
        for group in (own_target, others)
        if field.are_tokens(sum(each.size for each in group), victim.size)
        for enemy in group
    ]


def _strike(field: Field, rule: str, kind: str, attackers: list[Corps]) -> None:
    for corps in attackers:
        field.note(rule, kind, corps, hex=corps.target)
        corps.target = ""
