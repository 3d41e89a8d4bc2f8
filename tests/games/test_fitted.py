"""Real games that tapbooth does not know."""

import pytest

from catalogue import launch
from harness import wait_until
from newcomer import FIT_S, play_unknown
from sight import look, part

pytestmark = pytest.mark.slow


def test_openttd_zooms_and_is_safe_at_first_and_follows_after_one_yes(rig):
    result = play_unknown(rig, "openttd", rig.folder / "watcher.recording")
    assert result["harm"] == []
    assert (result["pinch"]["scale"], result["pinch"]["enlarged"]) == (pytest.approx(2, 0.1), 1)
    assert result["has_card"] and result["is_fitted"]
    assert [pan["follows"] for pan in result["fitted"]] == [True] * 4


def test_fit_finds_nothing_in_a_games_menu(rig):
    booth = launch(rig, "7kaa", "-noaudio", known=False)
    wait_until(lambda: part(look(booth), 400, 150, 500, 500).mean() > 30, "the menu")
    before = booth.do("get")
    assert "Found nothing" in booth.ctl("fit", status=2, timeout=FIT_S + 1).stderr
    assert booth.do("get") == before and not booth.status("match.saved")
