"""`try` and `say`: what a program needs to experiment on a game."""

from harness import wait_equal


def value(booth, key):
    return booth.do(f"get {key}")["value"]


def test_tried_settings_end_with_their_connection(rig):
    booth = rig.play("wayland").booth
    trier = booth.connect()
    trier.do("try pan.style keys", "try pan.style edges", "try bind.tap none",
             "try pan.gain 2", "set pan.gain 2", "try speed.pan 2")
    assert trier.ask("try pan.style sideways")["code"] == "invalid"
    booth.do("set speed.pan 3")
    assert value(booth, "pan.style") == "edges"
    trier.close()
    wait_equal(lambda: value(booth, "pan.style"), "drag")
    assert [value(booth, key) for key in ("bind.tap", "pan.gain", "speed.pan")] == [
        "button-left", "2", "3"]
    booth.do("try pan.invert true", "try")
    assert value(booth, "pan.invert") == "false"


def test_a_message_shows_as_text(rig):
    booth = rig.play("wayland").booth
    booth.control.socket.sendall(b"say Half \xff way: 50% | Touch to stop\n")
    assert booth.control.read()["ok"]
    assert booth.status("message") == "Half ? way: 50%"
    assert "too long" in booth.ask("say " + "a" * 128)["error"]
