"""tapboothctl's habits, and the manual's examples."""

import json
import os
import pty
import re
import signal

import pytest

from harness import PROJECT, TAPBOOTHCTL, wait_until
from harness.probe import click, stroke

PAGE = "".join((PROJECT / f"docs/{name}.md").read_text() for name in ("scripting", "socket"))


@pytest.fixture
def game(rig):
    return rig.play("wayland")


def blocks(language):
    return re.findall(rf"^```{language}\n(.*?)^```", PAGE, re.S | re.M)


def shell(rig, game, script):
    env = {**game.booth.env, "PATH": f"{TAPBOOTHCTL.parent}:{os.environ['PATH']}"}
    return rig.run("bash", "-ec", script, env=env, status=0).stdout


def test_the_examples_do_what_the_page_says(rig, game):
    expected = [
        click(600, 200) + stroke(350, 300, 350, 400, "right"),
        stroke(200, 200, 300, 250) * 2,
        click(400, 300),
        click(400, 300),
    ]
    # tests/games/test_manual.py runs the first example, which needs a real game.
    for example, buttons in zip(blocks("sh")[1:], expected, strict=True):
        game.probe.forget()
        shell(rig, game, example)
        game.settle()
        assert game.probe.buttons() == buttons, example
    game.probe.forget()
    game.booth.ctl("replay", "-", input=blocks("json")[0], status=0)
    game.settle()
    assert game.probe.buttons() == click(640, 200)


def test_a_tap_goes_through_the_stream_as_the_page_shows(rig, game):
    def without_times(text):
        return re.sub(r"^[\d.]+|waited_us=\d+", "", text, flags=re.M)

    game.booth.do("set pacing.mode fixed")  # a held-up game would delay the press
    example = next(block for block in blocks("sh") if "subscribe" in block)
    assert without_times(shell(rig, game, example)) == without_times(blocks("text")[0])


def test_the_page_and_the_manual_name_every_command_and_field(rig, game):
    manual = (PROJECT / "docs/tapboothctl.1.scd").read_text()
    usage = rig.run(TAPBOOTHCTL, "--help", status=0).stdout
    for command in game.booth.do("help")["commands"]:
        name = command["name"]
        assert f"\n*{name}*" in manual and command["summary"] in usage
    for reply in game.booth.do("status"), game.booth.do("stats"):
        fields = re.findall(r'"([\w-]+)":', json.dumps(reply))
        assert [field for field in fields if f"`{field}`" not in PAGE] == []


def test_every_link_in_the_manual_leads_somewhere():
    def anchors(page):
        headings = re.findall(r"^#+ (.*)", page.read_text(), re.M)
        return ["", *(re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings)]

    for page in [*PROJECT.glob("*.md"), *PROJECT.glob("docs/*.md")]:
        for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
            target = page.parent / path if path else page
            assert target.exists(), (page, path)
            assert not anchor or anchor in anchors(target), (page, path, anchor)


def test_the_contributors_example_passes(rig, system):
    names = {}
    page = (PROJECT / "docs/testing.md").read_text()
    exec(re.search(r"```python\n(.*?)```", page, re.S)[1], names)
    names["test_a_tap_clicks"](rig, system)


def test_text_on_a_terminal_and_json_elsewhere(rig, game):
    def on_a_terminal(*arguments):
        ours, theirs = pty.openpty()
        command = [TAPBOOTHCTL, "-s", game.booth.socket_path, *arguments]
        assert rig.spawn(*command, stdout=theirs).wait() == 0
        os.close(theirs)
        with open(ours, "rb", buffering=0) as terminal:
            return terminal.read(4096).decode().strip()

    assert on_a_terminal("get", "touch.mode") == "point"
    assert json.loads(on_a_terminal("get", "touch.mode", "--json"))["value"] == "point"
    assert json.loads(game.booth.ctl("get", "touch.mode").stdout)["value"] == "point"
    assert game.booth.ctl("--quiet", "status", status=0).stdout == ""


def test_failures_have_a_status_and_a_reason(rig, game):
    ctl = game.booth.ctl
    refused = ctl("tap", "-5", "3", status=2)
    assert "X from 0 to 1279" in refused.stderr and not json.loads(refused.stdout)["ok"]
    assert "line breaks" in ctl("layer", "a\nquit", status=1).stderr
    assert "COMMAND" in ctl(status=1).stderr
    assert "--speed" in ctl("replay", "--speed", "0", "-", status=1).stderr
    assert "--help" in ctl("--frobnicate", status=1).stderr
    assert "cannot connect" in rig.run(TAPBOOTHCTL, "-s", "missing", "status", status=1).stderr


def test_arguments_arrive_as_the_shell_had_them(rig, game):
    ctl = game.booth.ctl
    for key, value in [("device.my panel.ignore", "true"), ("control.a.label", "-x = #y")]:
        assert json.loads(ctl("set", key, value, status=0).stdout)["settings"] == {key: value}
    rig.write("my games/hover.ini", "[touch]\nmode = hover\n")
    ctl("profile", "hover.ini", cwd=rig.folder / "my games", status=0)
    assert game.booth.status("mode") == "hover"


def test_a_script_stops_at_the_line_that_fails(rig, game):
    script = rig.write("run.txt", "\ufefftap 400 300\r\n\r\n# next\r\ntap 400\r\ntap 600 300")
    assert "run.txt:4: tap: missing Y" in game.booth.ctl("script", script, status=2).stderr
    game.settle()
    assert game.probe.buttons() == click(400, 300)


def test_hold_and_subscribe_last_until_interrupted(rig, game):
    command = [TAPBOOTHCTL, "-s", game.booth.socket_path]
    holder, watcher = rig.spawn(*command, "hold", "cursor"), rig.spawn(*command, "subscribe", "key")
    wait_until(lambda: holder.output and watcher.output, "both to start")
    assert game.booth.do("key a", "status")["holds"]["cursor"] == 1
    for process in holder, watcher:
        process.signal(signal.SIGINT)
        assert process.wait() == 0
    events = list(map(json.loads, watcher.output.splitlines()))[1:]
    assert [event["pressed"] for event in events] == [True, False]
    game.booth.wait_status("holds.cursor", 0)


def test_completion(rig, game):
    def complete(line):
        words = " ".join(f"'{word}'" for word in ["tapboothctl", *line.split(" ")])
        return shell(rig, game, f"""
            set +e; . {PROJECT}/data/tapboothctl.bash
            COMP_WORDS=({words}) COMP_CWORD={line.count(" ") + 1}
            _tapboothctl; echo "${{COMPREPLY[@]}}"
        """).split()

    assert complete("re") == ["reload", "release", "restart", "record", "replay"]
    assert complete("fi") == ["fit"]
    assert complete("--json hold ") == ["cursor", "edge-scroll"]
    assert complete("key a ") == ["down", "up"]
    assert complete("set touch.long") == ["touch.long_press_ms"]
    assert complete("--so") == ["--socket"]
    assert complete("tap ") == []
