"""In a game that nothing matches, a pinch enlarges what is under it, and does nothing else."""

import os
import signal

import pytest
from pytest import approx

from harness import wait_equal, wait_until
from map_game import (
    LEFT, LIST, MAP, TOOLBAR, assert_follows, camera, enlargement, learnt, notches, orders, pan,
    pinch, start, watchers,
)

slow = pytest.mark.slow


@pytest.mark.parametrize("options, factor", [
    ("zoom=2 furthest=0.001", 0.5),
    ("zoom=1.03", 2),
    pytest.param("zoom=2", 2, marks=slow),
    pytest.param("zoom=0.9 clouds=30 snow=150 units=10", 2, marks=slow),
    pytest.param("zoom=1.41 zoom_out_ms=400", 0.5, marks=slow),
    pytest.param("zoom=1.2 fps=5 days_per_s=0.3", 2, marks=slow),
])
def test_the_very_first_pinch_zooms_as_the_fingers_spread(rig, options, factor):
    booth = start(rig, options)
    assert pinch(booth, factor) == (approx(factor, rel=0.3), 1)
    assert orders(booth) == []


def test_a_notch_that_sets_a_value_is_taken_back_and_the_picture_is_enlarged(rig):
    booth = start(rig, "value=5 edges=8")
    assert pinch(booth, 2) == (1, approx(2, rel=0.02))
    assert camera(booth).value == 5 and notches(booth) == [1, -1] and learnt(booth) == {}

    left_px = booth.status("picture.x")
    assert pan(booth, LEFT) == (0, 0)
    assert booth.status("picture.x") - left_px == approx(LEFT[0], abs=2)
    pinch(booth, 0.3)
    assert enlargement(booth) == 1 and notches(booth) == [1, -1]
    assert_follows(booth, LEFT)


@pytest.mark.parametrize("options, at, sent", [
    ("zoom=1.41 closest=1", MAP, [1, -1, 1]),  # taking it back zoomed out
    ("value=1 most=5 rain=0", MAP, [1, -1, 1]),  # taking it back lowered the value
    ("value=1 tip=1 rain=0", MAP, [1, -1, 1, -1]),  # a tip came by chance, and is no such value
    pytest.param("zoom=1.41", TOOLBAR, [1, -1], marks=slow),
    pytest.param("zoom=1.41 list=24", LIST, [1, -1, 1], marks=slow),
    pytest.param("wheel=40", MAP, [1, -1], marks=slow),
])
def test_where_the_game_does_not_zoom_it_is_left_as_it_was(rig, options, at, sent):
    booth = start(rig, options)
    before = camera(booth)
    assert pinch(booth, 2, at) == (1, approx(2, rel=0.02))
    assert camera(booth) == before and notches(booth) == sent


@slow
def test_a_pinch_stops_at_the_closest_zoom_and_the_next_enlarges_the_picture(rig):
    booth = start(rig, "zoom=1.2 closest=1.44")
    assert pinch(booth, 3) == (approx(1.44), 1)
    assert pinch(booth, 2) == (1, approx(2, rel=0.02))


@pytest.mark.parametrize("how", [signal.SIGKILL, pytest.param(signal.SIGSTOP, marks=slow)])
def test_a_watcher_that_fails_leaves_no_notch_behind(rig, how):
    booth = start(rig, "value=5 fps=2")
    booth.do("touch down 1 400 300 down 2 500 300")
    [pid] = wait_until(lambda: watchers(booth), "a watcher")
    booth.do("touch after 50 move 1 350 300 move 2 550 300")
    wait_until(lambda: booth.do("stats")["wheel_notches"], "its notch")
    os.kill(pid, how)
    wait_equal(lambda: notches(booth), [1, -1])
    assert enlargement(booth) == approx(2, rel=0.02)


@slow
def test_a_wheel_that_an_earlier_release_found_to_scroll_is_not_turned(rig):
    booth = start(rig, "wheel=20 edges=8")
    booth.do("learn bind.pinch_out=none bind.pinch_in=none")
    pan(booth, LEFT)
    assert pinch(booth, 2) == (1, approx(2, rel=0.1)) and notches(booth) == []
