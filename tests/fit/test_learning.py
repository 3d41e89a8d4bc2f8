"""In a game that nothing matches, two fingers move what is under them, and press nothing."""

import os
import shutil
import signal

import pytest
from pytest import approx

from harness import wait_equal, wait_until
from harness.paths import BUILD
from map_game import (
    DOWN, LEFT, LIST, MAP, PAN_PX, RIGHT, SCALE, TOOLBAR, UP, assert_follows, camera, learnt,
    notches, orders, pan, pinch, shows, start, wait_for_verdict, watchers,
)

WEATHER = "clouds=30 snow=150 units=10"
slow = pytest.mark.slow


@pytest.mark.parametrize("options", [
    f"edges=8 speed=400 {WEATHER}",
    pytest.param("edges=8 wait_ms=120 speed=150 fps=15", marks=slow),
    pytest.param("edges=8 days_per_s=1", marks=slow),
])
def test_the_first_pan_moves_a_map_by_its_edges(rig, options):
    booth = start(rig, f"zoom=1.41 {options}")
    assert booth.status("profile") == "unknown"
    assert_follows(booth)
    assert learnt(booth)["pan.style"] == "edges"
    assert orders(booth) == []


@pytest.mark.parametrize("options", ["zoom=2 value=1", pytest.param(WEATHER, marks=slow)])
def test_pans_that_move_nothing_press_nothing_and_leave_all_as_it_was(rig, options):
    booth = start(rig, options)
    before = camera(booth)
    for way in RIGHT, DOWN, LEFT, UP:
        pan(booth, way)
    assert camera(booth) == before and orders(booth) == [] and learnt(booth) == {}
    assert notches(booth) == [1, -1, -1, 1]


def slide_three(booth, at, way_px):
    def fingers(phase, y):
        return " ".join(f"{phase} {i} {at[0] + 60 * (i - 1)} {y}" for i in range(3))

    moves = [f"touch after 20 {fingers('move', at[1] + way_px * i // 25)}" for i in range(1, 26)]
    booth.do(f"touch {fingers('down', at[1])}", *moves, "touch up 0 up 1 up 2")


def test_a_list_follows_two_fingers_and_the_map_beside_it_follows_too(rig):
    booth = start(rig, "list=12 edges=8 zoom=1.41")
    assert pan(booth, UP, LIST) == approx((0, 0), abs=PAN_PX / 4)
    assert SCALE * camera(booth).list_px == approx(PAN_PX, abs=24)
    sent = notches(booth)
    assert_follows(booth, DOWN)
    assert notches(booth) == sent and camera(booth).zoom == 1 and orders(booth) == []


@slow
def test_a_list_at_its_top_stays_there_and_brings_no_card(rig):
    booth = start(rig, "list=24")
    for _ in range(2):
        pan(booth, DOWN, LIST)
        assert camera(booth).list_px == 0
    assert learnt(booth) == {} and not shows(booth, "fit-start")


def test_a_list_follows_three_fingers_at_their_pace(rig):
    booth = start(rig, "list=36")
    slide_three(booth, LIST, -150)
    wait_for_verdict(booth)
    assert SCALE * camera(booth).list_px == approx(150, abs=36)


def test_three_fingers_turn_the_wheel_though_nothing_is_seen_to_scroll(rig):
    booth = start(rig, "edges=8")
    slide_three(booth, MAP, -150)
    booth.do("wait idle")
    notch_px = 5 * booth.status("output.px_per_mm")
    wait_equal(lambda: notches(booth), [-1] * int(150 / notch_px))


@slow
def test_the_wheels_other_axis_is_turned_only_once_it_is_known_to_move_the_map(rig):
    booth = start(rig, "wheel=20")
    assert_follows(booth, DOWN)
    assert pan(booth, LEFT) == (0, 0)
    booth.do("learn pan.style=wheel")
    assert_follows(booth, LEFT)


@pytest.mark.parametrize("second_map", [
    "turn=2 edges=8", pytest.param("turn=2 keys=300", marks=slow)])
def test_of_two_maps_each_follows_and_a_camera_that_was_turned_is_turned_back(rig, second_map):
    booth = start(rig, f"maps=1 drag=2 then maps=1 {second_map}")
    booth.do("learn pan.style=drag pan.button=button-middle pan.ratio_x=1 pan.ratio_y=1"
             " fit.methods=keys:arrows")
    assert_follows(booth, LEFT)
    booth.do("tap %d %d" % TOOLBAR)
    assert_follows(booth, LEFT)
    assert camera(booth).turn_degrees == approx(0, abs=0.5)
    booth.do("tap %d %d" % TOOLBAR)
    assert_follows(booth, RIGHT)


@slow
def test_what_is_learnt_is_there_at_the_next_start(rig):
    booth = start(rig, "edges=8 zoom=0.7")
    pan(booth, LEFT)
    pinch(booth, 2)
    known = learnt(booth)
    assert known["bind.pinch_out"] == "wheel-down"
    assert float(known["touch.pinch_step_percent"]) == approx(43, abs=2)
    booth.do("quit")
    booth.process.wait()
    booth = start(rig, "edges=8 zoom=0.7")
    assert learnt(booth) == known
    assert pinch(booth, 2) == (approx(2, rel=0.05), 1) and notches(booth) == [-1, -1]


@slow
def test_a_pan_against_the_end_of_a_cloudy_map_does_not_push_it_back(rig):
    booth = start(rig, "edges=8 end=0 clouds=10")
    assert pan(booth, RIGHT) == (0, 0)


@slow
def test_a_menu_and_the_end_of_the_map_teach_nothing_and_the_end_brings_no_card(rig):
    booth = start(rig, "menu=1 edges=8 end=100")
    pan(booth, RIGHT)
    assert learnt(booth) == {}
    booth.do("tap 400 300")
    for _ in range(4):
        pan(booth, RIGHT)
    known = learnt(booth)
    assert camera(booth).x == -100 and not shows(booth, "fit-start")
    assert float(known["pan.step_x_px"]) == approx(15, rel=0.3)  # 300 px/s, for 50 ms
    assert_follows(booth, LEFT)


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
    wait_until(lambda: pan(booth, LEFT) and learnt(booth), "a pan that a new watcher has checked")
    assert_follows(booth, RIGHT)


@pytest.mark.parametrize("profile, throws", [(None, False), ("rts", True)])
def test_a_tap_near_an_edge_clicks_without_throwing_the_camera(rig, profile, throws):
    booth = start(rig, "edges=10", profile=profile)
    booth.do(f"tap {5 * SCALE} 300")
    wait_until(lambda: orders(booth), "the click")
    assert (camera(booth)[:2] != (0, 0)) == throws


@pytest.mark.parametrize("name", ["generals.exe", "GeneralsXZH"])
def test_generals_keeps_its_right_drag(rig, name):
    program = shutil.copy(BUILD / "tests/fit/map-game", rig.folder / name)
    rig.use_safe_profile()
    booth = rig.booth(program)
    found = booth.do("get")["settings"]
    assert booth.status("profile") == "rts"
    assert [found[key] for key in ("pan.style", "pan.button", "touch.pinch_step_percent")] == [
        "drag", "button-right", "3"]


@slow
def test_a_pan_that_was_learnt_stays_under_a_kind_that_has_none(rig):
    booth = start(rig, "edges=8")
    booth.do("try play.kind platformer")
    assert booth.do("get bind.two_finger_drag")["value"] == "none"
    booth.do("try")
    assert_follows(booth, LEFT)
    assert learnt(booth)["pan.style"] == "edges"
    booth.do("set play.kind platformer")
    assert booth.do("get bind.long_press")["value"] == "none"
    assert_follows(booth, RIGHT)
    assert orders(booth) == []
