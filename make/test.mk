# Each tests/**/test_*.c is a cmocka program. `make build/tests/core/test_text` builds just that one.

ALL_TEST_SOURCES := $(sort $(shell find tests -name 'test_*.c' 2>/dev/null))
TEST_SOURCES := $(filter-out $(OTHER_SYSTEMS),$(ALL_TEST_SOURCES))
# EXCEPT="foundry/% game/test_keys" leaves those programs out.
TEST_PROGRAMS := $(patsubst %.c,$(BUILD)/%$(EXE),$(filter-out $(EXCEPT:%=tests/%.c),$(TEST_SOURCES)))
TEST_SUPPORT := $(BUILD)/libsupport.a

.PHONY: test test-programs

# The tests build the modules in tests/data and tests/host/modules themselves.
$(TEST_SUPPORT): $(call objects,$(filter-out $(TEST_SOURCES) tests/fuzz/% tests/data/% tests/host/modules/%,$(call sources,tests)))
	@rm -f $@
	@$(AR) qcs $@ $^

$(BUILD)/tests/%$(EXE): $(BUILD)/obj/tests/%.o $(TEST_SUPPORT) $(LIBRARY)
	@mkdir -p $(@D)
	@$(LINK) $^ $(call libs,cmocka vorbisenc ogg) $(ENGINE_LIBS) $(IMPORT_LIBS) $(GAME_LIBS)

# These link without ODE, so they fail to build if the contact sounds come to need the physics.
$(BUILD)/tests/contact_audio/%: GAME_LIBS :=

test-programs: all $(TEST_PROGRAMS)
	@sh make/check-calls.sh $(call objects,$(GAME_SOURCES) $(CLIENT_SOURCES))

test:
	@sh make/install-packages.sh build test
	@+$(REMAKE) test-programs
	@sh make/run-tests.sh $(TEST_PROGRAMS)
