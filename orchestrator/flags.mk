# How the orchestrator and the load generator are compiled.
PKG_CONFIG ?= pkg-config

SANITIZERS := -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all -fno-omit-frame-pointer \
	$(if $(FUZZ),-fsanitize=fuzzer-no-link)
WARNINGS := -Wall -Wextra -Wshadow -Wformat=2 -Wstrict-prototypes -Wmissing-prototypes -Wno-unused-parameter \
	$(if $(DEVELOPER),-Werror)
LANGUAGE := -std=gnu11 -D_GNU_SOURCE $(WARNINGS)
MODE := $(if $(SANITIZE),-O1 -g $(SANITIZERS),-O2 -g)
