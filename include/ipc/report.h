/* State as JSON. Each function adds its fields to a reply or an event. */
#pragma once

#include "ipc/server.h"
#include "ipc/wire/json.h"

void report_status(json_object *reply, const struct ipc *ipc);
void report_stats(json_object *reply, const struct ipc *ipc);
void report_holds(json_object *reply, const struct filter *filter);
void report_cursor(json_object *reply, const struct ipc_subjects *subjects);
void report_focus(json_object *object, unsigned focus_loss);
json_object *json_code_name(const struct ipc_subjects *subjects, uint16_t code);
