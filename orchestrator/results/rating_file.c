#include "results/rating_file.h"

#include <errno.h>
#include <fcntl.h>
#include <time.h>
#include <unistd.h>

#include "base/replacement.h"
#include "report/json.h"
#include "results/file.h"
#include "results/load_file.h"

static json_t *stage_to_json(const struct rating_stage *stage)
{
	json_t *figures = json_array();
	for (size_t i = 0; i < stage->figures.count; i++) {
		const struct figure *figure = &stage->figures.items[i];
		json_array_append_new(figures,
			json_pack("{ss ss sf}", "name", figure->name, "unit", figure_unit_names[figure->unit], "value",
				figure->value));
	}
	return json_pack("{ss so sO sO so}", "status", rating_status_names[stage->status], "reason",
		json_text(stage->reason), "settings", stage->settings, "facts", stage->facts, "figures", figures);
}

json_t *rating_to_json(const struct rating *rating)
{
	json_t *stages = json_object();
	for (enum rating_part part = 0; part < RATING_PART_COUNT; part++)
		json_object_set_new(stages, rating_part_names[part], stage_to_json(&rating->stages[part]));
	return json_pack("{ss si sI sb sb so so}", "format", RATING_FILE_FORMAT, "version", RATING_FILE_VERSION,
		"startedAtUs", (json_int_t)rating->started_at, "quick", rating->is_quick, "complete",
		rating_is_complete(rating), "stages", stages, "load",
		rating->load.routes.count ? load_run_to_json(&rating->load) : json_null());
}

bool rating_file_may_replace(const char *path, struct error *error)
{
	return results_file_is_absent_or_of(path, RATING_FILE_FORMAT) ||
		error_set(error, "%s is not a report of \"tally machine\", so Tally does not replace it.", path);
}

bool rating_file_replace(const char *path, const struct rating *rating, struct error *error)
{
	struct buffer text = {0};
	json_append(&text, rating_to_json(rating));
	bool is_written = rating_file_may_replace(path, error) && file_replace(path, &text, error);
	buffer_release(&text);
	return is_written;
}

/* An empty file holds the name against another command that started in the same second. */
static char *take_name(const char *directory, const char *moment, struct error *error)
{
	for (unsigned number = 1;; number++) {
		char *path = number == 1 ? xformat("%s/tally-machine-%s.json", directory, moment)
					 : xformat("%s/tally-machine-%s_%u.json", directory, moment, number);
		int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
		if (file >= 0) {
			close(file);
			return path;
		}
		bool is_taken = errno == EEXIST || error_set(error, "Cannot write %s: %s.", path, strerror(errno));
		free(path);
		if (!is_taken)
			return NULL;
	}
}

char *rating_file_add(const char *directory, const struct rating *rating, struct error *error)
{
	char moment[32];
	struct tm parts;
	strftime(moment, sizeof moment, "%Y%m%d-%H%M%S", gmtime_r(&(time_t){rating->started_at / 1000000}, &parts));
	char *path = take_name(directory, moment, error);
	if (!path || rating_file_replace(path, rating, error))
		return path;
	unlink(path);
	free(path);
	return NULL;
}
