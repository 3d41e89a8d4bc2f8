"""The socket under bad input and bad clients, and the life of its file."""

import json
import os
import signal
import socket
import stat
import subprocess

import pytest

from harness import TAPBOOTH, TAPBOOTHCTL, wait_equal, wait_until
from harness.probe import click

LINE_MAX_BYTES = 64 * 1024
NOBODY = 65534


@pytest.fixture
def game(rig):
    return rig.play("wayland")


def test_bad_lines_get_errors_and_all_goes_on(game):
    control = game.booth.control
    for line in [
        b"poke", b"tap", b"tap 1", b"tap 1 2 3 4", b"tap nan 5", b"tap 1e99 5", b"tap -1 5",
        b"tap 1280 5", b"drag 1 1 5 720", b"pinch 10 10 5 500", b"sleep inf", b"\0", b"tap 1 2\0",
        b"\xff\xfe\x80", b"get \xff", bytes(set(range(256)) - {10}), b"%s%n", b"set", b"hold x",
    ]:
        control.socket.sendall(line + b"\n")
        reply = control.read()
        assert (reply["ok"], reply["code"]) == (False, "invalid") and reply["error"], line
    assert game.booth.do("stats")["touch_events"] == 0
    assert game.touch("tap 400 300").buttons() == click(400, 300)


def test_a_line_in_pieces_is_one_command(game):
    typist = game.booth.connect()
    for piece in [b"\r\n# comment\nta", b"p 40", b"0 30", b"0\r"]:
        typist.socket.sendall(piece)
        assert game.booth.do("stats")["touch_events"] == 0
    assert typist.ask("")["ok"]
    game.settle()
    assert game.probe.buttons() == click(400, 300)


def test_a_line_over_the_limit_is_skipped_with_one_error(game):
    booth = game.booth
    assert booth.ask("stats".ljust(LINE_MAX_BYTES))["ok"]
    assert "too long" in booth.ask("stats".ljust(LINE_MAX_BYTES + 1))["error"]
    booth.control.socket.sendall(b"quit " * 200_000)
    assert "too long" in booth.control.read()["error"]  # without waiting for its end
    assert "version" in booth.ask("quit\nstatus")


def test_a_client_that_has_said_all_still_gets_its_replies(game):
    piped = game.booth.connect()
    piped.socket.sendall(b"tap 400 300\n" + b"sleep 0\n" * 5000 + b"stats")
    piped.socket.shutdown(socket.SHUT_WR)
    replies = list(iter(piped.read, None))
    assert len(replies) == 5002 and replies[-1]["releases"] == 1


def test_client_65_is_refused_until_another_leaves(game):
    booth = game.booth
    others = [booth.connect() for _ in range(63)]
    booth.wait_status("clients", 64)
    refused = booth.connect()
    assert refused.read()["code"] == "refused" and refused.read() is None
    assert "too many clients" in booth.ctl("status", status=2).stderr
    assert game.touch("tap 400 300").buttons() == click(400, 300)
    others[0].close()
    booth.wait_status("clients", 63)
    booth.ctl("status", status=0)


def test_a_subscriber_that_never_reads_is_dropped_and_stalls_nothing(game):
    booth, deaf = game.booth, game.booth.connect()
    deaf.do("hold cursor", "subscribe")
    wobble = [f"touch after 0 move 1 {200 + step % 2} 200" for step in range(500)]
    for taps in range(1, 100):
        booth.do("touch down 1 200 200", *wobble, "touch cancel 1")
        assert game.touch("tap 400 300 0").buttons() == click(400, 300)
        if booth.do("stats")["dropped_clients"]:
            break
    assert 2 < taps < 99  # the later ones came while its socket was full
    assert booth.status("holds.cursor") == 0


@pytest.mark.parametrize("script", [
    "hold cursor\nhold edge-scroll\nkey Shift down\ndrag 200 200 1200 600 5000\n",
    "hold cursor\nkey a down\ntouch down 1 200 200\ntouch move 1 400 400\n",
])
def test_a_killed_client_leaves_nothing_held(game, rig, script):
    booth = game.booth
    booth.do("set touch.long_press_ms 5000")
    client = rig.spawn(TAPBOOTHCTL, "-s", booth.socket_path, "script", stdin=subprocess.PIPE)
    client.popen.stdin.write(script.encode())
    client.popen.stdin.flush()
    wait_equal(lambda: len(game.probe.held()), 2)
    client.signal(signal.SIGKILL)
    client.wait()
    client.popen.stdin.close()
    game.settle()
    wait_equal(game.probe.held, set())
    assert booth.status("holds") == {"cursor": 0, "edge-scroll": 0}
    assert game.touch("tap 600 300").buttons() == click(600, 300)


def test_the_socket_is_private(game):
    assert stat.S_IMODE(game.booth.socket_path.stat().st_mode) == 0o600
    assert game.booth.env["TAPBOOTH_SOCKET"] == str(game.booth.socket_path)


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can act as another user")
def test_another_user_is_refused_even_if_the_file_lets_them_in(game, rig):
    rig.runtime_dir.chmod(0o755)
    command = ["socat", "-u", f"UNIX-CONNECT:{game.booth.socket_path}", "-"]
    as_nobody = {"user": NOBODY, "group": NOBODY, "cwd": "/"}
    assert "Permission denied" in rig.run(*command, **as_nobody).stderr
    game.booth.socket_path.chmod(0o666)
    assert json.loads(rig.run(*command, **as_nobody).stdout)["code"] == "refused"


def start(rig, *flags):
    return rig.spawn(TAPBOOTH, "--headless", *flags, "--", "sleep", "infinity")


def game_pid(rig, path):
    def ask():
        reply = rig.run(TAPBOOTHCTL, "-s", path, "status").stdout
        return reply and json.loads(reply)["game"]["pid"]

    return wait_until(ask, "the game's start")


def leave_stale_socket(path):
    with socket.socket(socket.AF_UNIX) as stale:
        stale.bind(str(path))


def test_a_stale_socket_is_replaced_but_not_a_live_one_or_a_file(rig):
    path = rig.runtime_dir / "control"
    leave_stale_socket(path)
    start(rig, "--socket", path)
    pid = game_pid(rig, path)

    second = start(rig, "--socket", path)
    assert second.wait() == 1 and "in use" in second.output
    assert game_pid(rig, path) == pid

    notes = rig.runtime_dir / "notes"
    notes.write_text("keep")
    third = start(rig, "--socket", notes)
    assert third.wait() == 1 and "not a socket" in third.output and notes.read_text() == "keep"


def test_two_instances_run_side_by_side_and_a_lone_one_is_found(rig):
    paths = [rig.runtime_dir / f"tapbooth-{number}.sock" for number in range(3)]
    leave_stale_socket(paths[2])
    first = start(rig)
    game_pid(rig, paths[0])
    start(rig)
    assert game_pid(rig, paths[0]) != game_pid(rig, paths[1])
    assert "several instances" in rig.run(TAPBOOTHCTL, "status", status=1).stderr

    first.stop()
    found = json.loads(rig.run(TAPBOOTHCTL, "status", status=0).stdout)
    assert found["game"]["pid"] == game_pid(rig, paths[1]) and not paths[0].exists()
