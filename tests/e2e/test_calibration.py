"""tapboothctl calibrate, with a host's fingers. tests/vm has it on a kernel's touchscreen."""

import pytest

from harness import TAPBOOTHCTL, wait_until
from harness.calibration import FAULTS, reported_px, touch_the_marks
from harness.menu import targets
from harness.rig import PATIENT

SIZE_PX = 1280, 720


def start(rig, settings=None):
    host = rig.wayland_host(*SIZE_PX)
    game = rig.play("wayland", host=host, settings={**PATIENT, **(settings or {})})
    return host, game, rig.spawn(TAPBOOTHCTL, "-s", game.booth.socket_path, "calibrate")


def tap(host, point):
    host.do("down 0 %d %d" % point, "frame", "up 0", "frame")


@pytest.mark.parametrize("fault", FAULTS)
def test_touches_then_land_under_the_finger_and_the_printed_lines_are_a_file(rig, fault):
    wrong = {"device.touch.calibration": "9 0 4 0 -9 0"}  # all of it off the screen
    host, game, calibrating = start(rig, wrong if fault == "180" else {})
    touch_the_marks(game.booth, lambda mark: tap(host, reported_px(fault, mark, SIZE_PX)))
    assert calibrating.wait() == 0
    wait_until(lambda: not targets(game.booth), "the marks to go")
    assert game.probe.buttons() == []
    tap(host, reported_px(fault, (1000, 200), SIZE_PX))
    assert game.probe.wait_for("button").at == pytest.approx((1000, 200), abs=2)
    rig.run(game.booth.process.popen.args[0], "--check-config", "--config",
            rig.write("lines.ini", calibrating.output), "--", "true", status=0)
    assert ("= 0 -1 1 1 0 0\n" in calibrating.output) == (fault == "90")


def test_on_a_turned_output_the_matrix_leaves_that_turn_alone(rig):
    host, game, calibrating = start(rig, {"output.transform": 90})
    width, height = game.booth.status("output.width"), game.booth.status("output.height")
    touch_the_marks(game.booth, lambda mark: tap(host, reported_px(
        "mirrored", (mark[1] / height * 1280, (1 - mark[0] / width) * 720), SIZE_PX)))
    assert calibrating.wait() == 0
    assert "calibration = -1 0 1 0 1 0\n" in calibrating.output


def test_touches_that_fit_no_matrix_change_nothing(rig):
    before = "0 1 0 1 0 0"
    host, game, calibrating = start(rig, {"device.touch.calibration": before})
    places = iter([(100, 100), (900, 600), (900, 100), (100, 600), (300, 200)])
    touch_the_marks(game.booth, lambda mark: tap(host, next(places)))
    assert calibrating.wait() == 2 and "nothing was changed" in calibrating.output
    game.booth.wait_status("clients", 1)
    assert game.booth.do("get device.touch.calibration")["value"] == before
