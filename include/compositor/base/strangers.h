/* In public, the game's sandbox is offered only what a game needs. */
#pragma once

#include "compositor/base/platform.h"

/* Judges each client as it connects, while its process id is still its own. */
void strangers_init(struct platform *platform);
bool strangers_may_bind(const struct wl_client *client, const struct wl_global *global);
/* Keeps the input devices from the kernel's SysRq and from logind, or gives them back. */
void strangers_guard_devices(const struct platform *platform);
