"""`tapboothctl fit` on every game that has a map: scripts/games -s -k after_fit"""

import pytest

from catalogue import MAPS
from test_fitted import fit_and_pan


@pytest.mark.parametrize("name", MAPS)
def test_after_fit_the_map_follows_the_fingers(rig, name):
    fit_and_pan(rig, name)
