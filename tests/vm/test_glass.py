"""Drawing on DRM. QEMU's card flips at once, so it is a display that keeps no beat."""

import base64
import time

from PIL import Image

from harness import wait_equal, wait_until
from harness.picture import probe_box

from .machine import PATIENCE_S

FRAME_COUNT = 120


def test_a_game_draws_and_takes_taps_on_a_display_with_no_beat(tablet):
    """With -s, prints the figures of docs/performance.md."""
    def frames():
        return tablet.do("stats")["game_frames"]

    panel = tablet.play_with_panel(options="--fps=0")
    tablet.probe.do("paint 3 3 1")
    for draw_late in "true", "false", "true", "false":
        tablet.do(f"set output.draw_late {draw_late}")
        first, began_s = frames(), time.monotonic()
        wait_until(lambda: frames() >= first + FRAME_COUNT, "the game's frames", PATIENCE_S)
        rate = (frames() - first) / (time.monotonic() - began_s)
        print(f"draw_late {draw_late}: {rate:.0f} fps", tablet.do("stats")["glass"])
        tablet.expect_tap(panel, (300, 200) if draw_late == "true" else (900, 600))


def test_the_gles2_renderer_draws_and_reads_back_on_mesas_software_driver(tablet):
    tablet.override_service("Environment=WLR_RENDERER=gles2 WLR_RENDERER_ALLOW_SOFTWARE=1")
    panel = tablet.play_with_panel(options="--size=640x400 --fps=1")
    assert "libEGL_mesa" in tablet.run(f"cat /proc/{tablet.service('MainPID')}/maps")
    wait_equal(lambda: probe_box(tablet.screenshot()), (0, 0, 1280, 800), PATIENCE_S)
    tablet.expect_tap(panel, (400, 300), (200, 150))

    grey = base64.b64decode(tablet.do("thumbnail 64")["grey"])
    # Red, green, blue and yellow, where green counts twice.
    assert [grey[0], grey[63], grey[-64], grey[-1]] == [63, 127, 63, 191]

    tablet.do("key magnifier")
    tablet.script("wait still 60000", "screenshot /mnt/shot.png")
    shot = Image.open(tablet.machine.shared / "shot.png").convert("RGB")
    assert len(shot.getcolors(1 << 24)) > 20
    wait_equal(lambda: tablet.screenshot().tobytes() == shot.tobytes(), True)
