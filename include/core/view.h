/* What the filter offers to whoever draws it. */
#pragma once

#include "core/base/framing.h"
#include "core/filter.h"
#include "core/input/controls.h"

struct finger_view {
	struct point output_px;
	const struct control_settings *control; // NULL unless it is on one
	struct point landing_px;                // on a control: a stick's base
};

/* A finger on its way to a long press. */
struct ring_view {
	bool active;
	struct point output_px;
	uint64_t landed_us;
};

/* Changes whenever a control's look or a stick's position may have. */
uint32_t filter_controls_revision(const struct filter *filter);
/* Whether the controls are to show under those facts, while there is a window and no page. */
bool filter_wants_controls(const struct filter *filter, const struct facts *facts);
enum control_look filter_control_look(const struct filter *filter, int index);
/* Returns how many fingers are down. */
int filter_fingers(const struct filter *filter, struct finger_view fingers[CONTACTS_MAX]);
struct ring_view filter_ring(const struct filter *filter);
struct lens filter_lens(const struct filter *filter);
const struct hints *filter_hints(const struct filter *filter);
