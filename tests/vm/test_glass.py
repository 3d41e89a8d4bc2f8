"""Drawing late on DRM. QEMU's card flips at once, so it is a display that keeps no beat."""

import time

from harness import wait_until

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
