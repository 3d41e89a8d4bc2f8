"""Ten fingers at 1,000 Hz, and every upset at once. scripts/soak runs this for ten minutes."""

import os
import random
import shutil
import signal
import time
from pathlib import Path

from harness import build_option, wait_equal, wait_until
from harness.booth import Connection
from harness.menu import choose, targets
from harness.probe import click

SECONDS = int(os.environ.get("TAPBOOTH_SOAK_S", 8))
FRAMES_A_BATCH = 100
PROFILES = ["rts", "rts-keys", "fps", "trackpad", "direct"]


class Hand:
    """Ten fingers that wander. Now and then all lift, so that a new gesture can start."""

    def __init__(self, dice):
        self.dice = dice
        self.fingers = {}

    def change(self, finger):
        dice = self.dice
        if finger not in self.fingers:
            self.fingers[finger] = dice.randrange(1280), dice.randrange(720)
            return "down %d %d %d" % (finger, *self.fingers[finger])
        if dice.random() < 0.002:
            del self.fingers[finger]
            return f"{dice.choice(['up', 'cancel'])} {finger}"
        x, y = (value + dice.randint(-9, 9) for value in self.fingers[finger])
        self.fingers[finger] = min(max(x, 0), 1279), min(max(y, 0), 719)
        return "move %d %d %d" % (finger, *self.fingers[finger])

    def lift(self):
        lifts = [f"touch up {finger}" for finger in self.fingers]
        self.fingers.clear()
        return lifts

    def batch(self):
        frames = self.lift() if self.dice.random() < 0.5 else []
        count = self.dice.choice([1, 2]) if frames and self.dice.random() < 0.3 else 10
        for _ in range(FRAMES_A_BATCH):
            frames.append("touch after 1 " + " ".join(map(self.change, range(count))))
        return frames


def visit(booth, *commands):
    """A client that leaves without giving anything back."""
    guest = Connection(booth.socket_path)
    guest.send(*commands)
    guest.read()
    guest.close()


def upset(booth, dice):
    def kill_game():
        if pid := booth.status("game.pid"):
            os.kill(pid, signal.SIGKILL)

    def among_other_fingers(gesture):
        reply = booth.ask(gesture)
        assert reply["ok"] or reply["code"] == "undelivered", f"{gesture}: {reply}"

    def use_menu():
        among_other_fingers("drag 0 60 200 60 0")
        wanted = ("menu-keyboard", "menu-magnifier", "menu-escape", "menu-legend")
        if item := targets(booth).get(dice.choice(wanted)):
            among_other_fingers(f"tap {item['x'] + 5} {item['y'] + 5}")

    def save():
        booth.do(f"set speed.pan {dice.uniform(0.5, 2):.2f}", "save")

    upsets = [
        (4, use_menu),
        (4, lambda: visit(booth, "pen 300 300", "pen 320 310 tip", "pen 500 400 tip button1")),
        (2, save),
        (8, lambda: booth.do("focus off", "focus on")),
        (2, lambda: booth.process.signal(signal.SIGHUP)),
        (4, lambda: booth.do(f"profile {dice.choice(PROFILES)}")),
        (2, lambda: booth.ask("layer keyboard")),
        (1, lambda: booth.do("set feedback.debug true", "legend show", "legend hide")),
        (8, lambda: visit(booth, "hold cursor", "subscribe", "touch down 1 50 50")),
        (8, lambda: visit(booth, "key Shift down", "hold edge-scroll", "nonsense")),
        (0.5, lambda: booth.do("restart")),
        (0.5, kill_game),
    ]
    [action] = dice.choices([action for _, action in upsets], [weight for weight, _ in upsets])
    action()


def close_our_screens(booth):
    booth.do("legend hide")
    for _ in range(10):
        if booth.status("page") == "none" and booth.status("magnifier") == "off":
            return
        closers = [name for name in targets(booth) if name.endswith("-close")]
        booth.press(closers[0]) if closers else booth.do("tap 1270 360")
    raise AssertionError(f"these stay open: {list(targets(booth))}")


def visit_our_screens(booth):
    """Whatever the storm's fingers happened to reach, each measure follows a use of these."""
    for item in "keyboard", "magnifier":
        choose(booth)
        assert booth.status("page") == "menu"
        booth.press(f"menu-{item}")
        assert f"{item}-close" in targets(booth)
        booth.press(f"{item}-close")


def this_run(probe):
    history = probe.events()
    start = max((i for i, event in enumerate(history) if event.kind == "start"), default=0)
    return history[start:]


def footprint(game):
    """Anonymous KiB and descriptors, each time in the same calm state."""
    game.booth.do("profile rts", "restart", "wait window 20000", "wait idle 60000")
    visit_our_screens(game.booth)
    # The probe answers the pointer's entry with a cursor, whose picture takes a descriptor.
    wait_until(lambda: any(event.kind == "enter" for event in this_run(game.probe)), "the pointer")
    game.probe.do("sync")
    process = Path(f"/proc/{game.booth.process.pid}")
    anonymous_kib = int((process / "status").read_text().partition("RssAnon:")[2].split()[0])
    return anonymous_kib, len(list((process / "fd").iterdir()))


def assert_nothing_is_held(game):
    game.booth.do("layer main", "wait window 20000", "wait idle 60000")
    for field in ("buttons", "keys"):
        game.booth.wait_status(field, [])
    game.booth.wait_status("holds", {"cursor": 0, "edge-scroll": 0})
    game.probe.do("sync")

    def held_by_this_run():
        switches = [event for event in this_run(game.probe) if event.kind in ("button", "key")]
        last = {getattr(event, "code", event.name): event.state for event in switches}
        return [name for name, state in last.items() if state == "down"]

    wait_equal(held_by_this_run, [])
    game.probe.forget()


def test_a_storm_leaves_nothing_behind(rig):
    settings = {"game.restart": "always", "game.backoff_max_ms": 50, "overlay.show": "show"}
    game = rig.play("wayland", settings=settings)
    dice = random.Random(1)
    hand, fingers = Hand(dice), game.booth.connect()
    footprints, frames = [], 0
    for _ in range(4):
        end_s = time.monotonic() + SECONDS / 4
        while time.monotonic() < end_s:
            batch = hand.batch()
            fingers.send(*batch)
            upset(game.booth, dice)
            assert all(fingers.read()["ok"] for _ in batch)
            frames += FRAMES_A_BATCH
        fingers.do("status", *hand.lift())
        close_our_screens(game.booth)
        assert_nothing_is_held(game)
        # Stray fingers reach the settings, and what they change there is saved.
        shutil.rmtree(rig.folder / "state/tapbooth/games", ignore_errors=True)
        footprints.append(footprint(game))

    assert game.touch("tap 400 300").buttons() == click(400, 300)
    print(f"\n{frames} frames; KiB and descriptors by quarter: {footprints}")
    print(game.booth.do("stats"), game.booth.status("game.starts"), "starts")
    assert len({descriptors for _, descriptors in footprints}) == 1
    # A sanitizer holds freed memory back, and reports leaks itself.
    if build_option("b_sanitize") == "none":
        assert footprints[-1][0] <= 1.1 * footprints[0][0]
