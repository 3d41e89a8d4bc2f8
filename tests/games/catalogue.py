"""How to start each game as its player would, and reach its map by fingers and flags.

The screen is 1280x800 at 6 px/mm, with no controls showing. Places are in its pixels.
"""

import os
import shutil
from collections import namedtuple

import pytest

from harness import TAPBOOTH, wait_until
from sight import (
    LOADING_S, changes, colour_of, green_share, look, part, settled, share, wait_for_colour,
)

# `view` is a part of the screen that shows the map and none of the game's panels. `step_px` is the
# shortest move that the game makes on each axis, where that is more than half of a pan.
# `has_grey_sky` marks a backdrop that moves by less than the map, and is not measured.
Map = namedtuple("Map", "reach view step_px has_grey_sky")
MAPS = {}
# These are played only to report on. Nothing in the watcher may be tuned to them.
SET_ASIDE = {"asc", "boswars", "colobot", "freecol", "glob2", "lgeneral", "wesnoth", "xlincity"}

# Games answer SIGTERM with a question.
SETTINGS = {"output.mode": "1280x800", "touch.px_per_mm": 6, "game.stop_timeout_ms": 100}
# Emulated OpenGL is slower than SDL's own drawing.
ENVIRONMENT = {"SDL_RENDER_DRIVER": "software", "SDL_FRAMEBUFFER_ACCELERATION": "0",
               "ALSOFT_DRIVERS": "null"}


def launch(rig, *game, known=True, env=None, **options):
    """The game once it has a window. Unless `known`, tapbooth has no profile for it."""
    rig.use_safe_profile()
    settings = {**SETTINGS, "game.match": str(known).lower()}
    booth = rig.booth(*game, settings=settings, env={**ENVIRONMENT, **(env or {})}, **options)
    wait_until(lambda: booth.status("game.window"), "the game's window", LOADING_S)
    return booth


def open_map(rig, name, known=True):
    """That game on its map, with no dialog open."""
    booth = MAPS[name].reach(rig, known=known)
    booth.do("wait idle")
    return booth


def has_map(name, view, step_px=(0, 0), has_grey_sky=False):
    def register(reach):
        MAPS[name] = Map(reach, view, step_px, has_grey_sky)
        return reach

    return register


def tap_on_sight(booth, x, y, area, colour):
    wait_for_colour(booth, area, colour)
    booth.do(f"tap {x} {y}")


@has_map("openttd", view=(0, 40, 1280, 740))
def openttd(rig, **how):
    booth = launch(rig, "openttd", "-v", "sdl", "-s", "null", "-m", "null", "-x", "-g", "-G", 1,
                   **how)
    wait_until(lambda: green_share(look(booth)) > 0.3, "the map", LOADING_S)
    booth.wait_frames(20)
    return booth


@has_map("opencity", view=(0, 200, 1280, 520), step_px=(133, 0))
def opencity(rig, **how):
    booth = launch(rig, "opencity", "--generator-seed", 1, **how)
    wait_for_colour(booth, (600, 742, 150, 20), (18, 112, 160))  # the status bar
    booth.wait_frames(5)
    return booth


@has_map("simutrans", view=(0, 40, 1280, 720))
def simutrans(rig, **how):
    dialog_blue = 214, 234, 247
    booth = launch(rig, "simutrans", "-nosound", "-nomidi", "-lang", "en", **how)
    tap_on_sight(booth, 493, 298, (440, 440, 100, 60), dialog_blue)  # New Game
    tap_on_sight(booth, 388, 348, (550, 170, 140, 110), dialog_blue)  # Start Game
    wait_for_colour(booth, (900, 4, 300, 24), (90, 88, 90))  # the toolbar, dimmed while it loads
    wait_for_colour(booth, (900, 4, 300, 24), (180, 177, 180))
    wait_until(lambda: colour_of(booth, MAPS["simutrans"].view)[1] > 55, "daylight", LOADING_S)
    return booth


@has_map("boswars", view=(0, 16, 1080, 768))
def boswars(rig, **how):
    booth = launch(rig, "boswars", "-W", "-v", "1280x800", "maps/islandwar.map/presentation.smp",
                   **how)
    wait_until(lambda: colour_of(booth, (580, 350, 120, 80))[2] > 100, "its logo", LOADING_S)
    booth.do("tap 640 400")
    wait_for_colour(booth, (1100, 600, 160, 160), (51, 52, 52))  # the side panel
    booth.do("tap 1150 60")  # the minimap, where the base is
    return booth


@has_map("lincity-ng", view=(50, 0, 1230, 520))
def lincity(rig, **how):
    booth = launch(rig, "lincity-ng", "--sdl", "-w", "-S", "1280x800", "-m", **how)
    tap_on_sight(booth, 1020, 337, (880, 320, 60, 30), (134, 134, 216))  # New Game
    tap_on_sight(booth, 400, 685, (220, 675, 20, 20), (153, 153, 222))  # good_times
    booth.do("tap 1043 767")  # Start
    wait_for_colour(booth, (1080, 600, 190, 150), (40, 104, 27))  # the minimap
    booth.do("tap 1215 680")  # the town, on the minimap
    booth.wait_frames(3)

    def has_placeholders():
        picture = part(look(booth), *MAPS["lincity-ng"].view)
        blocks = (0, 255, 0), (0, 194, 194), (0, 0, 222)
        return any(share(picture, colour) > 0.002 for colour in blocks)

    wait_until(lambda: not has_placeholders(), "the buildings' pictures", LOADING_S)
    return booth


def unprivileged(rig):
    """Options that run tapbooth as a user other than root, and that user's home."""
    home = rig.runtime_dir
    env = {"HOME": home, "XDG_STATE_HOME": home / "state"}
    if os.geteuid() != 0:
        return {"env": env}, home
    shutil.chown(home, "nobody")
    account = "--reuid=nobody --regid=nogroup --clear-groups"
    program = rig.write("tapbooth-as-nobody", f'#!/bin/sh\nexec setpriv {account} {TAPBOOTH} "$@"')
    program.chmod(0o755)
    return {"env": env, "program": program}, home


@has_map("freeciv", view=(107, 40, 1066, 530))
def freeciv(rig, **how):
    """It asks not to be run as root. The explorer is selected: the game always selects a unit."""
    options, home = unprivileged(rig)
    rules = "mapseed 1", "gameseed 1", "revealmap START", "fogofwar disabled", "aifill 2"
    (home / "rules.serv").write_text("".join(f"set {rule}\n" for rule in rules))
    game = "freeciv-sdl2", "--Announce", "none", "--Plugin", "none", "--read", home / "rules.serv"
    booth = launch(rig, *game, **options, **how)
    tap_on_sight(booth, 1000, 512, (875, 425, 30, 50), (240, 228, 205))  # Start New Game
    tap_on_sight(booth, 1090, 760, (200, 400, 600, 200), (237, 231, 219))  # Start
    wait_for_colour(booth, (200, 400, 600, 200), (87, 115, 115))
    return booth


@has_map("lgeneral", view=(107, 60, 1010, 640), step_px=(120, 133))
def lgeneral(rig, **how):
    booth = launch(rig, "lgeneral", "--notitle", "--no-deploy-turn", "kukgen/Gorlice", **how)
    wait_until(lambda: part(look(booth), 500, 360, 280, 80).max() > 150, "the turn's notice")
    booth.do("tap 640 400")
    wait_for_colour(booth, (1125, 0, 45, 800), (66, 66, 67))  # the side panel
    return booth


@has_map("glob2", view=(107, 40, 840, 760))
def glob2(rig, **how):
    # With no sound card at all, it crashes in PortAudio as it quits.
    silence = rig.write("asound.conf", "pcm.default { type null }\n")
    booth = launch(rig, "glob2", env={"ALSA_CONFIG_PATH": silence}, **how)
    tap_on_sight(booth, 850, 345, (690, 335, 40, 20), (161, 142, 85))  # Custom game
    tap_on_sight(booth, 300, 174, (820, 575, 50, 20), (161, 142, 85))  # A big pond
    booth.do("tap 920 585")  # Ok
    wait_for_colour(booth, (980, 620, 150, 150), (0, 0, 28))  # the side panel
    return booth


@has_map("7kaa", view=(107, 75, 768, 725))
def seven_kingdoms(rig, **how):
    booth = launch(rig, "7kaa", "-noaudio", **how)
    wait_until(lambda: booth.status("pointer.constraint") != "none", "its grab")
    wait_until(lambda: part(look(booth), 400, 150, 500, 500).mean() > 30, "the menu")
    settled(booth)
    changes(booth, "tap 656 309", (530, 653, 266, 53), 0.3)  # Single Player
    settled(booth)
    changes(booth, "tap 656 533", MAPS["7kaa"].view, 0.5)  # Scenario
    settled(booth)
    booth.do("tap 716 736")  # Start
    wait_until(lambda: green_share(part(look(booth), *MAPS["7kaa"].view)) > 0.7, "the map")
    booth.wait_frames(10)
    return booth


@has_map("widelands", view=(0, 0, 1280, 730))
def widelands(rig, **how):
    game = rig.write("game.ini", "[global]\nmap=maps/Crater.wmf\ninteractive_player=1\n"
                                 "win_condition=endless_game.lua\n")
    booth = launch(rig, "widelands", "--nosound", "--homedir=.", "--xres=1280", "--yres=800",
                   f"--new_game_from_template={game}", **how)
    wait_until(lambda: green_share(part(look(booth), 300, 100, 500, 400)) > 0.4, "the map",
               LOADING_S)
    return booth


@has_map("pingus", view=(70, 0, 1210, 640), has_grey_sky=True)
def pingus(rig, level="tutorial/snow19-grumbel", **how):
    level = f"/usr/share/games/pingus/data/levels/{level}.pingus"
    booth = launch(rig, "pingus", "--disable-sound", "--disable-music", "--renderer", "sdl", level,
                   **how)
    board = 33, 92, 45
    tap_on_sight(booth, 918, 583, (400, 380, 400, 100), board)  # Play
    wait_until(lambda: colour_of(booth, (400, 380, 400, 100)) != pytest.approx(board, abs=20),
               "the level")
    wait_until(lambda: max(colour_of(booth, (420, 2, 30, 14))) < 60, "the bar of numbers")
    return booth


@has_map("pingus-desert", view=MAPS["pingus"].view, has_grey_sky=True)
def pingus_without_clouds(rig, **how):
    return pingus(rig, "desert/desert-crawl-timpany", **how)


@has_map("wesnoth", view=(0, 30, 1095, 770))
def wesnoth(rig, **how):
    booth = launch(rig, "wesnoth-1.18", "--nosound", "--nomusic", "--multiplayer", "--scenario",
                   "multiplayer_Clash", "--windowed", "--resolution", "1280x800",
                   env={"SDL_RENDER_DRIVER": "opengl"}, **how)  # SDL's own darkens what scrolls
    goal = 690, 385, 50, 30
    wait_for_colour(booth, (100, 100, 60, 60), (70, 100, 30))
    wait_until(lambda: max(colour_of(booth, goal)) < 45, "the scenario's goal", LOADING_S)
    changes(booth, "tap 640 400", goal, 0.5)
    return booth


@has_map("megaglest", view=(170, 60, 940, 680))
def megaglest(rig, **how):
    booth = launch(rig, "megaglest", "--load-scenario=beginner_1", "--disable-sound", **how)
    lake = 150, 480, 80, 60  # in the picture that shows while it loads
    wait_until(lambda: colour_of(booth, lake)[2] > 70, "its loading", LOADING_S)
    wait_until(lambda: colour_of(booth, lake)[2] < 30 and green_share(look(booth)) > 0.1,
               "the map", LOADING_S)
    booth.wait_frames(10)
    return booth


@has_map("asc", view=(20, 30, 1070, 720), step_px=(0, 288))
def asc(rig, **how):
    def has_message():
        return min(colour_of(booth, (300, 56, 200, 8))) > 120  # its title bar

    booth = launch(rig, "asc", "-l", "asc013.map", **how)
    wait_until(has_message, "the briefing", LOADING_S)
    wait_until(lambda: booth.do("tap 490 424", "sleep 700") and not has_message(), "the map")  # OK
    return booth


@has_map("xlincity", view=(215, 20, 715, 655))
def xlincity(rig, **how):
    booth = launch(rig, "xlincity", **how)
    wait_until(lambda: colour_of(booth, (120, 20, 80, 150))[2] > 150, "its title", LOADING_S)
    wait_until(lambda: booth.do("key Escape") and booth.do("sleep 500")
               and max(colour_of(booth, (230, 100, 80, 150))) < 100, "its welcome")
    booth.do("tap 575 523")  # New Game, with a random village
    wait_until(lambda: green_share(part(look(booth), *MAPS["xlincity"].view)) > 0.6, "the map")
    booth.do("sleep 1000")  # the village is built after the ground is shown
    return booth


@has_map("freecol", view=(320, 40, 640, 710))
def freecol(rig, **how):
    for folder in ".local/share", ".cache", "config":
        (rig.folder / folder).mkdir(parents=True, exist_ok=True)
    booth = launch(rig, "freecol", "--fast", "--no-sound", "--no-intro", "--no-splash", "--seed", 1,
                   env={"_JAVA_OPTIONS": f"-Duser.home={rig.folder}"}, **how)
    tap_on_sight(booth, 884, 571, (740, 240, 60, 30), (255, 157, 60))  # Start Game
    wait_for_colour(booth, (100, 100, 200, 200), (29, 69, 88))
    tap_on_sight(booth, 865, 630, (450, 560, 300, 60), (242, 233, 196))  # the first message
    wait_until(lambda: colour_of(booth, (450, 560, 300, 60))[0] < 150, "the sea")
    return booth


@has_map("hedgewars", view=(0, 40, 1280, 640))
def hedgewars(rig, **how):
    """A quick game, on a map that it picks itself. The first turn lasts 45 s."""
    booth = launch(rig, "hedgewars", **how)
    wait_until(lambda: share(part(look(booth), 640, 430, 46, 36), (255, 204, 0)) > 0.05,
               "its welcome", LOADING_S)
    changes(booth, "tap 663 444", (480, 340, 320, 130), 0.2)  # No
    changes(booth, "tap 320 480", (400, 100, 500, 200), 0.3)  # one player
    booth.do("sleep 1000", "tap 475 230")  # a quick game, once the page has slid in
    wait_until(lambda: booth.status("game.executable") == "hwengine", "its engine", LOADING_S)
    booth.wait_frames(120)
    return booth


@has_map("crimson", view=(107, 0, 1066, 760))
def crimson_fields(rig, **how):
    booth = launch(rig, "crimson", "--sound", 0, "--width", 640, "--height", 480, "--level",
                   "/usr/share/games/crimson/levels/ArmsRace.lev", **how)
    tap_on_sight(booth, 640, 448, (540, 345, 200, 100), (83, 76, 61))  # the turn's notice
    wait_until(lambda: green_share(look(booth)) > 0.1, "the briefing")
    changes(booth, "tap 640 676", (400, 200, 400, 400), 0.3)  # OK
    return booth


def proceed(booth, *commands):
    """Each command opens another screen or dialog, which is waited for."""
    for command in commands:
        changes(booth, command, (0, 0, 1280, 800), 0.02)
        booth.do("sleep 700")  # a button takes no click while its page slides in


@has_map("golly", view=(220, 95, 1040, 680))
def golly(rig, **how):
    """It opens on an empty grid, so two lines are drawn on that."""
    booth = launch(rig, "golly", **how)
    wait_for_colour(booth, (400, 200, 600, 400), (52, 52, 52))
    for line in "500 430 1000 430", "700 300 760 560":
        changes(booth, f"drag {line} 600", MAPS["golly"].view, 0.002)
    return booth


@has_map("warmux", view=(0, 170, 1280, 410))
def warmux(rig, **how):
    """A match on a map that it picks itself. The first turn lasts a minute."""
    booth = launch(rig, "warmux", **how)
    tap_on_sight(booth, 262, 270, (900, 700, 200, 40), (106, 123, 87))  # Play
    tap_on_sight(booth, 555, 700, (300, 690, 200, 40), (53, 77, 26))
    booth.wait_frames(600)  # it loads, and the camera comes to the first player
    return booth


def puzzle(rig, at, **how):
    """The whole table, which has no room to move until it is zoomed."""
    booth = launch(rig, "env", "XDG_CONFIG_DIRS=/etc/xdg", "dbus-run-session", "palapeli", **how)
    wait_for_colour(booth, (20, 95, 50, 40), (166, 173, 184))  # the first puzzle
    booth.do(*["tap %d %d" % at] * 2)
    tap_on_sight(booth, 788, 443, (500, 370, 300, 60), (231, 232, 233))  # OK
    wait_until(lambda: max(colour_of(booth, (500, 370, 300, 60))) < 200, "the table")
    proceed(booth, "tap 648 34")  # no preview
    return booth


@has_map("palapeli", view=(0, 50, 1260, 710))
def palapeli(rig, **how):
    """The largest puzzle, at its closest zoom."""
    booth = puzzle(rig, (200, 130), **how)
    booth.do("tap 640 420", *["key wheel-up"] * 40)
    return booth


def freeorion_setup(rig, **how):
    """On the dialog for a new galaxy, which has a list of rules."""
    booth = launch(rig, "freeorion", **how)
    wait_for_colour(booth, (200, 200, 200, 200), (25, 46, 62))
    booth.do("sleep 2000", "tap 640 476", "sleep 1000")  # a question about its sound, if any
    proceed(booth, "tap 944 229")  # Single Player
    return booth


@has_map("freeorion", view=(0, 250, 770, 390))
def freeorion(rig, **how):
    booth = freeorion_setup(rig, **how)
    booth.do(*["tap 498 634", "sleep 500"] * 5, "tap 266 655")  # one opponent
    wait_for_colour(booth, (1000, 700, 200, 80), (33, 33, 33))
    booth.wait_frames(10)
    return booth


def ufoai_title(rig, **how):
    """On its first dialog, which has a list of languages."""
    booth = launch(rig, "ufoai", **how)
    wait_for_colour(booth, (250, 200, 400, 10), (116, 117, 116))
    return booth


@has_map("ufoai", view=(330, 220, 360, 360))
def ufoai(rig, **how):
    """The globe of a new campaign."""
    booth = ufoai_title(rig, **how)
    booth.do("tap 840 435", "sleep 500")
    proceed(booth, "tap 915 569", "tap 905 210", "tap 905 210", "tap 320 210")
    booth.do("sleep 2000")
    proceed(booth, "key Escape", "tap 1121 52")  # the film, and the briefing
    return booth


@has_map("naev", view=(0, 100, 1280, 560))
def naev(rig, **how):
    """In space, where the camera stays on the ship."""
    booth = launch(rig, "naev", **how)
    tap_on_sight(booth, 640, 500, (330, 480, 200, 40), (51, 51, 51))  # its welcome
    booth.do("sleep 1000")
    proceed(booth, "tap 640 460")  # New Game
    booth.do("key a", "key b")
    proceed(booth, "key Return", "tap 640 433")  # Normal Speed
    proceed(booth, "key Escape")  # the story
    booth.do("sleep 2000", "tap 700 484", "sleep 1000", "key Return", "sleep 1000")  # no tutorial
    return booth


@has_map("colobot", view=(0, 120, 1280, 520))
def colobot(rig, **how):
    booth = launch(rig, "colobot", "-runscene", "missions103", **how)
    wait_for_colour(booth, (20, 25, 30, 20), (249, 249, 247))  # the opening film's camera
    booth.do("key Escape")
    wait_for_colour(booth, (100, 655, 400, 10), (229, 229, 103))
    booth.wait_frames(10)
    return booth
