"""The installed service, worked from outside as its owner would."""

import json
import shlex
from contextlib import ExitStack
from typing import TypeVar

from harness import wait_equal, wait_until
from harness.booth import Booth
from harness.events import Event, EventLog
from harness.picture import BLUE, GREEN, RED
from harness.probe import Probe, click

from .devices import Device, Panel, Point
from .machine import PATIENCE_S, Machine

CONFIG = "/etc/xdg/tapbooth/tapbooth.ini"
OVERRIDE = "/etc/systemd/system/tapbooth.service.d/override.conf"
FIFO = "/run/probe.fifo"
# A game that finds no sound card says so at great length.
JOURNAL = "journalctl -n 500 -o short-monotonic | grep -v ALSA | tail -n 60"
# An emulated machine can stall for longer than an ordinary long press.
LONG_PRESS_MS = 2000
UNHURRIED = f"[touch]\nlong_press_ms = {LONG_PRESS_MS}\n"

AnyDevice = TypeVar("AnyDevice", bound=Device)


class GuestProbe(Probe):
    """Logs to the shared folder, and takes commands inside the machine."""

    def __init__(self, machine: Machine) -> None:
        self.machine = machine
        path = machine.shared / "probe.events"
        path.write_text("")
        path.chmod(0o666)
        if not machine.is_sharing:
            machine.run(": >/mnt/probe.events; chmod 666 /mnt/probe.events")
        EventLog.__init__(self, path)

    def _read(self) -> list[Event]:
        if not self.machine.is_sharing:
            self.path.write_text(self.machine.run("cat /mnt/probe.events; echo end"))
        return super()._read()

    def write(self, text: bytes) -> None:
        self.machine.run(f"printf %s {shlex.quote(text.decode())} 1<>{FIFO}")

    def buttons(self) -> list[tuple[str, str, int, int]]:
        return [(name, state, int(x), int(y)) for name, state, x, y in super().buttons()]

    def since_start(self, kind: str) -> list[Event]:
        """What the latest process has logged, forgotten or not."""
        start = max(i for i, event in enumerate(self._read()) if event.kind == "start")
        return [event for event in self.history[start:] if event.kind == kind]


class Tablet(ExitStack, Booth):
    """Leaving it unplugs the devices and removes the override that a test added."""

    def __init__(self, machine: Machine) -> None:
        super().__init__()
        self.machine = machine
        self.run, self.screenshot = machine.run, machine.screenshot
        self.callback(lambda: print(self.run(JOURNAL)))

    def ask(self, command: str) -> dict:
        output = self.run(f"tapboothctl --json {command} 2>/dev/null", check=False)
        return json.loads(output or '{"ok": false}')

    def do(self, command: str) -> dict:
        return json.loads(self.run(f"tapboothctl --json {command}"))

    def script(self, *lines: str) -> None:
        self.run(f"printf '%s\\n' {shlex.join(lines)} | tapboothctl script")

    def write(self, path: str, text: str) -> None:
        self.run(f"mkdir -p $(dirname {path}); printf %s {shlex.quote(text)} >{path}")

    def override_service(self, lines: str) -> None:
        self.write(OVERRIDE, f"[Service]\n{lines}\n")
        self.run("systemctl daemon-reload")
        self.callback(self.run, f"rm {OVERRIDE}; systemctl daemon-reload")

    def service(self, name: str) -> str:
        return self.run(f"systemctl show --value --property={name} tapbooth")

    def start(
        self, system: str = "wayland", settings: str = "", options: str = "", wrapper: str = ""
    ) -> None:
        """Restart the service with a probe as its game."""
        self.run(f"systemctl stop tapbooth; rm -f {FIFO}; mkfifo -m 666 {FIFO}")
        self.probe = GuestProbe(self.machine)
        game = f"/mnt/probe-{system} --log=/mnt/probe.events --commands={FIFO} --fps=10 {options}"
        self.write(CONFIG, f"[game]\ncommand = {wrapper} {game}\n{UNHURRIED}{settings}\n")
        self.run("tapbooth --check-config; systemctl start tapbooth")

    def play(self, system: str = "wayland", settings: str = "", options: str = "") -> None:
        self.start(system, settings, options)
        self.wait_for_probe()

    def wait_for_window(self) -> None:
        wait_until(lambda: self.ask("wait window")["ok"], "the game's window", PATIENCE_S)

    def wait_for_probe(self) -> None:
        wait_until(lambda: self.probe.events("ready"), "the probe", PATIENCE_S)
        self.wait_for_window()
        self.do("legend hide")
        self.probe.do("sync")
        self.probe.forget()

    def companion_has_buttons(self) -> bool:
        return "handle-power-key" in self.run("systemd-inhibit --list --no-pager")

    def wait_for_companion(self) -> None:
        wait_until(self.companion_has_buttons, "the companion", PATIENCE_S)

    def settle(self) -> None:
        """Return once the probe has logged all that the fingers caused."""
        self.do("wait idle 30000")
        self.probe.do("sync")

    def attach(self, device: AnyDevice) -> AnyDevice:
        """Plug a device in, without waiting for tapbooth, which may not be running."""
        device.plug()
        self.callback(lambda: device.plugged and device.unplug())
        self.run("udevadm settle")
        return device

    def plug(self, device: AnyDevice) -> AnyDevice:
        self.wait_for_device(self.attach(device))
        return device

    def wait_for_device(self, device: Device) -> None:
        wait_until(
            lambda: device.name in [known["name"] for known in self.status("devices")], device.name
        )

    def play_with_panel(
        self, system: str = "wayland", settings: str = "", options: str = ""
    ) -> Panel:
        panel = self.attach(Panel(self.machine))
        self.play(system, settings, options)
        self.wait_for_device(panel)
        return panel

    def expect_buttons(self, expected: list) -> None:
        """Assert that the probe gets these and no others, then forget them."""
        wait_equal(self.probe.buttons, expected)
        self.settle()
        assert self.probe.buttons() == expected
        assert self.status("buttons") == []
        self.probe.forget()

    def expect_tap(self, panel: Panel, glass_px: Point, game_px: Point | None = None) -> None:
        panel.tap(glass_px)
        self.expect_buttons(click(*(game_px or glass_px)))

    def end_drag(self, panel: Panel, glass_px: Point, game_px: Point | None = None) -> None:
        """A leap that a lift follows at once would be a wild sample, or the slip of a tap."""
        panel.send(panel.move(glass_px))
        wait_equal(lambda: tuple(map(int, self.probe.position())), game_px or glass_px)
        panel.send(panel.up())

    def corners(self) -> dict[tuple, Point]:
        """The corner of the glass where each of the probe's colours shows."""
        picture = self.screenshot()
        right, bottom = picture.width - 1, picture.height - 1
        return {picture.getpixel((x, y)): (x, y) for x in (0, right) for y in (0, bottom)}

    def on_glass(self, *game_px: Point) -> list[Point]:
        """Where a person sees those points of a probe that fills the screen, however turned."""
        corners = wait_until(lambda: len(found := self.corners()) == 4 and found, "the picture")
        origin = corners[RED]
        across, down = (
            [(end > start) - (end < start) for start, end in zip(origin, corners[colour])]
            for colour in (GREEN, BLUE)
        )
        return [
            (origin[0] + across[0] * x + down[0] * y, origin[1] + across[1] * x + down[1] * y)
            for x, y in game_px
        ]
