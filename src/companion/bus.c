#include "companion/bus.h"

static void announce_change(struct service *service) {
	if (service->changed) {
		service->changed(service->data);
	}
}

static void handle_owner(struct service *service) {
	g_autofree char *owner = g_dbus_proxy_get_name_owner(service->proxy);
	if (owner && service->appeared) {
		service->appeared(service->data);
	}
	announce_change(service);
}

static void handle_signal(
	GDBusProxy *proxy, const char *sender, const char *name, GVariant *arguments, void *data) {
	const struct service *service = data;
	if (service->signalled) {
		service->signalled(service->data, name, arguments);
	}
}

static void handle_proxy(GObject *source, GAsyncResult *result, void *data) {
	struct service *service = data;
	g_autoptr(GError) error = NULL;
	service->proxy = g_dbus_proxy_new_for_bus_finish(result, &error);
	if (!service->proxy) {
		g_printerr("no system bus: %s\n", error->message);
		return;
	}
	g_signal_connect_swapped(
		service->proxy, "notify::g-name-owner", G_CALLBACK(handle_owner), service);
	g_signal_connect_swapped(
		service->proxy, "g-properties-changed", G_CALLBACK(announce_change), service);
	g_signal_connect(service->proxy, "g-signal", G_CALLBACK(handle_signal), service);
	handle_owner(service);
}

void service_watch(
	struct service *service, const char *name, const char *path, const char *interface) {
	// A proxy that started the service itself would be lost for good if that timed out.
	g_bus_watch_name(
		G_BUS_TYPE_SYSTEM, name, G_BUS_NAME_WATCHER_FLAGS_AUTO_START, NULL, NULL, NULL, NULL);
	g_dbus_proxy_new_for_bus(G_BUS_TYPE_SYSTEM,
		G_DBUS_PROXY_FLAGS_DO_NOT_AUTO_START_AT_CONSTRUCTION, NULL, name, path, interface, NULL,
		handle_proxy, service);
}

bool service_get(
	const struct service *service, const char *property, const char *type, void *value) {
	g_autoptr(GVariant) variant =
		service->proxy ? g_dbus_proxy_get_cached_property(service->proxy, property) : NULL;
	if (!variant || !g_variant_is_of_type(variant, G_VARIANT_TYPE(type))) {
		return false;
	}
	g_variant_get(variant, type, value);
	return true;
}

struct call {
	const struct service *service;
	const char *method;
};

static void handle_reply(GObject *source, GAsyncResult *result, void *data) {
	g_autofree struct call *call = data;
	g_autoptr(GError) error = NULL;
	g_autoptr(GVariant) reply = g_dbus_proxy_call_finish(G_DBUS_PROXY(source), result, &error);
	if (reply) {
		return;
	}
	g_printerr("%s failed: %s\n", call->method, error->message);
	if (call->service->refused) {
		call->service->refused(call->service->data, call->method);
	}
}

void service_call(const struct service *service, const char *method, GVariant *arguments) {
	g_autoptr(GVariant) owned = arguments ? g_variant_ref_sink(arguments) : NULL;
	if (service->proxy) {
		struct call call = {service, g_intern_string(method)};
		g_dbus_proxy_call(service->proxy, method, owned, G_DBUS_CALL_FLAGS_NONE, -1, NULL,
			handle_reply, g_memdup2(&call, sizeof call));
	}
}
