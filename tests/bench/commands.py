"""What reading and changing a setting costs, beside `status`."""

import time

from contestants import scratch_rig
from measures import Figures

COUNT = 500
COMMANDS = {
    "status": ["status"],
    "get": ["get speed.pan"],
    "set": ["set speed.pan 2", "set speed.pan 3"],
    "try": ["try speed.zoom 2", "try speed.zoom 3"],
}


def cost_us(control_count: int) -> Figures:
    """One command at a time, each sent when the last has been answered."""
    figures = {}
    with scratch_rig() as rig:
        controls = "".join(
            f"[control c{index}]\nx = {index % 32 * 11}\ny = {index // 32 * 11}\n"
            f"label = {index}\naction = F{index % 12 + 1}\n" for index in range(control_count))
        flags = ["--profile", rig.write("many.ini", controls)]
        booth = rig.play("wayland", "--fps=0", flags=flags).booth
        for name, lines in COMMANDS.items():
            began_s = time.monotonic()
            for turn in range(COUNT):
                booth.do(lines[turn % len(lines)])
            figures[f"{name} (µs)"] = (time.monotonic() - began_s) * 1e6 / COUNT
    for name in "get", "set", "try":
        figures[f"{name} / status"] = figures[f"{name} (µs)"] / figures["status (µs)"]
    return figures
