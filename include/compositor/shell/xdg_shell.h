/* Native Wayland windows and their popups. */
#pragma once

#include "compositor/shell/window.h"

struct xdg_shell *xdg_shell_create(struct windows *windows);
void xdg_shell_destroy(struct xdg_shell *shell);
