"""Starts a client in each compositor, nested in the test host."""

import shlex
import time
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from dataclasses import dataclass
from io import StringIO
from pathlib import Path
from tempfile import TemporaryDirectory

from harness import TAPBOOTH
from harness.hosts import WaylandHost
from harness.probe import Probe
from harness.process import Process, descendants
from harness.rig import Rig

SWAY_CONFIG = "swaybg_command -\nswaynag_command -\ndefault_border none\nexec {}\n"
LABWC_CONFIG = """<labwc_config>
<touch mouseEmulation="yes"/>
<windowRules><windowRule identifier="*" serverDecoration="no">
<action name="Maximize"/></windowRule></windowRules>
</labwc_config>"""

MAKE_A_MOUSE = ("tapbooth", "sway", "labwc")


def command_for(name: str, rig: Rig, client: list[str], flags: list[str]) -> list[str]:
    """sway's flags are lines of its configuration."""
    if name == "tapbooth":
        return [str(TAPBOOTH), *flags, "--", *client]
    if name == "sway":
        config = "\n".join([*flags, SWAY_CONFIG.format(shlex.join(client))])
        return ["sway", "-c", str(rig.write("sway", config))]
    if name == "labwc":
        folder = rig.write("labwc/rc.xml", LABWC_CONFIG).parent
        return ["labwc", "-C", str(folder), "-S", shlex.join(client)]
    return ["cage", "--", *client] if name == "cage" else client


def launch(name: str, rig: Rig, host: WaylandHost, client: list[str], flags: list[str]) -> Process:
    process: Process = rig.spawn(*command_for(name, rig, client, flags), env=host.env)
    # How a peer exits is not what is being measured.
    process.clean_statuses = range(-64, 256)
    return process


@dataclass
class Stage:
    rig: Rig
    host: WaylandHost
    probe: Probe
    process: Process
    started_us: float

    def play(self, *lines: str) -> None:
        """One touch frame, without waiting."""
        self.host.write("".join(f"{line}\n" for line in (*lines, "frame")).encode())

    def _per_thread(self, name: str) -> list[str]:
        return [path.read_text() for path in Path(f"/proc/{self.process.pid}/task").glob(name)]

    def cpu_us(self) -> float:
        return sum(int(text.split()[0]) for text in self._per_thread("*/schedstat")) / 1000

    def wakeups(self) -> int:
        return sum(int(text.split()[2]) for text in self._per_thread("*/schedstat"))

    def anonymous_kib(self) -> int:
        """tapbooth's other programs count as part of it."""
        family = descendants(self.process.pid).items()
        pids = [self.process.pid, *(pid for pid, name in family if name.startswith("tapbooth"))]
        statuses = (Path(f"/proc/{pid}/status").read_text() for pid in pids)
        return sum(int(status.partition("RssAnon:")[2].split()[0]) for status in statuses)


@contextmanager
def scratch_rig() -> Iterator[Rig]:
    with TemporaryDirectory() as folder, redirect_stdout(StringIO()), Rig(Path(folder)) as rig:
        yield rig


@contextmanager
def bare_stage(
    name: str, client: list[str], size: tuple[int, int], flags: tuple[str, ...], refresh_hz: int,
    gpu: str,
) -> Iterator[Stage]:
    """For a client that is no probe, so the stage's probe stays silent."""
    with scratch_rig() as rig:
        host = rig.wayland_host(*size, refresh_hz)
        host.do(gpu)
        started_us = time.monotonic() * 1e6
        process = launch(name, rig, host, client, list(flags))
        yield Stage(rig, host, rig.probe("wayland"), process, started_us)


@contextmanager
def stage(
    name: str, fps: int = 0, size: tuple[int, int] = (1280, 720), flags: tuple[str, ...] = (),
    refresh_hz: int = 0, gpu: str = "gpu 0 0 0",
) -> Iterator[Stage]:
    with scratch_rig() as rig:
        host = rig.wayland_host(*size, refresh_hz)
        host.do(gpu)
        options = ["--mouse-only"] if name in MAKE_A_MOUSE else []
        probe = rig.probe("wayland", f"--fps={fps}", *options)
        started_us = time.monotonic() * 1e6
        process = launch(name, rig, host, list(map(str, probe.command)), list(flags))
        time.sleep(0.3)  # rather than poll, which would compete with the start-up being timed
        probe.wait_for("ready")
        host.wait_for_window()
        time.sleep(0.3)
        yield Stage(rig, host, probe, process, started_us)
