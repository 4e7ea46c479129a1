#include "revision/side.h"

#include "base/path.h"

struct counting {
	const struct stage *stage;
	const struct counter_listener *listener;
	struct novelty novelty;
};

static bool is_compared(const struct stage *stage, const char *file)
{
	const char *path = path_within(file, stage->places.root);
	return path && !path_within(file, stage->today.workspace) && !stage_is_always_todays(stage, path);
}

static bool is_package_of_tally(const struct stage *stage, const char *file)
{
	char *library = path_join(stage->today.installation->home, "php-lib");
	bool is = path_within(file, library);
	free(library);
	return is;
}

/* Looking at a file that both sides have alike does no harm. Running one does, since it finds others by its own path.
 */
static char *find_todays_file(const struct stage *stage, const struct footprint *footprint)
{
	for (size_t i = 0; i < footprint->loaded.count; i++)
		if (is_compared(stage, footprint->loaded.items[i]) &&
			!is_package_of_tally(stage, footprint->loaded.items[i]))
			return xstrdup(footprint->loaded.items[i]);
	for (size_t i = 0; i < footprint->read.count; i++) {
		char *file = realpath(footprint->read.items[i], NULL);
		const char *path = file && is_compared(stage, file) ? path_within(file, stage->places.root) : NULL;
		const char *todays = path ? listing_origin(stage->today.listing, path) : NULL;
		if (todays && *todays == ORIGIN_FILE && !origins_match(todays, listing_origin(stage->listing, path)))
			return file;
		free(file);
	}
	return NULL;
}

static bool refuse_todays_source(const struct stage *stage, struct bench_case *result)
{
	if (!result->footprint.is_known) {
		case_fail(result, "Tally could not tell which files it loaded.");
		return true;
	}
	char *file = find_todays_file(stage, &result->footprint);
	if (!file)
		return false;
	free(result->failure);
	result->failure = NULL;
	case_fail(result,
		"It used today's %s in place of the commit's, so today would be compared with today.\n"
		"Reach that file by a path that starts at __DIR__ or the working directory, and not by a fixed one.",
		path_shown(file));
	free(file);
	return true;
}

/* The last of today's files that the case looked for in vain, or NULL. */
static char *find_absent_file(const struct stage *stage, const struct footprint *footprint)
{
	for (size_t i = footprint->read.count; i--;) {
		char *file = places_replace(footprint->read.items[i], stage->places.tree, stage->places.root);
		char *path = places_relative(&stage->places, "/", file);
		const char *todays = path ? listing_origin(stage->today.listing, path) : NULL;
		free(file);
		if (todays && *todays == ORIGIN_FILE && !listing_origin(stage->listing, path))
			return path;
		free(path);
	}
	return NULL;
}

static bool looked_in(const struct stage *stage, const struct footprint *footprint, const char *directory)
{
	const struct places in_tree = {stage->places.tree, stage->places.tree};
	bool looked = false;
	for (size_t i = 0; !looked && i < footprint->read.count; i++) {
		char *path = places_relative(&in_tree, "/", footprint->read.items[i]);
		looked = path && path_within(path, directory);
		free(path);
	}
	return looked;
}

/* One that may hold what the case lacked, or NULL. One that today does without as well is not suspect by itself. */
static const char *find_absent_submodule(const struct stage *stage, const struct footprint *footprint)
{
	const struct strings *absent = &stage->checkout.absent_submodules;
	for (size_t i = 0; i < absent->count; i++) {
		const char *todays = listing_origin(stage->today.listing, absent->items[i]);
		if (!todays || !origin_is_empty_directory(todays) || looked_in(stage, footprint, absent->items[i]))
			return absent->items[i];
	}
	return NULL;
}

static void add_hints(
	const struct stage *stage, struct bench_case *result, const char *submodule, const char *declared_in)
{
	struct buffer failure = {0};
	buffer_add(&failure, result->failure);
	char *absent = find_absent_file(stage, &result->footprint);
	if (declared_in)
		buffer_printf(&failure,
			"\nThe commit declares it in %s, but nothing loads that there. The case is not new.",
			declared_in);
	else if (absent)
		buffer_printf(&failure,
			"\nThe commit has no %s. Both sides get a file only if git ignores it, or if it is in benchmarks/ or in autoload-dev.",
			absent);
	if (submodule)
		buffer_printf(&failure,
			"\nThe submodule %s is not initialised. If the case needs it, run this at a commit that has it:\n"
			"  git submodule update --init --recursive",
			submodule);
	free(absent);
	free(result->failure);
	result->failure = buffer_detach(&failure);
}

static void check_commit(struct novelty *novelty, struct side_case *side_case)
{
	const struct stage *stage = novelty->stage;
	if (refuse_todays_source(stage, &side_case->result) || !side_case->result.failure)
		return;
	const char *submodule = find_absent_submodule(stage, &side_case->result.footprint);
	const char *declared_in = NULL;
	side_case->lacks_symbol = !submodule && novelty_explains(novelty, &side_case->result, &declared_in);
	add_hints(stage, &side_case->result, submodule, declared_in);
}

void side_name_users_files(const struct stage *stage, char **text, bool may_shorten)
{
	if (!*text)
		return;
	char *short_text = may_shorten && stage->working_directory
		? places_replace(*text, stage->working_directory, ".")
		: xstrdup(*text);
	free(*text);
	*text = places_replace(short_text, stage->places.tree, stage->places.root);
	free(short_text);
}

void side_case_examine(struct side_case *side_case, struct novelty *novelty)
{
	if (novelty->stage->commit)
		check_commit(novelty, side_case);
	if (novelty->stage->traces_reach)
		reach_trace(&side_case->reach, novelty->stage, &side_case->result);
	footprint_release(&side_case->result.footprint);
	side_name_users_files(novelty->stage, &side_case->result.failure, true);
}

static bool finish(struct bench_case *result, void *context, struct error *error)
{
	struct counting *counting = context;
	const struct stage *stage = counting->stage;
	side_case_examine((struct side_case *)result, &counting->novelty);
	for (size_t i = 0; result->profile && i < result->profile->functions.count; i++)
		side_name_users_files(stage, &result->profile->functions.items[i].file, false);
	return !counting->listener || counting->listener->on_finished(result, counting->listener->context, error);
}

static bool pass_on_progress(const struct counter_progress *progress, void *context, struct error *error)
{
	const struct counter_listener *listener = ((const struct counting *)context)->listener;
	return !listener || listener->on_progress(progress, listener->context, error);
}

void side_begin(struct side *side, const struct stage *stage, const struct cases *cases)
{
	*side = (struct side){xcalloc(cases->count + 1, sizeof *side->items), cases->count};
	for (size_t i = 0; i < cases->count; i++) {
		struct side_case *item = &side->items[i];
		item->original = cases->items[i];
		item->benchmark = *item->original->benchmark;
		const char *file = item->benchmark.file;
		item->benchmark.file = path_within(file, stage->today.workspace)
			? xstrdup(file)
			: places_redirect(&stage->places, "/", file);
		item->result = case_stand_in(item->original);
		item->result.benchmark = &item->benchmark;
	}
}

bool side_count(struct side *side, const struct stage *stage, struct counter *counter, const struct cases *cases,
	const struct counter_listener *listener, struct error *error)
{
	struct cases stand_ins = {0};
	side_begin(side, stage, cases);
	for (size_t i = 0; i < side->count; i++)
		APPEND(stand_ins, &side->items[i].result);
	struct counting counting = {stage, listener, {.stage = stage}};
	bool counted = counter_run(
		counter, &stand_ins, &(struct counter_listener){finish, pass_on_progress, &counting}, error);
	scratch_release(&counter->scratch); /* the next side starts with empty ones too */
	novelty_release(&counting.novelty);
	cases_release(&stand_ins);
	return counted;
}

void side_case_hand_over(struct side_case *side_case)
{
	case_take_result(side_case->original, &side_case->result);
}

void side_release(struct side *side)
{
	for (struct side_case *item = side->items; side->count && item < side->items + side->count; item++) {
		free(item->benchmark.file);
		case_release_result(&item->result);
		reach_release(&item->reach);
	}
	free(side->items);
	*side = (struct side){0};
}
