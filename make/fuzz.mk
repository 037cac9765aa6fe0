# make fuzz                       runs each libFuzzer target for FUZZ_SECONDS, under ASan and UBSan
# make fuzz FUZZ_TARGETS=quake3   runs only those named; they are the folders of tests/fuzz/seeds

FUZZ_SECONDS ?= 300
FUZZ_TARGETS ?= $(notdir $(wildcard tests/fuzz/seeds/*))
FUZZ_CC ?= clang
# Tracing comparisons would take a third of the time; the seeds and a dictionary give the magic values instead.
FUZZ_COVERAGE := -fno-sanitize-coverage=trace-cmp,stack-depth
FUZZ_OBJECTS := $(call objects,$(filter-out %/main.c %/test_replay.c,$(call sources,tests/fuzz)))

.PHONY: fuzz fuzzer

fuzz: fuzzer
	@sh make/fuzz.sh $(BUILD)/fuzz $(FUZZ_SECONDS) $(FUZZ_TARGETS)

fuzzer:
	@sh make/install-packages.sh build clang
	@+$(REMAKE) BUILD=$(BUILD)/fuzz CC="$(FUZZ_CC)" CFLAGS="-O1 -gline-tables-only $(FUZZ_COVERAGE)" \
		SANITIZE=address,undefined,float-cast-overflow,fuzzer-no-link $(BUILD)/fuzz/scuff-fuzzer

$(BUILD)/scuff-fuzzer: $(call objects,tests/fuzz/main.c) $(FUZZ_OBJECTS) $(LIBRARY)
	@echo "LD $@"
	@$(LINK) -fsanitize=fuzzer $^ $(call libs,ogg) $(ENGINE_LIBS) $(IMPORT_LIBS) $(GAME_LIBS)

# The test that replays the seeds, and the inputs in tests/fuzz/found, links the same targets without libFuzzer.
$(BUILD)/tests/fuzz/test_replay$(EXE): $(BUILD)/obj/tests/fuzz/test_replay.o $(FUZZ_OBJECTS) $(BUILD)/libsupport.a \
		$(LIBRARY)
	@mkdir -p $(@D)
	@$(LINK) $^ $(call libs,cmocka ogg) $(ENGINE_LIBS) $(IMPORT_LIBS) $(GAME_LIBS)
