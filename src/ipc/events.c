/* The event stream. Each event is formatted once, and only if somebody subscribes to it. */
#include "ipc/events.h"

#include "ipc/inject.h"
#include "ipc/report.h"
#include "session/side_button.h"

static const struct {
	const char *name;
	enum topic topic;
} kinds[] = {
	[EVENT_TOUCH] = {"touch", TOPIC_TOUCH},
	[EVENT_PEN] = {"pen", TOPIC_TOUCH},
	[EVENT_STATE] = {"state", TOPIC_GESTURE},
	[EVENT_GESTURE] = {"gesture", TOPIC_GESTURE},
	[EVENT_PAN] = {"pan", TOPIC_WATCH},
	[EVENT_KEYSTROKE] = {"keystroke", TOPIC_KEYSTROKE},
	[EVENT_MOTION] = {"motion", TOPIC_POINTER},
	[EVENT_DELTA] = {"delta", TOPIC_POINTER},
	[EVENT_STEP] = {"step", TOPIC_POINTER},
	[EVENT_BUTTON] = {"button", TOPIC_POINTER},
	[EVENT_KEY] = {"key", TOPIC_KEY},
	[EVENT_WHEEL] = {"wheel", TOPIC_POINTER},
	[EVENT_GAMEPAD_BUTTON] = {"key", TOPIC_KEY},
	[EVENT_AXIS] = {"axis", TOPIC_KEY},
	[EVENT_BUILTIN] = {"action", TOPIC_GESTURE},
};

static bool is_wanted(const struct ipc *ipc, enum topic topic) {
	return ipc->topics & 1U << topic;
}

static json_object *new_event(const char *name, uint64_t time_us, uint32_t serial) {
	json_object *object = json_object_new_object();
	put_text(object, "event", name);
	put_count(object, "time_us", time_us);
	put_count(object, "serial", serial);
	return object;
}

static void broadcast(struct ipc *ipc, unsigned topics, json_object *object) {
	const char *line = json_line(object);
	struct client *client;
	wl_list_for_each (client, &ipc->clients, link) {
		if (client->topics & topics) {
			connection_queue(&client->connection, line);
		}
	}
	json_object_put(object);
	ipc_schedule_batch(ipc);
}

/* Sources are addresses, which are not for others to see. The oldest number is reused. */
static int source_number(struct ipc *ipc, const void *source) {
	for (int number = 0; number < SOURCES_MAX; number++) {
		if (ipc->sources[number] == source) {
			return number;
		}
	}
	int number = ipc->next_source;
	ipc->next_source = (number + 1) % SOURCES_MAX;
	ipc->sources[number] = source;
	return number;
}

static void put_touch(json_object *object, struct ipc *ipc, const struct event *event) {
	const struct touch *touch = event->touch;
	put_text(object, "phase", phase_names[touch->phase]);
	put_number(object, "source", source_number(ipc, touch->source));
	if (touch->phase != TOUCH_FRAME) {
		put_number(object, "id", touch->id);
		put_text(object, "to", event->name);
	}
	if (phase_has_point(touch->phase)) {
		put_point(object, touch->output_px);
	}
}

static void put_chase(json_object *object, const struct chase_report *chase) {
	put_text(object, "event", chase_kind_names[chase->kind]);
	put_text(object, "phase", chase_phase_names[chase->phase]);
	put_point(object, chase->wanted_px);
	put_number(object, "from_x", chase->origin_px.x);
	put_number(object, "from_y", chase->origin_px.y);
	put_number(object, "sent_x", chase->sent.x);
	put_number(object, "sent_y", chase->sent.y);
	put_count(object, "game_frames", chase->game_frames);
	put_number(object, "attempt", chase->attempt);
	put_bool(object, "checked", chase->is_checked);
	put_bool(object, "timed", chase->is_timed);
	put_bool(object, "busy", chase->is_busy);
	put_bool(object, "steady", chase->draws_steadily);
}

static void put_keystroke(json_object *object, const struct ipc *ipc, const struct event *event) {
	if (event->name) {
		put_text(object, "text", event->name);
	} else {
		put(object, "key", json_code_name(&ipc->subjects, event->code));
		put_bool(object, "pressed", event->pressed);
	}
}

static void put_fields(json_object *object, struct ipc *ipc, const struct event *event) {
	enum event_kind kind = event->kind;
	const char *name = kinds[kind].name;
	if (kind == EVENT_TOUCH) {
		put_touch(object, ipc, event);
		return;
	}
	if (kind == EVENT_PAN) {
		put_chase(object, event->chase);
		return;
	}
	if (kind == EVENT_PEN) {
		put_pen(object, event->pen);
		return;
	}
	if (kind == EVENT_KEYSTROKE) {
		put_keystroke(object, ipc, event);
		return;
	}
	if (kind == EVENT_AXIS) {
		put_text(object, name, axis_names[event->code]);
		put_number(object, "value", event->value);
		return;
	}
	if (kind == EVENT_STATE || kind == EVENT_GESTURE) {
		put_text(object, name, event->name);
	} else if (kind != EVENT_MOTION && kind != EVENT_DELTA && kind != EVENT_STEP) {
		put(object, name, json_code_name(&ipc->subjects, event->code));
	}
	if (kind == EVENT_BUTTON || kind == EVENT_KEY || kind == EVENT_GAMEPAD_BUTTON) {
		put_count(object, "code", event->code);
		put_bool(object, "pressed", event->pressed);
	}
	if (kind == EVENT_GESTURE || (kinds[kind].topic == TOPIC_POINTER && kind != EVENT_DELTA)) {
		put_point(object, event->at);
	}
	if (kind == EVENT_DELTA || kind == EVENT_STEP) {
		put_number(object, "dx", event->delta.x);
		put_number(object, "dy", event->delta.y);
	}
	if (kinds[kind].topic != TOPIC_GESTURE) {
		put_count(object, "waited_us", event->waited_us);
	}
}

/* A finger on one of our own screens may be answering the experiment's question. */
static void note_landing(struct ipc *ipc, const struct event *event) {
	bool is_finger = event->kind == EVENT_TOUCH && event->touch->phase == TOUCH_DOWN &&
		event->route != ROUTE_OWN_SCREEN;
	bool is_pen = event->kind == EVENT_PEN && event->pen->pressed[PEN_TIP] &&
		ipc->subjects.overlay->question == QUESTION_NONE;
	if (is_finger || is_pen) {
		struct client *client;
		wl_list_for_each (client, &ipc->clients, link) {
			client_note_landing(client, is_finger ? event->touch->source : event->pen->source);
		}
	}
}

void ipc_publish(struct ipc *ipc, const struct event *event) {
	note_landing(ipc, event);
	if (ipc->toucher && event->kind == EVENT_TOUCH) {
		inject_note_route(ipc->toucher, event);
	}
	enum topic topic = kinds[event->kind].topic;
	// Subscribers get a frame's motion, delta or step, whatever form it took on the wire.
	if (event->kind != EVENT_POINTER_FRAME && is_wanted(ipc, topic)) {
		json_object *object = new_event(kinds[event->kind].name, event->time_us, event->serial);
		put_fields(object, ipc, event);
		broadcast(ipc, 1U << topic, object);
	}
}

bool ipc_is_watched(const struct ipc *ipc) {
	return is_wanted(ipc, TOPIC_WATCH);
}

/* Two that steered one pan would fight. */
void ipc_relieve_watcher(struct ipc *ipc) {
	broadcast(ipc, 1U << TOPIC_WATCH, new_event("relieved", clock_now_us(), 0));
}

void ipc_publish_focus(struct ipc *ipc, unsigned focus_loss) {
	if (focus_loss) {
		struct client *client;
		wl_list_for_each (client, &ipc->clients, link) {
			inject_note_focus_lost(client);
		}
	}
	if (is_wanted(ipc, TOPIC_FOCUS)) {
		json_object *object = new_event("focus", clock_now_us(), 0);
		report_focus(object, focus_loss);
		broadcast(ipc, 1U << TOPIC_FOCUS, object);
	}
}

void ipc_offer_side_button(void *owner, void *data) {
	struct ipc *ipc = owner;
	struct side_button *button = data;
	if (is_wanted(ipc, TOPIC_TABLET)) {
		json_object *object = new_event("side-button", clock_now_us(), 0);
		put_text(object, "button", button->name);
		put_bool(object, "pressed", button->pressed);
		broadcast(ipc, 1U << TOPIC_TABLET, object);
		button->is_taken = true;
	}
}

void ipc_publish_settings(void *owner, void *data) {
	if (is_wanted(owner, TOPIC_TABLET)) {
		broadcast(owner, 1U << TOPIC_TABLET, new_event("settings", clock_now_us(), 0));
	}
}

/* `value_key` may be NULL. */
static void publish_game_change(
	struct ipc *ipc, const char *change, const char *value_key, int value) {
	if (is_wanted(ipc, TOPIC_GAME)) {
		json_object *object = new_event("game", clock_now_us(), 0);
		put_text(object, "change", change);
		if (value_key) {
			put_number(object, value_key, value);
		}
		broadcast(ipc, 1U << TOPIC_GAME, object);
	}
}

void ipc_publish_game(struct ipc *ipc, const struct game_news *news) {
	if (news->kind == GAME_EXITED) {
		publish_game_change(ipc, "exited", "status", news->value);
		return;
	}
	struct client *client;
	wl_list_for_each (client, &ipc->clients, link) {
		client->job.game_started = true;
	}
	publish_game_change(ipc, "started", "pid", news->value);
}

void ipc_publish_window(struct ipc *ipc, bool has_window) {
	publish_game_change(ipc, has_window ? "window" : "window-gone", NULL, 0);
}

/* Without it, a subscriber could not tell the end from having been dropped. */
void ipc_publish_end(struct ipc *ipc) {
	broadcast(ipc, TOPICS_USUAL | 1U << TOPIC_TABLET | 1U << TOPIC_KEYSTROKE,
		new_event("end", clock_now_us(), 0));
}
