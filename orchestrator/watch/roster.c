#include "watch/roster.h"

#include "compare/complexity.h"

static bool is_run_alike(const struct benchmark *one, const struct benchmark *other)
{
	/* A case with a complexity class has the failure of its base, and its base can be another now. */
	return json_equal(one->plan, other->plan) && strcmp(one->file, other->file) == 0 &&
		!one->skip_reason == !other->skip_reason && !one->complexity == !other->complexity &&
		(!one->complexity || strcmp(complexity_base(one)->id, complexity_base(other)->id) == 0);
}

static void member_release(struct member *member)
{
	input_list_release(&member->inputs);
	call_profile_free(member->profile);
}

/* Leaves the earlier member empty. */
static struct member succeed(struct member *earlier, struct bench_case *bench_case)
{
	struct member member = *earlier;
	*earlier = (struct member){0};
	if (member.bench_case != bench_case) {
		member.is_due |= !is_run_alike(member.bench_case->benchmark, bench_case->benchmark);
		member.is_due |= bench_case->values && !json_equal(member.bench_case->values, bench_case->values);
		case_take_result(bench_case, member.bench_case);
		member.bench_case = bench_case;
	}
	return member;
}

void roster_replace(struct roster *roster, const struct cases *cases)
{
	json_t *places = json_object();
	for (size_t i = 0; i < roster->count; i++)
		json_object_set_new(places, roster->items[i].bench_case->id, json_integer((json_int_t)i));
	struct member *members = xcalloc(cases->count, sizeof *members);
	for (size_t i = 0; i < cases->count; i++) {
		const json_t *place = json_object_get(places, cases->items[i]->id);
		members[i] = place ? succeed(&roster->items[json_integer_value(place)], cases->items[i])
				   : (struct member){cases->items[i], .is_due = true};
		json_object_del(places, cases->items[i]->id);
	}
	for (size_t i = 0; i < roster->count; i++) {
		if (roster->items[i].bench_case)
			strings_add(&roster->removed, roster->items[i].bench_case->id);
		member_release(&roster->items[i]);
	}
	json_decref(places);
	free(roster->items);
	roster->items = members;
	roster->count = cases->count;
}

void roster_note_changes(struct roster *roster, bool affects_all)
{
	for (struct member *member = roster->items; member < roster->items + roster->count; member++)
		member->is_due |= affects_all || input_list_has_change(&member->inputs);
}

void roster_find_users(const struct roster *roster, const struct input *input, struct strings *files, size_t most)
{
	for (size_t i = 0; i < roster->count && files->count <= most; i++) {
		const struct member *member = &roster->items[i];
		const char *file = member->bench_case->benchmark->file;
		for (size_t j = 0; j < member->inputs.count; j++)
			if (member->inputs.items[j] == input && !strings_contain(files, file))
				strings_add(files, file);
	}
}

static void forget_result(struct bench_case *bench_case)
{
	case_release_result(bench_case);
	bench_case->has_result = bench_case->is_judged = false;
}

/* The cases of a benchmark are neighbours, and their verdicts hang on the base. */
static void spread_from_base(struct roster *roster, size_t base)
{
	const struct benchmark *benchmark = roster->items[base].bench_case->benchmark;
	for (size_t i = base; i < roster->count && roster->items[i].bench_case->benchmark == benchmark; i++)
		roster->items[i].is_due = true;
	for (size_t i = base; i-- && roster->items[i].bench_case->benchmark == benchmark;)
		roster->items[i].is_due = true;
}

void roster_take_due(struct roster *roster, struct cases *due)
{
	for (size_t i = 0; i < roster->count; i++) {
		const struct bench_case *bench_case = roster->items[i].bench_case;
		if (roster->items[i].is_due && bench_case == complexity_base(bench_case->benchmark))
			spread_from_base(roster, i);
	}
	for (struct member *member = roster->items; member < roster->items + roster->count; member++) {
		if (member->is_due) {
			forget_result(member->bench_case);
			APPEND(*due, member->bench_case);
		}
	}
}

void roster_note_results(struct roster *roster, struct inputs *inputs, const char *project)
{
	for (struct member *member = roster->items; member < roster->items + roster->count; member++) {
		struct bench_case *bench_case = member->bench_case;
		bool has_result =
			bench_case->failure || bench_case->measured.present || bench_case->benchmark->skip_reason;
		if (!member->is_due || (!has_result && !bench_case->footprint.is_known))
			continue;
		input_list_release(&member->inputs);
		inputs_add_footprint(inputs, &member->inputs, &bench_case->footprint, project);
		footprint_release(&bench_case->footprint);
		member->is_due = !has_result;
		member->is_recounted = true;
	}
}

static bool metrics_equal(const struct metrics *one, const struct metrics *other)
{
	return one->present == other->present && memcmp(one->of, other->of, sizeof one->of) == 0;
}

void roster_take_recount(struct roster *roster, struct recount *recount)
{
	for (struct member *member = roster->items; member < roster->items + roster->count; member++) {
		const struct bench_case *bench_case = member->bench_case;
		recount->totals[bench_case->status]++;
		recount->counted += member->is_recounted;
		if (member->is_recounted || member->shown_status != bench_case->status ||
			!metrics_equal(&member->shown_expected, &bench_case->expected))
			APPEND(recount->rows, ((struct recount_row){bench_case, member->shown}));
		if (member->is_recounted) {
			member->instructions_before = member->shown.of[METRIC_INSTRUCTIONS];
			member->wants_profile = metrics_have(&bench_case->measured, METRIC_INSTRUCTIONS);
		}
		member->is_recounted = false;
		member->shown = bench_case->measured.present ? bench_case->measured : member->shown;
		member->shown_expected = bench_case->expected;
		member->shown_status = bench_case->status;
	}
	recount->total = roster->count;
	recount->removed = roster->removed;
	roster->removed = (struct strings){0};
}

void roster_release(struct roster *roster)
{
	for (size_t i = 0; i < roster->count; i++)
		member_release(&roster->items[i]);
	free(roster->items);
	strings_release(&roster->removed);
	*roster = (struct roster){0};
}
