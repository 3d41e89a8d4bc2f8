/* One entry of the reply to `controls`, which tapbooth and its panel each fill a part of. */
#pragma once

#include "core/input/controls.h"
#include "ipc/wire/json.h"

static inline void append_target(json_object *list, const char *name, struct rect area_px,
	enum control_look look, const char *label, const char *detail) {
	static const char *const states[] = {[LOOK_RESTING] = "resting",
		[LOOK_PRESSED] = "pressed",
		[LOOK_LATCHED] = "latched",
		[LOOK_LOCKED] = "locked"};
	json_object *target = append_object(list);
	put_text(target, "name", name);
	put_rect(target, area_px);
	put_text(target, "state", states[look]);
	put_text(target, "label", label);
	put_text(target, "detail", detail);
}
