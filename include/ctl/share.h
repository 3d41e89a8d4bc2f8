/* `export` and `import`. */
#pragma once

#include "ctl/ctl.h"

enum outcome export_profile(struct session *session, FILE *stream);
/* It needs no running tapbooth. */
enum outcome import_profile(const char *path, enum style style);
