"""A child that must end cleanly."""

import os
import re
import signal
import subprocess
from pathlib import Path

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


def xwayland_pid(booth):
    """It is not tapbooth's child, so it is found by its display and this test's folder."""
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
