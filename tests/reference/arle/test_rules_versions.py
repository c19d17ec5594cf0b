"""The two rulings in which the rules versions differ, against the reference."""

from dataclasses import replace

import pytest

from reference import arle
from reference.arle import Counts, Phase
from reference.arle.test_rulebook import C, farm, farms_after, goods_after, only, table


def changed(changes):
    return arle.with_changes(C, {"set": C["set"], "changes": changes})


def placed(position, space):
    return only(at for at in arle.decisions(C, position) if space in at.occupied and at.pending)


@pytest.mark.parametrize(
    ("space", "mine"),
    [
        ("summer_carpenter", farm(goods={"horse": 1})),
        ("tanner", farm(goods={})),
        ("farmer", farm(goods={})),
        ("peat_cutter", farm(moors=())),
    ],
)
def test_a_space_is_open_only_to_a_worker_who_can_act(space, mine):
    assert not farms_after(table(mine), space)
    assert farms_after(table(mine, rules_version=1), space) == {mine}


def test_passing_is_the_only_way_to_do_nothing():
    def idle(position):
        return {at.occupied for at in arle.whole_actions(C, position) if at.farms == position.farms}

    assert idle(table()) == {frozenset()}
    assert frozenset({"woodcutter"}) in idle(table(rules_version=1))


def test_the_fee_is_paid_before_it_is_asked_whether_the_worker_can_act():
    def inn_at_the_wood_trader(food):
        position = table(farm(goods={"wood": 1, "clay": 1, "food": food}))
        return any(after.buildings for after in farms_after(position, "wood_trader"))

    assert (inn_at_the_wood_trader(9), inn_at_the_wood_trader(10)) == (False, True)
    assert not farms_after(table(farm(goods={"food": 2})), "summer_laborer")


def test_imitating_is_not_yet_acting():
    position = table(farm(goods={"food": 2}), occupied={"woolen_weaver"})
    assert not goods_after(position, "summer_laborer")
    assert goods_after(replace(position, rules_version=1), "summer_laborer") == {Counts()}


def test_an_empty_use_is_not_acting():
    mine = farm(goods={}, dikes=7)
    assert all(after.goods for after in farms_after(table(mine), "dike_builder"))
    assert mine not in farms_after(table(mine), "dike_warden")
    c = changed({"spaces.woodcutter.effects": [{"kind": "gain", "goods": {"wool": 1}}]})
    assert farms_after(table(farm(goods={"wool": 14})), "woodcutter", c)
    assert not farms_after(table(farm(goods={"wool": 15})), "woodcutter", c)


def test_a_conversion_is_acting_even_if_its_yield_is_lost():
    mine = farm(goods={"food": 30, "grain": 1, "peat": 1})
    assert goods_after(table(mine), "baker") == {Counts(food=30)}


def test_the_rest_is_optional_once_the_worker_has_acted():
    assert Counts(grain=1, leather=1) in goods_after(table(farm(goods={})), "summer_grocer")


def test_a_first_choice_is_skipped_only_for_a_later_one():
    c = changed({"spaces.warden.effects": [{"kind": "dehydrate"}, {"kind": "cut_peat"}]})
    results = farms_after(table(farm(goods={})), "warden", c)
    assert {(sum(m.kind == "moor" for m in f.moors), f.goods["peat"]) for f in results} == {
        (2, 0),
        (2, 1),
        (3, 1),
    }


def test_no_any_time_action_comes_between_placing_and_acting():
    assert not arle.any_time_actions(C, placed(table(), "colonist"))
    assert arle.any_time_actions(C, placed(table(rules_version=1), "colonist"))


@pytest.mark.parametrize(("version", "is_sold"), [(1, True), (2, False)])
def test_an_animal_without_a_home_is_only_released(version, is_sold):
    mine = farm(goods={"horse": 13}, barn=["cart"])
    results = arle.steps(C, table(mine, phase=Phase.ACTION, rules_version=version))
    assert any("food" in after.farm.goods for after in results) == is_sold
    assert replace(mine, goods={"horse": 12}) in {after.farm for after in results}


@pytest.mark.parametrize(("version", "food"), [(1, {0, 1, 2}), (2, {0, 1})])
def test_an_animal_without_a_home_does_not_pay_for_the_next_use(version, food):
    trades = [
        {"pay": {"wood": 1}, "gain": {"horse": 13}},
        {"pay": {"horse": 13}, "gain": {"food": 2}},
        {"pay": {"horse": 12}, "gain": {"food": 1}},
    ]
    c = changed({"spaces.warden.effects": [{"kind": "convert", "count": 2, "trades": trades}]})
    position = table(farm(goods={"wood": 1}), rules_version=version)
    assert {after.goods["food"] for after in farms_after(position, "warden", c)} == food


@pytest.mark.parametrize("version", [1, 2])
def test_the_version_lasts_into_the_next_half_year(version):
    start = arle.new_game(C, 1, "first-game", rules_version=version)
    after = only(arle.decisions(C, replace(start, phase=Phase.SUSTENANCE)))
    assert (after.half_year, after.rules_version) == (2, version)
