"""What the graphics card shows."""

import pytest

from harness import wait_equal
from harness.picture import probe_box

from .machine import SCREEN_PX

GLES2 = "Environment=WLR_RENDERER=gles2 WLR_RENDERER_ALLOW_SOFTWARE=1"


def test_the_screen_blanks_when_idle_and_the_waking_touch_does_not_click(tablet):
    def power():
        return tablet.run("cat /sys/class/drm/card0-Virtual-1/dpms")

    panel = tablet.play_with_panel()
    tablet.do("set output.blank_s 3")
    wait_equal(power, "Off")
    wait_equal(lambda: probe_box(tablet.screenshot()), None)  # QEMU shows a notice of its own

    panel.tap((300, 200))
    wait_equal(power, "On")
    tablet.do("set output.blank_s 3600")
    wait_equal(lambda: probe_box(tablet.screenshot()), (0, 0, *SCREEN_PX))
    tablet.expect_buttons([])
    tablet.expect_tap(panel, (900, 600))


def test_the_mode_is_a_setting(tablet):
    panel = tablet.play_with_panel(settings="[output]\nname = Virtual-1\nmode = 640x480")
    wait_equal(lambda: probe_box(tablet.screenshot()), (0, 0, 640, 480))
    tablet.expect_tap(panel, (320, 200), (160, 120))


@pytest.mark.parametrize("system", ["wayland", "x11"])
def test_gles2_scales_a_small_game(tablet, system):
    tablet.override_service(GLES2)
    panel = tablet.play_with_panel(system, "[picture]\nfilter = nearest", "--size=400x400")
    threads = tablet.run(f"ps -L -o comm= {tablet.service('MainPID')}")
    assert "llvmpipe" in threads
    wait_equal(lambda: probe_box(tablet.screenshot()), (240, 0, 800, 800))
    tablet.expect_tap(panel, (440, 600), (100, 300))
