"""The frame rates of real games, which neither drawing late nor the watcher must lower."""

import time

from contestants import scratch_rig
from harness.process import descendants
from measures import Figures, spin_demo

DOOM = ["chocolate-doom", "-nosound", "-nogui", "-iwad", "freedoom1.wad"]
GAMES = {
    "Chocolate Doom": [*DOOM, "-playdemo", "spin.lmp"],
    "Chocolate Doom, flat out": [*DOOM, "-timedemo", "spin.lmp"],
    "OpenTTD": ["openttd", "-v", "sdl", "-s", "null", "-m", "null", "-x"],
}
DRIVERS = ["x11", "wayland"]
LENGTH_S = 4


def measure(state: str, game: str, driver: str) -> Figures:
    settings = {"output.draw_late": str(state == "on").lower(), "game.stop_timeout_ms": 100}
    # Emulated OpenGL would leave no game fast enough to be woken late.
    env = {"SDL_VIDEODRIVER": driver, "SDL_RENDER_DRIVER": "software"}
    with scratch_rig() as rig:
        spin_demo(rig.folder, 35 * 600)
        booth = rig.booth("env", "-C", rig.folder, *GAMES[game], settings=settings, env=env,
                          host=rig.wayland_host(800, 600, 60))
        booth.wait_frames(150)
        before = booth.do("stats")
        time.sleep(LENGTH_S)
        after = booth.do("stats")
    shown_count = after["glass"]["shown_frames"] - before["glass"]["shown_frames"]
    return {
        f"{game}, {driver}: drawn (fps)": (after["game_frames"] - before["game_frames"]) / LENGTH_S,
        f"{game}, {driver}: shown (fps)": shown_count / LENGTH_S,
    }


def under_a_pan(state: str) -> Figures:
    """Doom spins flat out, so that the watcher has all of each picture to match."""
    env = {"SDL_VIDEODRIVER": "wayland", "SDL_RENDER_DRIVER": "software"}
    settings = {"pan.style": "edges", "touch.mode": "point", "game.stop_timeout_ms": 100}
    with scratch_rig() as rig:
        spin_demo(rig.folder, 35 * 600)
        booth = rig.booth("env", "-C", rig.folder, *GAMES["Chocolate Doom, flat out"],
                          "-nograbmouse", flags=["--profile=rts"], settings=settings, env=env)
        booth.wait_frames(150)
        if state == "unwatched":
            booth.connect().do("subscribe watch")  # takes the watcher's place
        booth.do("touch down 1 500 300 down 2 600 300",
                 "touch after 100 move 1 700 300 move 2 800 300", "sleep 200")
        before = booth.do("stats")["game_frames"]
        time.sleep(LENGTH_S)
        frame_count = booth.do("stats")["game_frames"] - before
        is_watched = "tapbooth-watche" in descendants(booth.process.pid).values()
        assert is_watched == (state == "watched")
    return {"Chocolate Doom (fps)": frame_count / LENGTH_S}
