"""Reads the logs of the probes and the test host."""

from types import SimpleNamespace

from .waiting import wait_until


class Event(SimpleNamespace):
    """A line of a log: `time_us`, `kind`, and an attribute for each field."""

    @classmethod
    def parse(cls, line):
        time_us, kind, *fields = line.split()
        pairs = (field.split("=", 1) for field in fields)
        return cls(time_us=int(time_us), kind=kind, **{name: number(text) for name, text in pairs})

    @property
    def at(self):
        return self.x, self.y

    def matches(self, kinds, fields):
        return (not kinds or self.kind in kinds) and all(
            getattr(self, name, None) == value for name, value in fields.items()
        )


def number(text):
    try:
        value = float(text)
    except ValueError:
        return text
    return int(value) if value.is_integer() else value


class EventLog:
    def __init__(self, path):
        self.path = path
        self.history = []
        self._offset = 0
        self._forgotten = 0
        path.touch()

    def _read(self):
        with self.path.open("rb") as file:
            file.seek(self._offset)
            lines, newline, _ = file.read().rpartition(b"\n")
        self._offset += len(lines + newline)
        self.history += map(Event.parse, lines.decode().splitlines())
        return self.history

    def events(self, *kinds, **fields):
        """What matches, since the last forget()."""
        return [event for event in self._read()[self._forgotten:] if event.matches(kinds, fields)]

    def forget(self):
        self._forgotten = len(self._read())

    def wait_for(self, kind, count=1, **fields):
        """Returns the `count`th match since the last forget()."""
        wait_until(lambda: len(self.events(kind, **fields)) >= count, f"{count} {kind} {fields}")
        return self.events(kind, **fields)[count - 1]


class Scripted(EventLog):
    """A program that logs `done` for each command."""

    def write(self, text):
        raise NotImplementedError

    def do(self, *commands):
        done = len(self.events("done"))
        self.write("".join(f"{command}\n" for command in commands).encode())
        self.wait_for("done", done + len(commands))
