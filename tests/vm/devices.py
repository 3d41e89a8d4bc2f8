"""Input devices that the guest's kernel makes with uinput or uhid, and that real libinput reads."""

import itertools
import struct

from .machine import SCREEN_PX, Machine

Point = tuple[int, int]
Report = list[tuple[str, int]]

UNITS_PER_PX = 4
MT_TOOL_FINGER, MT_TOOL_PALM = 0, 2


class Device:
    def __init__(
        self, machine: Machine, name: str,
        keys: list[str], axes: dict[str, list[int]], properties: list[str],
    ) -> None:
        self.machine, self.name = machine, name
        self.description = [keys, axes, properties]
        self.plugged = False

    def plug(self) -> None:
        self.machine.ask_agent("plug", self.name, *self.description)
        self.plugged = True

    def unplug(self) -> None:
        self.machine.ask_agent("unplug", self.name)
        self.plugged = False

    def send(self, *reports: Report | float) -> None:
        """The kernel gets these back to back, however slow the machine is; a number is a pause."""
        self.machine.ask_agent("emit", self.name, reports)


def position_axes(prefix: str, units_per_mm: int) -> dict[str, list[int]]:
    return {
        prefix + axis: [side_px * UNITS_PER_PX - 1, units_per_mm]
        for axis, side_px in zip("XY", SCREEN_PX)
    }


def position(prefix: str, glass_px: Point) -> Report:
    """The middle of that pixel of the unturned screen."""
    return [
        (prefix + axis, value * UNITS_PER_PX + UNITS_PER_PX // 2)
        for axis, value in zip("XY", glass_px)
    ]


class Panel(Device):
    """A multi-touch screen, 256x160 mm by default. Its methods make reports for send()."""

    def __init__(self, machine: Machine, name: str = "Test panel", units_per_mm: int = 20) -> None:
        axes = {
            **position_axes("ABS_", units_per_mm),
            **position_axes("ABS_MT_POSITION_", units_per_mm),
            "ABS_MT_SLOT": [9, 0],
            "ABS_MT_TRACKING_ID": [65535, 0],
            "ABS_MT_TOOL_TYPE": [MT_TOOL_PALM, 0],
        }
        super().__init__(machine, name, ["BTN_TOUCH"], axes, ["INPUT_PROP_DIRECT"])
        self.tracking_ids = itertools.count(1)

    def down(self, *fingers: Point) -> Report:
        report = [("BTN_TOUCH", 1)]
        for slot, point in enumerate(fingers):
            # libinput judges a contact by the tool that its slot has when the id arrives.
            report += [("ABS_MT_SLOT", slot), ("ABS_MT_TOOL_TYPE", MT_TOOL_FINGER)]
            report += [("ABS_MT_TRACKING_ID", next(self.tracking_ids))]
            report += position("ABS_MT_POSITION_", point)
        return report

    def move(self, *fingers: Point) -> Report:
        report = []
        for slot, point in enumerate(fingers):
            report += [("ABS_MT_SLOT", slot), *position("ABS_MT_POSITION_", point)]
        return report

    def second(self, point: Point | None) -> Report:
        """A second contact lands there, or lifts."""
        tracking_id = next(self.tracking_ids) if point else -1
        report = [("ABS_MT_SLOT", 1), ("ABS_MT_TRACKING_ID", tracking_id)]
        return report + position("ABS_MT_POSITION_", point) if point else report

    def palm(self) -> Report:
        return [("ABS_MT_SLOT", 0), ("ABS_MT_TOOL_TYPE", MT_TOOL_PALM)]

    def up(self) -> Report:
        report = [("BTN_TOUCH", 0)]
        for slot in range(2):
            report += [("ABS_MT_SLOT", slot), ("ABS_MT_TRACKING_ID", -1)]
        return report

    def tap(self, point: Point) -> None:
        self.send(self.down(point), self.up())


class HidPanel(Device):
    """A touchscreen as Windows 8 specifies one, for the kernel's hid-multitouch.

    A report holds two contacts. The first report of a frame says how many that frame has.
    """

    FINGER = """
        05 0d 09 22 a1 02
        15 00 25 01 75 01 95 02 09 42 09 47 81 02  95 06 81 03
        25 7f 75 08 95 01 09 51 81 02
        05 01 75 10 55 0e 65 11 35 00
        26 ff 13 46 00 0a 09 30 81 02
        26 7f 0c 46 40 06 09 31 81 02
        55 00 65 00 45 00 c0
    """  # tip and confidence; id; x to 5119 in 256 mm; y to 3199 in 160 mm
    DESCRIPTOR = f"""
        05 0d 09 04 a1 01 85 01 {FINGER} {FINGER}
        05 0d 25 7f 75 08 95 01 09 54 81 02
        85 02 25 0a 09 55 b1 02
        85 03 06 00 ff 09 c5 26 ff 00 96 00 01 b1 02 c0
    """  # the contacts; their count; the most that there can be; Windows 8's certificate

    def __init__(self, machine: Machine) -> None:
        super().__init__(machine, "Test HID panel", [], {}, [])

    def plug(self) -> None:
        features = {"2": "020a", "3": "03" + "00" * 256}
        self.machine.ask_agent("plug_hid", self.name, self.DESCRIPTOR, features)
        self.plugged = True

    def frame(self, *points: Point, touches: bool = True, is_palm: bool = False) -> list[str]:
        """What pads its last report claims to touch, and only the count says otherwise."""
        flags = touches | (not is_palm) << 1
        contacts = [struct.pack("<BBHH", flags, index, x * UNITS_PER_PX + 2, y * UNITS_PER_PX + 2)
                    for index, (x, y) in enumerate(points)]
        contacts.append(struct.pack("<BBHH", 3, 9, 4000, 400))
        return [(b"\1" + b"".join(contacts[first:first + 2]) +
                 bytes([0 if first else len(points)])).hex() for first in range(0, len(points), 2)]

    def play(self, *frames: list[str]) -> None:
        self.machine.ask_agent("emit_hid", self.name, sum(frames, []))


class Pen(Device):
    """A pen on the same glass as a Panel. libinput tells a touch by its pressure."""

    def __init__(self, machine: Machine) -> None:
        keys = ["BTN_TOOL_PEN", "BTN_TOOL_RUBBER", "BTN_TOUCH", "BTN_STYLUS", "BTN_STYLUS2"]
        axes = {**position_axes("ABS_", 20), "ABS_PRESSURE": [1023, 0]}
        super().__init__(machine, "Test pen", keys, axes, ["INPUT_PROP_DIRECT"])

    def near(self, point: Point, tool: str = "BTN_TOOL_PEN") -> Report:
        return [*position("ABS_", point), (tool, 1)]

    def touch(self, touches: bool) -> Report:
        return [("ABS_PRESSURE", 500 if touches else 0), ("BTN_TOUCH", int(touches))]

    def away(self) -> Report:
        return [("BTN_TOOL_PEN", 0), ("BTN_TOOL_RUBBER", 0)]

    def tap(self, point: Point, tool: str = "BTN_TOOL_PEN") -> None:
        self.send(self.near(point, tool), self.touch(True), self.touch(False), self.away())


class AbsoluteMouse(Device):
    """What many resistive panels claim to be."""

    def __init__(self, machine: Machine, name: str) -> None:
        super().__init__(machine, name, ["BTN_LEFT", "BTN_RIGHT"], position_axes("ABS_", 0), [])

    def down(self, point: Point) -> Report:
        return [*self.move(point), ("BTN_LEFT", 1)]

    def move(self, point: Point) -> Report:
        return position("ABS_", point)

    def up(self) -> Report:
        return [("BTN_LEFT", 0)]


class Mouse(Device):
    def __init__(self, machine: Machine) -> None:
        axes: dict[str, list[int]] = {"REL_X": [], "REL_Y": []}
        super().__init__(machine, "Test mouse", ["BTN_LEFT", "BTN_RIGHT"], axes, [])


class Keyboard(Device):
    def __init__(self, machine: Machine) -> None:
        keys = ["KEY_ESC", "KEY_A", "KEY_LEFTCTRL", "KEY_LEFTALT", "KEY_F2", "KEY_SYSRQ", "KEY_H"]
        super().__init__(machine, "Test keyboard", keys, {}, [])

    def chord(self, *keys: str) -> None:
        self.send(*([(key, 1)] for key in keys), *([(key, 0)] for key in reversed(keys)))


class SideButtons(Device):
    def __init__(self, machine: Machine) -> None:
        keys = ["KEY_POWER", "KEY_VOLUMEUP", "KEY_VOLUMEDOWN", "KEY_MUTE"]
        super().__init__(machine, "Test buttons", keys, {}, [])

    def press(self, *keys: str) -> None:
        self.send(*([(key, state)] for key in keys for state in (1, 0)))


class Lid(Device):
    def __init__(self, machine: Machine) -> None:
        super().__init__(machine, "Test lid", ["SW_LID"], {}, [])

    def set_closed(self, closed: bool) -> None:
        self.send([("SW_LID", int(closed))])


class Touchpad(Panel):
    """With a button, so that libinput would not tap unless asked. It is 102x64 mm."""

    def __init__(self, machine: Machine) -> None:
        super().__init__(machine, "Test touchpad", units_per_mm=50)
        keys = ["BTN_TOUCH", "BTN_LEFT", "BTN_TOOL_FINGER", "BTN_TOOL_DOUBLETAP"]
        properties = ["INPUT_PROP_POINTER", "INPUT_PROP_BUTTONPAD"]
        self.description = [keys, self.description[1], properties]

    def down(self, *fingers: Point) -> Report:
        tool = "BTN_TOOL_FINGER" if len(fingers) == 1 else "BTN_TOOL_DOUBLETAP"
        return [*super().down(*fingers), (tool, 1)]

    def up(self) -> Report:
        return [*super().up(), ("BTN_TOOL_FINGER", 0), ("BTN_TOOL_DOUBLETAP", 0)]
