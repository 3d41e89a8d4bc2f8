#include "companion/link.h"

// The service starts both programs together.
enum { TRIES = 600, TRY_EVERY_US = 100000 };

static void handle_line(GObject *source, GAsyncResult *result, void *data) {
	struct link *link = data;
	g_autofree char *line = g_data_input_stream_read_line_finish(link->lines, result, NULL, NULL);
	json_object *message = line ? json_tokener_parse(line) : NULL;
	link->handle(link->data, message);
	if (message) {
		json_object_put(message);
		g_data_input_stream_read_line_async(
			link->lines, G_PRIORITY_DEFAULT, NULL, handle_line, link);
	}
}

static bool is_not_there_yet(const GError *error) {
	return g_error_matches(error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND) ||
		g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CONNECTION_REFUSED);
}

bool link_open(struct link *link, const char *path) {
	g_autoptr(GSocketClient) client = g_socket_client_new();
	g_autoptr(GSocketAddress) address = g_unix_socket_address_new(path);
	g_socket_client_set_enable_proxy(client, false);
	for (int try = 1; !link->connection; try++) {
		g_autoptr(GError) error = NULL;
		link->connection =
			g_socket_client_connect(client, G_SOCKET_CONNECTABLE(address), NULL, &error);
		if (error && (try == TRIES || !is_not_there_yet(error))) {
			g_printerr("%s: %s\n", path, error->message);
			return false;
		}
		g_usleep(error ? TRY_EVERY_US : 0);
	}
	link->lines =
		g_data_input_stream_new(g_io_stream_get_input_stream(G_IO_STREAM(link->connection)));
	g_data_input_stream_read_line_async(link->lines, G_PRIORITY_DEFAULT, NULL, handle_line, link);
	return true;
}

/* A failure shows as the end of the input. */
void link_send(const struct link *link, const char *format, ...) {
	va_list arguments;
	va_start(arguments, format);
	g_autofree char *command = g_strdup_vprintf(format, arguments);
	va_end(arguments);
	g_output_stream_printf(g_io_stream_get_output_stream(G_IO_STREAM(link->connection)), NULL, NULL,
		NULL, "%s\n", command);
}
