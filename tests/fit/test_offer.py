"""The card that offers help when the safe means fail, and a fit that asks."""

import pytest

from harness import wait_until
from harness.menu import choose, targets
from map_game import (
    LEFT, RIGHT, TOOLBAR, assert_follows, learnt, orders, pan, shows, start, wait_for_verdict,
    watchers,
)
from test_fit import FIT_S, assert_as_found, saved_files, settings_of

slow = pytest.mark.slow


def answer(booth, control):
    wait_until(lambda: shows(booth, control), control, FIT_S)
    booth.press(control)
    wait_until(lambda: not shows(booth, control), "the card to go")


def pan_in_vain(booth):
    pan(booth, RIGHT)
    wait_for_verdict(booth)
    assert not shows(booth, "fit-start")
    pan(booth, LEFT)
    wait_for_verdict(booth)


def test_after_one_yes_the_search_goes_on_with_buttons_and_keys(rig):
    booth = start(rig, "drag=2 ratio=2 days_per_s=0.5")
    pan_in_vain(booth)
    assert orders(booth) == []
    assert {name for name in targets(booth) if name.startswith("fit-")} == {
        "fit-start", "fit-later", "fit-never", "fit-know"}
    answer(booth, "fit-start")
    wait_until(lambda: (booth.status("message") or "").startswith("Trying other"), "its progress")
    wait_until(lambda: shows(booth, "fit-keep"), "its result", FIT_S)
    assert_as_found(booth)
    assert_follows(booth, LEFT)
    assert booth.do("get pan.style")["layer"] == "tried"
    answer(booth, "fit-keep")
    wait_until(lambda: booth.status("message") == "Fitted and saved", "the save")
    assert booth.do("get pan.button")["value"] == "button-middle" and saved_files(rig)


@pytest.mark.parametrize("options, control, style", [
    ("wasd=300", "fit-wasd", "keys"),
    pytest.param("joystick=3", "fit-right-drag", "joystick", marks=slow),
    pytest.param("drag=3 ratio=-3", "fit-right-drag", "drag", marks=slow),
])
def test_a_player_who_knows_can_say_so(rig, options, control, style):
    booth = start(rig, options)
    pan_in_vain(booth)
    answer(booth, "fit-know")
    answer(booth, control)
    wait_for_verdict(booth)
    pan(booth, RIGHT)
    assert_follows(booth, LEFT)
    assert learnt(booth)["pan.style"] == style and orders(booth) == []


@slow
def test_a_map_that_one_finger_drags_is_offered_to_two(rig):
    booth = start(rig, "drag=1")
    pan(booth, RIGHT)
    wait_for_verdict(booth)
    booth.do("drag 300 300 600 300 1000")
    answer(booth, "fit-yes")
    wait_for_verdict(booth)
    assert_follows(booth)


@slow
def test_it_does_not_block_play_comes_again_on_another_map_and_can_be_refused_for_good(rig):
    options = "maps=1 days_per_s=0.2 then maps=1 list=1"
    booth = start(rig, options)
    pan_in_vain(booth)
    booth.do("tap 400 300")
    wait_until(lambda: orders(booth) == ["order button=1 x=200 y=150"], "the click")
    answer(booth, "fit-later")
    pan_in_vain(booth)
    assert watchers(booth) == []

    booth.do("tap %d %d" % TOOLBAR, "drag 300 300 600 300 1000")
    wait_for_verdict(booth)
    assert not shows(booth, "fit-start")
    pan(booth, RIGHT)
    answer(booth, "fit-never")
    wait_until(lambda: not watchers(booth), "the watcher's end")
    booth.do("wait idle")

    booth = start(rig, options)
    pan_in_vain(booth)
    assert watchers(booth) == []


@slow
def test_after_a_yes_on_a_second_map_the_first_still_follows(rig):
    booth = start(rig, "maps=1 drag=2 then maps=1 turn=2 keys=300")
    booth.do("learn pan.style=drag pan.button=button-middle", "tap %d %d" % TOOLBAR)
    pan_in_vain(booth)
    answer(booth, "fit-start")
    answer(booth, "fit-keep")
    wait_until(lambda: booth.status("message") == "Fitted and saved", "the save")
    assert_follows(booth, LEFT)
    booth.do("tap %d %d" % TOOLBAR)
    assert_follows(booth, RIGHT)


@slow
def test_it_never_comes_where_the_menu_lacks_fit(rig):
    booth = start(rig, "", settings={"menu.items": "keyboard"})
    pan_in_vain(booth)
    assert watchers(booth) == [] and not shows(booth, "fit-start")


@slow
def test_from_the_menu_fit_asks_before_any_button_and_before_it_keeps(rig):
    booth = start(rig, "keys=300 dialog=2")
    choose(booth, "menu-fit", "fit-start")
    wait_until(lambda: shows(booth, "fit-yes"), "its question", FIT_S)
    assert booth.do("stats")["presses"] == 0
    answer(booth, "fit-yes")
    wait_until(lambda: shows(booth, "fit-keep"), "its result", FIT_S)
    assert_as_found(booth)
    answer(booth, "fit-keep")
    wait_until(lambda: booth.status("message") == "Fitted and saved", "the save")
    assert booth.do("get pan.style")["value"] == "keys" and saved_files(rig)
    choose(booth)
    assert next(name for name in targets(booth) if name != "menu-close") == "menu-keyboard"


@slow
@pytest.mark.parametrize("options, control", [("keys=300", "fit-no"), ("edges=8", "fit-discard")])
def test_from_the_menu_a_refusal_changes_nothing(rig, options, control):
    booth = start(rig, options)
    before = settings_of(booth)
    choose(booth)
    booth.press("menu-fit", "fit-start")
    answer(booth, control)
    wait_until(lambda: booth.status("clients") == 1, "its end")
    assert settings_of(booth) == before and not saved_files(rig) and orders(booth) == []
    assert_as_found(booth)
