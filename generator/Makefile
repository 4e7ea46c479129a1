# Builds tally-load, the load generator. See docs/development.md.
OUT ?= ../codspeed/linux-$(shell uname -m)
OBJ ?= ../build/obj/generator

include ../orchestrator/flags.mk

PACKAGES := libcurl libssl libcrypto libuv jansson
TALLY_CFLAGS := $(LANGUAGE) $(shell $(PKG_CONFIG) --cflags $(PACKAGES))
INCLUDES := . ../orchestrator ../ext/tally_hooks
LIBRARIES := $(shell $(PKG_CONFIG) --libs $(PACKAGES)) -lm -pthread

# What it has in common with the orchestrator.
SHARED := $(wildcard ../orchestrator/base/*.c) \
	$(addprefix ../orchestrator/,process/message.c model/load_plan.c model/load_phase.c)
OBJECTS := $(patsubst %.c,$(OBJ)/%.o,$(filter-out main.c,$(wildcard *.c)) $(SHARED:../orchestrator/%=%))
TESTS := $(patsubst ../tests/c/generator/%.c,$(OBJ)/%,$(wildcard ../tests/c/generator/*_test.c))

$(OUT)/tally-load: $(OBJ)/main.o $(OBJECTS)
	@mkdir -p $(@D)
	$(CC) $(MODE) -o $@ $^ $(LIBRARIES)

vpath %.c ../orchestrator

$(OBJ)/%.o: %.c Makefile ../orchestrator/flags.mk
	@mkdir -p $(@D)
	$(CC) $(MODE) $(TALLY_CFLAGS) $(INCLUDES:%=-I%) -MMD -MP -c -o $@ $<

$(OBJ)/%_test: ../tests/c/generator/%_test.c ../tests/c/check.h $(OBJECTS)
	$(CC) $(MODE) $(TALLY_CFLAGS) $(INCLUDES:%=-I%) -o $@ $< $(OBJECTS) $(LIBRARIES)

check:
	@$(MAKE) run-tests SANITIZE=1 OBJ=$(OBJ)/checked

run-tests: $(TESTS)
	@for test in $(TESTS); do $$test || exit 1; done

print-cflags:
	@echo $(TALLY_CFLAGS) $(INCLUDES:%=-I$(CURDIR)/%)

.PHONY: check run-tests print-cflags
.SECONDARY:

-include $(OBJECTS:.o=.d) $(OBJ)/main.d
