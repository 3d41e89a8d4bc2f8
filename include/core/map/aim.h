/* The place that the fingers mean, before the edge band has its say. */
#pragma once

#include "core/output/pacer.h"

struct aim {
	const struct pacer *pacer;
	bool by_pen;                      // which is never a trackpad
	struct point finger_px, meant_px; // both on the output
};

/* Starts from a finger's place or, for a trackpad, from the pointer's. */
void aim_begin(struct aim *aim, struct point output_px);
/* Follows the finger. On each axis the aim moves `gain` times as far, which may be negative. */
void aim_follow(struct aim *aim, struct point output_px, struct point gain);
/* The picture has moved. A trackpad's aim stays on its place in the game. */
void aim_follow_picture(struct aim *aim, struct rect old_picture_px);
/* The gain of a drag at that speed: 1 but on a trackpad. */
double aim_drag_gain(const struct aim *aim, double speed_mm_per_s);

struct point aim_game_px(const struct aim *aim);
/* Where buttons go down and up: the true point, even in the band. */
struct point aim_click_game_px(const struct aim *aim);
/* Where the pointer hovers: the nearest point outside the band. */
struct point aim_hover_game_px(const struct aim *aim);
