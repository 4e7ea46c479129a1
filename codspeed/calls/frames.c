/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "frames.h"

#include "functions.h"
#include "list.h"
#include "pub_tool_aspacemgr.h"
#include "pub_tool_libcbase.h"
#include "pub_tool_vki.h"
#include "shadow.h"

enum {
	KNOWN_BITS = 14,
	/* Ends the walk along a chain of frames that has become a circle. */
	LONGEST_CHAIN = 1 << 24,
};

struct new_frame {
	Addr address;
	UInt function;
};

Addr frames_watched;
Addr frames_negated_current;

static struct tally_php_layout php;
static LIST(struct new_frame) new_frames; /* innermost first */

/* Spares reading the names. An address alone does not identify a function: closures and eval() reuse theirs. */
static struct {
	ULong key;
	UInt function;
} known[1 << KNOWN_BITS];

static Addr pointer_at(Addr base, ULong offset)
{
	return *(const Addr *)(base + offset);
}

static UInt number_at(Addr base, ULong offset)
{
	return *(const UInt *)(base + offset);
}

static const HChar *text_of(Addr string)
{
	return string ? (const HChar *)(string + php.string_text) : "";
}

static ULong mix(ULong key, ULong value)
{
	key = (key ^ value) * 0x9E3779B97F4A7C15;
	return key ^ key >> 32;
}

static ULong mix_string(ULong key, Addr string)
{
	ULong hash = string ? pointer_at(string, php.string_hash) : 1;
	if (hash)
		return mix(key + string, hash << 20 | hash >> 44);
	for (const HChar *at = text_of(string); *at; at++)
		key = mix(key, (UChar)*at);
	return mix(key, 0);
}

static Bool is_built_in(Addr function)
{
	return *(const UChar *)function == php.built_in_type;
}

static UInt look_up(Addr scope, Addr name, Addr file, UInt line)
{
	struct function_name texts = {
		file ? "function" : "built-in", text_of(scope), text_of(name), text_of(file), line};
	if (!name && !file)
		return NO_FUNCTION; /* the bottom of a fiber, or the stand-in for a missing constructor */
	if (!name)
		texts = (struct function_name){"file", "", "{top level}", texts.file, 0};
	else if (file && VG_(strstr)(texts.name, "{closure"))
		texts = (struct function_name){"closure", "", "{closure}", texts.file, line};
	return functions_number(texts);
}

UInt frames_function(Addr function)
{
	if (!function)
		return NO_FUNCTION;
	Addr class = pointer_at(function, php.function_scope);
	Addr scope = class ? pointer_at(class, php.class_name) : 0;
	Addr name = pointer_at(function, php.function_name);
	Addr file = is_built_in(function) ? 0 : pointer_at(function, php.function_file);
	UInt line = file ? number_at(function, php.function_line) : 0;
	ULong key = mix_string(mix_string(mix_string(line, scope), name), file);
	UInt place = list_place(key, KNOWN_BITS);
	if (UNLIKELY(known[place].key != key)) {
		known[place].key = key;
		known[place].function = look_up(scope, name, file, line);
	}
	return known[place].function;
}

static void add_new_frame(Addr frame)
{
	LIST_ADD(new_frames, ((struct new_frame){frame, frames_function(pointer_at(frame, php.frame_function))}));
}

/* One frame without a function stands for all the generators that wait in "yield from". It has the outermost. */
static void add_waiting_generators(Addr placeholder)
{
	Addr generator = pointer_at(placeholder, php.frame_this);
	UInt first = new_frames.count;
	Addr last_function = 0;
	for (Addr delegate; (delegate = pointer_at(generator, php.generator_delegate)); generator = delegate) {
		Addr frame = pointer_at(generator, php.generator_frame);
		/* A function that calls itself is one box anyway. At 30 levels this halves a profile's time. */
		if (frame && pointer_at(frame, php.frame_function) != last_function) {
			last_function = pointer_at(frame, php.frame_function);
			add_new_frame(frame);
		}
	}
	for (UInt outer = first, inner = new_frames.count - 1; outer < inner; outer++, inner--) {
		struct new_frame swapped = new_frames.items[outer];
		new_frames.items[outer] = new_frames.items[inner];
		new_frames.items[inner] = swapped;
	}
}

static Bool is_generator(Addr frame)
{
	return (number_at(frame, php.frame_flags) & php.generator_flag) != 0;
}

static Bool is_placeholder(Addr frame)
{
	return !pointer_at(frame, php.frame_function) && (UChar)number_at(frame, php.frame_flags) == php.object_type &&
		pointer_at(pointer_at(frame, php.frame_this), php.object_class) == php.generator_class;
}

/* Collects the frames that are new, and leaves those that have ended. Returns whether the chain led to a known one. */
static Bool walk_to_known_frame(struct moment moment, Addr frame)
{
	new_frames.count = 0;
	while (!shadow_return_to_frame(moment, frame)) {
		/* A frame that is not running may still name a caller that is long gone. */
		if (new_frames.count &&
			(new_frames.count > LONGEST_CHAIN ||
				!VG_(am_is_valid_for_client)(frame, php.frame_size, VKI_PROT_READ)))
			return False;
		if (new_frames.count && is_placeholder(frame))
			add_waiting_generators(frame);
		else
			add_new_frame(frame);
		frame = pointer_at(frame, php.frame_caller);
	}
	return True;
}

/* It turns into __call() without the current frame changing. */
static Bool is_trampoline(Addr frame)
{
	Addr function = pointer_at(frame, php.frame_function);
	return function && number_at(function, php.function_flags) & php.trampoline_flag && !is_built_in(function);
}

void frames_note_change(struct moment moment, Bool is_followed)
{
	Addr frame = pointer_at(frames_watched, 0);
	if (frame && is_followed) {
		if (is_trampoline(frame))
			return;
		if (walk_to_known_frame(moment, frame)) {
			/* A fiber comes back with several frames at once. */
			Bool is_call = new_frames.count == 1 && !is_generator(frame);
			for (UInt i = new_frames.count; i--;)
				shadow_enter_frame(
					moment, new_frames.items[i].address, new_frames.items[i].function, is_call);
		}
	}
	frames_negated_current = -frame;
}

void frames_begin(void)
{
	if (frames_watched)
		shadow_enter_frame((struct moment){0}, pointer_at(frames_watched, 0), NO_FUNCTION, False);
}

void frames_set_layout(const struct tally_php_layout *layout)
{
	php = *layout;
	frames_watched = php.current_frame;
}
