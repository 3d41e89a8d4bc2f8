/* A display and its GPU, in simulated time. The unit tests and the test host share it. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Set any of the first group. The rest starts as zeros. */
struct hardware {
	uint64_t period_us;
	uint64_t gpu_us;    // for each picture, after it has been sent; the CPU cannot see it
	double noise_share; // by which that varies each way
	uint64_t spike_us, spike_until_us;
	uint64_t late_us;  // one wake-up in a hundred is up to this late
	bool has_governor; // the GPU slows to half speed while it keeps up, and a miss restores it
	bool
		is_variable; // a picture shows once it is drawn, but a period after the last at the soonest

	uint64_t dice;
	double slowdown; // from 0 to 1
	uint64_t shown_us;
};

/* When the picture shows. Like DRM, it takes no other picture until then. */
uint64_t hardware_flip(struct hardware *hardware, uint64_t sent_us);
/* How late the next wake-up is. */
uint64_t hardware_lateness_us(struct hardware *hardware);
