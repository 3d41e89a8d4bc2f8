"""The examples with which the player's and the scripter's pages start."""

import lzma
import re

from harness import PROJECT, TAPBOOTH, TAPBOOTHCTL


def first_example(page):
    return re.search(r"```sh\n(.*?)```", (PROJECT / "docs" / page).read_text(), re.S)[1]


def with_programs(rig):
    return {"PATH": f"{TAPBOOTH.parent}:{TAPBOOTHCTL.parent}:{rig.env['PATH']}",
            "TMPDIR": rig.folder}


def test_a_script_takes_openttd_from_its_title_screen_to_a_saved_game(rig):
    example = first_example("scripting.md")
    assert "sleep" not in example
    script = f"trap 'tapboothctl quit || true' EXIT\n{example}"
    rig.run("bash", "-ec", script, env=with_programs(rig), status=0, timeout=200)
    [saved] = rig.folder.glob("*/save/Glass railway.sav")
    assert b"PLYR" in lzma.decompress(saved.read_bytes()[8:])  # so the file is whole


def test_a_player_starts_openttd_on_a_desktop(rig):
    host = rig.wayland_host()
    process = rig.spawn("bash", "-c", f"exec {first_example('playing.md')}",
                        env={**host.env, **with_programs(rig), "SDL_AUDIODRIVER": "dummy"})
    rig.run(TAPBOOTHCTL, "wait", "window", 100000, status=0, timeout=110)
    assert '"profile":"openttd"' in rig.run(TAPBOOTHCTL, "status", status=0).stdout
    rig.run(TAPBOOTHCTL, "set", "game.stop_timeout_ms", 100, status=0)
    rig.run(TAPBOOTHCTL, "quit", status=0)
    assert process.wait() == 0
