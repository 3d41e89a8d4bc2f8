"""Every game that has a map, with no profile: scripts/games -s -k unknown_game"""

import pytest

from catalogue import MAPS, open_map
from test_fitted import Miss, play_unknown
from travel import HEADINGS, follows, in_words, pan_each_way

# These are held to the same target, and fail if they meet it or if they do harm.
KNOWN_MISSES = {
    "asc": "its shortest move up or down is 288 px",
    "crimson": "only the keypad scrolls it, by most of a screen",
    "hedgewars": "any motion of the pointer moves its camera",
    "lgeneral": "the map moves 120 px or more at a time",
    "opencity": "its shortest move across is 133 px",
}


def case(name):
    miss = pytest.mark.xfail(reason=KNOWN_MISSES.get(name), raises=Miss, strict=True)
    return pytest.param(name, marks=[miss] if name in KNOWN_MISSES else [])


@pytest.mark.parametrize("name", map(case, MAPS))
def test_in_an_unknown_game_the_map_follows_unasked_or_after_the_card(rig, name):
    play_unknown(rig, name)


@pytest.mark.parametrize("name, picture", [
    ("openttd", "fit-right-drag"), ("openttd", "fit-arrows"), ("simutrans", "fit-right-drag"),
    pytest.param("widelands", "fit-right-drag", marks=pytest.mark.xfail(
        reason="the first drag throws its map into the unexplored dark", strict=True))])
def test_a_player_who_knows_picks_the_cards_picture(rig, name, picture):
    booth, view = open_map(rig, name, known=False), MAPS[name].view
    pan_each_way(booth, view, HEADINGS[:2])
    booth.press(picture)
    pan_each_way(booth, view)
    travels = pan_each_way(booth, view)
    print(name, picture, booth.do("get pan.style")["value"], in_words(travels))
    assert follows(travels)
