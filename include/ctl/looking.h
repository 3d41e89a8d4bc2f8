/* The commands that look at the screen. tapboothctl runs them itself, so tapbooth handles no
 * picture. */
#pragma once

#include "ctl/ctl.h"

/* Each takes the rest of its line, and changes it. */
enum outcome run_screenshot(struct session *session, char *arguments);
enum outcome run_wait_still(struct session *session, char *arguments);
enum outcome run_wait_change(struct session *session, char *arguments);
enum outcome run_press(struct session *session, char *arguments);
