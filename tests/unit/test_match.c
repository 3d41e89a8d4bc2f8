/* Which profile and which saved file a command and a window lead to. */
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "config/match.h"
#include "rig.h"

#define COMMAND(...) ((char *const[]){__VA_ARGS__, NULL})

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

static struct identity identify(char *const *argv, const char *executable, const char *class_name) {
	struct identity identity = {.argv = argv};
	snprintf(identity.executable, sizeof identity.executable, "%s", executable);
	snprintf(identity.window_class, sizeof identity.window_class, "%s", class_name);
	return identity;
}

/* "PROFILE BY NAME WORD", or "". It lasts until the next call. */
static const char *found(char *const *argv, const char *executable, const char *class_name) {
	static char text[1024];
	struct identity identity = identify(argv, executable, class_name);
	struct match match = match_find(&identity);
	snprintf(text, sizeof text, "%s %s %s %d", match.profile, clue_kind_names[match.by], match.name,
		match.word);
	return match.profile[0] ? text : "";
}

static const char *file_name(char *const *argv, const char *executable, const char *class_name) {
	static char name[GAME_NAME_MAX];
	struct identity identity = identify(argv, executable, class_name);
	identity_file_name(&identity, name);
	return name;
}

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

static void games_that_share_a_command_or_an_engine_have_their_own_files(void **state) {
	assert_string_equal(file_name(COMMAND("/a/Game"), "", ""), "Game");
	assert_string_equal(file_name(COMMAND("/a/Game"), "Game", "org.game"), "Game");
	assert_string_equal(file_name(COMMAND("nice", "Game"), "Game", "Game"), "Game");
	assert_string_equal(file_name(COMMAND("game", "example.com"), "game", "game"), "game");
	assert_string_equal(file_name(COMMAND("keen.sh"), "dosbox", "DOSBox"), "keen.sh+dosbox");
	assert_string_equal(file_name(COMMAND("lutris"), "java", "FreeCol"), "lutris+java+freecol");
	assert_string_equal(file_name(COMMAND("wine", "/c/AGE.EXE"), "", ""), "wine+age.exe");
	assert_string_equal(file_name(COMMAND("wine", "go.exe"), "wine", "age.exe"), "wine+age.exe");
}

static void a_class_never_becomes_a_path(void **state) {
	assert_string_equal(file_name(COMMAND("sh"), "", "../../a\n%s"), "sh+.._.._a_%s");
	char longest[GAME_NAME_MAX] = "";
	memset(longest, 'x', NAME_MAX);
	const char *name = file_name(COMMAND(longest), longest + 1, longest + 2);
	assert_true(strlen(name) + strlen(".ini.XXXXXX") <= NAME_MAX);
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
		MATCH_TEST(games_that_share_a_command_or_an_engine_have_their_own_files),
		MATCH_TEST(a_class_never_becomes_a_path),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
