/* Plays the display of hardware.h. It composes nothing, and logs what each refresh shows. */
#include <drm_fourcc.h>
#include <inttypes.h>
#include <sys/timerfd.h>
#include <unistd.h>
#include <wlr/types/wlr_presentation_time.h>

#include "hardware.h"
#include "host.h"
#include "util/clock.h"

enum { LONGEST_WAIT_PERIODS = 3 }; // of a display whose rate varies, until it repeats its picture

struct shot {
	uint64_t shows_us; // 0: none
	uint32_t upper_rgb, lower_rgb;
	struct wlr_presentation_feedback *feedback; // may be NULL
};

static struct {
	struct hardware hardware;
	uint64_t refreshed_us, count;
	int timer_fd;
	struct wl_event_source *timer;
	struct shot pending, shown;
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

static uint64_t next_refresh_us(void) {
	uint64_t period_us = display.hardware.period_us;
	if (!display.hardware.is_variable) {
		return (display.refreshed_us / period_us + 1) * period_us;
	}
	return display.pending.shows_us ? display.pending.shows_us
									: display.refreshed_us + LONGEST_WAIT_PERIODS * period_us;
}

static void set_timer(void) {
	struct itimerspec when = {
		.it_value = clock_timespec(next_refresh_us() + hardware_lateness_us(&display.hardware))};
	timerfd_settime(display.timer_fd, TFD_TIMER_ABSTIME, &when, NULL);
}

/* A compositor waits for the flip before it sends another picture, unless it changes its size. */
void display_take(struct wlr_surface *surface) {
	struct wlr_texture *texture = wlr_surface_get_texture(surface);
	if (!display.timer || !texture) {
		return;
	}
	struct shot *shot = &display.pending;
	wlr_presentation_feedback_destroy(shot->feedback);
	*shot =
		(struct shot){.shows_us = shot->shows_us ? shot->shows_us
												 : hardware_flip(&display.hardware, monotonic_us()),
			.upper_rgb = read_pixel(texture, texture->width / 2, texture->height / 4),
			.lower_rgb = read_pixel(texture, texture->width / 2, texture->height * 3 / 4),
			.feedback = wlr_presentation_surface_sampled(surface)};
	set_timer();
}

static void flip(void) {
	struct timespec time = clock_timespec(display.refreshed_us);
	if (display.pending.feedback) {
		wlr_presentation_feedback_send_presented(display.pending.feedback,
			&(struct wlr_presentation_event){.output = host.output,
				.tv_sec = (uint64_t)time.tv_sec,
				.tv_nsec = (uint32_t)time.tv_nsec,
				.refresh = (uint32_t)display.hardware.period_us * 1000,
				.seq = display.count,
				.flags = WLR_OUTPUT_PRESENT_VSYNC | WLR_OUTPUT_PRESENT_HW_CLOCK});
		wlr_presentation_feedback_destroy(display.pending.feedback);
	}
	display.shown = display.pending;
	display.pending = (struct shot){0};
	window_send_frame_done(&time);
	wl_display_flush_clients(host.display);
}

static int handle_timer(int fd, uint32_t mask, void *data) {
	while (next_refresh_us() <= monotonic_us()) {
		display.refreshed_us = next_refresh_us();
		if (display.pending.shows_us && display.pending.shows_us <= display.refreshed_us) {
			flip();
		}
		log_event("refresh at_us=%" PRIu64 " upper=%" PRIu32 " lower=%" PRIu32,
			display.refreshed_us, display.shown.upper_rgb, display.shown.lower_rgb);
		display.count++;
	}
	set_timer();
	return 0;
}

static void run_gpu(const double *numbers) {
	display.hardware.gpu_us = (uint64_t)(numbers[0] * 1000);
	display.hardware.noise_share = numbers[1] / 100;
	display.hardware.has_governor = numbers[2] != 0;
}

static void run_spike(const double *numbers) {
	display.hardware.spike_us = (uint64_t)(numbers[0] * 1000);
	display.hardware.spike_until_us = monotonic_us() + (uint64_t)(numbers[1] * 1000);
}

static void run_late(const double *numbers) {
	display.hardware.late_us = (uint64_t)(numbers[0] * 1000);
}

static void run_variable(const double *numbers) {
	display.hardware.is_variable = numbers[0] != 0;
}

const struct command display_commands[] = {
	{"gpu", 3, run_gpu},
	{"spike", 2, run_spike},
	{"late", 1, run_late},
	{"variable", 1, run_variable},
	{0},
};

void display_init(double refresh_hz) {
	display.hardware.period_us = (uint64_t)(1e6 / refresh_hz);
	display.refreshed_us = monotonic_us();
	display.timer_fd = timerfd_create(CLOCK_MONOTONIC, TFD_CLOEXEC);
	display.timer = wl_event_loop_add_fd(wl_display_get_event_loop(host.display), display.timer_fd,
		WL_EVENT_READABLE, handle_timer, NULL);
	set_timer();
}

void display_finish(void) {
	if (display.timer) {
		wl_event_source_remove(display.timer);
		close(display.timer_fd);
	}
}
