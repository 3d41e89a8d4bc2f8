"""Every game that has a map, with no profile: scripts/games -s -k unknown_game"""

import pytest

from catalogue import MAPS
from test_fitted import Miss, play_unknown

# These are held to the same target, and fail if they meet it or if they do harm.
KNOWN_MISSES = {
    "asc": "its map is only 64 px wider than the view",
    "crimson": "none of the means moves its map",
    "freeciv": "Fit does not find its recentring click",
    "hedgewars": "an edge throws its camera",
    "lgeneral": "the map moves 120 px or more at a time",
    "megaglest": "with no GPU, one frame's scrolling is a third of a pan",
    "opencity": "its arrows speed up, and overshoot or fall short",
    "pingus": "its middle drag is taken for a grab",
    "pingus-desert": "its middle drag is not steered well",
    "wesnoth": "with no GPU it draws too seldom to be steered",
    "widelands": "Fit runs out of time",
}


def case(name):
    miss = pytest.mark.xfail(reason=KNOWN_MISSES.get(name), raises=Miss, strict=True)
    return pytest.param(name, marks=[miss] if name in KNOWN_MISSES else [])


@pytest.mark.parametrize("name", map(case, MAPS))
def test_in_an_unknown_game_the_map_follows_unasked_or_after_the_card(rig, name):
    play_unknown(rig, name)
