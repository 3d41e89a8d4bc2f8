"""The instruments, without tapbooth: a test is only as good as they are."""

import pytest

from harness import wait_equal
from harness.hosts import BTN_LEFT, KEY_A
from harness.picture import probe_box
from harness.probe import click
from harness.rig import Rig


def start_probe(rig, host, system):
    probe = rig.probe(system, "--size=1280x720")
    rig.spawn(*probe.command, env={**host.env, "SDL_MOUSE_FOCUS_CLICKTHROUGH": 1})
    probe.wait_for("ready")
    return probe


def test_the_native_probe_logs_what_the_host_sends(rig):
    host = rig.wayland_host()
    probe = start_probe(rig, host, "wayland")
    host.do("down 3 10 20", "frame", "mouse 30 40", f"button {BTN_LEFT} 1", "wheel 2")
    host.do(f"key {KEY_A} 1")
    probe.wait_for("poll", x=30, y=40, left=1)
    probe.wait_for("key", name="a", state="down")
    assert probe.wait_for("touch", phase="down", id=3).at == (10, 20)
    assert probe.notches_up() == 2
    assert probe.held() == {"left", KEY_A}
    wait_equal(lambda: probe_box(host.screenshot()), (0, 0, 1280, 720))


@pytest.mark.parametrize("system", ["x11", "sdl"])
def test_the_x11_probes_log_what_xdotool_sends(rig, system):
    host = rig.x11_host()
    probe = start_probe(rig, host, system)
    host.xdotool("mousemove", 30, 40, "click", 4, "click", 1)
    wait_equal(probe.buttons, click(30, 40))
    assert probe.notches_up() == 1


@pytest.mark.parametrize("script", ["exit 3", "echo 'ERROR: LeakSanitizer: leaks' >&2"])
def test_an_unclean_end_fails_the_test(tmp_path, script):
    with pytest.raises(AssertionError), Rig(tmp_path) as rig:
        rig.spawn("sh", "-c", script).popen.wait()
