"""A GPU with moods: tests/clients/moody_gpu.c."""

import pytest

from harness import BUILD, wait_equal, wait_until
from harness.picture import BLUE, GREEN, RED, YELLOW, probe_box
from harness.probe import click
from harness.rig import PATIENT

MOODY = {
    "LD_PRELOAD": BUILD / "tests/clients/moody-gpu.so",
    "ASAN_OPTIONS": "verify_asan_link_order=0",
}
OWN_MODE = {"output.mode": "1280x800"}


@pytest.mark.parametrize("mode", ["auto", "1920x1080"])
def test_a_refused_mode_falls_back_to_the_next_that_works(rig, mode):
    game = rig.play("wayland", env=MOODY, settings={"output.mode": mode})
    wait_equal(lambda: probe_box(game.booth.screenshot()), (0, 0, 1280, 800))
    assert "refused its mode; using 1280x800@60" in game.booth.process.output


@pytest.mark.parametrize("transform, size", [("normal", (854, 480)), ("90", (480, 854))])
def test_a_screenshot_reads_rows_that_are_no_multiple_of_four_bytes(rig, transform, size):
    booth = rig.play("wayland", env=MOODY,
                     settings={"output.mode": "854x480", "output.transform": transform}).booth
    booth.script("wait still")
    shot = booth.screenshot()
    assert probe_box(shot) == (0, 0, *size)
    corners = [(x, y) for y in (0, size[1] - 1) for x in (0, size[0] - 1)]
    assert [shot.getpixel(corner) for corner in corners] == [RED, GREEN, BLUE, YELLOW]


def test_a_reset_keeps_the_game_its_picture_and_the_controls(rig, system):
    game = rig.play(system, env=MOODY, flags=["--profile", "rts-keys"],
                    settings={**OWN_MODE, "overlay.show": "show", "overlay.place": "over"})
    booth, pid = game.booth, game.booth.status("game.pid")
    booth.wait_frames(3)
    before = booth.screenshot().tobytes()
    for resets in (1, 2):
        rig.write("reset", "")
        wait_equal(lambda: booth.process.output.count("the GPU was reset"), resets)
        wait_until(lambda: booth.screenshot().tobytes() == before, "the same picture")
    assert game.touch("tap 640 400").buttons() == click(640, 400)
    assert booth.status("game.pid") == pid


@pytest.mark.parametrize("name, size, scan_out", [
    ("nearest", "640x400", "forbidden"),
    ("nearest", "1280x800", "allowed"),
    ("linear", "640x400", "allowed"),
])
def test_a_display_may_not_scale_a_sharp_picture_by_its_own_filter(rig, name, size, scan_out):
    game = rig.play("wayland", f"--size={size}", env=MOODY,
                    settings={**OWN_MODE, "picture.filter": name})
    game.booth.wait_frames(3)
    wait_equal(lambda: game.booth.process.output.split()[-1], f"scan_out={scan_out}")


def test_a_tap_draws_nothing_over_the_game_and_so_keeps_scan_out(rig):
    game = rig.play("wayland", "--fps=0", env=MOODY, settings={**OWN_MODE, **PATIENT})
    game.touch("tap 300 300")
    game.booth.screenshot()
    frames = game.booth.process.output.count("scan_out")
    game.touch("touch down 1 500 500", "sleep 150", "touch up 1")
    assert game.booth.process.output.count("scan_out") == frames
