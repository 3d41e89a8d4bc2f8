"""Runs of `tapboothctl fit` that take too long for CI: scripts/games tests/fit -k play_fit.py"""

import pytest

from test_fit import (
    SCALE, assert_follows_fingers, camera, fit, growth_in_a_pinch, settings_of, start,
)


@pytest.mark.parametrize("options, styles", [
    ("drag=3 ratio=-1 warp=1", ["steps"]),
    ("keys=200 accelerate=2500 page_zoom=1.2", ["taps"]),
    ("wheel=20", ["wheel"]),
    ("recentre=3", ["recentre"]),
    ("edges=8", ["edges"]),
    ("drag=3 ratio=1 zoom=2 fps=5", ["drag"]),
])
def test_each_way_to_move_a_map(rig, options, styles):
    booth = start(rig, *options.split())
    fit(booth)
    assert booth.do("get pan.style")["value"] in styles
    assert_follows_fingers(booth)
    if "zoom" in options:
        assert growth_in_a_pinch(booth) == pytest.approx(2, rel=0.2)


def test_a_cursor_that_moves_by_distances_on_a_turned_screen(rig):
    booth = start(rig, "cursor=2", settings={"output.mode": "600x960", "output.transform": 90})
    fit(booth)
    found = settings_of(booth)
    assert [found[f"relative.{key}"] for key in ("enabled", "gain_x", "gain_y")] == [
        "true", "2", "1"]


def test_a_map_that_has_strayed_is_brought_back(rig):
    booth = start(rig, "drag=2", "ratio=1", "edges=20", "uphill=4")
    fit(booth)
    assert [SCALE * away for away in camera(booth)[:2]] == pytest.approx([0, 0], abs=50)


def test_a_game_too_slow_to_finish_with_gets_an_answer_in_time(rig):
    booth = start(rig, "fps=1", "keys=60", "accelerate=60", "edges=100", "wheel=3", "recentre=2")
    result = booth.ctl("fit", timeout=90)
    print(result.stderr, result.stdout)
    assert result.returncode == 0 or "Found nothing" in result.stderr
