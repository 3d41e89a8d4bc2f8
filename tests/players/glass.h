/* The panel's pages under the rig's fingers, with no process between them and nothing drawn. */
#pragma once

#include "panel/open_pages.h"
#include "rig.h"

struct glass {
	struct panel_shared shared;
	struct page_context context;
	struct open_pages open_pages;
	struct own_screen input;
	GArray *changes; // of struct finger_change, which the open pages have yet to get
	unsigned builtins;
	int request_counts[REQUEST_KEEP_STATE + 1];
	int restart_count;
	bool reached_us, reached_game;
};

extern struct glass glass;

int glass_setup(void **state);
int glass_teardown(void **state);
#define GLASS_TEST(test) cmocka_unit_test_setup_teardown(test, glass_setup, glass_teardown)

/* Stands in for tapbooth's step and the panel's turn. */
void step(void);
void pass_ms(int ms);
void open_page(const struct page *page);

struct targets {
	int count;
	const struct sheet_entry *items[256];
};

/* They last until the next step. */
struct targets list_targets(void);
/* NULL if it does not show. */
const struct widget *find(const char *name);
void land_on(int id, const char *name);
void lift(int id);
void press(const char *name);
/* Calls `look` on every page, and on each of its leaves that leads to another. */
void tour(void (*look)(void));
