/*
 * The kept home, which a public kiosk's visitors start from. The real home is never touched. On
 * failure the kept one is as it was, the draft is gone, and `error` says why.
 */
#pragma once

#include <limits.h>

#include "session/keeper.h"

/* Returns false if no home has been kept. */
bool home_find_kept(char path[PATH_MAX]);
/* Copies the home as that process of the sandbox sees it. */
bool home_draft(pid_t inside, char error[FATE_MAX_BYTES / 2]);
/* Makes the draft the kept home. The old one becomes the draft. */
bool home_keep_draft(char error[FATE_MAX_BYTES / 2]);
void home_drop_draft(void);
