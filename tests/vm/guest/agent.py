"""Runs inside the machine: one JSON request a line on a serial port, one JSON reply to each."""

import json
import subprocess
import time
import traceback

from evdev import AbsInfo, UInput, ecodes
from uhid import HidDevice

devices: dict[str, UInput | HidDevice] = {}


def run(command: str) -> tuple[int, str]:
    done = subprocess.run(
        ["sh", "-ec", command], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, errors="replace"
    )
    return done.returncode, done.stdout


def plug(name: str, keys: list[str], axes: dict[str, list[int]], properties: list[str]) -> None:
    """Each axis has its maximum and its units per millimetre; a relative one has neither."""
    events: dict[int, list] = {}
    for code in [*keys, *axes]:
        entry = ecodes.ecodes[code]
        if code.startswith("ABS_"):
            maximum, resolution = axes[code]
            entry = (entry, AbsInfo(0, 0, maximum, 0, 0, resolution))
        events.setdefault(event_type(code), []).append(entry)
    devices[name] = UInput(events, name, input_props=[ecodes.ecodes[p] for p in properties])


def plug_hid(name: str, descriptor: str, features: dict[str, str]) -> None:
    """Bytes come as hexadecimal. The features are what it answers for each report's id."""
    devices[name] = HidDevice(name, bytes.fromhex(descriptor), features)


def emit_hid(name: str, reports: list[str]) -> None:
    for report in reports:
        devices[name].send(bytes.fromhex(report))


def unplug(name: str) -> None:
    devices.pop(name).close()


def emit(name: str, reports: list[list[tuple[str, int]] | float]) -> None:
    """A number among the reports is a pause, in seconds."""
    for report in reports:
        if isinstance(report, float):
            time.sleep(report)
            continue
        for code, value in report:
            devices[name].write(event_type(code), ecodes.ecodes[code], value)
        devices[name].syn()


def event_type(code: str) -> int:
    types = {"ABS": ecodes.EV_ABS, "REL": ecodes.EV_REL, "SW_": ecodes.EV_SW}
    return types.get(code[:3], ecodes.EV_KEY)


def main() -> None:
    verbs = {verb.__name__: verb for verb in (run, plug, plug_hid, unplug, emit, emit_hid)}
    with open("/dev/virtio-ports/agent", "r+b", buffering=0) as port:
        replies = open(port.fileno(), "w", closefd=False)
        print(json.dumps({"result": "ready"}), file=replies, flush=True)
        for line in open(port.fileno(), closefd=False):
            verb, *arguments = json.loads(line)
            try:
                reply = {"result": verbs[verb](*arguments)}
            except Exception:
                reply = {"error": traceback.format_exc()}
            print(json.dumps(reply), file=replies, flush=True)


main()
