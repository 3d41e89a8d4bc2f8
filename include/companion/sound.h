/* The volume of the default output, on PipeWire or PulseAudio. */
#pragma once

#include <pulse/glib-mainloop.h>
#include <pulse/pulseaudio.h>

#include "companion/link.h"

struct sound {
	const struct link *link;
	pa_glib_mainloop *loop;
	pa_context *context;
	unsigned retry_ms; // the last wait for a server
	pa_cvolume volume; // with no channels while there is no output
	bool is_muted;
	int changes_under_way; // until they are done, the server tells of an older volume
};

void sound_init(struct sound *sound, const struct link *link);
/* A step up also ends muting. */
void sound_step(struct sound *sound, int by_percent);
void sound_toggle_mute(struct sound *sound);
