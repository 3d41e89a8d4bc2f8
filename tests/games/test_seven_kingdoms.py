"""Seven Kingdoms, which locks the pointer and scrolls only at its edges."""

import numpy
import pytest
from numpy.lib.stride_tricks import sliding_window_view

from harness import wait_equal, wait_until
from sight import changes, differs, green_share, locate, look, part, settled, share, start

# 800x600 between two bars, so that a tile is 32 px and 7 mm.
LEFT, PX_PER_MM, TILE_PX = 133, 32 / 7, 32
VIEW, MINIMAP, ORE = (LEFT, 56, 576, 544), (LEFT + 588, 56, 200, 200), (LEFT + 286, 410, 34, 34)
VIEW_TILES = 18, 17
# On emulated OpenGL and a busy machine it goes on drawing, but seldom checks its edges.
NO_OPENGL = {"SDL_RENDER_DRIVER": "software", "SDL_FRAMEBUFFER_ACCELERATION": "0"}


def main_menu(rig, profile="7kaa", driver="x11", env=None, **screen):
    screen = screen or {"mode": "1066x600", "px_per_mm": PX_PER_MM}
    env = {"SDL_VIDEODRIVER": driver, **(env or {})}
    booth = start(rig, profile, "7kaa", "-noaudio", env=env, **screen)
    wait_until(lambda: share(part(look(booth), 300, 100, 500, 400), (0, 0, 0)) < 0.5, "the menu")
    wait_until(lambda: booth.status("pointer.constraint") != "none", "its grab")
    settled(booth)
    return booth


@pytest.fixture
def booth(rig):
    """In the first scenario, after one tap on each menu."""
    booth = main_menu(rig, env=NO_OPENGL)
    changes(booth, "tap 545 232", (450, 490, 200, 40), 0.3)  # Single Player
    settled(booth)
    changes(booth, "tap 545 400", VIEW, 0.5)  # Scenario
    settled(booth)
    booth.do("tap 590 552")  # Start
    wait_until(lambda: green_share(part(look(booth), *VIEW)) > 0.7, "the map")
    booth.wait_frames(10)
    return booth


def camera(booth):
    """The view's first tile: where the minimap has an outline of one colour, a pixel a tile."""
    def outline():
        colours = part(look(booth), *MINIMAP) @ (1 << 16, 1 << 8, 1)
        boxes = sliding_window_view(colours, VIEW_TILES[::-1])
        same = boxes == boxes[..., :1, :1]
        sides = same[..., (0, -1), :].all(axis=(2, 3)) & same[..., (0, -1)].all(axis=(2, 3))
        found = numpy.argwhere(sides & (same[..., 1:-1, 1:-1].mean(axis=(2, 3)) < 0.2))
        return len(found) == 1 and (int(found[0][1]), int(found[0][0]))

    return wait_until(outline, "the outline, which blinks")


def resting_camera(booth):
    booth.do("wait idle")
    booth.wait_frames(10)
    place = camera(booth)
    booth.wait_frames(30)
    assert camera(booth) == place
    return place


@pytest.mark.parametrize("profile, driver", [("7kaa", "x11"), ("7kaa", "wayland"), ("rts", "x11")])
def test_its_cursor_is_under_the_finger(rig, profile, driver):
    booth = main_menu(rig, profile, driver, mode="1280x800")
    for x, y in (250, 350), (1000, 600), (300, 620):
        bare = settled(booth)
        booth.do(f"tap {x} {y}")

        def tip():
            near = x - 50, y - 50, 120, 120
            rows, columns = differs(part(bare, *near), part(look(booth), *near)).nonzero()
            return len(rows) and (x - 50 + columns.min(), y - 50 + rows.min())

        wait_equal(tip, pytest.approx((x, y), abs=4))


def test_a_drag_selects(booth):
    def health_bars():
        red, green, blue = part(look(booth), LEFT, 370, 200, 60).transpose(2, 0, 1)
        return int((green > numpy.maximum(red, blue) + 120).any(axis=0).sum())

    for x in 752, 756:  # Recruit
        changes(booth, f"tap {x} 490", (LEFT, 380, 200, 70), 0.03)
    assert health_bars() < 10
    booth.do("drag 145 330 450 520")
    wait_until(lambda: health_bars() > 1.3 * TILE_PX, "both peasants' health bars")


def test_the_camera_stays_still_after_a_tap_at_an_edge(booth):
    home = camera(booth)
    for x, y in (799, 580), (300, 599), (799, 599), (560, 0):
        booth.do(f"tap {LEFT + x} {y}")
        assert resting_camera(booth) == home

    # Untuned, it scrolls for as long as the click lasts, and no longer.
    booth.do("set edge.click_margin_px 0", f"tap {LEFT + 799} 599")
    assert resting_camera(booth) != home


@pytest.mark.slow
def test_the_map_follows_a_pan_to_the_nearest_tile(booth):
    """The game scrolls by its own clock, so a busy machine can give one pan a tile too many."""
    ore = part(look(booth), *ORE)
    place = numpy.array(ORE[:2])
    for way in (-106, 0), (0, -100):
        errors_px = []
        for sign in 1, -1, 1, -1, 1:
            dx, dy = travel = sign * numpy.array(way)
            booth.do(f"pan 500 400 {500 + dx} {400 + dy} 500", "wait idle")
            booth.wait_frames(10)
            goal, place = place + travel, numpy.array(locate(ore, look(booth)))
            errors_px.append(abs(place - goal).max())
        assert numpy.median(errors_px) <= TILE_PX / 2, errors_px
    resting_camera(booth)


def test_a_drag_held_at_an_edge_scrolls_until_the_lift(booth):
    left, top = camera(booth)
    booth.do("touch down 1 500 200", f"touch after 100 move 1 {LEFT + 790} 570")
    wait_until(lambda: camera(booth)[0] > left + 10, "the camera to move")
    booth.do("touch up 1")
    x, y = resting_camera(booth)
    assert left + 10 < x < 200 - VIEW_TILES[0] and y == top


def test_the_minimap_can_be_dragged_even_into_the_band(booth):
    left, top = MINIMAP[:2]
    # The finger rests while a screenshot is taken, which a busy machine can make a long press.
    booth.do("set touch.long_press_ms 5000", f"touch down 1 {left + 60} {top + 60}")
    changes(booth, f"touch after 100 move 1 {left + 100} {top + 80}", VIEW, 0.3)
    changes(booth, f"touch move 1 {left + 190} {top + 150}", VIEW, 0.3)
    booth.do("sleep 400", "touch up 1", "tap 800 580")  # its cursor would hide the outline
    assert resting_camera(booth) == pytest.approx((181, 142), abs=1)
