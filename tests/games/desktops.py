"""A visit to a real desktop, by touch alone. The desktop is nested in the test host."""

import json
from pathlib import Path

from harness import PROJECT, TAPBOOTH, TAPBOOTHCTL, wait_until
from harness.booth import Booth
from harness.picture import BLUE, box

SIZE_PX = 1600, 1000


class Visit:
    def __init__(self, rig):
        self.rig = rig
        self.host = rig.wayland_host(*SIZE_PX)
        self.socket = rig.runtime_dir / "socket"
        self.corner_px = 0, 0  # of tapbooth's window

    def ask(self, command):
        """On a connection of its own, since tapbooth starts anew for each game."""
        return json.loads(self.rig.run(TAPBOOTHCTL, "-s", self.socket, command).stdout or "{}")

    def touch(self, *places):
        moves = [line for place in places[1:] for line in ("move 0 %d %d" % place, "frame")]
        self.host.do("down 0 %d %d" % places[0], "frame", *moves, "up 0", "frame")

    def press(self, name):
        def find():
            controls = self.ask("controls").get("controls", [])
            return [each for each in controls if each["name"] == name]

        [found] = wait_until(find, name)
        self.touch((self.corner_px[0] + found["x"] + found["width"] // 2,
                    self.corner_px[1] + found["y"] + found["height"] // 2))

    def choose(self, item):
        x, y = self.corner_px
        self.touch(*((x + step, y + 300) for step in (2, 40, 80, 160)))
        self.press(item)

    def wait_for(self, what, condition):
        wait_until(lambda: (status := self.ask("status")) and condition(status), what)


def play_by_touch(rig, start_desktop):
    """`start_desktop` gets the host, and returns the variables that lead to its desktop."""
    visit = Visit(rig)
    env = {**start_desktop(visit.host), "XDG_DATA_DIRS": rig.folder / "data"}
    rig.write("data/applications/openttd.desktop",
              Path("/usr/share/applications/openttd.desktop").read_text())
    other = rig.probe("wayland", "--title=Other", "--size=%dx%d" % SIZE_PX)
    rig.spawn(*other.command, env=env).clean_statuses = range(-64, 256)
    other.wait_for("ready")
    entry = (PROJECT / "data/app.tapbooth.Tapbooth.desktop").read_text()
    flags = entry.partition("Exec=tapbooth")[2].partition("\n")[0].split()
    process = rig.spawn(TAPBOOTH, *flags, "--socket", visit.socket, env=env,
                        *(f"--set={each}" for each in ("touch.px_per_mm=6", "output.scale=1",
                                                       "touch.long_press_ms=5000",
                                                       "game.stop_timeout_ms=100")))

    def is_fullscreen(status):
        return (status["output"]["width"], status["output"]["height"]) == SIZE_PX

    visit.wait_for("fullscreen", is_fullscreen)
    wait_until(lambda: not box(visit.host.screenshot(), BLUE), "the page of games")
    visit.press("game-openttd")
    visit.wait_for("the game", lambda status: status["game"]["window"] and is_fullscreen(status))
    visit.wait_for("its profile", lambda status: status["profile"] == "openttd")
    wait_until(lambda: len(visit.host.screenshot().getcolors(1 << 24)) > 100, "its picture")

    visit.choose("menu-fullscreen")
    visit.wait_for("a window", lambda status: not is_fullscreen(status))

    wait_until(lambda: visit.host.screenshot().getpixel((20, 950)) == BLUE, "the other window")
    visit.touch((20, 950))
    visit.wait_for("the loss of focus", lambda status: status["focus"]["lost"] == ["host"])

    events = Booth(rig, process, visit.socket).control
    events.do("subscribe touch")
    visit.touch((1100, 700))
    landing = events.read()
    visit.corner_px = round(1100 - landing["x"]), round(700 - landing["y"])
    visit.wait_for("focus", lambda status: status["focus"]["focused"] and status["idle"])
    visit.choose("menu-quit")
    Booth(rig, process, visit.socket).do("sleep 600")  # a second tap confirms only after a pause
    visit.press("menu-quit")
    visit.corner_px = 0, 0
    visit.wait_for("the page",
                   lambda status: status["game"]["starts"] == 0 and is_fullscreen(status))
    wait_until(lambda: not box(visit.host.screenshot(), BLUE), "the page of games")
    visit.press("menu-close")
    assert process.wait() == 0
