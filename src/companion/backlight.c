#include "companion/backlight.h"

#include <math.h>

static const double DIMMEST = 0.01; // of the maximum

struct light {
	char name[NAME_MAX + 1];
	double level, maximum; // the maximum is 0 if there is none
};

static char *read_attribute(const char *folder, const char *name, const char *attribute) {
	g_autofree char *path = g_build_filename(folder, name, attribute, NULL);
	char *text = NULL;
	return g_file_get_contents(path, &text, NULL, NULL) ? g_strchomp(text) : g_strdup("");
}

static double read_number(const char *folder, const char *name, const char *attribute) {
	g_autofree char *text = read_attribute(folder, name, attribute);
	return g_ascii_strtod(text, NULL);
}

/* The kernel asks that firmware's control be preferred to the platform's, and that to a raw one. */
static int rank_of(const char *folder, const char *name) {
	g_autofree char *type = read_attribute(folder, name, "type");
	if (g_str_equal(type, "firmware")) {
		return 3;
	}
	return g_str_equal(type, "platform") ? 2 : 1;
}

/* Each time, since its driver may be late and others may change it. */
static struct light find_light(const char *folder) {
	struct light light = {0};
	int best_rank = 0;
	g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
	for (const char *name; entries && (name = g_dir_read_name(entries));) {
		int rank = rank_of(folder, name);
		if (rank > best_rank) {
			best_rank = rank;
			g_strlcpy(light.name, name, sizeof light.name);
			light.level = read_number(folder, name, "brightness");
			light.maximum = read_number(folder, name, "max_brightness");
		}
	}
	return light;
}

static void tell(const struct backlight *backlight, const struct light *light, const char *flag) {
	link_send(backlight->link, "gauge brightness %ld %s",
		lround(100 * light->level / light->maximum), flag);
}

void backlight_tell(const struct backlight *backlight) {
	struct light light = find_light(backlight->class_folder);
	if (light.maximum > 0) {
		tell(backlight, &light, "");
	}
}

void backlight_step(const struct backlight *backlight, int by_percent) {
	struct light light = find_light(backlight->class_folder);
	if (light.maximum <= 0 || !backlight->session.proxy) {
		return;
	}
	// Onto a whole step, and by at least one of its own, of which it may have only a few.
	double step = light.maximum * abs(by_percent) / 100;
	double wanted = step < 1 ? light.level + copysign(1, by_percent)
							 : round((round(light.level / step) + copysign(1, by_percent)) * step);
	light.level = CLAMP(wanted, ceil(DIMMEST * light.maximum), light.maximum);
	// This waits, so that the next step starts from the new level.
	g_autoptr(GError) error = NULL;
	g_autoptr(GVariant) reply = g_dbus_proxy_call_sync(backlight->session.proxy, "SetBrightness",
		g_variant_new("(ssu)", "backlight", light.name, (guint32)light.level),
		G_DBUS_CALL_FLAGS_NONE, -1, NULL, &error);
	if (reply) {
		tell(backlight, &light, "show");
	} else {
		g_printerr("cannot set the brightness: %s\n", error->message);
	}
}

void backlight_init(
	struct backlight *backlight, const struct link *link, const char *class_folder) {
	*backlight = (struct backlight){.link = link, .class_folder = class_folder};
	// To a user's service, "auto" is the user's graphical session.
	service_watch(&backlight->session, "org.freedesktop.login1",
		"/org/freedesktop/login1/session/auto", "org.freedesktop.login1.Session");
}
