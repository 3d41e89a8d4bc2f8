#include "panel/report.h"

#include "ipc/wire/json.h"
#include "ipc/wire/target.h"
#include "panel/pages/legend_rows.h"

json_object *report_open_pages(const struct open_pages *open_pages) {
	json_object *report = json_object_new_object();
	json_object *controls = put(report, "controls", json_object_new_array());
	for (enum slot slot = 0; slot < SLOT_COUNT; slot++) {
		const struct sheet *sheet = &open_pages->stacks[slot].sheet;
		for (int i = 0; i < sheet_count(sheet); i++) {
			const struct sheet_entry *entry = sheet_at(sheet, i);
			bool is_covered =
				open_pages_slot_at(open_pages, rect_centre(entry->widget.area_px)) > (int)slot;
			if (widget_is_touchable(&entry->widget) && !is_covered) {
				append_target(controls, entry->full_name, entry->widget.area_px, entry->widget.look,
					entry->label, entry->detail);
			}
		}
	}
	struct legend legend;
	legend_fill(&legend, open_pages->context);
	json_object *rows = put(report, "rows", json_object_new_array());
	for (int i = 0; i < legend.row_count; i++) {
		json_object *row = append_object(rows);
		put_text(row, "input", legend.rows[i].input);
		put_text(row, "effect", legend.rows[i].effect);
	}
	return report;
}
