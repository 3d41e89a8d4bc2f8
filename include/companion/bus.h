/* Services on the system's D-Bus. Any of them may be missing, late or restarted. */
#pragma once

#include <gio/gio.h>
#include <stdbool.h>

struct service {
	GDBusProxy *proxy; // NULL until it has been looked for, and without a bus
	/* Each may be NULL. `changed` is for its coming, its going and its properties. */
	void (*changed)(void *data);
	void (*appeared)(void *data);
	void (*refused)(void *data, const char *method); // a service_call() has failed
	void (*signalled)(void *data, const char *name, GVariant *arguments);
	void *data;
};

void service_watch(
	struct service *service, const char *name, const char *path, const char *interface);
/* Reads a property as g_variant_get() does. Returns false if it is missing or of another type. */
bool service_get(
	const struct service *service, const char *property, const char *type, void *value);
/* Takes `arguments` over, and does not wait. A failure is logged. */
void service_call(const struct service *service, const char *method, GVariant *arguments);
