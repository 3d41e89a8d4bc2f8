#include <fcntl.h>
#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "config/table.h"
#include "rig.h"
#include "storage/describe.h"
#include "storage/ini.h"

#define assert_contains(text, part)                                                                \
	do {                                                                                           \
		if (!strstr(text, part)) {                                                                 \
			fail_msg("\"%s\" is not in \"%s\"", part, text);                                       \
		}                                                                                          \
	} while (0)

static struct config_error error;
static char folder[] = "/tmp/tapbooth-config-XXXXXX";

static void write_bytes(const char *path, const char *bytes, size_t size) {
	int fd = creat(path, 0600);
	assert_true(fd >= 0 && write(fd, bytes, size) == (ssize_t)size && close(fd) == 0);
}

static void write_file(const char *path, const char *text) {
	write_bytes(path, text, strlen(text));
}

/* The configuration as it prints, or the error. It lasts until the next call. */
static const char *outcome_checking(struct config_sources sources, bool checks) {
	static char text[1 << 16];
	struct config *config = load_config(&sources, &error);
	if (!config || (checks && !describe_check(config, &error))) {
		config_destroy(config);
		return error.text;
	}
	FILE *stream = fmemopen(text, sizeof text, "w");
	describe_print(config, stream);
	fclose(stream);
	config_destroy(config);
	return text;
}

static const char *outcome(struct config_sources sources) {
	return outcome_checking(sources, false);
}

static const char *outcome_of(const char *ini) {
	write_file("a.ini", ini);
	return outcome_checking((struct config_sources){.file = "a.ini"}, true);
}

static void files_as_people_save_them_read_like_a_clean_one(void **state) {
	const char *const variants[] = {
		"[touch]\r\nmode = hover\r\nthreshold_mm = 2.5\r\n[control a]\r\naction = Ctrl+s\r\n",
		"[touch]\rmode = hover\rthreshold_mm = 2.5\r[control a]\raction = Ctrl+s\r",
		"\xef\xbb\xbf[touch]\nmode = hover\nthreshold_mm = 2.5\n[control a]\naction = Ctrl+s",
		"  [touch]\n  mode = hover\n\tthreshold_mm = 2.5\n [control a]\n    action = Ctrl+s\n",
		"[touch] \nmode = hover  \nthreshold_mm=2.50\t\n\n\n[ control  a ]\naction = Ctrl + s \n",
		"[Touch]\nMODE = Hover\nThreshold_MM = 2.5\n[CONTROL A]\nAction = CTRL+S\n",
		"# x\n[touch] ; y\nmode = hover ; z\nthreshold_mm = 2.5 # mm\n[control a]\naction: Control_L+s\n",
	};
	char *clean = strdup(
		outcome_of("[touch]\nmode = hover\nthreshold_mm = 2.5\n[control a]\naction = Ctrl+s\n"));
	assert_contains(clean, "mode = hover\npx_per_mm = 0\nthreshold_mm = 2.5\n");
	for (size_t i = 0; i < sizeof variants / sizeof *variants; i++) {
		assert_string_equal(outcome_of(variants[i]), clean);
	}
	free(clean);
}

static void an_include_takes_quotes_and_comments_like_other_values(void **state) {
	write_file("b.ini", "[touch]\nmode = hover\n");
	assert_contains(outcome_of("[profile]\ninclude = b.ini # mine\n"), "mode = hover\n");
	assert_contains(outcome_of("[profile]\ninclude = \"b.ini\"  ; mine\n"), "mode = hover\n");
}

static void errors_name_file_line_key_and_what_was_expected(void **state) {
	const char *const cases[][2] = {
		{"[touch]\n\nthreshold_mm = 2,5",
			"a.ini:3: touch.threshold_mm = 2,5: expected a number from 0 to 50; write a decimal point"},
		{"[touch]\nthreshold_mm = nan", "a.ini:2: touch.threshold_mm = nan: expected a number"},
		{"[touch]\nlong_press_ms = 1e99", "expected a whole number from 50 to 60000"},
		{"[touch]\nlong_press_ms = 600.5", "expected a whole number"},
		{"[touch]\nlong_press_ms =", "expected a whole number"},
		{"[speed]\nzoom = 3.1", "expected a number from 0.25 to 3"},
		{"[touch]\nmode = mouse", "expected one of point, direct, hover, trackpad, look"},
		{"[pan]\ninvert = maybe", "expected true or false"},
		{"[touch]\ntreshold_mm = 1",
			"a.ini:2: touch.treshold_mm: unknown key; the nearest is touch.threshold_mm"},
		{"[touch]\nlong_press = 1", "the nearest is touch.long_press_ms"},
		{"[toch]\nmode = look", "the nearest is touch.mode"},
		{"[touch]\nband_px = 3", "the nearest is edge.band_px"},
		{"[control]\nlabel = x", "the nearest is control.NAME.label"},
		{"mode = look", "a.ini:1: mode: expected a [section] line"},
		{"[touch]\nmode\nbad = 1", "a.ini:2: expected [section], key = value"},
		{"[bind]\ntap = Ctrl+wat", "\"wat\" names nothing"},
		{"[bind]\ntap = pan", "only a drag can pan"},
		{"[bind]\ntap = wheel-up+a", "last in the chord"},
		{"[bind]\ntap = a+b+c+d+e", "a.ini:2: bind.tap: expected a chord of at most 4"},
		{"[bind]\ntap = Cyrillic_a", "a.ini:2: bind.tap: the keyboard layout has no key"},
		{"[keyboard]\nlayout = nowhere", "a.ini:2: keyboard.layout: expected a keyboard layout"},
		{"[shortcut]\nquit_alt = shift+Control_R+f1",
			"a.ini:2: shortcut.quit_alt: Shift+Control_R+F1 is also shortcut.legend"},
		{"[shortcut]\nquit = Left", "is also pan.left"},
		{"[shortcut]\nquit = button-left", "expected keys only"},
		{"[output]\nmode = 1920", "WIDTHxHEIGHT"},
		{"[region a]\nrect = 1 2 3", "X Y WIDTH HEIGHT"},
		{"[device a]\ncalibration = 1,5 0 0 0 1 0", "write a decimal point"},
		{"[game]\ncommand = sh -c 'open", "a.ini:2: game.command: expected a program"},
		{"[game]\ncommand = $(id)", "a.ini:2: game.command: expected a program"},
		{"[control a]\nlabel = \xe9", "expected UTF-8"},
		{"[control \xe9]\nx = 1", "the section's name: expected UTF-8"},
		{"[t\xf6uch]\nmode = look", "the section's name: expected UTF-8"},
		{"[control a]\nlabel = \"a ; b\"", "no control character and no \" ;\""},
		{"[picture]\nsize = \"800x600", "WIDTHxHEIGHT"},
		{"[profile]\ninclude = direct\n[bind]\ntwo_finger_tap = button-right",
			"a.ini:4: bind.two_finger_tap: button-right is never sent, because touch.mode = direct"},
		{"[bind]\nlong_press = button-right\n[touch]\nmode = hover", "a.ini:2: bind.long_press: "},
		{"[control a]\nswitch_to = b", "a.ini:2: control.a.switch_to: no control is on \"b\""},
		{"[control a]\nx = -1",
			"a.ini:2: control.a.x: control \"a\" at 1280x800 and 6.3 px/mm: is partly off"},
		{"[control a]\nwidth = 8", "less than 9 mm"},
		{"[control a]\nx = 0\n[control b]\nx = 10", "overlaps control \"a\""},
		{"[profile]\ninclude = missing", "a.ini:2: profile.include: no profile \"missing\""},
		{"[profile]\ninclude = a.ini", "does a file include itself?"},
	};
	for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
		assert_contains(outcome_of(cases[i][0]), cases[i][1]);
	}
}

static void input_past_a_limit_is_refused(void **state) {
	static char text[INI_FILE_MAX_BYTES + 2];
	memset(text, '#', INI_FILE_MAX_BYTES);
	assert_contains(outcome_of(text), "[touch]");
	text[INI_FILE_MAX_BYTES] = '\n';
	assert_contains(outcome_of(text), "a.ini: the file is too large; expected at most 1 MiB");
	snprintf(text, sizeof text, "[touch]\nmode = %0*d\n", CONFIG_LINE_MAX_BYTES, 0);
	assert_contains(outcome_of(text), "a.ini:2: the line is too long; expected at most");
	assert_contains(outcome((struct config_sources){.file = "/dev/zero"}), "too large");
	assert_contains(outcome((struct config_sources){.file = "."}), "cannot read");
	write_bytes("a.ini", "\xff\xfe[\0t\0", 6);
	assert_contains(outcome((struct config_sources){.file = "a.ini"}), "not UTF-16");

	size_t length = 0;
	for (int i = 0; i <= REGIONS_MAX; i++) {
		length += (size_t)snprintf(text + length, 64, "[region %d]\nrect = 0 0 1 1\n", i);
	}
	assert_contains(outcome_of(text), "expected at most 64 region sections");
}

static void assert_prints_back(const char *printed) {
	char *first = strdup(printed);
	assert_memory_equal(first, "[game]", 6);
	assert_string_equal(outcome_of(first), first);
	free(first);
}

static void what_is_printed_reads_back_unchanged(void **state) {
	assert_prints_back(
		outcome_of("[game]\ncommand = \"/opt/my game\" -a 'b c'\n"
				   "[output]\nmode = 1920x1080@59.94Hz\n"
				   "[device Goodix v1.2]\nsize_mm = 217.5 x 136\ncalibration = 0, -1, 1, 1, 0, 0\n"
				   "[control a]\nlabel = \";\"\nwidth = 12.5%\n"
				   "[control b]\nlabel = \" Ü #1 \"\ny = 20mm\n"));
}

static void shipped_profiles_print_back_and_fit_common_screens(void **state) {
	const char *const screens[][2] = {
		{"output.mode=1280x800", "touch.px_per_mm=5.9"},
		{"output.mode=2560x1600", "touch.px_per_mm=11.8"},
		{"output.mode=800x1280", "touch.px_per_mm=5.9"},
		{"output.mode=1920x1200", "touch.px_per_mm=11.1"},
	};
	glob_t paths;
	assert_int_equal(glob(PROFILES "/*.ini", 0, NULL, &paths), 0);
	for (size_t i = 0; i < paths.gl_pathc; i++) {
		for (size_t j = 0; j < sizeof screens / sizeof *screens; j++) {
			assert_prints_back(outcome_checking((struct config_sources){.file = "/dev/null",
													.profile = paths.gl_pathv[i],
													.overrides = screens[j],
													.override_count = 2},
				true));
		}
	}
	globfree(&paths);
}

static void later_sources_override_earlier_ones(void **state) {
	write_file("system/tapbooth/tapbooth.ini",
		"[speed]\npan = 2\nzoom = 2\nrotate = 2\n[edge]\nband_px = 2");
	write_file("user/tapbooth/tapbooth.ini", "[speed]\npan = 3\nzoom = 3\nrotate = 3\n");
	write_file("user/tapbooth/profiles/mine.ini", "[speed]\npan = 0.5\nzoom = 0.5\n");
	const char *const overrides[] = {"speed.pan = 0.25"};
	struct config_sources sources = {
		.profile = "mine", .overrides = overrides, .override_count = 1, .game = "/usr/games/other"};
	write_file("user/tapbooth/games/%s game.ini", "[speed]\npan = 1.5\nzoom = 1.5\n");
	const char *text = outcome(sources);
	assert_contains(text, "pan = 0.25\nzoom = 0.5\nrotate = 3\n");
	assert_contains(text, "\nband_px = 2\n");
	sources.game = "../../bin/%s game";
	assert_contains(outcome(sources), "pan = 0.25\nzoom = 1.5\nrotate = 3\n");
	assert_contains(outcome_of(""), "pan = 1\nzoom = 1\nrotate = 1\n");
}

static void every_value_may_stand_in_quotes(void **state) {
	static char quoted[1 << 16];
	char *plain = strdup(outcome_of(
		"[region a]\nrect = 1 2 3 4\n[device a]\nsize_mm = 80x60\n[control a]\nlabel = #1\n"));
	const char *const comments[] = {"", " # a \"b\"", "\t; c"};
	for (size_t i = 0; i < sizeof comments / sizeof *comments; i++) {
		FILE *stream = fmemopen(quoted, sizeof quoted, "w");
		for (const char *line = plain; *line; line = strchr(line, '\n') + 1) {
			int length = (int)strcspn(line, "\n");
			int key = (int)strcspn(line, "=\n");
			int blanks = key < length ? 1 + (line[key + 1] == ' ') : 0;
			fprintf(stream, blanks ? "%.*s= \"%.*s\"%s\n" : "%.*s%.*s%s\n", key, line,
				length - key - blanks, line + key + blanks, comments[i]);
		}
		fclose(stream);
		assert_string_equal(outcome_of(quoted), plain);
	}
	free(plain);
	set("picture.size", "\"800x600\" ; small");
	assert_float_equal(rig.config->settings.picture.size_px.height, 600, 0);
}

static void a_quoted_command_is_a_command_line_unless_it_names_a_program(void **state) {
	assert_contains(outcome_of("[game]\ncommand = \"sh -c 'a b'\" # c"), "command = sh -c 'a b'\n");
	assert_contains(outcome_of("[game]\ncommand = \"/bin/sh x\""), "command = /bin/sh x\n");
	assert_contains(outcome_of("[game]\ncommand = \"/opt/a b\""), "command = \"/opt/a b\"\n");
}

static void a_command_loses_its_comment_and_a_pasted_space(void **state) {
	assert_contains(outcome_of("[game]\ncommand = \u00a0sh #fff 'a # b' \\' # it's mine"),
		"command = sh #fff 'a # b' \\'\n");
}

static void an_unused_binding_warns_only_if_the_user_chose_it(void **state) {
	const char *const fine[] = {"[touch]\nmode = direct\n[bind]\ntap = none\ndrag = a",
		"[profile]\ninclude = trackpad\n[touch]\nmode = direct"};
	for (size_t i = 0; i < sizeof fine / sizeof *fine; i++) {
		assert_contains(outcome_of(fine[i]), "\nmode = direct\n");
	}
	write_file("a.ini", "[touch]\nmode = direct\n[bind]\ntap = a");
	struct config *config = load_config(&(struct config_sources){.file = "a.ini"}, &error);
	assert_contains(config->warning.text, "a.ini:4: bind.tap: a is never sent");
	config_destroy(config);
}

static void sixty_four_includes_are_the_most(void **state) {
	char text[2048] = "[profile]\n";
	char *end = text + strlen(text);
	for (int i = 0; i < 64; i++) {
		end = stpcpy(end, "include = b.ini\n");
	}
	struct config_sources sources = {.file = "/dev/null", .profile = "a.ini"};
	write_file("b.ini", "[touch]\nmode = hover\n");
	write_file("a.ini", text);
	assert_contains(outcome(sources), "\nmode = hover\n");
	stpcpy(end, "include = b.ini\n");
	write_file("a.ini", text);
	assert_contains(outcome(sources), "a.ini:66: profile.include: expected at most 64");
}

static void a_silent_pipe_is_not_waited_for(void **state) {
	assert_int_equal(mkfifo("pipe.ini", 0600), 0);
	int writer = open("pipe.ini", O_RDWR);
	write_file("a.ini", "[profile]\ninclude = pipe.ini");
	struct loaded *loaded = loaded_create(&(struct sources){.profile = "a.ini"});
	assert_false(load_machine(loaded, false, &error));
	assert_contains(error.text, "pipe.ini: cannot read: its writer has not finished");
	error.text[0] = '\0';
	assert_false(load_profile(loaded, "a.ini", &error));
	assert_contains(error.text, "pipe.ini: cannot read: its writer has not finished");
	loaded_destroy(loaded);
	close(writer);
}

static void a_change_shares_the_keymap_unless_the_keyboard_changed(void **state) {
	set("keyboard.layout", "fr,us");
	set("keyboard.layout", "de");
	struct config *same = config_setting("speed.pan", "2", &error);
	struct config *other = config_setting("keyboard.layout", "fr", &error);
	assert_ptr_equal(same->keymap, rig.config->keymap);
	assert_ptr_not_equal(other->keymap, rig.config->keymap);
	config_destroy(same);
	config_destroy(other);
}

static void key_names_follow_the_layout(void **state) {
	struct action action;
	set("keyboard.layout", "fr");
	assert_true(action_parse(VALUE_ACTION, "a", rig.config->keymap, &action, &error));
	assert_int_equal(action.chord.codes[0], KEY_Q);
}

static void a_failed_change_changes_nothing(void **state) {
	assert_null(config_setting("touch.threshold_mm", "99", &error));
	assert_null(config_setting("control.new.x", "far", &error));
	assert_null(config_setting("game.command", "sh", &error));
	assert_float_equal(rig.config->settings.touch.threshold_mm, 3, 0);
	assert_int_equal(rig.config->settings.control_count, 0);
}

static void every_setting_has_a_valid_default_and_a_line_in_the_manual(void **state) {
	static char manual[1 << 16];
	int fd = open(MANUAL, O_RDONLY);
	assert_true(fd >= 0 && read(fd, manual, sizeof manual - 1) > 0 && close(fd) == 0);
	for (const struct section *section = sections; section->name; section++) {
		for (const struct setting *setting = section->settings; setting->key; setting++) {
			char text[FIELD_KEY_MAX];
			snprintf(text, sizeof text, "%s%s.%s", section->name, section->max_entries ? ".a" : "",
				setting->key);
			struct layers layers = {0};
			assert_true(
				layer_put(&layers.at[LAYER_SET], text, setting->preset, (struct place){0}, &error));
			struct config *config = config_resolve(&layers, rig.config, &error);
			layers_drop(&layers);
			assert_non_null(config);
			config_destroy(config);
			snprintf(text, sizeof text, "*%s*", setting->key);
			assert_contains(manual, text);
		}
	}
}

static const char *const SCRATCH[] = {"system", "system/tapbooth", "user", "user/tapbooth",
	"user/tapbooth/profiles", "user/tapbooth/games", "a.ini", "b.ini", "pipe.ini",
	"user/tapbooth/games/%s game.ini", "system/tapbooth/tapbooth.ini", "user/tapbooth/tapbooth.ini",
	"user/tapbooth/profiles/mine.ini"};

static int enter_scratch(void **state) {
	if (!mkdtemp(folder) || chdir(folder) != 0) {
		return -1;
	}
	for (int i = 0; !strchr(SCRATCH[i], '.'); i++) {
		mkdir(SCRATCH[i], 0700);
	}
	char path[64];
	snprintf(path, sizeof path, "%s/system", folder);
	setenv("XDG_CONFIG_DIRS", path, true);
	snprintf(path, sizeof path, "%s/user", folder);
	setenv("XDG_STATE_HOME", path, true);
	return setenv("XDG_CONFIG_HOME", path, true);
}

static int leave_scratch(void **state) {
	for (size_t i = sizeof SCRATCH / sizeof *SCRATCH; i > 0; i--) {
		remove(SCRATCH[i - 1]);
	}
	return rmdir(folder);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		RIG_TEST(files_as_people_save_them_read_like_a_clean_one),
		RIG_TEST(an_include_takes_quotes_and_comments_like_other_values),
		RIG_TEST(errors_name_file_line_key_and_what_was_expected),
		RIG_TEST(input_past_a_limit_is_refused),
		RIG_TEST(what_is_printed_reads_back_unchanged),
		RIG_TEST(shipped_profiles_print_back_and_fit_common_screens),
		RIG_TEST(later_sources_override_earlier_ones),
		RIG_TEST(every_value_may_stand_in_quotes),
		RIG_TEST(a_quoted_command_is_a_command_line_unless_it_names_a_program),
		RIG_TEST(a_command_loses_its_comment_and_a_pasted_space),
		RIG_TEST(an_unused_binding_warns_only_if_the_user_chose_it),
		RIG_TEST(sixty_four_includes_are_the_most),
		RIG_TEST(a_silent_pipe_is_not_waited_for),
		RIG_TEST(a_change_shares_the_keymap_unless_the_keyboard_changed),
		RIG_TEST(key_names_follow_the_layout),
		RIG_TEST(a_failed_change_changes_nothing),
		RIG_TEST(every_setting_has_a_valid_default_and_a_line_in_the_manual),
	};
	return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
