"""Runs of `tapboothctl fit` that take too long for CI: scripts/games tests/fit -k play_fit.py"""

import pytest

from map_game import assert_follows, pinch, start
from test_fit import assert_as_found, fit, saved_files, settings_of


@pytest.mark.parametrize("options, style", [
    ("drag=3 ratio=-1 warp=1", "steps"),
    ("keys=200 accelerate=2500 page_zoom=1.2", "keys"),
    ("wheel=20", "wheel"),
    ("recentre=3", "recentre"),
    ("edges=20 uphill=2", "edges"),
    ("drag=2 zoom=2 fps=5", "drag"),
    ("drag=3 fps=10", "drag"),
])
def test_each_way_to_move_a_map(rig, options, style):
    booth = start(rig, options)
    fit(booth)
    assert booth.do("get pan.style")["value"] == style
    assert_as_found(booth)
    assert_follows(booth, within=0.2)
    if "zoom" in options:
        assert pinch(booth, 2)[0] == pytest.approx(2, rel=0.2)


def test_a_cursor_that_moves_by_distances_on_a_turned_screen(rig):
    booth = start(rig, "cursor=2", settings={"output.mode": "600x960", "output.transform": 90})
    fit(booth)
    found = settings_of(booth)
    assert [found[key] for key in ("relative.enabled", "gain.480x300.x", "gain.480x300.y")] == [
        "true", "2", "1"]


def test_a_game_too_slow_to_finish_with_is_given_up_in_time(rig):
    booth = start(rig, "fps=1 recentre=3")
    before = settings_of(booth)
    assert "Found nothing" in fit(booth, status=2).stderr
    assert settings_of(booth) == before and not saved_files(rig)
