"""A running tapbooth, and its control socket."""

import json
import socket
import struct
from functools import cached_property, reduce
from pathlib import Path

from PIL import Image

from .paths import TAPBOOTHCTL
from .waiting import PATIENCE_S, wait_equal, wait_until


def listener_pid(path):
    with socket.socket(socket.AF_UNIX) as client:
        if client.connect_ex(str(path)) != 0:
            return None
        return struct.unpack("i", client.getsockopt(socket.SOL_SOCKET, socket.SO_PEERCRED, 4))[0]


class Connection:
    def __init__(self, path):
        self.socket = socket.socket(socket.AF_UNIX)
        self.socket.settimeout(PATIENCE_S)
        try:
            self.socket.connect(str(path))
        except OSError:
            self.socket.close()
            raise
        self.lines = self.socket.makefile("rb")

    def close(self):
        self.lines.close()
        self.socket.close()

    def send(self, *commands):
        self.socket.sendall("".join(f"{command}\n" for command in commands).encode())

    def read(self):
        """The next reply or event, or None once tapbooth has closed the connection."""
        line = self.lines.readline()
        return json.loads(line) if line else None

    def ask(self, command):
        self.send(command)
        return self.read()

    def do(self, *commands):
        """Sends all at once, asserts that each succeeds, and returns the last reply."""
        self.send(*commands)
        for command in commands:
            reply = self.read()
            assert reply and reply["ok"], f"{command}: {reply}"
        return reply


class Booth:
    def __init__(self, rig, process, socket_path):
        self.rig = rig
        self.process = process
        self.socket_path = socket_path
        self.control = wait_until(self._try_to_connect, "the control socket")
        self.ask, self.do = self.control.ask, self.control.do

    def _try_to_connect(self):
        assert self.process.running, self.process.output
        try:
            return self.connect()
        except (FileNotFoundError, ConnectionRefusedError):
            return None

    def connect(self):
        connection = Connection(self.socket_path)
        self.rig.callback(connection.close)
        return connection

    def status(self, path=""):
        """All of it, or a part such as "game.pid"."""
        return reduce(dict.__getitem__, filter(None, path.split(".")), self.do("status"))

    def wait_status(self, path, expected):
        wait_equal(lambda: self.status(path), expected)

    def ctl(self, *arguments, **options):
        return self.rig.run(TAPBOOTHCTL, "--socket", self.socket_path, *arguments, **options)

    def control_centre(self, name):
        [found] = [each for each in self.do("controls")["controls"] if each["name"] == name]
        return found["x"] + found["width"] // 2, found["y"] + found["height"] // 2

    def script(self, *lines):
        """Through tapboothctl, for the commands that it runs itself."""
        self.ctl("script", input="\n".join(lines), status=0, timeout=PATIENCE_S * (len(lines) + 1))

    def press(self, *names):
        self.script(*(f"press {name} {PATIENCE_S * 1000}" for name in names))

    def count_frames(self, duration_ms):
        before = self.do("stats")["game_frames"]
        return self.do(f"sleep {duration_ms}", "stats")["game_frames"] - before

    def wait_frames(self, count):
        goal = self.do("stats")["game_frames"] + count
        wait_until(lambda: self.do("stats")["game_frames"] >= goal, f"{count} frames")

    @property
    def env(self):
        """Leads another client to the game's displays and socket."""
        environ = Path(f"/proc/{self.status('game.pid')}/environ").read_text(errors="replace")
        pairs = (entry.partition("=") for entry in environ.split("\0"))
        wanted = ("WAYLAND_DISPLAY", "DISPLAY", "TAPBOOTH_SOCKET")
        return {name: value for name, _, value in pairs if name in wanted}

    @cached_property
    def display(self):
        """The path of its Wayland socket, known even while no game runs."""
        self.status()
        sockets = self.rig.runtime_dir.glob("wayland-?")
        return next(path for path in sockets if listener_pid(path) == self.process.pid)

    def screenshot(self):
        """A PIL image of what the player sees. The file stays with the test."""
        path = self.rig.new_path("screenshot", ".png")
        self.ctl("screenshot", path, status=0)
        return Image.open(path).convert("RGB")
