# make fuzz runs the targets in tests/c/fuzz/ with libFuzzer. TARGETS picks some, and SECONDS is the time for each.
# What it learns and what it finds stay in build/obj/fuzz/. make fuzz-corpus adds the least that keeps the coverage.

FUZZED := $(OBJ)/fuzz
CORPUS := tests/c/fuzz/corpus
TARGETS := $(patsubst tests/c/fuzz/%_fuzz.c,%,$(wildcard tests/c/fuzz/*_fuzz.c))
SECONDS := 600

.PHONY: fuzz fuzz-corpus fuzzers

fuzz: $(TARGETS:%=fuzz/%)

fuzz-corpus: $(TARGETS:%=fuzz-corpus/%)

fuzzers:
	@$(MAKE) -s -C orchestrator CC=clang SANITIZE=1 FUZZ=1 OBJ=../$(FUZZED) $(TARGETS:%=../$(FUZZED)/%_fuzz)

fuzz/%: fuzzers
	@mkdir -p $(FUZZED)/learnt/$*
	@$(FUZZED)/$*_fuzz -max_total_time=$(SECONDS) -max_len=4096 -timeout=10 -artifact_prefix=$(FUZZED)/$*- \
		$(FUZZED)/learnt/$* $(wildcard $(CORPUS)/$*) 2>$(FUZZED)/$*.log || { tail -n 60 $(FUZZED)/$*.log; exit 1; }
	@awk '$$2 == "DONE" { print "$*:", substr($$1, 2), "executions,", $$4, "edges, no finding" }' $(FUZZED)/$*.log

fuzz-corpus/%: fuzzers
	@mkdir -p $(CORPUS)/$*
	@$(FUZZED)/$*_fuzz -set_cover_merge=1 -use_counters=0 $(CORPUS)/$* $(FUZZED)/learnt/$* 2>&1 | tail -n 1
