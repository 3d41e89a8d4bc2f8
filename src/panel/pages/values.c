/* One option's values, to choose from. */
#include "panel/base/card.h"
#include "panel/base/language.h"
#include "panel/pages/options.h"
#include "panel/pages/pages.h"

struct values {
	const struct player_option *option;
};

static struct outcome choose(const struct press *press) {
	const struct values *values = press->self;
	struct offers offers;
	option_offers(values->option, press->context->settings, &offers);
	struct outcome outcome = {.way = WAY_BACK};
	if (press->index != offers.current) {
		option_take(
			values->option, press->context->settings, offers.items[press->index].value, &outcome);
	}
	return outcome;
}

static struct outcome choose_key(const struct press *press) {
	const struct values *values = press->self;
	return outcome_going(WAY_INTO, &KEY_CHOICE_PAGE, values->option->key);
}

static int column_count(const struct player_option *option, const struct offers *offers) {
	if (offers->items[0].detail || offers->count < 6) {
		return 1;
	}
	return offers->count > 12 && !option->offer ? 3 : 2; // the system's names are long
}

static void list(const void *self, const struct page_context *context, struct sheet *sheet) {
	const struct player_option *option = ((const struct values *)self)->option;
	struct offers offers;
	option_offers(option, context->settings, &offers);
	struct grid grid = card_list(sheet, context,
		&(struct card){.title = option->label,
			.cell_count = offers.count + key_is_in(option->key, "bind"),
			.columns = column_count(option, &offers),
			.cell_height = 12});
	if (grid.end > offers.count) {
		sheet_add(sheet,
			(struct widget){.area_px = grid_cell_px(&grid, offers.count),
				.family = "value",
				.name = "key",
				.label = N_("Another key"),
				.tapped = choose_key});
	}
	for (int i = grid.first; i < grid.end && i < offers.count; i++) {
		const struct offer *offer = &offers.items[i];
		sheet_add(sheet,
			(struct widget){.area_px = grid_cell_px(&grid, i),
				.family = "value",
				.name = offer->value[0] ? offer->value : "default",
				.label = offer->label,
				.detail = offer->detail,
				.look = i == offers.current ? LOOK_LATCHED : LOOK_ABSENT,
				.tapped = choose,
				.index = i});
	}
}

static void enter(void *self, const struct page_context *context, const char *subject) {
	struct values *values = self;
	values->option = option_of_key(subject, context->settings);
}

const struct page VALUES_PAGE = {.name = "settings",
	.route = "menu",
	.size = sizeof(struct values),
	.list = list,
	.enter = enter};
