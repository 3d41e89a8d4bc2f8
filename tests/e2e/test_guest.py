"""tapbooth as one window among others on a desktop."""

import shutil
from pathlib import Path

import pytest

from harness import BUILD, PROJECT, TAPBOOTH, wait_equal, wait_until
from harness.menu import choose, targets
from harness.probe import click


@pytest.fixture
def host(rig):
    return rig.wayland_host()


def test_the_host_sees_the_games_title_and_app_id(rig, host, system):
    game = rig.play(system, "--title=Castles", host=host)
    host.wait_for("title", name="Castles")
    host.wait_for("app-id", name="Probe")
    host.forget()
    game.probe.do("hide")
    host.wait_for("title", name="tapbooth")


def test_the_host_is_told_that_the_game_wants_to_stay_awake(rig, host):
    game = rig.play("wayland", host=host)
    game.probe.do("inhibit 1")
    host.wait_for("idle", state="inhibited")
    game.probe.do("inhibit 0")
    host.wait_for("idle", state="allowed")


def test_focus_is_lost_on_a_host_with_no_keyboard(rig, host):
    host.do("devices 1 0 1")
    game = rig.play("wayland", host=host)
    game.booth.do("key a down")
    host.do("focus 0")
    game.booth.wait_status("focus.lost", ["host"])
    wait_equal(game.probe.keys, [("a", "down"), ("a", "up")])
    host.do("focus 1")
    game.booth.wait_status("focus.lost", [])


def test_the_menu_has_fullscreen_and_minimise_and_settings_moves_its_edge(rig, host):
    booth = rig.play("wayland", host=host, settings={"touch.px_per_mm": 6}).booth
    for request in "fullscreen", "window":
        choose(booth, "menu-fullscreen")
        host.wait_for("request", what=request)
    choose(booth, "menu-minimise")
    host.wait_for("request", what="minimise")
    choose(booth, "menu-settings", "settings-gestures", "setting-menu.side-more", "menu-close")
    booth.do("drag 1279 300 1000 300 0")
    assert booth.status("page") == "menu"


@pytest.mark.parametrize("flags", [[], ["--kiosk", "--set", "menu.items=settings fullscreen"]])
def test_a_kiosk_and_a_screen_of_its_own_have_none_of_those(rig, flags):
    booth = rig.play("wayland", host=rig.wayland_host() if flags else None, flags=flags).booth
    booth.do("legend hide")
    choose(booth)
    assert not {"menu-fullscreen", "menu-minimise"} & set(targets(booth))
    booth.press("menu-settings", "settings-gestures")
    assert "setting-menu.side" not in targets(booth)


def test_the_packages_file_is_for_the_kiosk_alone_and_an_owners_old_one_leaves_quit(rig, host):
    shipped = (PROJECT / "data/kiosk/tapbooth.ini").read_text()
    owners = rig.write("etc/tapbooth/tapbooth.ini", shipped)
    for flags, pause in ([], "never"), (["--kiosk"], "blank"):
        assert rig.booth("sleep", "60", flags=flags).do("get game.pause")["value"] == pause
    owners.write_text(owners.read_text().replace("only = kiosk", ""))
    booth = rig.play("wayland", host=host).booth
    assert booth.do("get game.pause")["value"] == "blank"
    choose(booth)
    assert "menu-quit" in targets(booth)
    owners.write_text("[profile]\nonly = desktop\n")
    refusal = rig.run(TAPBOOTH, "--check-config", status=1).stderr
    assert ":2: profile.only: expected kiosk" in refusal


def test_on_x11_an_unmapped_windows_game_is_not_asked_to_draw(rig):
    host = rig.x11_host()
    game = rig.play("wayland", "--fps=0", host=host)
    game.probe.do("paint 1 1 1")
    game.booth.wait_frames(10)
    host.xdotool("windowunmap", "--sync", host.window)
    wait_equal(lambda: game.booth.count_frames(500), 0)
    host.xdotool("windowmap", "--sync", host.window)
    game.booth.wait_frames(10)


def test_on_x11_it_leaves_wayland_0_alone_names_its_window_and_asks_before_it_closes(rig):
    host = rig.x11_host()
    rig.spawn("openbox", env=host.env).clean_statuses = range(-64, 256)
    wait_until(lambda: rig.run("xdotool", "get_num_desktops", env=host.env).returncode == 0,
               "openbox")
    probe = rig.probe("wayland", "--title=Castles")
    booth = rig.booth(*probe.command, flags=["--no-touch"], host=type("Bare", (), {
        "env": host.env, "wait_for_window": lambda: None}))
    booth.do("wait window 20000")
    assert Path(booth.status("display")).name == "wayland-1"
    assert not (rig.runtime_dir / "wayland-0").exists()

    def window():
        search = "xdotool", "search", "--class", "Probe"
        return wait_until(lambda: rig.run(*search, env=host.env).stdout.strip(), "its class")

    assert host.xdotool("getwindowname", window()) == "Castles"
    rig.run("wmctrl", "-ic", window(), env=host.env, status=0)
    probe.wait_for("close")
    rig.run("wmctrl", "-ic", window(), env=host.env, status=0)
    assert booth.process.wait() == 0


def test_what_steam_preloads_reaches_only_the_game(rig):
    overlay = shutil.copy(BUILD / "tests/clients/moody-gpu.so",
                          rig.folder / "gameoverlayrenderer.so")
    steams = {"LD_PRELOAD": overlay, "LD_LIBRARY_PATH": "/nowhere/steam-runtime"}
    game = rig.play("x11", env={**steams, "ASAN_OPTIONS": "verify_asan_link_order=0"})
    game.booth.do("key menu")
    family = rig.run("pgrep", "--parent", game.booth.process.pid).stdout.split()
    assert len(family) == 3  # the keeper, Xwayland and the panel
    for pid in game.booth.process.pid, *family:
        assert "gameoverlay" not in Path(f"/proc/{pid}/maps").read_text()
    environment = Path(f"/proc/{game.probe.pid}/environ").read_text().split("\0")
    assert {f"{name}={value}" for name, value in steams.items()} <= set(environment)
    assert not [each for each in environment if each.startswith("TAPBOOTH_GAME")]


def test_a_game_beside_the_controls_is_asked_for_the_room_that_is_left(rig, system):
    game = rig.play(system, flags=["--profile", "rts-keys"],
                    settings={"overlay.show": "show", "touch.px_per_mm": 6})
    booth = game.booth
    size = booth.status("game.width"), booth.status("game.height")
    assert size != (1280, 720)
    assert (booth.status("picture.width"), booth.status("picture.height")) == size
    booth.do("key keyboard", "wait idle")
    assert (booth.status("game.width"), booth.status("game.height")) == size
    booth.do("key keyboard", "key controls")
    booth.wait_status("game.width", 1280)


def test_an_x11_game_runs_for_a_user_with_no_name(rig):
    nameless = rig.write("nameless", f"""#!/bin/sh
        exec bwrap --dev-bind / / --ro-bind /dev/null /etc/passwd --die-with-parent \\
            --ro-bind /dev/null /etc/nsswitch.conf {TAPBOOTH} "$@"\n""")
    nameless.chmod(0o755)
    game = rig.play("x11", program=nameless)
    assert game.touch("tap 400 300").buttons() == click(400, 300)
    game.booth.do("quit")
    assert game.booth.process.wait() == 0
