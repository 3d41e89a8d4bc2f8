/* Where the picture goes when it must make room or is magnified, and what the loupe shows. */
#pragma once

#include "core/base/geometry.h"

/* SHAPE_DOS is 4:3 for the video modes of DOS, whose pixels were not square, and else SHAPE_AUTO.
 */
enum shape { SHAPE_AUTO, SHAPE_DOS, SHAPE_4_3, SHAPE_5_4, SHAPE_16_10, SHAPE_16_9 };

struct framing {
	struct rect room_px; // the part of the output that is the picture's
	double zoom;         // 1 for none
	struct point focus;  // what a zoom puts in the middle, in fractions of the picture
	double covered_px;   // of the room's bottom; a zoomed picture can be moved up clear of it
};

bool framing_equal(const struct framing *a, const struct framing *b);
/* The size in square pixels that a game of that size is shown as. */
struct size shape_size_px(enum shape shape, struct rect game_px);
/* The same framing in the whole pixels of an output of another size. */
struct framing framing_rescale(struct framing framing, struct size from_px, struct size to_px);
/* The picture's rectangle, in whole pixels. A zoom makes it larger than the room. */
struct rect framing_place(const struct framing *framing, enum scaling scaling, struct size game_px);

/* Shows one part of the output, enlarged, in another. Both are empty while there is no loupe. */
struct lens {
	struct rect from_px, to_px;
};

/* Above the finger or, at the top of the screen, beside it. */
struct lens lens_place(
	const struct screen *screen, struct point finger_px, struct point aim_px, double factor);
