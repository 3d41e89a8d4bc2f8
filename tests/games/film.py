"""Films OpenTTD a frame at a time, and draws each finger where tapbooth was told that it is."""

import sys
import tempfile
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from catalogue import open_map
from harness.booth import Booth
from harness.rig import Rig

Place = tuple[float, float]

SIZE_PX = 640, 400
FINGER_RADIUS_PX = 34
STEP_MS, PAUSE_MS = 70, 600
LIMIT_BYTES = 1_000_000


class Film:
    def __init__(self, booth: Booth) -> None:
        self.booth = booth
        self.frames: list[Image.Image] = []
        self.durations_ms: list[int] = []

    def shoot(self, caption: str, fingers: list[Place], duration_ms: int) -> None:
        self.booth.wait_frames(4)
        frame = self.booth.screenshot()
        pen = ImageDraw.Draw(frame, "RGBA")
        for place in fingers:
            pen.circle(place, FINGER_RADIUS_PX, fill="#ffffff90", outline="white", width=5)
        font = ImageFont.truetype("DejaVuSans-Bold.ttf", 38)
        pen.text((640, 735), caption, "white", font, "mm", stroke_width=5, stroke_fill="black")
        self.frames.append(frame.resize(SIZE_PX, Image.Resampling.LANCZOS))
        self.durations_ms.append(duration_ms)

    def touch(self, change: str, fingers: list[Place]) -> None:
        changes = (f"{change} {number} {x} {y}" for number, (x, y) in enumerate(fingers))
        self.booth.do("touch " + " ".join(changes))

    def gesture(self, caption: str, starts: list[Place], ends: list[Place], steps: int) -> None:
        self.touch("down", starts)
        self.shoot(caption, starts, 4 * STEP_MS)
        for step in range(1, steps + 1):
            way = step / steps
            fingers = [(x + (end_x - x) * way, y + (end_y - y) * way)
                       for (x, y), (end_x, end_y) in zip(starts, ends)]
            self.touch("move", fingers)
            self.shoot(caption, fingers, STEP_MS)
        self.booth.do("touch " + " ".join(f"up {number}" for number in range(len(starts))))
        self.booth.do("wait idle")
        self.shoot(caption, [], PAUSE_MS)

    def save(self, path: Path) -> None:
        self.frames[0].save(path, save_all=True, append_images=self.frames[1:], loop=0,
                            duration=self.durations_ms, quality=50, method=6)
        assert path.stat().st_size < LIMIT_BYTES


def main(path: Path) -> None:
    with tempfile.TemporaryDirectory() as folder, Rig(Path(folder)) as rig:
        booth = open_map(rig, "openttd")
        # A finger rests while each frame is taken.
        booth.do("set touch.long_press_ms 60000", "set feedback.ring false", "set menu.handle_ms 0")
        film = Film(booth)
        film.gesture("Two fingers move the map", [(300, 190), (420, 170)],
                     [(700, 450), (820, 430)], 12)
        film.gesture("A pinch zooms", [(480, 380), (640, 320)], [(425, 400), (695, 300)], 6)
        film.gesture("A tap clicks", [(899, 10)], [], 0)
        film.gesture("A tap clicks", [(903, 87)], [], 0)
        film.gesture("One finger drags", [(520, 560)], [(900, 620)], 8)
        film.save(path)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
