"""Our window on today's desktops: no title bar from the host, scales, and fullscreen."""

import pytest

from harness import wait_equal, wait_until
from harness.hosts import BTN_LEFT, BTN_RIGHT
from harness.picture import BLUE, GREEN, RED, probe_box
from harness.probe import click

AS_THE_HOST_HAS_IT = {"output.mode": None, "touch.px_per_mm": None}


def mouse_click(x, y, button=BTN_LEFT):
    return f"mouse {x} {y}", f"button {button} 1", f"button {button} 0"


def tap(x, y):
    return f"down 0 {x} {y}", "frame", "up 0", "frame"


@pytest.fixture
def bare_host(rig):
    host = rig.wayland_host()
    host.do("no-decorations")
    return host


@pytest.mark.parametrize("press", [mouse_click, tap])
def test_our_own_bar_moves_maximises_and_closes_the_window(rig, bare_host, press):
    game = rig.play("wayland", host=bare_host, settings=AS_THE_HOST_HAS_IT)
    wait_equal(lambda: probe_box(bare_host.screenshot()), (0, 32, 1280, 688))
    bare_host.do("aim-at-bar 1", *press(600, 16))
    bare_host.wait_for("request", what="move")
    bare_host.do(*press(1215, 16))
    bare_host.wait_for("request", what="maximise")
    bare_host.do("aim-at-bar 0", *press(400, 300))
    wait_equal(game.probe.buttons, click(400, 300))
    bare_host.do("aim-at-bar 1", *press(1260, 16))
    game.probe.wait_for("close")
    bare_host.do(*press(1260, 16)[:2])
    assert game.booth.process.wait() == 0


def test_a_right_click_on_the_bar_asks_for_the_desktops_menu(rig, bare_host):
    rig.play("wayland", host=bare_host)
    bare_host.do("aim-at-bar 1", *mouse_click(600, 16, BTN_RIGHT))
    bare_host.wait_for("request", what="menu")


def test_fullscreen_has_no_bar(rig, bare_host):
    rig.play("wayland", host=bare_host, flags=["--fullscreen"], settings=AS_THE_HOST_HAS_IT)
    bare_host.wait_for("request", what="fullscreen")
    wait_equal(lambda: probe_box(bare_host.screenshot()), (0, 0, 1280, 720))


@pytest.mark.parametrize("scale", [1.25, 1.5, 2])
def test_a_scaled_desktop_gets_real_pixels_and_gives_its_millimetres(rig, scale):
    host = rig.wayland_host(1920, 1200)
    host.do(f"scale {scale}", "millimetres 240 150")
    game = rig.play("wayland", host=host, settings=AS_THE_HOST_HAS_IT)
    game.booth.wait_status("game.width", 1280)
    game.booth.do("set output.scale 1")
    game.booth.wait_status("game.width", 1920)
    assert game.booth.status("output.px_per_mm") == pytest.approx(8, abs=0.05)

    def is_sharp():
        picture = host.screenshot()
        corners = [picture.getpixel(at) for at in ((959, 599), (960, 599), (959, 600))]
        return corners == [RED, GREEN, BLUE]

    wait_until(is_sharp, "edges one pixel wide")
    host.do(*tap(400, 200))
    wait_equal(game.probe.buttons, click(400 * scale, 200 * scale))
    game.probe.forget()
    host.do(*mouse_click(200, 400))
    wait_equal(game.probe.buttons, click(200 * scale, 400 * scale))


def test_a_desktop_that_gives_its_pixels_for_millimetres_is_not_believed(rig):
    host = rig.wayland_host(1280, 720)
    host.do("millimetres 1280 720")
    booth = rig.play("wayland", host=host, settings=AS_THE_HOST_HAS_IT).booth
    assert booth.status("output.px_per_mm") == pytest.approx(160 / 25.4, abs=0.05)


@pytest.mark.parametrize("flags", [[], ["--touch"]], ids=["mouse", "finger"])
def test_a_window_that_comes_under_a_still_mouse_is_clicked_there(rig, flags):
    host = rig.wayland_host(1600, 1000)
    host.do("scale 2")
    game = rig.play("wayland", host=host, flags=flags,
                    settings={**AS_THE_HOST_HAS_IT, "output.scale": 1})
    game.booth.wait_status("game.width", 1600)
    host.do("enter 100 150", *mouse_click(0, 0)[1:])
    wait_equal(game.probe.buttons, click(200, 300))
    host.do("enter 600 400", "wheel 1")
    game.probe.wait_for("wheel")
    assert flags or game.probe.position() == (1200, 800)
    host.do("enter 300 100", *mouse_click(400, 200))
    wait_equal(game.probe.buttons, click(200, 300) + click(800, 400))


def test_a_change_of_scale_is_followed(rig):
    host = rig.wayland_host(1600, 1000)
    game = rig.play("wayland", host=host, settings=AS_THE_HOST_HAS_IT)
    coarse = game.booth.status("output.px_per_mm")
    host.do("scale 2")
    wait_equal(lambda: game.booth.status("output.px_per_mm"), pytest.approx(2 * coarse, abs=0.02))
    wait_equal(lambda: game.booth.status("output.width"), 1600)


def test_a_window_that_was_switched_off_comes_back(rig):
    host = rig.wayland_host()
    game = rig.play("wayland", host=host)
    game.booth.do("set output.name none-such", 'set output.name ""')
    host.wait_for("window", 2, state="mapped")
    wait_equal(lambda: probe_box(host.screenshot()), (0, 0, 1280, 720))


def test_fullscreen_on_x11_asks_the_window_manager(rig):
    host = rig.x11_host(1400, 900)
    rig.spawn("openbox", env=host.env)
    wait_until(lambda: rig.run("xdotool", "get_num_desktops", env=host.env).returncode == 0, "it")
    host.wait_for_window = lambda: None
    game = rig.play("wayland", host=host, flags=["--fullscreen"])
    game.booth.wait_status("output.width", 1400)
