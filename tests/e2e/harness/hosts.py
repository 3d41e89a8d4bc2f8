"""The desktops that tapbooth nests in. `env` leads a child to each."""

import ctypes
import subprocess

from PIL import Image

from .events import Scripted
from .paths import BUILD
from .waiting import wait_until

BTN_LEFT, BTN_RIGHT, BTN_MIDDLE = 0x110, 0x111, 0x112
KEY_ESC, KEY_LEFTCTRL, KEY_A, KEY_LEFTSHIFT, KEY_F4, KEY_LEFT = 1, 29, 30, 42, 62, 105


class WaylandHost(Scripted):
    """tests/host."""

    def __init__(self, rig, width, height, refresh_hz):
        super().__init__(rig.new_path("host", ".events"))
        self.rig = rig
        with self.path.open("ab") as log:
            command = [BUILD / "tests/host/test-host", width, height]
            command += [refresh_hz] if refresh_hz else []
            self.process = rig.spawn(*command, stdin=subprocess.PIPE, stdout=log, bufsize=0)
        self.env = {"WAYLAND_DISPLAY": self.wait_for("ready").display}

    def write(self, text):
        self.process.popen.stdin.write(text)

    def wait_for_window(self):
        self.wait_for("window", state="mapped")

    def screenshot(self):
        path = self.rig.new_path("screenshot", ".png")
        self.rig.run("grim", "-l", 1, path, env=self.env, status=0)
        return Image.open(path).convert("RGB")


class X11Host:
    """Xvfb with no window manager, worked by xdotool."""

    def __init__(self, rig, width, height):
        self.rig = rig
        number = rig.new_path("xvfb", ".display")
        with number.open("wb") as file:
            rig.spawn(
                "Xvfb", "-displayfd", 1, "-screen", 0, f"{width}x{height}x24", "-noreset",
                "-nolisten", "tcp", "-extension", "GLX", stdout=file,
            )
        wait_until(lambda: number.read_text().endswith("\n"), "Xvfb")
        self.env = {"DISPLAY": f":{number.read_text().strip()}"}
        self._name_atoms(b"_NET_WM_NAME", b"UTF8_STRING", b"WM_PROTOCOLS", b"WM_DELETE_WINDOW")

    def _name_atoms(self, *names):
        """Every desktop has these, and wlroots titles its window only if they exist already."""
        xlib = ctypes.CDLL("libX11.so.6")
        xlib.XOpenDisplay.restype = ctypes.c_void_p
        display = ctypes.c_void_p(xlib.XOpenDisplay(self.env["DISPLAY"].encode()))
        assert display
        for name in names:
            xlib.XInternAtom(display, name, False)
        xlib.XCloseDisplay(display)

    def xdotool(self, *arguments):
        return self.rig.run("xdotool", *arguments, env=self.env, status=0).stdout.strip()

    def find_window(self, title):
        return self.xdotool("search", "--sync", "--onlyvisible", "--name", title)

    def wait_for_window(self):
        # xdotool cannot read the title that wlroots sets, so this finds the root and its child.
        search = "search", "--onlyvisible", "--maxdepth", 1, "--name", ""
        [self.window] = wait_until(lambda: self.xdotool(*search).split()[1:], "the window")
        self.xdotool("windowfocus", "--sync", self.window)
