"""`tapboothctl fit` on a map of our own, which says where its camera is."""

import signal

import pytest

from harness import wait_equal, wait_until
from harness.menu import choose, targets
from harness.paths import BUILD, TAPBOOTHCTL

FIT_S = 90
SETTINGS = {"output.mode": "960x600", "touch.px_per_mm": 5}  # twice the game's size
SCALE = 2


def start(rig, *options, settings=None):
    booth = rig.booth(BUILD / "tests/fit/map-game", *options,
                      settings={**SETTINGS, "picture.size": "480x300", **(settings or {})})
    booth.do("wait window 20000")
    return booth


def fit(booth, status=0):
    result = booth.ctl("fit", status=status, timeout=FIT_S)
    print(result.stderr, result.stdout)
    assert "order button=1" not in booth.process.output
    return result


def camera(booth):
    booth.do("wait idle")
    booth.wait_frames(3)
    lines = booth.process.output.split("\n")[:-1]
    return [float(word) for word in next(
        line for line in reversed(lines) if line.startswith("camera ")).split()[1:]]


def assert_follows_fingers(booth, tolerance=0.2):
    orders = booth.process.output.count("order")
    for across, down in (200, 0), (0, -200):
        x, y, zoom = camera(booth)
        booth.do(f"pan 300 400 {300 + across} {400 + down} 500")
        to_x, to_y, _ = camera(booth)
        moved = [(x - to_x) * zoom * SCALE, (y - to_y) * zoom * SCALE]
        assert moved == pytest.approx([across, down], abs=200 * tolerance)
    assert booth.process.output.count("order") == orders


def growth_in_a_pinch(booth):
    zoom = camera(booth)[2]
    booth.do("pinch 400 300 150 300")
    return camera(booth)[2] / zoom


def settings_of(booth):
    return booth.do("get")["settings"]


def saved_files(rig):
    return [path for path in rig.folder.glob("*/tapbooth/**/*.ini")]


def test_a_reversed_drag_a_zoom_and_the_edges_are_found_saved_and_printed(rig):
    booth = start(rig, "drag=2", "ratio=-2", "zoom=1.41", "edges=20")
    before = settings_of(booth)
    profile = rig.write("fitted.ini", fit(booth).stdout)
    assert_follows_fingers(booth, tolerance=0.05)
    assert growth_in_a_pinch(booth) == pytest.approx(2, rel=0.1)
    fitted = settings_of(booth)
    assert (fitted["pan.button"], fitted["edge.band_px"]) == ("button-middle", "26")
    assert fitted["bind.tap"] == before["bind.tap"]
    assert "order button=3" not in booth.process.output  # the riskier button was not needed
    booth.do("reload")
    assert settings_of(booth) == fitted
    saved_files(rig)[0].unlink()
    booth.do(f"profile {profile}")
    assert settings_of(booth) == fitted


def test_a_picture_that_does_not_move_gives_nothing(rig):
    booth = start(rig)
    before = settings_of(booth)
    result = fit(booth, status=2)
    assert "Found nothing" in result.stderr and result.stdout == ""
    assert booth.status("message").startswith("Found nothing")
    assert settings_of(booth) == before and not saved_files(rig)


@pytest.mark.parametrize("stopper, held", [
    ("touch", "button"),
    pytest.param(signal.SIGINT, "key", marks=pytest.mark.slow),
    pytest.param(signal.SIGKILL, "button", marks=pytest.mark.slow),
])
def test_stopped_midway_nothing_is_held_or_saved(rig, stopper, held):
    booth = start(rig, "drag=2", "ratio=1", "zoom=1.41")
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
    assert "order" not in booth.process.output


@pytest.mark.slow
def test_the_menu_offers_it_first_until_the_game_is_known(rig):
    booth = start(rig, "drag=2", "ratio=1")
    choose(booth)
    assert next(name for name in targets(booth) if name != "menu-close") == "menu-fit"
    booth.press("menu-fit", "fit-start")
    wait_until(lambda: booth.status("message") == "Fitted and saved", "the fit", FIT_S)
    assert_follows_fingers(booth)
    choose(booth)
    assert next(name for name in targets(booth) if name != "menu-close") == "menu-keyboard"
