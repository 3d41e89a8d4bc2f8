"""Works the menu as a player does: by fingers, on what `controls` lists."""


def targets(booth):
    return {target["name"]: target for target in booth.do("controls")["controls"]}


def choose(booth, *names):
    """Swipes the menu open, and taps those."""
    booth.do("drag 0 60 200 60 0")
    booth.press(*names)


def on_glass(booth, x, y):
    """Where the middle of one of the game's pixels shows."""
    status = booth.status()
    picture, game = status["picture"], status["game"]
    return (picture["x"] + (x + 0.5 - game["x"]) * picture["width"] / game["width"],
            picture["y"] + (y + 0.5 - game["y"]) * picture["height"] / game["height"])


def move_zoom(booth, across, down):
    """Taps the magnifier's map at those fractions of it."""
    area = targets(booth)["magnifier-move"]
    booth.do(f"tap {area['x'] + 1 + across * (area['width'] - 2)} "
             f"{area['y'] + 1 + down * (area['height'] - 2)}")


def find(booth, name):
    """Turns the card's leaves until that shows. Returns its name."""
    while name not in targets(booth):
        booth.press("menu-next")
    return name
