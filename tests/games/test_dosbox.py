"""DOSBox, running a program that the tests assemble."""

from pathlib import Path

import pytest

from harness import wait_until
from sight import cursor_errors_px, find_cursor, start

SOURCE = Path(__file__).with_name("programs") / "arrow.s"
MODES = {"320x200": (0x13, 320, 400), "640x480": (0x12, 640, 480)}


def start_dos(rig, profile, mode, counts_mickeys):
    number, _, window_height = MODES[mode]
    symbols = f"--defsym=MODE={number}", f"--defsym=MICKEYS={int(counts_mickeys)}"
    rig.run("as", "--32", *symbols, "-o", "arrow.o", SOURCE, status=0)
    flat = "-melf_i386", "-Ttext=0x100", "-e0x100", "--oformat=binary"
    rig.run("ld", *flat, "-o", "ARROW.COM", "arrow.o", status=0)
    booth = start(rig, profile, "dosbox", "ARROW.COM", controls=False)
    booth.wait_status("game.height", window_height)
    wait_until(lambda: find_cursor(booth), "the program's cursor")
    return booth


@pytest.mark.parametrize("taps", [8, pytest.param(100, marks=pytest.mark.slow)])
@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("profile", ["dosbox", "dosbox-captured"])
def test_random_taps_put_the_cursor_under_the_finger(rig, profile, mode, taps):
    booth = start_dos(rig, profile, mode, counts_mickeys=profile == "dosbox-captured")
    assert max(cursor_errors_px(booth, taps, MODES[mode][1])) <= 4
