# Builds the orchestrator. See docs/development.md.
OUT ?= ../codspeed/linux-$(shell uname -m)
OBJ ?= ../build/obj/orchestrator

include flags.mk

TALLY_CFLAGS := $(LANGUAGE) $(shell $(PKG_CONFIG) --cflags libuv jansson sqlite3) \
	-DVALGRIND_VERSION_NUMBER=$(shell $(PKG_CONFIG) --modversion valgrind)
INCLUDES := . ../ext/tally_hooks
LIBRARIES := $(shell $(PKG_CONFIG) --libs libuv jansson sqlite3) -lm

OBJECTS := $(patsubst %.c,$(OBJ)/%.o,$(wildcard */*.c */*/*.c))
TESTS := $(patsubst ../tests/c/orchestrator/%.c,$(OBJ)/%,$(wildcard ../tests/c/orchestrator/*_test.c))
FUZZERS := $(patsubst ../tests/c/fuzz/%.c,$(OBJ)/%,$(wildcard ../tests/c/fuzz/*_fuzz.c))

$(OUT)/tally: $(OBJ)/main.o $(OBJECTS)
	@mkdir -p $(@D)
	$(CC) $(MODE) -o $@ $^ $(LIBRARIES)

$(OBJ)/%.o: %.c Makefile flags.mk
	@mkdir -p $(@D)
	$(CC) $(MODE) $(TALLY_CFLAGS) $(INCLUDES:%=-I%) -MMD -MP -c -o $@ $<

$(OBJ)/%_test: ../tests/c/orchestrator/%_test.c ../tests/c/check.h $(OBJECTS)
	$(CC) $(MODE) $(TALLY_CFLAGS) $(INCLUDES:%=-I%) -o $@ $< $(OBJECTS) $(LIBRARIES)

$(OBJ)/%_fuzz: ../tests/c/fuzz/%_fuzz.c $(wildcard ../tests/c/fuzz/*.h) ../tests/c/fuzz/replay.c $(OBJECTS)
	$(CC) $(MODE) $(TALLY_CFLAGS) $(INCLUDES:%=-I%) -o $@ $< $(OBJECTS) $(LIBRARIES) \
		$(if $(FUZZ),-fsanitize=fuzzer -DWITH_LIBFUZZER,../tests/c/fuzz/replay.c)

$(OBJ)/fill-history: ../benchmarks/History/fill.c $(OBJECTS)
	$(CC) $(MODE) $(TALLY_CFLAGS) $(INCLUDES:%=-I%) -o $@ $^ $(LIBRARIES)

check:
	@$(MAKE) run-tests SANITIZE=1 OBJ=$(OBJ)/checked

run-tests: $(TESTS) $(FUZZERS)
	@for test in $(TESTS); do $$test || exit 1; done
	@$(foreach it,$(FUZZERS),$(it) $(wildcard ../tests/c/fuzz/corpus/$(notdir $(it:_fuzz=))/*) &&) true

print-cflags:
	@echo $(TALLY_CFLAGS) $(INCLUDES:%=-I$(CURDIR)/%)

.PHONY: check run-tests print-cflags
.SECONDARY:

-include $(OBJECTS:.o=.d) $(OBJ)/main.d
