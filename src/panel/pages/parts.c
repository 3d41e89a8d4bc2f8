/* The editor's page for a control that has more than one action, or a pace. */
#include "panel/base/card.h"
#include "panel/base/language.h"
#include "panel/pages/control_edit.h"
#include "panel/pages/pages.h"

static const int INTERVALS_MS[] = {50, 100, 200, 350, 500, 1000, 2000};

struct parts {
	char control[NAME_MAX_BYTES];
};

/* A widget's index is its place here. */
enum { PART_ACTION = DIRECTION_COUNT, PART_FIRST_ITEM };

static const char *const PART_KEYS[PART_FIRST_ITEM + ITEMS_MAX] = {"left", "right", "up", "down",
	"action", "item1", "item2", "item3", "item4", "item5", "item6", "item7", "item8"};

static struct outcome choose_key(const struct press *press) {
	const struct parts *parts = press->self;
	g_autofree char *key =
		g_strconcat("control.", parts->control, ".", PART_KEYS[press->index], NULL);
	return outcome_going(WAY_INTO, &KEY_CHOICE_PAGE, key);
}

/* The index is the present interval. After the longest comes the shortest. */
static struct outcome step_interval(const struct press *press) {
	const struct parts *parts = press->self;
	int next_ms = INTERVALS_MS[0];
	for (int i = G_N_ELEMENTS(INTERVALS_MS) - 1; i >= 0 && INTERVALS_MS[i] > press->index; i--) {
		next_ms = INTERVALS_MS[i];
	}
	g_autofree char *text = g_strdup_printf("%d", next_ms);
	struct outcome outcome = {0};
	edit_text(&outcome, parts->control, "interval_ms", text);
	return outcome;
}

static struct widget part(int index, const char *label, const struct action *action) {
	return (struct widget){.family = "part",
		.name = PART_KEYS[index],
		.label = label,
		.detail = action->chord.count ? action->text : N_("Nothing"),
		.tone = action->chord.count ? TONE_PLAIN : TONE_QUIET,
		.tapped = choose_key,
		.index = index};
}

static int list_actions(const struct control_settings *control, struct widget *cells) {
	static const char *const arrows[DIRECTION_COUNT] = {"←", "→", "↑", "↓"};
	int count = 0;
	if (control->type == CONTROL_STICK || control->type == CONTROL_DPAD) {
		for (; count < DIRECTION_COUNT; count++) {
			cells[count] = part(count, arrows[count], &control->keys[count]);
		}
		cells[count++] = part(PART_ACTION, N_("Pushed far"), &control->action);
	} else if (control->type == CONTROL_REPEAT) {
		cells[count++] = part(PART_ACTION, N_("Key"), &control->action);
	} else {
		for (; count < ITEMS_MAX; count++) {
			const char *number = PART_KEYS[PART_FIRST_ITEM + count] + strlen("item");
			cells[count] = part(PART_FIRST_ITEM + count, number, &control->items[count]);
		}
	}
	return count;
}

static void list(const void *self, const struct page_context *context, struct sheet *sheet) {
	const struct control_settings *control =
		control_named(context, ((const struct parts *)self)->control);
	struct widget cells[ITEMS_MAX + 1];
	int count = control ? list_actions(control, cells) : 0;
	char interval[32];
	if (control && (control->type == CONTROL_REPEAT || control->type == CONTROL_SEQUENCE)) {
		snprintf(interval, sizeof interval, "%.2f s", control->interval_ms / 1e3);
		cells[count++] = (struct widget){.family = "part",
			.name = "interval",
			.label = N_("Each takes"),
			.detail = interval,
			.tapped = step_interval,
			.index = control->interval_ms};
	}
	struct grid grid = card_list(sheet, context,
		&(struct card){.title = N_("Its keys"),
			.has_undo = true,
			.cell_count = count,
			.columns = 2,
			.cell_height = 13});
	grid_list(sheet, &grid, cells);
}

static void enter(void *self, const struct page_context *context, const char *subject) {
	struct parts *parts = self;
	if (!parts->control[0]) {
		g_strlcpy(parts->control, subject, sizeof parts->control);
	}
}

const struct page PARTS_PAGE = {.name = "editor",
	.route = "menu",
	.size = sizeof(struct parts),
	.is_modal = true,
	.list = list,
	.enter = enter};
