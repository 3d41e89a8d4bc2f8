/* Which profile and which saved file a command and a window lead to. */
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "rig.h"
#include "storage/game_name.h"
#include "storage/match.h"
#include "storage/released_name.h"

#define COMMAND(...) ((const char *const[]){__VA_ARGS__, NULL})

static char folder[PATH_MAX / 2];

static void write_file(const char *path, const char *text) {
	FILE *file = fopen(path, "we");
	assert_true(file && fputs(text, file) >= 0 && fclose(file) == 0);
}

static void write_profile(const char *name, const char *text) {
	char path[PATH_MAX];
	snprintf(path, sizeof path, "tapbooth/profiles/%s.ini", name);
	write_file(path, text);
}

static struct identity identify(
	const char *const *argv, const char *executable, const char *class_name) {
	return (struct identity){.argv = argv,
		.executable = executable,
		.parent_executable = "",
		.window_class = class_name};
}

/* "PROFILE BY NAME WORD", or "". It lasts until the next call. */
static const char *found(const char *const *argv, const char *executable, const char *class_name) {
	static char text[1024];
	struct identity identity = identify(argv, executable, class_name);
	struct match match = match_find(&identity);
	snprintf(text, sizeof text, "%s %s %s %d", match.profile, clue_kind_names[match.by], match.name,
		match.word);
	return match.profile[0] ? text : "";
}

static const char *released_name(
	const char *const *argv, const char *executable, const char *class_name) {
	static char names[RELEASED_NAME_COUNT][GAME_NAME_MAX];
	struct identity identity = identify(argv, executable, class_name);
	released_names(&identity, names);
	return names[RELEASED_OWN];
}

static struct game_name name_of(struct identity identity) {
	return game_name(&identity);
}

static bool is_one_game(struct identity a, struct identity b) {
	return strcmp(name_of(a).hash, name_of(b).hash) == 0;
}

#define RUN(...) identify(COMMAND(__VA_ARGS__), "", "")

static void a_command_names_its_game_even_behind_a_wrapper(void **state) {
	assert_string_equal(found(COMMAND("/a/openttd", "-g"), "", ""), "openttd executable openttd 0");
	assert_string_equal(
		found(COMMAND("env", "A=1", "--", "openttd"), "", ""), "openttd executable openttd 3");
	assert_string_equal(found(COMMAND("wine", "start", "C:\\Games\\WineMine.EXE"), "", ""),
		"winemine executable WineMine.EXE 2");
}

static void a_mere_mention_of_a_game_is_no_match(void **state) {
	assert_string_equal(found(COMMAND("launcher", "--game", "openttd"), "", ""), "");
	assert_string_equal(found(COMMAND("editor", "dosbox"), "", ""), ""); // no such program here
	assert_string_equal(found(COMMAND("openttd2"), "openttd-x", "open"), "");
}

static void the_window_outranks_the_command(void **state) {
	assert_string_equal(found(COMMAND("dosbox"), "openttd", ""), "openttd executable openttd -1");
	assert_string_equal(found(COMMAND("wine", "winemine.exe"), "wine", "other.exe"), "");
	assert_string_equal(found(COMMAND("wine", "winemine.exe"), "wine", "explorer.exe"),
		"winemine executable winemine.exe 1");
}

static void a_dos_program_outranks_its_emulator(void **state) {
	write_profile("a", "[match]\nexecutable = dosbox\n");
	write_profile("keen", "[match]\nexecutable = keen.exe\n");
	assert_string_equal(
		found(COMMAND("dosbox", "KEEN.EXE"), "dosbox", "dosbox"), "keen executable KEEN.EXE 1");
}

static void the_users_profiles_come_first(void **state) {
	write_profile("z", "[match]\nexecutable = start.sh\n");
	assert_string_equal(found(COMMAND("./start.sh"), "dosbox", ""), "z executable start.sh 0");
}

static void lists_read_as_people_write_them(void **state) {
	const char *const variants[] = {
		"[match]\nclass = other, My Game\n",
		"\xef\xbb\xbf[ Match ]\r\n  CLASS: other\r\n  App_Id = my game # mine\r\n",
		"[match]\nclass = \"other, My Game\" ; mine",
		"[match]\nclass = ,\"other\", \"My Game\",\n",
		"[touch\nnonsense\n[match]\nclass = My Game\n",
	};
	for (size_t i = 0; i < sizeof variants / sizeof *variants; i++) {
		write_profile("mine", variants[i]);
		assert_string_equal(found(COMMAND("sh"), "python3", "My Game"), "mine class My Game -1");
		assert_string_equal(found(COMMAND("My Game"), "", ""), "");
	}
}

static void what_is_no_profile_is_passed_over(void **state) {
	assert_int_equal(mkfifo("tapbooth/profiles/pipe.ini", 0600), 0);
	assert_int_equal(mkdir("tapbooth/profiles/folder.ini", 0700), 0);
	assert_int_equal(symlink("nowhere", "tapbooth/profiles/link.ini"), 0);
	write_file("tapbooth/profiles/old.ini~", "[match]\nexecutable = openttd\n");
	write_profile("borrower", "[profile]\ninclude = openttd\n");
	assert_string_equal(found(COMMAND("openttd"), "", ""), "openttd executable openttd 0");
}

static void the_names_of_release_0_1_are_still_known(void **state) {
	assert_string_equal(released_name(COMMAND("/a/Game"), "", ""), "Game");
	assert_string_equal(released_name(COMMAND("/a/Game"), "Game", "org.game"), "Game");
	assert_string_equal(released_name(COMMAND("nice", "Game"), "Game", "Game"), "Game");
	assert_string_equal(released_name(COMMAND("game", "example.com"), "game", "game"), "game");
	assert_string_equal(released_name(COMMAND("keen.sh"), "dosbox", "DOSBox"), "keen.sh+dosbox");
	assert_string_equal(released_name(COMMAND("lutris"), "java", "FreeCol"), "lutris+java+freecol");
	assert_string_equal(released_name(COMMAND("wine", "/c/AGE.EXE"), "", ""), "wine+age.exe");
	assert_string_equal(
		released_name(COMMAND("wine", "go.exe"), "wine", "age.exe"), "wine+age.exe");
}

static void what_a_runner_is_given_tells_games_apart(void **state) {
	assert_false(is_one_game(RUN("python3", "a.py"), RUN("python3", "b.py")));
	assert_false(is_one_game(RUN("python3", "-m", "a"), RUN("python3", "-m", "b")));
	assert_false(is_one_game(RUN("java", "-jar", "/a/g.jar"), RUN("java", "-jar", "/b/g.jar")));
	assert_false(is_one_game(RUN("dosbox", "-conf", "a.conf"), RUN("dosbox", "-conf", "b.conf")));
	assert_false(is_one_game(RUN("scummvm", "-f", "sky"), RUN("scummvm", "-f", "queen")));
	assert_true(mkdir("sky", 0700) == 0 && mkdir("queen", 0700) == 0);
	assert_false(is_one_game(RUN("scummvm", "--path=./sky"), RUN("scummvm", "--path=./queen")));
	assert_false(is_one_game(RUN("doom", "-iwad", "doom1.wad"), RUN("doom", "-iwad", "doom2.wad")));
	assert_false(is_one_game(RUN("/opt/a/game"), RUN("/opt/b/game")));
	assert_false(is_one_game(RUN("/opt/quake-1/game"), RUN("/opt/quake-2/game")));
	assert_false(is_one_game(RUN("sh", "-c", "sleep 1; a"), RUN("sh", "-c", "sleep 1; b")));
	assert_false(is_one_game(identify(COMMAND("steam"), "/s/a/game", "a"),
		identify(COMMAND("steam"), "/s/b/game", "b")));
	assert_false(is_one_game(identify(COMMAND("wine", "go.exe"), "/w/wine", "a.exe"),
		identify(COMMAND("wine", "go.exe"), "/w/wine", "b.exe")));
	assert_string_equal(name_of(RUN("python3", "-u", "/g/Snake.py")).words, "python3+snake.py");
}

static void flags_versions_and_wrappers_leave_a_game_the_same(void **state) {
	assert_true(is_one_game(RUN("scummvm", "sky"), RUN("scummvm", "--fullscreen", "sky")));
	assert_true(is_one_game(RUN("scummvm", "sky"), RUN("scummvm", "sky", "-f", "--volume=90")));
	assert_true(is_one_game(RUN("game"), RUN("game", "-r", "800x600", "--log=/tmp/today")));
	assert_true(is_one_game(RUN("/opt/game-1.2/game"), RUN("/opt/game-1.10.3-rc1/game")));
	assert_true(is_one_game(RUN("/g/Game-v1.2.AppImage"), RUN("/g/Game-v2.0.AppImage")));
	assert_true(is_one_game(RUN("java", "-jar", "g_0.9.jar"), RUN("java", "-jar", "g_1.0.jar")));
	assert_true(is_one_game(identify(COMMAND("a.py"), "/usr/bin/python3.12", "a"),
		identify(COMMAND("a.py"), "/usr/bin/python3.13", "a")));
	char program[PATH_MAX];
	snprintf(program, sizeof program, "%s/openttd", folder);
	assert_true(is_one_game(RUN("openttd"), RUN(program)));
	assert_true(is_one_game(RUN("openttd"), identify(COMMAND("nice", "openttd"), program, "x")));
	assert_true(is_one_game(RUN("openttd"),
		identify(COMMAND("sh", "-c", "sleep 5; openttd -f; poweroff"), program, "x")));
}

static void wrappers_leave_a_script_the_same_game(void **state) {
	struct identity plain = identify(COMMAND("openttd"), "/usr/bin/python3", "x");
	assert_true(is_one_game(plain,
		identify(COMMAND("env", "A=1", "nice", "-n", "5", "openttd"), "/usr/bin/python3", "x")));
	assert_true(is_one_game(RUN("/opt/g/start.sh"), RUN("gamemoderun", "/opt/g/start.sh")));
	assert_false(is_one_game(RUN("env", "GAME=a.wad", "doom"), RUN("env", "GAME=b.wad", "doom")));
	assert_false(is_one_game(RUN("env", "sh", "-c", "a; b"), RUN("env", "sh", "-c", "a; c")));
}

static void an_added_option_with_a_file_falls_back_on_the_game_without_it(void **state) {
	struct game_name names[GAME_NAMES_MAX];
	struct identity identity = RUN("doom", "-iwad", "a.wad", "-file", "b.wad");
	assert_int_equal(game_names(&identity, names), 3);
	assert_string_equal(names[1].hash, name_of(RUN("doom", "-iwad", "a.wad")).hash);
}

static void an_options_value_is_no_part_of_a_game_unless_it_names_a_file(void **state) {
	const char *const *const commands[] = {COMMAND("game", "--token=Secret"),
		COMMAND("game", "--token", "Secret"), COMMAND("game", "-p", "se/cr.et"),
		COMMAND("game", "-login", "john.doe", "Secret"),
		COMMAND("game", "+set", "password", "Secret"), COMMAND("game", "--name", "John Doe"),
		COMMAND("game", "/password:Secret"), COMMAND("game", "TOKEN=Secret"),
		COMMAND("game", "store://run?token=Secret"),
		COMMAND("game", "--user", "tapbooth")}; // also a folder here
	for (size_t i = 0; i < sizeof commands / sizeof *commands; i++) {
		assert_string_equal(name_of(identify(commands[i], "", "")).words, "game");
		assert_true(is_one_game(identify(commands[i], "", ""), RUN("game")));
	}
	assert_string_equal(name_of(RUN("sh", "-c", "A=Secret game -p Secret")).words, "sh+game");
	assert_string_equal(name_of(RUN("scummvm", "-x", "Secret", "-f", "sky")).words, "scummvm+sky");
}

static void any_wine_or_proton_behind_any_wrapper_runs_the_same_game(void **state) {
	struct identity plain = RUN("wine", "Game.exe");
	assert_string_equal(name_of(plain).words, "wine+game.exe");
	assert_true(is_one_game(plain, RUN("env", "A=1", "nice", "wine", "Game.exe")));
	assert_true(is_one_game(plain, RUN("/opt/lutris-GE/bin/wine64", "start", "Game.exe")));
	assert_true(
		is_one_game(plain, RUN("mangohud", "/s/Proton - Hotfix/proton", "run", "Game.exe")));
	assert_false(is_one_game(plain, RUN("wine", "Other.exe")));
	assert_false(is_one_game(RUN("wine", "/a/Game.exe"), RUN("wine", "/b/Game.exe")));
	assert_false(is_one_game(RUN("wine", "notepad"), RUN("wine", "winemine")));
}

static void a_stores_id_names_the_game_unless_it_is_a_shortcuts(void **state) {
	assert_string_equal(
		name_of(RUN("reaper", "SteamLaunch", "AppId=42", "--", "a")).words, "steam+42");
	assert_string_equal(
		name_of(RUN("reaper", "SteamLaunch", "AppId=3000000000", "--", "wine", "a.exe")).words,
		"wine+a.exe");
	setenv("SteamAppId", "0", true);
	assert_string_equal(name_of(RUN("game")).words, "game");
	setenv("SteamAppId", "42", true);
	assert_string_equal(name_of(RUN("game")).words, "steam+42");
	setenv("HEROIC_APP_NAME", "../Quail", true);
	assert_string_equal(name_of(RUN("game")).words, "heroic+.._quail");
	unsetenv("SteamAppId");
	unsetenv("HEROIC_APP_NAME");
}

static void the_parts_that_a_program_runs_from_its_folder_are_one_game(void **state) {
	struct identity intro = identify(COMMAND("ironseed"), "/lib/seed/intro", "intro");
	struct identity crew = identify(COMMAND("ironseed"), "/lib/seed/crewgen", "crewgen");
	assert_false(is_one_game(intro, crew));
	intro.parent_executable = crew.parent_executable = "/lib/seed/is";
	assert_true(is_one_game(intro, crew));
	assert_true(is_one_game(identify(COMMAND("ironseed"), "/gone/ironseed/intro", "intro"),
		identify(COMMAND("ironseed"), "/gone/ironseed/crewgen", "crewgen")));
	assert_int_equal(mkdir("ironseed", 0700), 0);
	assert_true(is_one_game(identify(COMMAND("ironseed"), "ironseed/intro", "intro"),
		identify(COMMAND("ironseed"), "ironseed/crewgen", "crewgen")));
	assert_true(is_one_game(identify(COMMAND("/opt/g/start.sh"), "/opt/g/intro", "intro"),
		identify(COMMAND("/opt/g/start.sh"), "/opt/g/main", "main")));
}

static void a_class_never_becomes_a_path(void **state) {
	assert_string_equal(released_name(COMMAND("sh"), "", "../../a\n%s"), "sh+.._.._a_%s");
	char longest[GAME_NAME_MAX] = "";
	memset(longest, 'x', NAME_MAX);
	const char *name = released_name(COMMAND(longest), longest + 1, longest + 2);
	assert_true(strlen(name) + strlen(".ini.XXXXXX") <= NAME_MAX);
	assert_string_equal(name_of(identify(COMMAND("sh"), "", "../a\n")).words, "sh+.._a_");
	struct game_name own = name_of(identify(COMMAND(longest, longest), longest + 1, longest + 2));
	assert_true(strlen(own.words) + strlen(".@12345678.json.new") <= NAME_MAX);
}

static int enter_scratch(void **state) {
	snprintf(folder, sizeof folder, "/tmp/tapbooth-match-XXXXXX");
	assert_true(mkdtemp(folder) && chdir(folder) == 0);
	assert_true(mkdir("tapbooth", 0700) == 0 && mkdir("tapbooth/profiles", 0700) == 0);
	write_file("openttd", "");
	return chmod("openttd", 0700) || setenv("PATH", folder, true) ||
		setenv("XDG_CONFIG_HOME", folder, true);
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place) {
	return remove(path);
}

static int leave_scratch(void **state) {
	return nftw(folder, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
}

#define MATCH_TEST(name) cmocka_unit_test_setup_teardown(name, enter_scratch, leave_scratch)

int main(void) {
	const struct CMUnitTest tests[] = {
		MATCH_TEST(a_command_names_its_game_even_behind_a_wrapper),
		MATCH_TEST(a_mere_mention_of_a_game_is_no_match),
		MATCH_TEST(the_window_outranks_the_command),
		MATCH_TEST(a_dos_program_outranks_its_emulator),
		MATCH_TEST(the_users_profiles_come_first),
		MATCH_TEST(lists_read_as_people_write_them),
		MATCH_TEST(what_is_no_profile_is_passed_over),
		MATCH_TEST(the_names_of_release_0_1_are_still_known),
		MATCH_TEST(what_a_runner_is_given_tells_games_apart),
		MATCH_TEST(flags_versions_and_wrappers_leave_a_game_the_same),
		MATCH_TEST(wrappers_leave_a_script_the_same_game),
		MATCH_TEST(an_added_option_with_a_file_falls_back_on_the_game_without_it),
		MATCH_TEST(an_options_value_is_no_part_of_a_game_unless_it_names_a_file),
		MATCH_TEST(any_wine_or_proton_behind_any_wrapper_runs_the_same_game),
		MATCH_TEST(a_stores_id_names_the_game_unless_it_is_a_shortcuts),
		MATCH_TEST(the_parts_that_a_program_runs_from_its_folder_are_one_game),
		MATCH_TEST(a_class_never_becomes_a_path),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
