"""The public kiosk's home: "Visitors start from here", and what a game may do there."""

import os
import socket
from pathlib import Path

import pytest

from harness import TAPBOOTH, wait_equal, wait_until
from harness.menu import choose
from harness.process import named
from harness.public import confirm, open_keypad, start_public, told, type_pin, wait_for_start

SAVES = "echo found $(cat save); echo visitor >>save"
KEPT = "state/tapbooth/public-home"


def with_mounts(rig, setup):
    """A tapbooth that has mounts of its own, made by those commands."""
    wrapper = "unshare -m" if os.geteuid() == 0 else "unshare -rm"
    rig.write("inner", f'{setup}\nexec "{TAPBOOTH}" "$@"\n')
    path = rig.write("wrapped", f'#!/bin/sh\nexec {wrapper} sh -e {rig.folder}/inner "$@"\n')
    path.chmod(0o755)
    return path


def sign_in(booth, start):
    wait_for_start(booth, start)
    booth.press("legend-close")
    open_keypad(booth)
    type_pin(booth)
    assert booth.status("kiosk.owner_is_in")


def keep(booth, start):
    sign_in(booth, start)
    confirm(booth, "owner-keep")
    wait_for_start(booth, start + 1)


def test_saves_are_kept_though_the_state_folder_is_made_later_and_inside_the_home(rig):
    booth = start_public(rig, SAVES, env={"XDG_STATE_HOME": None})
    keep(booth, 1)
    assert told(booth, "found") == ["", "visitor"]
    kept = rig.folder / "home/.local" / KEPT
    assert list((kept / ".local/state/tapbooth").iterdir()) == []


def test_on_a_disk_that_is_too_small_nothing_changes_and_the_screen_says_why(rig):
    small = with_mounts(rig, "mkdir state; mount -t tmpfs -o size=4m none state")
    booth = start_public(rig, f"{SAVES}; head -c 8M /dev/zero >large", program=small)
    sign_in(booth, 1)
    booth.press("owner-menu", "menu-settings", "settings-zoom", "setting-speed.zoom-less",
                "menu-close")
    confirm(booth, "menu-owner", "owner-keep")
    booth.wait_status("message", "Nothing was kept")
    booth.screenshot().save(rig.folder / "not-kept.png")
    assert "not kept: No space left on device" in booth.process.output
    assert os.listdir(f"/proc/{booth.process.pid}/root{rig.folder}/state/tapbooth") == []
    booth.wait_status("game.paused", False)
    booth.do("tap 100 900")
    wait_until(lambda: "state=up x=100 y=900" in booth.process.output, "the click")
    assert booth.status("game.starts") == 1
    booth.do("restart")
    sign_in(booth, 2)
    assert booth.do("get speed.zoom")["value"] == "1"


def test_if_the_settings_cannot_be_saved_the_home_is_not_kept_either(rig):
    rig.write("state/tapbooth/undo", "a file, where a folder is needed")
    booth = start_public(rig, SAVES)
    sign_in(booth, 1)
    confirm(booth, "owner-keep")
    booth.wait_status("message", "Nothing was kept")
    booth.wait_status("game.paused", False)
    wait_equal(lambda: os.listdir(rig.folder / "state/tapbooth"), ["undo"])
    assert booth.status("game.starts") == 1


@pytest.mark.slow
def test_a_folder_that_cannot_be_written_to_is_kept_again_and_again(rig):
    rig.write("home/manual/page", "text").parent.chmod(0o555)
    for tool in ["cp", "rm"] * (os.geteuid() == 0):  # to root, modes would mean nothing
        rig.write(f"bin/{tool}", "#!/bin/sh\nexec setpriv --bounding-set=-dac_override "
                                 f'/usr/bin/{tool} "$@"\n').chmod(0o755)
    booth = start_public(rig, SAVES, env={"PATH": f"{rig.folder}/bin:/usr/bin"})
    for start in 1, 2, 3:
        keep(booth, start)
    assert told(booth, "found")[-1] == "visitor visitor visitor"
    assert not (rig.folder / f"{KEPT}.new").exists()


def test_a_link_that_the_game_left_leads_no_mount_out_of_the_home(rig):
    outside = rig.folder / "outside"
    outside.mkdir()
    rig.write("home/.config/tapbooth/secret", "")
    rig.write(f"{KEPT}/save", "owner\n")
    (rig.folder / KEPT / ".config").symlink_to(f"/oldroot{outside}")
    booth = start_public(rig, SAVES, home=KEPT)
    wait_until(lambda: told(booth, "found") or booth.status("game.fate"), "a start")
    assert os.listdir(outside) == [] and told(booth, "found") == ["owner"]


def test_a_game_can_rename_the_owners_folders(rig):
    rig.write("home/saves/slot/deep/file", "owner\n").parent.chmod(0o750)
    rename = "python3 -c 'import os, sys; os.rename(*sys.argv[1:])'"
    booth = start_public(rig, f"{rename} saves/slot saves/old && {rename} saves all\n"
                              "echo found $(cat all/old/deep/file; stat -c %a all/old/deep; ls -A)")
    wait_for_start(booth, 1)
    assert told(booth, "found") == ["owner 750 all probe-wayland tapboothctl"]
    assert (rig.folder / "home/saves/slot/deep/file").exists()


def test_the_game_reaches_each_sound_server(rig):
    names = "pipewire-0", "pulse/native"
    (rig.runtime_dir / "pulse").mkdir()
    for name in names:
        server = rig.enter_context(socket.socket(socket.AF_UNIX))
        server.bind(str(rig.runtime_dir / name))
        server.listen()
    booth = start_public(rig, "\n".join(
        f"socat -u /dev/null UNIX:$XDG_RUNTIME_DIR/{name} && echo reached {name}"
        for name in names))
    wait_for_start(booth, 1)
    assert tuple(told(booth, "reached")) == names


def test_the_game_gets_nvidias_devices_and_is_told_to_watch_for_gamepads(rig):
    nodes = "nvidia0 nvidiactl nvidia-modeset"
    with_gpu = with_mounts(rig, f"""mkdir dev; mount -t tmpfs none dev; mkdir dev/shm
        for name in null zero full random urandom tty; do
            touch dev/$name; mount --bind /dev/$name dev/$name
        done
        (cd dev; touch {nodes} kmsg); mount --rbind dev /dev""")
    booth = start_public(rig, "echo has $(ls /dev) $SDL_JOYSTICK_DISABLE_UDEV", program=with_gpu)
    wait_for_start(booth, 1)
    has = told(booth, "has")[0].split()
    assert set(nodes.split()) <= set(has) and "kmsg" not in has and has[-1] == "1"


def test_a_visitor_who_quits_the_game_again_and_again_starts_a_fresh_visit_each_time(rig):
    booth = start_public(rig, f"{SAVES}; mkfifo /tmp/fifo", options="--commands=/tmp/fifo",
                         settings={"game.backoff_ms": 60000})
    for start in range(1, 5):
        wait_for_start(booth, start)
        assert booth.do("get speed.pan")["value"] == "1"
        booth.press("legend-close")
        choose(booth, "menu-close")
        booth.do("set speed.pan 2")
        [game] = named(booth.process.pid, "probe-wayland")
        Path(f"/proc/{game}/root/tmp/fifo").write_text("exit 0\n")
    wait_for_start(booth, 5)
    assert told(booth, "found") == [""] * 5
