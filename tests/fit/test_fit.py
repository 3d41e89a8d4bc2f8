"""`tapboothctl fit` on a map of our own, which says where its camera is."""

import signal
import time

import pytest

from harness import wait_equal
from harness.paths import TAPBOOTHCTL
from map_game import PAN_PX, SCALE, assert_follows, camera, orders, pinch, start

FIT_S = 30


def fit(booth, status=0):
    began = time.monotonic()
    result = booth.ctl("fit", status=status, timeout=FIT_S + 1)
    print(result.stderr, result.stdout, f"{time.monotonic() - began:.1f} s")
    assert not any("button=1" in order for order in orders(booth))
    return result


def assert_as_found(booth):
    x, y, zoom, turn_degrees, has_dialog, *_ = camera(booth)
    assert (SCALE * x, SCALE * y) == pytest.approx((0, 0), abs=PAN_PX / 4)
    assert (zoom, has_dialog) == (1, 0) and abs(turn_degrees) < 1


def settings_of(booth):
    return booth.do("get")["settings"]


def saved_files(rig):
    return [path for path in rig.folder.glob("*/tapbooth/**/*.ini")]


def test_a_reversed_drag_and_a_zoom_are_found_saved_and_printed(rig):
    booth = start(rig, "drag=2 ratio=-2 zoom=1.41 page_zoom=1.2", profile="rts")
    before = settings_of(booth)
    profile = rig.write("fitted.ini", fit(booth).stdout)
    assert_as_found(booth)
    assert_follows(booth, within=0.05)
    assert pinch(booth, 2)[0] == pytest.approx(2, rel=0.1)
    fitted = settings_of(booth)
    assert fitted["pan.button"] == "button-middle"
    assert {key for key in fitted if fitted[key] != before[key]} <= {
        "pan.button", "pan.invert", "pan.ratio_x", "pan.ratio_y", "touch.pinch_step_percent",
        "touch.check_pinch"}
    assert orders(booth) == []  # no riskier means was needed
    booth.do("reload")
    assert settings_of(booth) == fitted
    saved_files(rig)[0].unlink()
    booth.do(f"profile {profile}")
    assert settings_of(booth) == fitted


def test_what_was_only_set_is_not_saved_with_the_findings(rig):
    booth = start(rig, "drag=2 ratio=-2", profile="rts")
    booth.do("set touch.long_press_ms 777")
    fit(booth)
    [saved] = [path.read_text() for path in saved_files(rig) if path.parent.name == "games"]
    assert "button = button-middle" in saved and "long_press_ms" not in saved


@pytest.mark.parametrize("options", [
    "turn=2 dialog=3", pytest.param("dialog=2 dialog_px=80 rain=0", marks=pytest.mark.slow),
    pytest.param("clouds=30 snow=100", marks=pytest.mark.slow)])
def test_a_zoom_is_no_success_while_the_map_stands(rig, options):
    booth = start(rig, f"zoom=1.41 {options}")
    before = settings_of(booth)
    result = fit(booth, status=2)
    assert "Found nothing" in result.stderr and result.stdout == ""
    assert booth.status("message").startswith("Found nothing")
    assert settings_of(booth) == before and not saved_files(rig)
    assert_as_found(booth)


@pytest.mark.slow
def test_a_game_that_takes_long_over_a_zoom_is_waited_for(rig):
    booth = start(rig, "drag=2 zoom=1.41 zoom_out_ms=400")
    fit(booth)
    assert_as_found(booth)
    assert pinch(booth, 2)[0] == pytest.approx(2, rel=0.1)


@pytest.mark.slow
def test_a_zoom_that_a_button_threw_away_is_brought_back_before_the_next_is_tried(rig):
    booth = start(rig, "overview=2 drag=3 zoom=1.19")
    fit(booth)
    assert settings_of(booth)["pan.button"] == "button-right"
    assert camera(booth).zoom == pytest.approx(1, rel=0.05)


@pytest.mark.slow
def test_a_game_that_puts_the_pointer_back_is_dragged_in_steps(rig):
    booth = start(rig, "drag=2 warp=1")
    fit(booth)
    assert settings_of(booth)["pan.style"] == "steps"
    assert_follows(booth, within=0.2)


@pytest.mark.slow
def test_a_map_that_is_narrower_than_a_pan_is_fitted(rig):
    booth = start(rig, "keys=300 narrow=22")
    fit(booth)
    assert settings_of(booth)["pan.style"] == "keys"
    assert_follows(booth, (0, PAN_PX))


@pytest.mark.slow
def test_a_zoom_that_is_nearly_at_its_closest_is_left_as_it_was(rig):
    booth = start(rig, "drag=2 zoom=1.04 closest=1.04")
    fit(booth)
    assert camera(booth).zoom == pytest.approx(1, rel=0.01)


def test_a_map_that_moves_with_the_pointer_itself_is_no_success(rig):
    booth = start(rig, "hover=0.5")
    assert "moves with the pointer" in fit(booth, status=2).stderr
    assert orders(booth) == [] and not saved_files(rig)


@pytest.mark.slow
@pytest.mark.parametrize("options, found", [
    ("recentre=2", {"pan.style": "recentre", "pan.button": "button-middle"}),
    ("joystick=3", {"pan.style": "joystick", "pan.button": "button-right"}),
    ("wasd=300 turn=2 dialog=3", {"pan.style": "keys", "pan.left": "a"}),
    # Two of its edges show nothing at first, since the map ends there.
    ("edges=40 end=0",
     {"pan.style": "edges", "edge.band_px": "60", "edge.left": "1", "edge.top": "1"}),
])
def test_it_finds_the_means_and_leaves_the_view_as_it_was(rig, options, found):
    booth = start(rig, options)
    fit(booth)
    assert found.items() <= settings_of(booth).items()
    assert_as_found(booth)
    given = orders(booth)
    assert_follows(booth, (-PAN_PX, 0), (0, -PAN_PX))
    assert orders(booth) == given


@pytest.mark.parametrize("stopper, held", [
    ("touch", "button"),
    pytest.param(signal.SIGINT, "key", marks=pytest.mark.slow),
    pytest.param(signal.SIGKILL, "button", marks=pytest.mark.slow),
])
def test_stopped_midway_nothing_is_held_or_saved(rig, stopper, held):
    booth = start(rig, "keys=300 zoom=1.41")
    before = settings_of(booth)
    listener = booth.connect()
    listener.do("subscribe pointer key")
    process = rig.spawn(TAPBOOTHCTL, "--socket", booth.socket_path, "fit")
    next(event for event in iter(listener.read, None) if event["event"] == held)
    if stopper == "touch":
        booth.do("touch down 0 300 300", "touch up 0")
    else:
        process.signal(stopper)
    assert process.wait() == (-stopper if stopper == signal.SIGKILL else 2)
    assert stopper == signal.SIGKILL or "fit: Stopped" in process.output
    wait_equal(lambda: settings_of(booth), before)
    booth.do("wait idle")
    assert not booth.status("keys") and not booth.status("buttons") and not saved_files(rig)
    assert not any("button=1" in order for order in orders(booth))
