"""Nothing that another process does, or fails to do, holds tapbooth up."""

import os
import re
import signal
import subprocess
from pathlib import Path

from harness import TAPBOOTH, wait_equal, wait_until
from harness.probe import click
from harness.process import is_running


def peak_memory_mb(pid):
    return int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) // 1024


def test_a_control_far_larger_than_the_screen_takes_no_more_memory_than_the_screen(rig):
    game = rig.play("wayland", settings={"overlay.show": "show", "control.a.action": "a"})
    before_mb = peak_memory_mb(game.booth.process.pid)
    game.booth.do("set control.a.width 2000", "set control.a.height 2000")
    assert game.touch("tap 400 300").keys() == [("a", "down"), ("a", "up")]
    game.booth.do("set control.a.type stick", "set touch.px_per_mm 100", "set control.a.radius_mm 100")
    assert peak_memory_mb(game.booth.process.pid) - before_mb < 150
