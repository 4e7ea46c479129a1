# Builds the engine against the installed Valgrind's core. See docs/development.md.
OUT ?= linux-$(shell uname -m)
OBJ ?= ../build/obj/engine
PKG_CONFIG ?= pkg-config

valgrind = $(shell $(PKG_CONFIG) --variable=$(1) valgrind)
ARCH := $(call valgrind,arch)
PREFIX := $(call valgrind,prefix)
CORE := $(call valgrind,libdir)/valgrind
LOAD_ADDRESS := $(call valgrind,valt_load_address)
PRELOAD := vgpreload_core-$(ARCH)-linux.so
PRELOAD_SOURCE := $(firstword $(wildcard $(addsuffix /$(PRELOAD),$(PREFIX)/libexec/valgrind $(CORE))) $(PRELOAD))

WARNINGS := -Wall -Wextra -Wno-unused-parameter $(if $(DEVELOPER),-Werror)
ENGINE_CFLAGS := -std=gnu11 -O2 -g $(WARNINGS) -isystem $(call valgrind,includedir) \
	-ffreestanding -fno-stack-protector -fno-builtin -fno-pie -fno-strict-aliasing -U_FORTIFY_SOURCE \
	-DVGA_$(ARCH)=1 -DVGO_linux=1 -DVGP_$(ARCH)_linux=1 -DVGPV_$(ARCH)_linux_vanilla=1
SOURCES := $(wildcard *.c calls/*.c $(ARCH)/*.c $(ARCH)/*.S)
OBJECTS := $(SOURCES:%=$(OBJ)/%.o)
WRAPPED := $(sort $(shell sed -n 's/^[A-Za-z *]*WRAPPED(\([A-Za-z0-9_]*\)).*/\1/p' $(SOURCES)))

all: $(OUT)/engine/tally-engine $(OUT)/engine/$(PRELOAD)

$(OUT)/engine/tally-engine: $(OBJECTS)
	@mkdir -p $(@D)
	$(CC) -o $@ $^ -static -no-pie -nodefaultlibs -nostartfiles -u _start -Wl,-Ttext-segment=$(LOAD_ADDRESS) \
		-Wl,--build-id $(WRAPPED:%=-Wl,--wrap=%) -Wl,--start-group $(CORE)/libcoregrind-$(ARCH)-linux.a \
		$(CORE)/libvex-$(ARCH)-linux.a -lgcc $(wildcard $(CORE)/libgcc-sup-$(ARCH)-linux.a) -Wl,--end-group

$(OUT)/engine/$(PRELOAD): $(PRELOAD_SOURCE)
	@mkdir -p $(@D)
	cp $< $@

# Their loops are written to be vectorised.
$(OBJ)/cache.c.o $(OBJ)/relay.c.o $(OBJ)/trace.c.o: ENGINE_CFLAGS += -O3

$(OBJ)/%.o: % $(wildcard *.h */*.h) Makefile
	@mkdir -p $(@D)
	$(CC) $(ENGINE_CFLAGS) -c -o $@ $<

$(OBJ)/cache-test: cache.c cache.h
$(OBJ)/decode-test: amd64/decode.c amd64/decode.h amd64/opcodes.c amd64/opcodes.h

$(OBJ)/%-test: ../tests/c/engine/%_test.c ../tests/c/check.h
	@mkdir -p $(@D)
	$(CC) -std=gnu11 -O1 -g $(WARNINGS) -fsanitize=address,undefined -fno-sanitize-recover=all -I. -o $@ \
		$(filter %.c,$^)

check: $(OBJ)/cache-test $(OBJ)/decode-test
	$(foreach test,$(abspath $^),$(test) &&) true

print-cflags:
	@echo $(ENGINE_CFLAGS) -I$(CURDIR)

.PHONY: all check print-cflags
