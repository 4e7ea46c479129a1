# Builds the orchestrator. See docs/development.md.
OUT ?= ../codspeed/linux-$(shell uname -m)
OBJ ?= ../build/obj/orchestrator
PKG_CONFIG ?= pkg-config

SANITIZERS := -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer
WARNINGS := -Wall -Wextra -Wshadow -Wformat=2 -Wstrict-prototypes -Wmissing-prototypes -Wno-unused-parameter \
	$(if $(DEVELOPER),-Werror)
TALLY_CFLAGS := -std=gnu11 -D_GNU_SOURCE $(WARNINGS) $(shell $(PKG_CONFIG) --cflags libuv jansson) \
	-DVALGRIND_VERSION_NUMBER=$(shell $(PKG_CONFIG) --modversion valgrind)
INCLUDES := . ../ext/tally_hooks
MODE := $(if $(SANITIZE),-O1 -g $(SANITIZERS),-O2 -g)
LIBRARIES := $(shell $(PKG_CONFIG) --libs libuv jansson) -lm

OBJECTS := $(patsubst %.c,$(OBJ)/%.o,$(wildcard */*.c))
TESTS := $(patsubst ../tests/c/orchestrator/%.c,$(OBJ)/%,$(wildcard ../tests/c/orchestrator/*_test.c))

$(OUT)/tally: $(OBJ)/main.o $(OBJECTS)
	@mkdir -p $(@D)
	$(CC) $(MODE) -o $@ $^ $(LIBRARIES)

$(OBJ)/%.o: %.c Makefile
	@mkdir -p $(@D)
	$(CC) $(MODE) $(TALLY_CFLAGS) $(INCLUDES:%=-I%) -MMD -MP -c -o $@ $<

$(OBJ)/%_test: ../tests/c/orchestrator/%_test.c ../tests/c/check.h $(OBJECTS)
	$(CC) $(MODE) $(TALLY_CFLAGS) $(INCLUDES:%=-I%) -o $@ $< $(OBJECTS) $(LIBRARIES)

check:
	@$(MAKE) run-tests SANITIZE=1 OBJ=$(OBJ)/checked

run-tests: $(TESTS)
	@for test in $^; do $$test || exit 1; done

print-cflags:
	@echo $(TALLY_CFLAGS) $(INCLUDES:%=-I$(CURDIR)/%)

.PHONY: check run-tests print-cflags
.SECONDARY:

-include $(OBJECTS:.o=.d) $(OBJ)/main.d
