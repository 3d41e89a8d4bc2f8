/* The socket's `ask`: a small card that does not block play. A cell's name is its answer. */
#include <math.h>
#include <string.h>

#include "panel/base/card.h"
#include "panel/base/language.h"
#include "panel/pages/pages.h"

enum { ANSWERS_MAX = 8 };

struct question_card {
	const char *text;
	struct size cell;
	struct widget answers[ANSWERS_MAX]; // ended early by one with no name
};

/* What lies behind the offer's "I know how". */
static const struct question_card METHODS = {N_("How does this game move its map?"), {20, 14},
	{{.name = "arrows", .label = N_("Arrow keys"), .icon = ICON_KEYS_ARROWS},
		{.name = "wasd", .label = "W A S D", .icon = ICON_KEYS_WASD},
		{.name = "right-drag", .label = N_("Right button"), .icon = ICON_MOUSE_RIGHT},
		{.name = "middle-drag", .label = N_("Middle button"), .icon = ICON_MOUSE_MIDDLE},
		{.name = "edges", .label = N_("At the edges"), .icon = ICON_EDGES},
		{.name = "later", .label = N_("Not now"), .icon = ICON_LATER, .tone = TONE_QUIET}}};

static const struct question_card QUESTIONS[] = {
	[QUESTION_OFFER] = {N_("Let tapbooth try other ways to move this map?"), {24, 14},
		{{.name = "start", .label = N_("Yes"), .icon = ICON_DONE, .look = LOOK_LATCHED},
			{.name = "later", .label = N_("Not now"), .icon = ICON_LATER, .tone = TONE_QUIET},
			{.name = "never", .label = N_("Never ask"), .icon = ICON_CLOSE, .tone = TONE_QUIET},
			{.name = "know", .label = N_("I know how"), .icon = ICON_MAP, .tone = TONE_QUIET}}},
	[QUESTION_DRAG] = {N_("One finger moves this map. Let two fingers move it too?"), {30, 14},
		{{.name = "yes", .label = N_("Yes"), .icon = ICON_DONE, .look = LOOK_LATCHED},
			{.name = "later", .label = N_("Not now"), .icon = ICON_LATER, .tone = TONE_QUIET},
			{.name = "never", .label = N_("Never ask"), .icon = ICON_CLOSE, .tone = TONE_QUIET}}},
	[QUESTION_ORDERS] = {N_("The next try may give orders in the game. Go on?"), {40, 12},
		{{.name = "yes", .label = N_("Go on"), .icon = ICON_DONE},
			{.name = "no", .label = N_("Stop"), .icon = ICON_CLOSE}}},
	[QUESTION_KEEP] = {N_("Try moving the map with two fingers. Is it right?"), {40, 12},
		{{.name = "keep", .label = N_("Keep"), .icon = ICON_DONE},
			{.name = "discard", .label = N_("Discard"), .icon = ICON_UNDO}}},
	[QUESTION_CURSOR] = {N_("Touch the tip of the game's cursor"), {70, 10},
		{{.name = "stop", .label = N_("Stop")}}},
	[QUESTION_CURSOR_KEEP] = {N_("Touch the picture. Does the cursor come to your finger?"),
		{44, 12},
		{{.name = "keep", .label = N_("Keep"), .icon = ICON_DONE},
			{.name = "discard", .label = N_("Discard"), .icon = ICON_UNDO}}},
	[QUESTION_KIND] = {N_("No cursor follows your finger. What kind of game is this?"), {20, 16},
		{{.name = "shooter", .label = N_("Shooter"), .icon = ICON_AIM},
			{.name = "marble", .label = N_("Roll or turn"), .icon = ICON_MARBLE},
			{.name = "action", .label = N_("Hold to act"), .icon = ICON_FINGER},
			{.name = "cursor", .label = N_("The cursor misses"), .icon = ICON_CURSOR},
			{.name = "later", .label = N_("Not now"), .icon = ICON_LATER, .tone = TONE_QUIET},
			{.name = "never", .label = N_("Never ask"), .icon = ICON_CLOSE, .tone = TONE_QUIET}}},
};

struct question_page {
	bool shows_methods;
	char place[WORD_MAX]; // "X Y", on the output
};

static const struct question_card *card_of(
	const struct question_page *page, const struct page_context *context) {
	return page->shows_methods ? &METHODS : &QUESTIONS[context->state->question];
}

/* An answer that names a kind of game also chooses it. */
static struct outcome answer(const struct press *press) {
	struct question_page *page = press->self;
	struct outcome outcome = {.answer = card_of(page, press->context)->answers[press->index].name};
	if (strcmp(outcome.answer, "know") == 0) {
		page->shows_methods = true;
		return (struct outcome){0};
	}
	if (g_strv_contains(kind_names, outcome.answer)) {
		outcome_set(&outcome, "play.kind", outcome.answer);
	}
	return outcome;
}

static struct outcome answer_with_place(const struct press *press) {
	struct question_page *page = press->self;
	snprintf(
		page->place, sizeof page->place, "%.0f %.0f", press->landing_px.x, press->landing_px.y);
	return (struct outcome){.answer = page->place};
}

static void list(const void *self, const struct page_context *context, struct sheet *sheet) {
	enum question question = context->state->question;
	const struct question_card *card = card_of(self, context);
	struct tray tray = {.text = card->text, .cell = card->cell};
	struct widget cells[ANSWERS_MAX] = {0};
	for (int i = 0; i < ANSWERS_MAX && card->answers[i].name; i++) {
		cells[i] = card->answers[i];
		cells[i].family = "fit";
		cells[i].tapped = answer;
		cells[i].index = tray.cell_count++;
	}
	// At the foot, clear of messages and of the middle, where the map is tried.
	double middle_px = context->screen->output_px.height - tray_size_px(context, &tray).height / 2 -
		2 * context_unit_px(context);
	if (question == QUESTION_CURSOR) {
		// All of the glass above the card, unseen even under a finger.
		struct rect above_px = context_output_px(context);
		above_px.height = floor(middle_px - tray_size_px(context, &tray).height / 2);
		sheet_add(sheet,
			(struct widget){.area_px = above_px,
				.family = "fit",
				.name = "place",
				.tone = TONE_BARE,
				.look = LOOK_RESTING,
				.tapped = answer_with_place});
	}
	struct grid grid = tray_list(sheet, context, &tray, middle_px);
	grid_list(sheet, &grid, cells);
}

const struct page QUESTION_PAGE = {
	.route = "question", .size = sizeof(struct question_page), .list = list};
