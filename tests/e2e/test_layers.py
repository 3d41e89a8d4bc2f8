"""The layers of settings: whose value counts, and what is stored."""

import configparser
import random

import pytest

from harness import wait_equal
from harness.menu import choose, targets


def start(rig, *flags, **options):
    return rig.play("wayland", flags=flags, **options).booth


def got(booth, key):
    reply = booth.do(f"get {key}")
    return reply["value"], reply["layer"]


def test_get_tells_the_layer(rig):
    rig.write("config/tapbooth/tapbooth.ini", "[speed]\npan = 2\n")
    booth = start(rig, "--profile", rig.write("mine.ini", "[speed]\nzoom = 2\n"))
    booth.do("set pan.gain 2", "save", "set speed.rotate 2", "try pan.invert true",
             "learn relative.gain_x=2")
    expected = {"bind.tap": "shipped", "speed.pan": "machine", "speed.zoom": "profile",
                "relative.gain_x": "learnt", "pan.gain": "player", "output.mode": "command-line",
                "speed.rotate": "set", "pan.invert": "tried"}
    assert {key: got(booth, key)[1] for key in expected} == expected
    assert expected.items() <= booth.do("get")["layers"].items()


def test_what_is_learnt_lasts_and_yields_to_everyone(rig):
    rig.write("config/tapbooth/profiles/unknown.ini", "[pan]\nstyle = edges\n")
    first = start(rig)
    first.do("learn pan.style=keys pan.step_x_px=30 speed.zoom=2 relative.gain_x=2")
    first.process.stop()
    keys = "pan.style", "pan.step_x_px", "speed.zoom", "relative.gain_x"

    def values(booth):
        return [got(booth, key)[0] for key in keys]

    assert values(start(rig, "--profile=rts")) == ["drag", "0", "1", "2"]
    booth = start(rig)
    assert values(booth) == ["keys", "30", "2", "2"]
    booth.do("set pan.style edges", "save")
    assert values(booth) == ["edges", "0", "2", "2"]
    rig.write("config/tapbooth/tapbooth.ini", "[speed]\nzoom = 3\n")
    booth.do("reload", "learn relative.gain_x=")
    assert values(booth) == ["edges", "0", "3", "1"]
    booth.do("forget", "save")
    assert "learnt" not in start(rig).do("get")["layers"].values()
    assert "describes the machine" in booth.ask("learn output.scale=2")["error"]
    assert "the limit is 32" in booth.ask("learn" + " speed.pan=2" * 33)["error"]


def test_a_change_of_profile_keeps_the_settings_of_the_machine(rig):
    booth = rig.booth("sleep", "600", settings={"output.blank_s": 700, "kiosk.allow_quit": "no"})
    booth.do("set output.transform 90", "set kiosk.allow_quit true",
             "set device.panel.finger true", "set speed.pan 2")
    for text in ("[output]\nscale = 2\nturns = any\n[touch]\nmode = hover",
                 "[output]\nturns = portrait\ntransform = 180\nblank_s = 1\n"
                 "[device panel]\nfinger = false\nignore = true"):
        booth.do(f"profile {rig.write('next.ini', text)}")
    expected = {"output.transform": "90", "output.turns": "portrait", "output.blank_s": "700",
                "output.scale": "2", "kiosk.allow_quit": "true", "device.panel.finger": "true",
                "device.panel.ignore": "true", "touch.mode": "point", "speed.pan": "1"}
    assert expected.items() <= booth.do("get")["settings"].items()


@pytest.mark.parametrize("owners, stored", [
    ("", "menu.gesture none"),
    ("", "menu.edge_mm 0.1"),
    ("[menu]\ngesture = none\n[bind]\nthree_finger_tap = menu\n", "bind.three_finger_tap none"),
    ("[menu]\ngesture = none\n[bind]\nlong_press = menu\n", "touch.mode direct"),
])
def test_nothing_stored_takes_the_menu_away(rig, owners, stored):
    rig.write("config/tapbooth/tapbooth.ini", owners)
    start(rig).do(f"set {stored}", "save")
    booth = start(rig)
    booth.do("drag 5 60 200 60 0")
    assert "menu-settings" in targets(booth)


def test_the_swipe_can_be_given_up_for_another_way(rig):
    start(rig).do("set menu.gesture none", "set bind.three_finger_tap menu", "save")
    assert got(start(rig), "menu.gesture") == ("none", "player")


TALL = {"output.mode": "1280x1000"}  # so that all of a setting's values show
KEYS = "speed.zoom", "speed.rotate", "speed.pan"
PROFILES = {"a": {"speed.zoom": "2"}, "b": {"speed.rotate": "3"}}


class Model:
    def __init__(self):
        self.stored, self.undo = {}, []
        self.restart()

    def restart(self):
        self.tried = {}
        self.read("a")

    def read(self, profile):
        self.profile, self.set = profile, {}
        self.undo = [(stored, {}) for stored, _ in self.undo]

    def below(self, key):
        return PROFILES[self.profile].get(key, "1")

    def value(self, key):
        return {**self.stored, **self.set, **self.tried}.get(key, self.below(key))

    def store(self, values, undoes_set):
        """A value of None takes the key's line away."""
        new = values
        back = ({key: self.stored.get(key) for key in new if new[key] or key in self.stored},
                {key: self.set[key] for key in new if key in self.set and undoes_set})
        self.undo += [back] if any(back) else []
        self.apply(new)
        self.set = {key: value for key, value in self.set.items() if key not in new}

    def apply(self, edit):
        self.stored = {key: value for key, value in {**self.stored, **edit}.items() if value}

    def take_back(self):
        stored, was_set = self.undo.pop()
        self.apply(stored)
        self.set.update(was_set)


def on_disk(rig):
    parser = configparser.RawConfigParser()
    parser.read(rig.folder / "state/tapbooth/games/sleep.ini")
    return {f"{name}.{key}": value for name in parser for key, value in parser[name].items()}


@pytest.mark.parametrize("seed", range(3))
def test_any_sequence_stores_what_a_simple_model_predicts(rig, seed):
    for name, values in PROFILES.items():
        lines = "".join(f"{key[len('speed.'):]} = {value}\n" for key, value in values.items())
        rig.write(f"config/tapbooth/profiles/{name}.ini", f"[speed]\n{lines}")
    chance, model, history = random.Random(seed), Model(), []
    booth = rig.booth("sleep", "600", flags=["--profile=a"], settings=TALL)
    for _ in range(70):
        key, value = chance.choice(KEYS), chance.choice("123")
        act = chance.choice(["set"] * 4 + ["save"] * 3 + [
            "try", "try", "untry", "reload", "profile", "menu", "undo", "undo", "defaults",
            "restart", "kill"])
        history.append((act, key, value))
        if act == "set":
            booth.do(f"set {key} {value}")
            model.set[key] = value
            model.tried.pop(key, None)
        elif act == "try":
            booth.do(f"try {key} {value}")
            model.tried[key] = value
        elif act == "untry":
            booth.do("try")
            model.tried = {}
        elif act == "save":
            booth.do("save")
            model.store(model.set, undoes_set=False)
        elif act in ("reload", "profile"):
            profile = chance.choice("ab") if act == "profile" else model.profile
            booth.do(f"profile {profile}" if act == "profile" else "reload")
            model.read(profile)
        elif act == "menu" and value != model.value("speed.zoom"):
            choose(booth, "menu-settings", "settings-zoom", "setting-speed.zoom", f"value-{value}",
                   "menu-close")
            model.store({"speed.zoom": value}, undoes_set=True)
        elif act == "defaults":
            choose(booth, "menu-settings", "settings-problems", "settings-defaults", "menu-close")
            model.store(dict.fromkeys(KEYS), undoes_set=True)
        elif act == "undo":
            choose(booth, "menu-settings")
            assert ("menu-undo" in targets(booth)) == bool(model.undo), history
            if model.undo:
                booth.press("menu-undo")
                model.take_back()
            booth.press("menu-close")
        elif act in ("restart", "kill"):
            if act == "kill":
                booth.process.kill()
            booth.process.stop()
            booth = rig.booth("sleep", "600", flags=["--profile=a"], settings=TALL)
            model.restart()
        settings = booth.do("wait idle", "get")["settings"]
        assert [settings[each] for each in KEYS] == [model.value(each) for each in KEYS], history
        wait_equal(lambda: on_disk(rig), model.stored)


def test_being_killed_in_a_save_leaves_the_old_values_or_the_new_and_no_litter(rig):
    chance = random.Random(1)
    for _ in range(10):
        booth = rig.booth("sleep", "600")
        assert got(booth, "speed.zoom")[0] == got(booth, "speed.pan")[0]
        assert list(rig.folder.glob("state/tapbooth/*/.*")) == []
        for value in chance.choices("23", k=20):
            booth.control.send(f"set speed.zoom {value}", f"set speed.pan {value}", "save")
        for _ in range(3 * chance.randrange(1, 6) + 2):
            assert booth.control.read()["ok"]
        booth.process.kill()


def test_a_kind_replaces_the_profile_but_not_what_it_knows_of_the_program(rig):
    rig.write("config/tapbooth/profiles/mine.ini", "[match]\nexecutable = probe-wayland\n"
              "[bind]\ntap = a\n[relative]\ngain_y = 2\n")
    keys = "touch.mode", "bind.tap", "relative.gain_y", "speed.zoom"

    def values(booth):
        return [got(booth, key)[0] for key in keys]

    booth = start(rig)
    booth.do("set speed.zoom 2", "save", "set play.kind trackpad", "save")
    for each in booth, start(rig):
        assert values(each) == ["trackpad", "button-left", "2", "2"]
        assert each.status("profile") == "trackpad"
    choose(booth, "menu-settings", "menu-undo")
    assert values(booth) == ["point", "a", "2", "2"]
