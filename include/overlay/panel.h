/* The panel's process, and the turns that it takes. protocol/tapbooth-panel-v1.xml has the rules.
 */
#pragma once

#include <json.h>

#include "compositor/base/platform.h"
#include "overlay/wire/shared.h"
#include "session/supervisor.h"

struct panel_input {
	uint16_t called_code; // 0 for a touch
	struct touch touch;
	uint64_t time_us;
};

struct panel {
	struct platform *platform;
	struct filter *filter;
	const void *requests; // the protocol's implementation, whose user data is this
	struct helper helper;
	struct wl_listener gone; // on platform->panel_client
	struct wl_resource *resource;
	int shared_fd;
	struct panel_shared *shared;

	struct wl_array inputs; // of struct panel_input; kept until the panel has answered them
	size_t sent_bytes;
	bool is_summoned;  // it is to start, even though it has failed lately
	bool has_news;     // it is owed a turn
	bool wants_report; // from each turn, until it has caught up
	bool has_turn, has_answered;
	uint64_t turn_count;
	uint64_t turn_began_us, end_at_us;

	// What it has said. All of this is forgotten when it ends.
	struct panel_view view;
	json_object *report;
	bool held[CODE_COUNT];
	struct wl_signal side_button; // its plus and minus are the tablet's own buttons
};

void panel_init(struct panel *panel, struct platform *platform, struct filter *filter,
	struct supervisor *supervisor, const void *requests);
/* After its client has been destroyed. */
void panel_finish(struct panel *panel);

/* May be called from inside the filter. */
void panel_queue(struct panel *panel, struct panel_input input);
/* Whether the menu has been called, and the panel has yet to answer. */
bool panel_is_called(const struct panel *panel);
/* Whether it has yet to take in something, or its answer has yet to be acted on. */
bool panel_is_busy(const struct panel *panel);

/* Starts or ends it, and sets its time limit. Returns when to call again, or NEVER. */
uint64_t panel_tend(struct panel *panel, bool is_needed, uint64_t now_us);
/* Ends it, and with it all that it had open. It comes back when it is needed. */
void panel_dismiss(struct panel *panel);
/* Whether the shared memory is ours to write. */
bool panel_waits(const struct panel *panel);
/* Gives it a turn, if it waits and there is anything to tell. */
void panel_tell(struct panel *panel, const struct panel_state *state, uint64_t now_us);
/* For its requests. */
void panel_switch_key(struct panel *panel, uint16_t code, bool pressed);
void panel_end_turn(struct panel *panel, const struct panel_view *view);
