#include "companion/sound.h"

#include <math.h>

enum { FIRST_RETRY_MS = 250, LAST_RETRY_MS = 60000 };

static const char DEFAULT_OUTPUT[] = "@DEFAULT_SINK@";

static void connect_to_server(void *data);

/* Returns whether it has begun. */
static bool leave_running(pa_operation *operation) {
	if (operation) {
		pa_operation_unref(operation);
	}
	return operation != NULL;
}

static double percent_of(const struct sound *sound) {
	return 100.0 * pa_cvolume_max(&sound->volume) / PA_VOLUME_NORM;
}

static void tell(const struct sound *sound, const char *flag) {
	if (sound->volume.channels == 0) {
		link_send(sound->link, "gauge volume");
	} else {
		link_send(sound->link, "gauge volume %ld %s",
			sound->is_muted ? 0 : lround(fmin(100, percent_of(sound))), flag);
	}
}

/* Following the server */

static void handle_output(pa_context *context, const pa_sink_info *output, int end, void *data) {
	struct sound *sound = data;
	if (end <= 0 && sound->changes_under_way == 0) {
		sound->volume = output ? output->volume : (pa_cvolume){0};
		sound->is_muted = output && output->mute;
		tell(sound, "");
	}
}

static void read_output(struct sound *sound) {
	leave_running(
		pa_context_get_sink_info_by_name(sound->context, DEFAULT_OUTPUT, handle_output, sound));
}

static void handle_news(
	pa_context *context, pa_subscription_event_type_t type, uint32_t index, void *data) {
	read_output(data);
}

static void handle_state(pa_context *context, void *data) {
	struct sound *sound = data;
	if (pa_context_get_state(context) == PA_CONTEXT_READY) {
		sound->retry_ms = 0;
		leave_running(pa_context_subscribe(
			context, PA_SUBSCRIPTION_MASK_SINK | PA_SUBSCRIPTION_MASK_SERVER, NULL, NULL));
		read_output(sound);
	} else if (pa_context_get_state(context) == PA_CONTEXT_FAILED) {
		sound->volume.channels = 0;
		sound->changes_under_way = 0;
		tell(sound, "");
		sound->retry_ms = CLAMP(2 * sound->retry_ms, FIRST_RETRY_MS, LAST_RETRY_MS);
		g_timeout_add_once(sound->retry_ms, connect_to_server, sound);
	}
}

static void connect_to_server(void *data) {
	struct sound *sound = data;
	g_clear_pointer(&sound->context, pa_context_unref);
	sound->context = pa_context_new(pa_glib_mainloop_get_api(sound->loop), "tapbooth");
	pa_context_set_state_callback(sound->context, handle_state, sound);
	pa_context_set_subscribe_callback(sound->context, handle_news, sound);
	pa_context_connect(sound->context, NULL, PA_CONTEXT_NOAUTOSPAWN, NULL);
}

/* Changing it */

static void handle_done(pa_context *context, int success, void *data) {
	struct sound *sound = data;
	if (--sound->changes_under_way == 0) {
		read_output(sound);
	}
}

static void apply(struct sound *sound) {
	leave_running(pa_context_set_sink_volume_by_name(
		sound->context, DEFAULT_OUTPUT, &sound->volume, NULL, NULL));
	if (leave_running(pa_context_set_sink_mute_by_name(
			sound->context, DEFAULT_OUTPUT, sound->is_muted, handle_done, sound))) {
		sound->changes_under_way++;
	}
	tell(sound, "show");
}

void sound_step(struct sound *sound, int by_percent) {
	if (sound->volume.channels > 0) {
		double step = abs(by_percent);
		double percent = round(percent_of(sound) / step) * step + by_percent;
		pa_cvolume_scale(
			&sound->volume, (pa_volume_t)lround(CLAMP(percent, 0, 100) / 100 * PA_VOLUME_NORM));
		sound->is_muted = sound->is_muted && by_percent < 0;
		apply(sound);
	}
}

void sound_toggle_mute(struct sound *sound) {
	if (sound->volume.channels > 0) {
		sound->is_muted = !sound->is_muted;
		apply(sound);
	}
}

void sound_init(struct sound *sound, const struct link *link) {
	*sound = (struct sound){.link = link, .loop = pa_glib_mainloop_new(NULL)};
	connect_to_server(sound);
}
