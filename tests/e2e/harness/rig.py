"""One test's private world: its folders, its environment and its processes."""

import itertools
import os
import signal
import subprocess
import tempfile
from contextlib import ExitStack
from pathlib import Path

from .booth import Booth
from .hosts import WaylandHost, X11Host
from .paths import TAPBOOTH
from .probe import Probe
from .process import Process, assert_no_sanitizer_report
from .waiting import PATIENCE_S

LEAK_SUPPRESSIONS = Path(__file__).with_name("leaks.supp")
# With no handle, the game's picture is bare from the start.
SETTINGS = {"output.mode": "1280x720", "touch.px_per_mm": 10, "menu.handle_ms": 0}
# For fingers that the test times, which a busy machine can hold up.
PATIENT = {"touch.long_press_ms": 5000}
ENDED_BY_SIGTERM = {0, -signal.SIGTERM}


class Rig(ExitStack):
    def __init__(self, folder):
        super().__init__()
        self.folder = folder
        self._numbers = itertools.count(1)
        # Not under `folder`, whose name can be too long for a socket.
        self.runtime_dir = Path(self.enter_context(tempfile.TemporaryDirectory(prefix="tapbooth")))
        inherited = ("PATH", "LD_LIBRARY_PATH", "PKG_CONFIG_PATH", "GCOV_PREFIX")
        self.env = {
            **{name: os.environ[name] for name in inherited if name in os.environ},
            "HOME": folder,
            "LC_ALL": "C.UTF-8",
            "XDG_RUNTIME_DIR": self.runtime_dir,
            "XDG_CONFIG_DIRS": f"{folder / 'etc'}:{Path(__file__).with_name('etc')}",
            "XDG_CONFIG_HOME": folder / "config",
            "XDG_STATE_HOME": folder / "state",
            "WLR_RENDERER": "pixman",
            "XWAYLAND_NO_GLAMOR": "1",
            "SDL_AUDIODRIVER": "dummy",
            "LSAN_OPTIONS": f"print_suppressions=0:suppressions={LEAK_SUPPRESSIONS}",
            "UBSAN_OPTIONS": "print_stacktrace=1:halt_on_error=1",
        }

    def use_safe_profile(self):
        """A game that nothing matches gets the shipped profile for that, in place of rts."""
        self.env["XDG_CONFIG_DIRS"] = self.folder / "etc"

    def new_path(self, name, suffix):
        return self.folder / f"{next(self._numbers)}-{name}{suffix}"

    def write(self, name, text):
        """Writes a file under the test's folder, such as "config/tapbooth/tapbooth.ini"."""
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode())
        return path

    def _environment(self, changes):
        merged = {**self.env, **(changes or {})}
        return {name: str(value) for name, value in merged.items() if value is not None}

    def run(self, *command, env=None, status=None, timeout=PATIENCE_S, **options):
        """Runs a command to its end. `env` holds changes; a `status` is asserted."""
        result = subprocess.run(
            list(map(str, command)), env=self._environment(env), timeout=timeout,
            capture_output=True, text=True, errors="replace",
            **{"cwd": self.folder, "input": "", **options},
        )
        assert_no_sanitizer_report(result.stderr)
        assert status in (None, result.returncode), result.stdout + result.stderr
        return result

    def spawn(self, *command, env=None, **popen):
        """Starts a process that is ended with the test, before those started earlier."""
        process = Process(
            command, self.new_path(Path(command[0]).name, ".log"), ENDED_BY_SIGTERM,
            env=self._environment(env), **{"cwd": self.folder, **popen},
        )
        self.callback(lambda: print(f"--- {process.log_path}\n{process.output[-4000:]}"))
        self.callback(process.stop)
        return process

    def probe(self, system, *options):
        probe = Probe(self.new_path("probe", ".events"), system, options)
        self.callback(probe.close)
        return probe

    def wayland_host(self, width=1280, height=720, refresh_hz=0):
        return WaylandHost(self, width, height, refresh_hz)

    def x11_host(self, width=1280, height=720):
        return X11Host(self, width, height)

    def booth(self, *game, flags=(), settings=None, host=None, env=None, program=TAPBOOTH):
        """Starts tapbooth, headless unless given a host. A setting of None drops a default."""
        socket_path = self.runtime_dir / f"{next(self._numbers)}.sock"
        command = [program, "--socket", socket_path, *flags, *([] if host else ["--headless"])]
        for key, value in {**SETTINGS, **(settings or {})}.items():
            command += [] if value is None else ["--set", f"{key}={value}"]
        env = {**(host.env if host else {}), **(env or {})}
        booth = Booth(self, self.spawn(*command, "--", *game, env=env), socket_path)
        if host:
            host.wait_for_window()
        return booth

    def play(self, system, *probe_options, **booth_options):
        """Starts a probe in tapbooth. It has its window and focus, and has forgotten how."""
        probe = self.probe(system, *probe_options)
        game = Game(self.booth(*probe.command, **booth_options), probe)
        probe.wait_for("ready")
        game.booth.do(f"wait window {PATIENCE_S * 1000}")
        probe.wait_for("focus", state="in")
        game.settle()
        probe.forget()
        return game


class Game:
    """A probe and the tapbooth that it runs in."""

    def __init__(self, booth, probe):
        self.booth = booth
        self.probe = probe

    def settle(self):
        """Returns once the probe has logged all that the fingers caused."""
        self.booth.do(f"wait idle {PATIENCE_S * 1000}")
        self.probe.do("sync")

    def touch(self, *commands):
        """Forgets the past, runs socket commands that lift all their fingers, and settles."""
        self.probe.forget()
        self.booth.do(*commands)
        self.settle()
        return self.probe
