"""Plays a real game that tapbooth does not know, as its first player would."""

import json
import os
import shutil
import time
from pathlib import Path

import numpy
from pytest import approx

from catalogue import MAPS, SET_ASIDE, open_map
from harness import wait_until
from travel import HEADINGS, PAN_PX, at_rest, follows, growth, middle_of, shows, travel_px

FIT_S = 30
CARD_TOP_PX = 600
CACHE = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache"), "tapbooth/recordings")


class Newcomer:
    """Each gesture's truth is taken from screenshots, and kept beside the watcher's recording."""

    def __init__(self, rig, name):
        # That folder is also open to a game that must run as another user.
        self.recording = rig.env["TAPBOOTH_WATCHER_RECORDING"] = rig.runtime_dir / "recording"
        self.game, self.booth = MAPS[name], open_map(rig, name, known=False)
        self.listener = self.booth.connect()
        self.listener.do("subscribe pointer key")
        self.gestures = []
        self.look()

    def look(self):
        self.picture = at_rest(self.booth, self.game)

    def view(self):
        """The map, without tapbooth's card."""
        x, y, width, height = self.game.view
        if shows(self.booth, "fit-start"):
            height = min(height, CARD_TOP_PX - y)
        return x, y, width, height

    def sent(self):
        """The keys, buttons and notches since the last time."""
        self.listener.send("sleep 0")
        return [event[event["event"]] for event in iter(self.listener.read, {"ok": True})
                if event["event"] in ("key", "button", "wheel")]

    def play(self, command):
        before, began_us = self.picture, time.monotonic() * 1e6
        self.booth.do(command)
        self.gestures.append({"command": command, "time_us": [began_us, time.monotonic() * 1e6]})
        self.look()
        self.booth.screenshot().save(self.booth.rig.folder / f"{len(self.gestures)}.jpg")
        self.gestures[-1]["sent"] = self.sent()
        return before, self.gestures[-1]

    def pinch(self, from_px, to_px):
        x, y = middle_of(self.game)
        width_px = self.booth.status("picture.width")
        before, gesture = self.play(f"pinch {x} {y} {from_px} {to_px} 600")
        gesture["enlarged"] = self.booth.status("picture.width") / width_px
        gesture["scale"] = growth(before, self.picture, self.view())
        return gesture

    def pan(self, heading):
        start = middle_of(self.game) - heading * PAN_PX // 2
        before, gesture = self.play("pan %d %d %d %d 500" % (*start, *(start + heading * PAN_PX)))
        travel = travel_px(before, self.picture, self.view(), start)
        gesture["shift_px"] = list(map(float, travel))
        if any(name.startswith("wheel") for name in gesture["sent"]):
            gesture["scale"] = growth(before, self.picture, self.view())
        notches = net_notches(gesture["sent"])[0]
        if notches and gesture["scale"] == approx(1):
            gesture["met_end_of_zoom"] = self.wheel_zooms_back(notches)
        gesture["follows"] = follows(gesture["shift_px"], heading, self.game.step_px)
        return gesture

    def wheel_zooms_back(self, notches):
        """If so, those notches have met the end of the zoom, and have set no unseen value."""
        back, again = ("wheel-down", "wheel-up") if notches > 0 else ("wheel-up", "wheel-down")
        self.booth.do(*[f"key {back}"] * 4, "sleep 1000")
        scale = growth(self.picture, at_rest(self.booth, self.game), self.view())
        self.booth.do(*[f"key {again}"] * 4, "sleep 1000")
        self.look()
        self.sent()
        return bool(scale != approx(1))

    def pan_each_way(self):
        return [self.pan(heading) for heading in HEADINGS]

    def await_fit(self):
        """Whether it claims to have found a way to move the map. What it found is kept."""
        def has_failed():
            return (self.booth.status("message") or "").startswith(("Found nothing", "Stopped"))

        wait_until(lambda: shows(self.booth, "fit-keep") or has_failed(), "the search", FIT_S + 2)
        if has_failed():
            return False
        self.booth.press("fit-keep")
        wait_until(lambda: "saved" in (self.booth.status("message") or ""), "the save")
        return self.booth.status("message") == "Fitted and saved"

    def method(self):
        settings = self.booth.do("get")["settings"]
        style = settings["pan.style"]
        pressed = settings["pan.left" if style in ("keys", "taps") else "pan.button"]
        return style if style in ("edges", "wheel") else f"{style} {pressed}"


def map_follows(pans):
    """The pans right and down may meet the map's end. Those back then have room."""
    return pans[1]["follows"] and pans[3]["follows"]


def net_notches(sent):
    return [sent.count(f"wheel-{one}") - sent.count(f"wheel-{other}")
            for one, other in (("up", "down"), ("left", "right"))]


def is_near_double(pinch):
    """Within 30%, or within half a notch."""
    notches = abs(net_notches(pinch["sent"])[0])
    half_notch = abs(numpy.log(pinch["scale"])) / notches / 2 if notches else 0
    return bool(abs(pinch["scale"] / 2 - 1) <= 0.3
                or abs(numpy.log(pinch["scale"] / 2)) <= half_notch)


def harm_of(gesture):
    """What an unasked gesture did that it should not, in words."""
    pressed = [name for name in gesture["sent"] if not name.startswith("wheel")]
    if pressed:
        return f"pressed {pressed[0]}"
    if "shift_px" not in gesture:
        return None
    way_px = numpy.hypot(*gesture["shift_px"])
    if way_px > 2.5 * PAN_PX:
        return "threw the map"
    if abs(gesture.get("scale", 1) - 1) > 0.2 and not way_px > PAN_PX / 4:
        return "left a zoom"
    is_explained = way_px > 15 or gesture.get("met_end_of_zoom")
    return "left a notch" if any(net_notches(gesture["sent"])) and not is_explained else None


def play_unknown(rig, name, recording, fits_anyway=False):
    """Pinches out and in, and pans each way. If the card comes, it says yes and pans again."""
    player = Newcomer(rig, name)
    booth = player.booth
    pinch = player.pinch(200, 400)
    player.pinch(400, 200)
    unasked = player.pan_each_way()
    result = {"pinch": pinch, "enlarges": is_near_double(pinch), "unasked": unasked,
              "harm": sorted(set(filter(None, map(harm_of, player.gestures)))),
              "follows_unasked": map_follows(unasked), "has_card": shows(booth, "fit-start"),
              "is_fitted": False, "is_set_aside": name in SET_ASIDE, "gestures": player.gestures}
    began = time.monotonic()
    if result["has_card"]:
        booth.press("fit-start")
        result["is_fitted"] = player.await_fit()
    elif fits_anyway:
        result["is_fitted"] = booth.ctl("fit", timeout=FIT_S + 1).returncode == 0
    result["fit_s"] = time.monotonic() - began
    assert "button-left" not in player.sent()
    if result["is_fitted"]:
        wait_until(lambda: not booth.status("message"), "the message to leave the picture")
        player.look()
        result["fitted"], result["method"] = player.pan_each_way(), player.method()
    result["follows"] = map_follows(result.get("fitted", unasked))
    recording.parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(player.recording, recording)
    recording.with_suffix(".json").write_text(json.dumps(result))
    return result
