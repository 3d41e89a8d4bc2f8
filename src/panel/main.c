/* tapbooth-panel draws all that lies over the game. tapbooth starts it when needed, and ends it. */
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/prctl.h>
#include <unistd.h>

#include "panel/base/language.h"
#include "panel/base/text.h"
#include "panel/canvas.h"
#include "panel/link.h"
#include "panel/pages/installed.h"
#include "panel/report.h"
#include "util/clock.h"
#include "util/state_folder.h"

/* One empty file, which counts by existing, so that it cannot be damaged. */
static void mark_legend_dismissed(void) {
	char path[PATH_MAX] = "";
	bool has_folder = state_path("legend-dismissed", path) && make_folders_for(path);
	int fd = has_folder ? open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600) : -1;
	if (fd >= 0) {
		close(fd);
	} else if (errno != EEXIST) {
		g_printerr("tapbooth-panel: the legend will show again next time: cannot write %s: %s\n",
			path, g_strerror(errno));
	}
}

/* It stops at a touch that changes the context. The rest are for the next turn. */
static void take_inputs(struct link *link, struct open_pages *open_pages) {
	for (bool must_wait = false; !must_wait && !g_queue_is_empty(&link->inputs);) {
		g_autofree struct input *input = g_queue_pop_head(&link->inputs);
		if (input->called_code) {
			open_pages_call(open_pages, input->called_code);
		} else {
			must_wait = open_pages_touch(open_pages, &input->change);
		}
	}
}

int main(void) {
	prctl(PR_SET_PDEATHSIG, SIGKILL);     // a stopped panel would not see its socket close
	prctl(PR_SET_NAME, "tapbooth-panel"); // it may have been started by a descriptor's number
	installed_prepare();
	static struct link link;
	static struct open_pages open_pages;
	static struct canvas canvas;
	link_open(&link);
	const struct page_context context = context_of(link.shared);
	open_pages_init(&open_pages, &context, link_output(&link));
	canvas_init(&canvas, &link.stage);

	for (uint64_t redraw_us = NEVER;;) {
		link_wait(&link, redraw_us);
		if (!link.has_turn) {
			redraw_us = canvas_draw(&canvas, &open_pages, clock_now_us());
			continue;
		}
		if (context.state->canvas_revision != canvas.revision) {
			language_choose(context.settings->overlay.language);
			text_prepare(context.settings->overlay.font);
		}
		if (context.state->dismisses_legend) {
			mark_legend_dismissed();
		}
		open_pages_follow(&open_pages);
		take_inputs(&link, &open_pages);
		link_flush(&link); // a key must not wait for its picture
		redraw_us = canvas_draw(&canvas, &open_pages, clock_now_us());
		if (link.wants_report) {
			link_report(&link, report_open_pages(&open_pages));
		}
		struct panel_view view = open_pages_view(&open_pages);
		link_end_turn(&link, &view);
	}
}
