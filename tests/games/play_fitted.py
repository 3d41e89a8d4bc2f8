"""Every game that has a map, with no profile: scripts/games -k unknown_game

Each run leaves the watcher's recording, and the truth of its gestures, in the cache.
scripts/report-games makes the table of docs/fitting.md from those.
"""

import os

import pytest

from catalogue import MAPS
from newcomer import CACHE, play_unknown

RUNS = range(1, 1 + int(os.environ.get("TAPBOOTH_RUNS", 1)))
# They follow unasked, and Fit must leave them so.
ALSO_FITTED = {"lincity-ng", "megaglest"}


@pytest.mark.parametrize("name", MAPS)
@pytest.mark.parametrize("run", RUNS, ids="run{}".format)
def test_in_an_unknown_game_two_fingers_do_no_harm(rig, run, name):
    result = play_unknown(rig, name, CACHE / f"{name}.{run}.recording", name in ALSO_FITTED)
    assert result["harm"] == []
