#include "panel/pages/installed.h"

#include <gio/gdesktopappinfo.h>
#include <string.h>

#include "overlay/wire/shared.h"

/* A session that began before Flatpak was installed does not list its folders. */
void installed_prepare(void) {
	const char *usual = g_getenv("XDG_DATA_DIRS");
	g_autofree char *all =
		g_strdup_printf("%s:%s/flatpak/exports/share:/var/lib/flatpak/exports/share",
			usual && usual[0] ? usual : "/usr/local/share:/usr/share", g_get_user_data_dir());
	g_setenv("XDG_DATA_DIRS", all, true);
}

static bool is_game(GDesktopAppInfo *entry) {
	g_auto(GStrv) categories = g_desktop_app_info_get_string_list(entry, "Categories", NULL);
	const char *command = g_app_info_get_commandline(G_APP_INFO(entry));
	return categories && g_strv_contains((const char *const *)categories, "Game") && command &&
		g_app_info_should_show(G_APP_INFO(entry)) &&
		!g_desktop_app_info_get_boolean(entry, "Terminal") &&
		strcmp(g_app_info_get_id(G_APP_INFO(entry)), TAPBOOTH_APP_ID ".desktop") != 0;
}

static void append_word(GString *command, const char *word) {
	g_autofree char *quoted = g_shell_quote(word);
	g_string_append_printf(command, "%s ", quoted);
}

/* GIO gives an entry's command only by running it. No file is passed, so its field codes go. */
static char *command_of(GDesktopAppInfo *entry) {
	g_auto(GStrv) words = NULL;
	if (!g_shell_parse_argv(g_app_info_get_commandline(G_APP_INFO(entry)), NULL, &words, NULL)) {
		return g_strdup("false");
	}
	GString *command = g_string_new("");
	g_autofree char *folder = g_desktop_app_info_get_string(entry, "Path");
	if (folder && folder[0]) {
		g_string_append(command, "env -C ");
		append_word(command, folder);
	}
	for (char **word = words; *word; word++) {
		g_autoptr(GString) plain = g_string_new("");
		for (const char *rest = *word; *rest; rest++) {
			bool is_code = rest[0] == '%' && rest[1];
			rest += is_code;
			if (is_code && *rest == 'c') {
				g_string_append(plain, g_app_info_get_name(G_APP_INFO(entry)));
			} else if (!is_code || *rest == '%') {
				g_string_append_c(plain, *rest);
			}
		}
		if (plain->len > 0 || !**word) {
			append_word(command, plain->str);
		}
	}
	// Past the limit it is made to fail, since a part of a command might do anything.
	if (command->len >= CHOSEN_MAX_BYTES) {
		g_string_assign(command, "false");
	}
	return g_string_free(command, false);
}

static int by_name(const void *a, const void *b) {
	g_autofree char *first = g_utf8_casefold(((const struct installed_game *)a)->name, -1);
	g_autofree char *second = g_utf8_casefold(((const struct installed_game *)b)->name, -1);
	return g_utf8_collate(first, second);
}

const GArray *installed_games(void) {
	static GArray *games;
	if (games) {
		return games;
	}
	games = g_array_new(false, false, sizeof(struct installed_game));
	GList *entries = g_app_info_get_all();
	for (const GList *each = entries; each; each = each->next) {
		if (!is_game(each->data)) {
			continue;
		}
		const char *id = g_app_info_get_id(each->data);
		bool hands_over = strstr(g_app_info_get_commandline(each->data), "steam://");
		struct installed_game game = {.id = g_strndup(id, strlen(id) - strlen(".desktop")),
			.name = g_strdup(g_app_info_get_name(each->data)),
			.command = hands_over ? NULL : command_of(each->data)};
		g_array_append_val(games, game);
	}
	g_list_free_full(entries, g_object_unref);
	g_array_sort(games, by_name);
	return games;
}
