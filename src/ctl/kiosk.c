#include "ctl/kiosk.h"

#include <string.h>
#include <sys/random.h>
#include <termios.h>
#include <unistd.h>

#include "core/base/settings.h"

/* Health */

static bool is_true(const json_object *object, const char *key) {
	return json_object_get_boolean(json_object_object_get(object, key));
}

static void add_cause(json_object *causes, bool is_so, const char *cause) {
	if (is_so) {
		json_object_array_add(causes, json_text(cause));
	}
}

enum outcome health(struct session *session) {
	json_object *status = NULL;
	enum outcome outcome = session_request(session, "status", &status);
	if (outcome) {
		return outcome;
	}
	const json_object *game = json_object_object_get(status, "game");
	const json_object *kiosk = json_object_object_get(status, "kiosk");
	char failure[512];
	snprintf(failure, sizeof failure, "the game keeps failing: %s", get_text(game, "fate"));
	json_object *causes = json_object_new_array();
	add_cause(causes, is_true(game, "hung"), "the game is hung");
	add_cause(causes, is_true(game, "failing"), failure);
	add_cause(causes, !get_text(json_object_object_get(status, "output"), "name")[0],
		"there is no screen");
	add_cause(causes, !is_true(status, "has_touch_device"), "there is no touchscreen");
	const json_object *helpers = json_object_object_get(status, "failing_helpers");
	for (size_t i = 0; helpers && i < json_object_array_length(helpers); i++) {
		const json_object *helper = json_object_array_get_idx(helpers, i);
		snprintf(failure, sizeof failure, "the %s keeps failing: %s", get_text(helper, "name"),
			get_text(helper, "cause"));
		add_cause(causes, true, failure);
	}
	bool is_well = json_object_array_length(causes) == 0;

	json_object *reply = json_object_new_object();
	put_bool(reply, "ok", is_well);
	put(reply, "causes", causes);
	put_number(reply, "uptime_s", get_number(kiosk, "uptime_s"));
	double starts = get_number(game, "starts");
	put_number(reply, "restarts", starts > 0 ? starts - 1 : 0);
	put_number(reply, "visits", get_number(kiosk, "visits"));
	for (size_t i = 0; i < json_object_array_length(causes); i++) {
		complain("%s", json_object_get_string(json_object_array_get_idx(causes, i)));
	}
	print_message(session->style, reply);
	json_object_put(reply);
	json_object_put(status);
	return is_well ? OUTCOME_OK : OUTCOME_REFUSED;
}

/* The PIN */

static bool read_unseen(char *line, int size) {
	struct termios shown;
	bool is_terminal = tcgetattr(STDIN_FILENO, &shown) == 0;
	if (is_terminal) {
		struct termios hidden = shown;
		hidden.c_lflag = (hidden.c_lflag & ~(tcflag_t)ECHO) | ECHONL;
		tcsetattr(STDIN_FILENO, TCSAFLUSH, &hidden);
		fputs("PIN: ", stderr);
	}
	bool is_read = fgets(line, size, stdin);
	if (is_terminal) {
		tcsetattr(STDIN_FILENO, TCSANOW, &shown);
	}
	return is_read;
}

enum outcome hash_pin(void) {
	char pin[4 * PIN_MOST_DIGITS] = "";
	size_t length = read_unseen(pin, sizeof pin) ? strspn(pin, "0123456789") : 0;
	if (length < PIN_LEAST_DIGITS || length > PIN_MOST_DIGITS ||
		pin[length + strspn(pin + length, " \r\n")]) {
		return complain(
			"pin: expected %d to %d digits on standard input", PIN_LEAST_DIGITS, PIN_MOST_DIGITS);
	}
	pin[length] = '\0';
	uint32_t salt[2];
	if (getrandom(salt, sizeof salt, 0) != sizeof salt) {
		return complain("pin: there are no random numbers to be had");
	}
	// SHA-512 is the strongest that both glibc's and musl's crypt() have.
	char method[64];
	snprintf(method, sizeof method, "$6$rounds=20000$%08x%08x", salt[0], salt[1]);
	const char *hash = crypt(pin, method);
	if (!hash || hash[0] != '$') {
		return complain("pin: this system's crypt() lacks SHA-512");
	}
	printf("pin = %s\n", hash);
	return OUTCOME_OK;
}
