"""A game that nothing matches: safe from the first touch, and learnt while it is played."""

import os
import shutil
import signal

import pytest

from harness import wait_until
from harness.paths import BUILD
from map_game import (
    DOWN, LEFT, PAN_PX, RIGHT, SCALE, UP, assert_follows, camera, cameras, learnt, orders, pan,
    pinch, start, watchers,
)

WEATHER = "clouds=30 snow=150 units=10"
slow = pytest.mark.slow


@pytest.mark.parametrize("options, vain_pans, style", [
    (f"edges=8 speed=400 {WEATHER}", 0, "edges"),
    ("drag=2 ratio=-2 fps=60", 2, "drag"),
    pytest.param("edges=8 wait_ms=120 speed=150 fps=15", 0, "edges", marks=slow),
    pytest.param(f"drag=2 ratio=3 fps=15 {WEATHER}", 2, "drag", marks=slow),
    pytest.param("joystick=2", 3, "joystick", marks=slow),
    pytest.param("wheel=10", 4, "wheel", marks=slow),
])
def test_by_the_fifth_pan_the_map_follows_and_no_order_is_given(rig, options, vain_pans, style):
    booth = start(rig, options)
    assert booth.status("profile") == "unknown"
    for way in (RIGHT, LEFT, RIGHT, UP)[:vain_pans]:
        pan(booth, way)
    assert_follows(booth)
    assert learnt(booth)["pan.style"] == style
    assert orders(booth) == []


@slow
def test_what_is_learnt_is_there_at_the_next_start_and_then_the_watcher_rests(rig):
    booth = start(rig, "drag=2 ratio=2 zoom=1.41")
    for way in RIGHT, LEFT:
        pan(booth, way)
    pinch(booth, 2)
    pinch(booth, 0.5)
    known = learnt(booth)
    booth.do("quit")
    booth.process.wait()

    booth = start(rig, "drag=2 ratio=2 zoom=1.41")
    assert learnt(booth) == known
    assert_follows(booth, within=0.1)
    assert pinch(booth, 2) == pytest.approx(2, rel=0.3)
    booth.do("touch down 1 300 300 down 2 400 300", "touch after 50 move 1 340 300 move 2 440 300")
    booth.wait_status("gesture", "pan")
    assert watchers(booth) == [] and orders(booth) == []


@slow
@pytest.mark.parametrize("options", ["zoom=1.03", "zoom=2", f"zoom=0.9 {WEATHER}"])
def test_by_the_third_pinch_the_picture_scales_as_the_fingers_do(rig, options):
    booth = start(rig, options)
    pinch(booth, 2)
    pinch(booth, 0.5)
    factor = 2 if camera(booth)[2] <= 1 else 0.5  # away from the end of its range
    assert pinch(booth, factor) == pytest.approx(factor, rel=0.3)
    assert orders(booth) == []


def test_a_wheel_that_scrolls_is_not_turned_by_a_second_pinch(rig):
    booth = start(rig, "wheel=20")
    pinch(booth, 2)
    before = camera(booth)
    pinch(booth, 2)
    assert camera(booth) == before and learnt(booth)["bind.pinch_out"] == "none"


def test_a_menu_and_the_end_of_the_map_teach_nothing(rig):
    # A middle click would open a dialog, so the edges must get their turn again.
    booth = start(rig, "menu=1 edges=8 end=0 dialog=2")
    pan(booth, RIGHT)
    assert learnt(booth) == {}
    booth.do("tap 400 300")
    assert pan(booth, RIGHT) == pytest.approx((0, 0), abs=PAN_PX / 4)
    assert learnt(booth) == {}
    # It tries the other way once, and does not hunt.
    places = [x for x, *_ in cameras(booth)]
    assert sum(before == 0 and now > 0 for before, now in zip(places, places[1:])) == 1
    assert_follows(booth, LEFT)


@slow
@pytest.mark.parametrize("end_px, ways", [
    (0, [RIGHT, LEFT, DOWN]),  # the middle button's first try is against the end
    (20, [RIGHT, RIGHT, DOWN]),  # the joystick's first pan comes to the end
])
def test_the_end_of_the_map_hides_no_joystick(rig, end_px, ways):
    booth = start(rig, f"joystick=2 ratio=4 end={end_px}")
    for way in ways:
        pan(booth, way)
    assert learnt(booth).get("pan.style") == "joystick"
    assert_follows(booth, LEFT)


@slow
def test_weather_over_a_map_that_stands_teaches_nothing(rig):
    booth = start(rig, WEATHER)
    for way in RIGHT, DOWN:  # with the wind, and with the snow
        pan(booth, way)
    pinch(booth, 2)
    assert learnt(booth) == {}


@pytest.mark.parametrize("choice", [
    {"settings": {"pan.style": "keys"}},
    pytest.param({"profile": "rts-keys", "settings": {"pan.style": "keys"}}, marks=slow),
])
def test_a_chosen_style_is_steered_at_each_zoom_and_never_overridden(rig, choice):
    booth = start(rig, "keys=550 over_ground=1 page_zoom=0.25 edges=8", **choice)
    assert_follows(booth, LEFT)
    booth.do("key Prior")
    assert_follows(booth, LEFT)
    assert learnt(booth) == {} and booth.do("get pan.style")["value"] == "keys"


def test_the_watchers_death_changes_nothing_else(rig):
    booth = start(rig, "edges=8")
    booth.do("touch down 1 300 300 down 2 400 300")
    [pid] = wait_until(lambda: watchers(booth), "a watcher")
    booth.do("touch after 50 move 1 340 300 move 2 440 300")
    os.kill(pid, signal.SIGKILL)
    booth.do("touch after 50 move 1 460 300 move 2 560 300", "touch up 1 up 2", "tap 400 300")
    wait_until(lambda: orders(booth) == ["order button=1 x=200 y=150"], "the click")
    wait_until(lambda: pid not in watchers(booth), "its end")
    assert_follows(booth, LEFT)


@pytest.mark.parametrize("profile, throws", [(None, False), ("rts", True)])
def test_a_tap_near_an_edge_clicks_without_throwing_the_camera(rig, profile, throws):
    booth = start(rig, "edges=10", profile=profile)
    booth.do(f"tap {5 * SCALE} 300")
    wait_until(lambda: orders(booth), "the click")
    assert (camera(booth)[:2] != [0, 0]) == throws


@pytest.mark.parametrize("name", ["generals.exe", "GeneralsXZH"])
def test_generals_keeps_its_right_drag(rig, name):
    program = shutil.copy(BUILD / "tests/fit/map-game", rig.folder / name)
    rig.use_safe_profile()
    booth = rig.booth(program)
    found = booth.do("get")["settings"]
    assert booth.status("profile") == "rts"
    assert [found[key] for key in ("pan.style", "pan.button", "touch.pinch_step_percent")] == [
        "drag", "button-right", "3"]
