"""`tapboothctl fit` on every game that has a map: scripts/games -s -k after_fit"""

import pytest

from catalogue import MAPS
from test_fitted import fit_and_pan

# These are held to the same target, so that a better fit shows as an unexpected pass.
KNOWN_MISSES = {
    "pingus": "clouds drift across the whole picture",
    "7kaa": "the map may end a tile out",
    "lgeneral": "the map moves 120 px or more at a time",
    "opencity": "its grass repeats, and cannot be measured",
}


def case(name):
    reason = KNOWN_MISSES.get(name)
    return pytest.param(name, marks=[pytest.mark.xfail(reason=reason)] if reason else [])


@pytest.mark.parametrize("name", map(case, MAPS))
def test_after_fit_the_map_follows_the_fingers(rig, name):
    fit_and_pan(rig, name)
