/* What a setting's text is read as. */
#pragma once

enum value_type {
	VALUE_BOOL,
	VALUE_INT,
	VALUE_REAL,
	VALUE_CHOICE,
	VALUE_SET, // of choices: a bit for each
	VALUE_TEXT,
	VALUE_NAME,    // of a layer: text in lower case
	VALUE_COMMAND, // words, quoted as in a shell
	VALUE_LENGTH,
	VALUE_SIZE,
	VALUE_MODE,
	VALUE_RECT,
	VALUE_MATRIX,
	VALUE_ACTION,
	VALUE_DRAG_ACTION, // may also be "pan"
	VALUE_SHORTCUT,    // keys only
};
