import hmac
from collections import Counter

import pytest
from hypothesis import given
from support import WORKED_EXAMPLE, battles, refusal

import rubezh
from rubezh.core.keyed import KeyedDice


def pools(result):
    return {event.roll.pool: event.roll.faces for event in result.log if event.roll}


def test_seed_gives_the_same_dice_in_every_release():
    assert pools(rubezh.fight(WORKED_EXAMPLE, "turn 7")) == {
        "1/blue/B3": [1],
        "1/red/B4": [4, 4, 3],
        "1/blue/B4": [3, 4],
        "1/red/B5": [5, 2, 2],
        "1/red/luck": [12],
        "1/blue/luck": [7, 7],
    }


def test_long_pool_follows_the_documented_method():
    digests = b"".join(hmac.digest("ход".encode(), b"pool/%d" % n, "sha256") for n in range(40))
    assert KeyedDice("ход").roll("pool", 1000, 6) == [b % 6 + 1 for b in digests if b < 252][:1000]


@pytest.mark.parametrize("sides", [6, 12, 200, 300])
def test_faces_are_equally_likely(sides):
    counts = Counter(KeyedDice("fair").roll("pool", 300 * sides, sides))
    assert sorted(counts) == list(range(1, sides + 1))
    chi_square = sum((count - 300) ** 2 / 300 for count in counts.values())
    assert chi_square < sides + 5 * (2 * sides) ** 0.5


def test_changing_one_pool_leaves_the_others_alone():
    amended = WORKED_EXAMPLE | {"blue": WORKED_EXAMPLE["blue"] | {"artillery": 5, "name": "Ost"}}
    before, after = (pools(rubezh.fight(battle, "x")) for battle in (WORKED_EXAMPLE, amended))
    assert after.pop("1/blue/B4")[:2] == before.pop("1/blue/B4")
    assert after == before


def test_drawn_seed_is_new_each_time_and_repeats_the_fight():
    first, second = rubezh.fight(WORKED_EXAMPLE), rubezh.fight(WORKED_EXAMPLE)
    assert first.seed != second.seed
    assert rubezh.fight(WORKED_EXAMPLE, first.seed).to_dict() == first.to_dict()


@given(battles())
def test_fights_json_holds_all_that_is_needed_to_repeat_it(battle):
    result = rubezh.fight(battle, "again", "sharp-intel").to_dict()
    assert rubezh.fight(result["battle"], result["seed"]).to_dict() == result


@pytest.mark.parametrize("seed", ["a\nb", "x" * 201, "\ud800"])
def test_seed_that_cannot_be_printed_on_a_line_is_refused(seed):
    assert refusal(rubezh.fight, WORKED_EXAMPLE, seed).problems[0].path == ("seed",)
