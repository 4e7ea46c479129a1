#include "report/load_report.h"

#include "results/load_file.h"

bool load_report_passes(const struct load_report *report)
{
	static const struct load_limits none = {0};
	for (size_t i = 0; i < report->run->routes.count; i++)
		if (!load_route_passes(&report->run->routes.items[i], report->limits ? &report->limits[i] : &none))
			return false;
	return true;
}

json_t *load_report_to_json(const struct load_report *report)
{
	json_t *document = load_run_to_json(report->run);
	json_object_set_new(document, "passed", json_boolean(load_report_passes(report)));
	return document;
}
