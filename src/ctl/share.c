#include "ctl/share.h"

#include "clerk/share.h"

enum outcome export_profile(struct session *session, FILE *stream) {
	json_object *status = NULL;
	json_object *settings = NULL;
	enum outcome outcome = session_request(session, "status", &status);
	outcome = outcome ? outcome : session_request(session, "get", &settings);
	if (!outcome) {
		share_export(status, settings, stream);
		outcome = fflush(stream) == 0 ? OUTCOME_OK : complain("cannot write the profile");
	}
	json_object_put(status);
	json_object_put(settings);
	return outcome;
}

enum outcome import_profile(const char *path, enum style style) {
	char installed[PATH_MAX];
	struct config_error error;
	json_object *left_out = json_object_new_array();
	if (!share_import(path, installed, left_out, &error)) {
		json_object_put(left_out);
		return complain("%s", error.text);
	}
	json_object *reply = json_object_new_object();
	put_bool(reply, "ok", true);
	put_text(reply, "path", installed);
	json_object *lines = put(reply, "left_out", json_object_new_array());
	for (size_t i = 0; i < json_object_array_length(left_out); i++) {
		json_object_array_add(
			lines, json_text(json_object_get_string(json_object_array_get_idx(left_out, i))));
	}
	print_message(style, reply);
	json_object_put(reply);
	json_object_put(left_out);
	return OUTCOME_OK;
}
