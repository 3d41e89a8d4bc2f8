/* Plays a display with a steady refresh. It composes nothing, and logs what each refresh shows. */
#include <drm_fourcc.h>
#include <inttypes.h>
#include <sys/timerfd.h>
#include <unistd.h>
#include <wlr/types/wlr_presentation_time.h>

#include "host.h"

struct shot {
	uint64_t arrived_ns; // 0: none
	uint32_t upper_rgb, lower_rgb;
	struct wlr_presentation_feedback *feedback; // may be NULL
};

static struct {
	uint64_t period_ns, lead_ns, next_ns, count;
	struct wl_event_source *tick;
	struct shot waiting, too_late, shown;
} display;

static uint32_t read_pixel(struct wlr_texture *texture, uint32_t x, uint32_t y) {
	uint32_t pixel = 0;
	wlr_texture_read_pixels(texture,
		&(struct wlr_texture_read_pixels_options){.data = &pixel,
			.format = DRM_FORMAT_XRGB8888,
			.stride = sizeof pixel,
			.src_box = {(int)x, (int)y, 1, 1}});
	return pixel & 0xffffff;
}

void display_take(struct wlr_surface *surface) {
	struct wlr_texture *texture = wlr_surface_get_texture(surface);
	if (!display.tick || !texture) {
		return;
	}
	uint64_t now_ns = monotonic_us() * 1000;
	struct shot *shot =
		now_ns + display.lead_ns <= display.next_ns ? &display.waiting : &display.too_late;
	wlr_presentation_feedback_destroy(shot->feedback);
	*shot = (struct shot){.arrived_ns = now_ns,
		.upper_rgb = read_pixel(texture, texture->width / 2, texture->height / 4),
		.lower_rgb = read_pixel(texture, texture->width / 2, texture->height * 3 / 4),
		.feedback = wlr_presentation_surface_sampled(surface)};
}

static void refresh(void) {
	struct timespec time = {
		(time_t)(display.next_ns / 1000000000), (long)(display.next_ns % 1000000000)};
	if (display.waiting.feedback) {
		wlr_presentation_feedback_send_presented(display.waiting.feedback,
			&(struct wlr_presentation_event){.output = host.output,
				.tv_sec = (uint64_t)time.tv_sec,
				.tv_nsec = (uint32_t)time.tv_nsec,
				.refresh = (uint32_t)display.period_ns,
				.seq = display.count,
				.flags = WLR_OUTPUT_PRESENT_VSYNC | WLR_OUTPUT_PRESENT_HW_CLOCK});
		wlr_presentation_feedback_destroy(display.waiting.feedback);
	}
	if (display.waiting.arrived_ns) {
		display.shown = display.waiting;
		window_send_frame_done(&time);
	}
	wl_display_flush_clients(host.display);
	log_event("refresh at_us=%" PRIu64 " upper=%" PRIu32 " lower=%" PRIu32, display.next_ns / 1000,
		display.shown.upper_rgb, display.shown.lower_rgb);
	display.count++;
	display.next_ns += display.period_ns;
	display.waiting = (struct shot){0};
	if (display.too_late.arrived_ns + display.lead_ns <= display.next_ns) {
		display.waiting = display.too_late;
		display.too_late = (struct shot){0};
	}
}

static int handle_tick(int fd, uint32_t mask, void *data) {
	uint64_t count = 0;
	if (read(fd, &count, sizeof count) > 0) {
		while (display.next_ns <= monotonic_us() * 1000) {
			refresh();
		}
	}
	return 0;
}

void display_init(double refresh_hz, double lead_ms) {
	display.period_ns = (uint64_t)(1e9 / refresh_hz);
	display.lead_ns = (uint64_t)(lead_ms * 1e6);
	display.next_ns = (monotonic_us() / 1000000 * 1000000000);
	struct itimerspec beat = {.it_interval = {.tv_nsec = (long)display.period_ns},
		.it_value = {.tv_sec = (time_t)(display.next_ns / 1000000000)}};
	int fd = timerfd_create(CLOCK_MONOTONIC, TFD_CLOEXEC);
	timerfd_settime(fd, TFD_TIMER_ABSTIME, &beat, NULL);
	display.tick = wl_event_loop_add_fd(
		wl_display_get_event_loop(host.display), fd, WL_EVENT_READABLE, handle_tick, NULL);
}

void display_finish(void) {
	if (display.tick) {
		wl_event_source_remove(display.tick);
	}
}
