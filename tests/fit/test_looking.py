"""What the watcher is shown, and the recordings that it makes of that."""

import base64
import json

import numpy
from pytest import approx

from harness import wait_equal
from harness.paths import WATCHER
from map_game import LEFT, RECORDING, pan, pinch, start, wait_for_verdict


def thumbnail(booth, side_px):
    reply = booth.do(f"thumbnail {side_px}")
    grey = numpy.frombuffer(base64.b64decode(reply["grey"], validate=True), numpy.uint8)
    return grey.reshape(reply["height"], reply["width"])


def test_a_thumbnail_shows_the_games_own_picture_and_nothing_of_ours(rig, system):
    game = rig.play(system, "--size=400x300", settings={"output.transform": 90})
    booth = game.booth
    # Red, green, blue and yellow, where green counts twice. An X11 window is black until painted.
    corners = [0, 0, -1, -1], [0, -1, 0, -1]
    wait_equal(lambda: thumbnail(booth, 101)[corners].tolist(), [63, 127, 63, 191])
    plain = thumbnail(booth, 101)
    assert plain.shape == (76, 101)
    booth.do("tap 300 600", "cursor show", "key enlarge", "say Over the picture", "legend show")
    assert (thumbnail(booth, 101) == plain).all()


def test_a_thumbnail_is_refused_with_no_window_or_too_large(rig):
    booth = rig.booth("sleep", "60")
    assert "no window" in booth.ask("thumbnail 100")["error"]
    assert "SIDE from 0 to 640" in booth.ask("thumbnail 641")["error"]


def test_a_recording_is_replayed_with_no_game_and_gives_what_the_game_did(rig):
    booth = start(rig, "edges=8 zoom=1.41")
    travel, (zoom, _) = pan(booth, LEFT), pinch(booth, 2)
    wait_for_verdict(booth)
    booth.process.stop()
    recording = rig.folder / RECORDING
    output = rig.run(WATCHER, "replay", recording, status=0).stdout
    panned, pinched = map(json.loads, output.splitlines())
    assert (panned["attempt"], pinched["attempt"]) == ("edges:none", "pinch")
    assert panned["shift_px"]["x"] == approx(travel[0], abs=6)
    assert pinched["scale"] == approx(zoom, rel=0.02)
    assert rig.run(WATCHER, "replay", recording, status=0).stdout == output

    recording.write_bytes(recording.read_bytes()[:-100])
    assert "is cut short" in rig.run(WATCHER, "replay", recording, status=1).stderr
