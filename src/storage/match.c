#include "storage/match.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "config/value.h"
#include "storage/file.h"
#include "storage/folders.h"
#include "storage/game_name.h"

struct search {
	struct clue clues[1 + CLUES_MAX];
	int best; // the index of the best clue met so far; at first, their number
};

static void note_name(struct search *search, enum clue_kind kind, const char *name) {
	for (int i = 0; i < search->best; i++) {
		if (search->clues[i].kind == kind && strcasecmp(search->clues[i].name, name) == 0) {
			search->best = i;
		}
	}
}

static void note_names(void *data, enum clue_kind kind, char *names) {
	while (names) {
		note_name(data, kind, bare_value(trim(strsep(&names, ","))));
	}
}

static int is_profile(const struct dirent *entry) {
	const char *dot = strrchr(entry->d_name, '.');
	return entry->d_name[0] != '.' && dot && strcmp(dot, ".ini") == 0;
}

static void search_folder(struct search *search, const char *folder, struct match *match) {
	char path[PATH_MAX];
	snprintf(path, sizeof path, "%s/profiles", folder);
	struct dirent **entries = NULL;
	int count = scandir(path, &entries, is_profile, alphasort);
	for (int i = 0; i < count; i++) {
		const char *file = entries[i]->d_name;
		int best_before = search->best;
		snprintf(path, sizeof path, "%s/profiles/%s", folder, file);
		file_each_match_line(path, note_names, search);
		if (search->best < best_before) {
			const struct clue *clue = &search->clues[search->best];
			*match = (struct match){.by = clue->kind, .word = clue->word};
			memcpy(match->profile, file, strlen(file) - strlen(".ini"));
			snprintf(match->name, sizeof match->name, "%s", clue->name);
		}
		free(entries[i]);
	}
	free((void *)entries);
}

struct match match_find(const struct identity *identity) {
	struct search search;
	struct game_name name = game_name(identity);
	search.clues[0] = (struct clue){.kind = CLUE_GAME, .name = name.words};
	search.best = 1 + identity_clues(identity, &search.clues[1]);
	struct folders folders;
	folders_list(&folders);
	struct match match = {0};
	for (int i = 0; i < folders.count && !match.profile[0]; i++) {
		search_folder(&search, folders.paths[i], &match);
	}
	return match;
}
