# make bench [MAP=FILE] [ROUNDS=5] [ROWS="scatter pile"] [JOLT=PREFIX] [BOX3D=PREFIX] [QUAKE_GAME=FOLDER QUAKE_MAP=NAME]
# Bullet and OpenAL Soft are found by pkg-config, STK by the compiler, Jolt under JOLT, and Box3D under BOX3D.
# Each that is missing is skipped.

MAP ?= maps/showcase.bsp
ROUNDS ?= 5
QUAKE_MAP ?= e0m1
JOLT ?= $(CONDA_PREFIX)
BOX3D ?=

# These must match how the library was built; they are conda-forge's.
JOLT_FLAGS := -isystem $(JOLT)/include -DNDEBUG -DJPH_SHARED_LIBRARY -DJPH_CROSS_PLATFORM_DETERMINISTIC \
	-DJPH_OBJECT_STREAM -mavx2 -mbmi -mpopcnt -mlzcnt -mf16c -ffp-contract=off -fno-rtti
BULLET_FLAGS := $(patsubst -I%,-isystem %,$(shell pkg-config --cflags bullet 2>/dev/null))
HAS_JOLT := $(if $(JOLT),$(wildcard $(JOLT)/include/Jolt/Jolt.h))
# STK has no pkg-config file. The compiler gives a library's whole path only if it finds it.
STK_LIBRARY := $(filter /%,$(shell $(CXX) -print-file-name=libstk.so 2>/dev/null))
PEER_SOURCES := $(if $(HAS_JOLT),bench/jolt.cpp) $(if $(BULLET_FLAGS),bench/bullet.cpp) $(if $(STK_LIBRARY),bench/stk.cpp)
BOX3D_LIBRARY := $(if $(BOX3D),$(firstword $(wildcard $(BOX3D)/lib*/libbox3d.a $(BOX3D)/lib/*/libbox3d.a)))
BOX3D_FLAGS := $(if $(BOX3D_LIBRARY),-isystem $(BOX3D)/include)
# C files that cannot be compiled, because their peer is missing.
ABSENT_SOURCES := $(if $(BOX3D_LIBRARY),,bench/box3d.c)
BENCH_SOURCES := $(filter-out $(ABSENT_SOURCES),$(wildcard bench/*.c))
PEER_CXXFLAGS := -std=c++17 -I. -Wall -Wextra $(if $(WERROR),-Werror)
PEER_LIBS := $(if $(HAS_JOLT),$(JOLT)/lib/libJolt.so -Xlinker -rpath -Xlinker $(JOLT)/lib) \
	$(BOX3D_LIBRARY) $(STK_LIBRARY) $(call libs,bullet) $(call libs,openal)

.PHONY: bench

$(BUILD)/obj/bench/box3d.o: SCUFF_CFLAGS += $(BOX3D_FLAGS)
$(BUILD)/obj/bench/jolt.o: PEER_CXXFLAGS += $(JOLT_FLAGS)
$(BUILD)/obj/bench/bullet.o: PEER_CXXFLAGS += $(BULLET_FLAGS)
$(BUILD)/obj/%.o: %.cpp
	@mkdir -p $(@D)
	@echo "CXX $<"
	@$(CXX) $(PEER_CXXFLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<

# Linked every time, since a peer may have come or gone.
.PHONY: $(BUILD)/bench
$(BUILD)/bench: $(call objects,$(BENCH_SOURCES)) $(patsubst %.cpp,$(BUILD)/obj/%.o,$(PEER_SOURCES)) $(LIBRARY)
	@$(if $(strip $(PEER_SOURCES)),$(CXX),$(CC)) $(CFLAGS) $(LDFLAGS) -Wl,--as-needed -o $@ $^ $(PEER_LIBS) $(ENGINE_LIBS)

# So that its C files are compiled wherever the tests are.
test-programs: $(call objects,$(BENCH_SOURCES) bench/frame_rate/main.c)

bench: all $(BUILD)/bench
	@QUAKE_GAME="$(QUAKE_GAME)" QUAKE_MAP="$(QUAKE_MAP)" BUILD="$(BUILD)" \
		$(BUILD)/bench $(BUILD)/bench.json $(ROUNDS) $(MAP) $(ROWS)

# What bench/frame-rate.sh needs besides the game.
$(BUILD)/quake-demo: $(call objects,bench/frame_rate/main.c) $(LIBRARY)
	@echo "LD $@"
	@$(LINK) $^ $(ENGINE_LIBS)
