"""The stand-in games of tests/clients."""

import os
from collections import Counter

from .events import Scripted
from .paths import BUILD


class Probe(Scripted):
    """`system` is wayland, x11 or sdl. Whoever runs `command` starts it."""

    def __init__(self, log_path, system, options):
        super().__init__(log_path)
        fifo = log_path.with_suffix(".fifo")
        os.mkfifo(fifo)
        self._commands = os.open(fifo, os.O_RDWR)
        program = BUILD / f"tests/clients/probe-{system}"
        self.command = [program, f"--log={log_path}", f"--commands={fifo}", *options]

    def close(self):
        os.close(self._commands)

    def write(self, text):
        os.write(self._commands, text)

    @property
    def pid(self):
        return [event.pid for event in self._read() if event.kind == "start"][-1]

    def buttons(self):
        """Such as [("left", "down", 500, 300), ("left", "up", 500, 300)]."""
        return [(event.name, event.state, *event.at) for event in self.events("button")]

    def keys(self):
        """Such as [("Escape", "down"), ("Escape", "up")]."""
        return [(str(event.name), event.state) for event in self.events("key")]

    def position(self):
        """Where the last event put the pointer, forgotten or not."""
        return [event.at for event in self._read() if event.kind in ("enter", "motion")][-1]

    def polled_position(self):
        """Where the last poll found the pointer, forgotten or not; None before the first."""
        return next((event.at for event in reversed(self._read()) if event.kind == "poll"), None)

    def travel(self, kind="delta"):
        events = self.events(kind)
        return sum(event.dx for event in events), sum(event.dy for event in events)

    def notches_up(self):
        return sum(event.up for event in self.events("wheel"))

    def held(self):
        """The buttons, by name, and keys, by code, that the probe has been left holding."""
        balance = Counter()
        for event in self._read():
            if event.kind in ("button", "key"):
                balance[getattr(event, "code", event.name)] += 1 if event.state == "down" else -1
        return {what for what, count in balance.items() if count}


def click(x, y, button="left"):
    return stroke(x, y, x, y, button)


def stroke(x1, y1, x2, y2, button="left"):
    return [(button, "down", x1, y1), (button, "up", x2, y2)]
