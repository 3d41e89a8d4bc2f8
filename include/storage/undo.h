/* The steps that Undo can take back, and their file. */
#pragma once

#include "config/layer.h"
#include "storage/ini.h"

enum { UNDO_STEPS_MAX = 32 };

/* One change, as an edit for each layer that it touches. */
struct undo_step {
	struct layer *player, *learnt;
	struct layer *set; // never stored
};

/* Each step is the way back from one change. The oldest is first. */
struct undo {
	int count;
	struct undo_step steps[UNDO_STEPS_MAX];
};

void undo_step_drop(struct undo_step *step);

/* Takes the step over. If the list is full, its oldest step goes. */
void undo_push(struct undo *undo, struct undo_step step);
/* Replaces `to` with what a file would keep of `from`. */
void undo_copy_stored(struct undo *to, const struct undo *from);
void undo_clear(struct undo *undo);

/* A damaged or missing file gives fewer steps, and never a malformed one. */
void undo_read(struct undo *undo, const char *path);
/* The file's text, for the caller to free. The oldest steps go if it would be too large. */
struct file_text undo_format(const struct undo *undo);
