"""A child that must end cleanly."""

import os
import re
import resource
import shutil
import signal
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path

from .paths import PROJECT, TAPBOOTH
from .waiting import PATIENCE_S

SANITIZER_REPORT = re.compile(r"\w+Sanitizer|runtime error:")


def assert_no_sanitizer_report(text):
    assert not SANITIZER_REPORT.search(text), text


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except (FileNotFoundError, ProcessLookupError):
        return False


def descendants(pid):
    """Their ids and names."""
    rows = subprocess.run(["ps", "-eo", "pid=,ppid=,comm="], capture_output=True, text=True).stdout
    table = [row.split(maxsplit=2) for row in rows.splitlines()]
    found, parents = {}, [pid]
    for parent in parents:
        children = {int(own): name for own, above, name in table if int(above) == parent}
        found.update(children)
        parents += children
    return found


def named(ancestor, name):
    """The ids of its descendants with that name, which the kernel cuts to 15 letters."""
    return [pid for pid, its in descendants(ancestor).items() if its == name]


@contextmanager
def starved(pid):
    """It can open nothing, and so start no program. Unlike RLIMIT_NPROC, this binds root."""
    limits = resource.prlimit(pid, resource.RLIMIT_NOFILE)
    resource.prlimit(pid, resource.RLIMIT_NOFILE, (3, limits[1]))
    try:
        yield
    finally:
        with suppress(ProcessLookupError):
            resource.prlimit(pid, resource.RLIMIT_NOFILE, limits)


def copy_build(rig):
    """Returns a tapbooth whose helpers, such as panel/tapbooth-panel, the test may replace."""
    for program in TAPBOOTH.resolve().parents[1].glob("*/tapbooth*"):
        if program.is_file():
            (rig.folder / program.parent.name).mkdir(exist_ok=True)
            shutil.copy(program, rig.folder / program.parent.name)
    (rig.folder / "app/profiles").symlink_to(PROJECT / "data/profiles")
    return rig.folder / "app/tapbooth"


def xwayland_pid(booth):
    """It is found by its display and this test's folder."""
    wanted = f"Xwayland\0{booth.env['DISPLAY']}\0".encode()
    mine = f"XDG_RUNTIME_DIR={booth.rig.runtime_dir}\0".encode()
    for folder in Path("/proc").glob("[0-9]*"):
        try:
            if wanted in (folder / "cmdline").read_bytes():
                if mine in (folder / "environ").read_bytes():
                    return int(folder.name)
        except OSError:
            pass


class Process:
    """Standard error, and standard output unless it is redirected, go to `log_path`."""

    def __init__(self, command, log_path, clean_statuses, **popen):
        self.log_path = log_path
        self.clean_statuses = clean_statuses
        with log_path.open("ab") as log:
            popen = {"stdin": subprocess.DEVNULL, "stdout": log, "stderr": log, **popen}
            self.popen = subprocess.Popen(list(map(str, command)), start_new_session=True, **popen)
        self.pid = self.popen.pid

    @property
    def output(self):
        return self.log_path.read_text(errors="replace")

    @property
    def running(self):
        return self.popen.poll() is None

    def signal(self, number):
        self.popen.send_signal(number)

    def wait(self, timeout_s=PATIENCE_S):
        """Returns the exit status, which is then the test's to judge."""
        self.clean_statuses = {self.popen.wait(timeout_s)}
        return self.popen.returncode

    def kill(self):
        self.signal(signal.SIGKILL)
        self.wait()

    def stop(self):
        """Ends the process, and asserts that it went cleanly."""
        self.popen.terminate()
        try:
            self.popen.wait(PATIENCE_S)
        except subprocess.TimeoutExpired:
            os.killpg(self.pid, signal.SIGKILL)
            self.popen.wait()
        assert_no_sanitizer_report(self.output)
        assert self.popen.returncode in self.clean_statuses, self.output
