"""`tapboothctl fit` on every game that has a map: scripts/games -s -k after_fit"""

import pytest

from catalogue import MAPS
from test_fitted import fit_and_pan

# These are held to the same target, so that a better fit shows as an unexpected pass.
KNOWN_MISSES = {
    "pingus": "clouds drift across the whole picture",
    "7kaa": "the map may end a tile out",
    "lgeneral": "the map moves 120 px or more at a time",
    "widelands": "it drops motion when it draws slowly",
    "opencity": "its grass repeats, and cannot be measured",
}


@pytest.mark.parametrize("name", [
    pytest.param(name, marks=pytest.mark.xfail(name in KNOWN_MISSES, reason=KNOWN_MISSES.get(name)))
    for name in MAPS
])
def test_after_fit_the_map_follows_the_fingers(rig, name):
    fit_and_pan(rig, name)
