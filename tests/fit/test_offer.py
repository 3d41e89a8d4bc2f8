"""The card that offers help when the safe means fail, and a fit that asks."""

from itertools import takewhile

import pytest

from harness import wait_until
from harness.menu import choose, targets
from map_game import (
    LEFT, RIGHT, UP, assert_follows, learnt, orders, pan, shows, start, wait_for_verdict, watchers,
)
from test_fit import FIT_S, assert_as_found, saved_files, settings_of

slow = pytest.mark.slow


def answer(booth, control):
    wait_until(lambda: shows(booth, control), control, FIT_S)
    booth.press(control)
    wait_until(lambda: not shows(booth, control), "the card to go")


def pan_in_vain(booth):
    pan(booth, RIGHT)
    assert not shows(booth, "fit-start")
    pan(booth, LEFT)
    assert orders(booth) == []


@pytest.mark.parametrize("options, control, settling_pans, style", [
    ("wasd=300", "fit-wasd", 0, "keys"),
    pytest.param("joystick=3", "fit-right-drag", 2, "joystick", marks=slow),
])
def test_a_player_who_knows_can_say_so(rig, options, control, settling_pans, style):
    booth = start(rig, options)
    pan_in_vain(booth)
    answer(booth, control)
    wait_for_verdict(booth)
    for way in (RIGHT, UP)[:settling_pans]:
        pan(booth, way)
    assert_follows(booth, LEFT)
    assert learnt(booth)["pan.style"] == style and orders(booth) == []


@slow
def test_it_does_not_block_play_comes_once_a_run_and_can_be_refused_for_good(rig):
    booth = start(rig, "")
    pan_in_vain(booth)
    booth.do("tap 400 300")
    wait_until(lambda: orders(booth) == ["order button=1 x=200 y=150"], "the click")
    answer(booth, "fit-later")
    pan(booth, RIGHT)
    assert watchers(booth) == []

    booth = start(rig, "")
    pan_in_vain(booth)
    answer(booth, "fit-never")
    wait_until(lambda: not watchers(booth), "the watcher's end")
    booth.do("wait idle")

    booth = start(rig, "")
    pan_in_vain(booth)
    assert watchers(booth) == []


@slow
def test_it_never_comes_where_the_menu_lacks_fit(rig):
    booth = start(rig, "", settings={"menu.items": "keyboard"})
    pan_in_vain(booth)
    assert watchers(booth) == [] and not shows(booth, "fit-start")


@slow
def test_fit_asks_before_a_means_that_may_give_orders_and_before_it_keeps(rig):
    booth = start(rig, "keys=300 dialog=2")
    booth.do("set pan.button button-left")  # so that only the edges and the wheel are tried unasked
    pan_in_vain(booth)
    answer(booth, "fit-start")
    wait_until(lambda: shows(booth, "fit-yes"), "its question", FIT_S)
    assert orders(booth) == []
    answer(booth, "fit-yes")
    wait_until(lambda: shows(booth, "fit-keep"), "its result", FIT_S)
    assert_as_found(booth)
    assert_follows(booth, LEFT)
    assert booth.do("get pan.style")["layer"] == "tried"
    answer(booth, "fit-keep")
    wait_until(lambda: booth.status("message") == "Fitted and saved", "the save")
    assert booth.do("get pan.style")["value"] == "keys" and saved_files(rig)
    choose(booth)
    assert next(name for name in targets(booth) if name != "menu-close") == "menu-keyboard"


@slow
@pytest.mark.parametrize("has_panned", [False, True])
def test_fit_skips_the_edges_once_the_players_pans_have_found_them_dead(rig, has_panned):
    booth = start(rig, "keys=300")
    if has_panned:
        pan_in_vain(booth)
    else:
        choose(booth, "menu-fit")
    listener = booth.connect()
    listener.do("subscribe pointer")
    answer(booth, "fit-start")
    # The middle drag comes next after the edges.
    before_drag = takewhile(lambda event: event["event"] != "button", iter(listener.read, None))
    assert any(event.get("x") in (0, 479) for event in before_drag) != has_panned


@slow
@pytest.mark.parametrize("options, control", [("keys=300", "fit-no"), ("drag=2", "fit-discard")])
def test_from_the_menu_a_refusal_changes_nothing(rig, options, control):
    booth = start(rig, options)
    before = settings_of(booth)
    choose(booth)
    assert next(name for name in targets(booth) if name != "menu-close") == "menu-fit"
    booth.press("menu-fit", "fit-start")
    answer(booth, control)
    wait_until(lambda: booth.status("clients") == 1, "its end")
    assert settings_of(booth) == before and not saved_files(rig) and orders(booth) == []
    assert_as_found(booth)
