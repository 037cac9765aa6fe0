# make          builds build/scuff, scuff-import, game.so and client.so
# make run      installs missing packages, builds, and plays the showcase
# make test     installs missing packages, builds, and runs the tests
# make windows  cross-builds the zip for Windows
# make lint     clang-format, clang-tidy, shellcheck and the include rules; FILES=... narrows it
# The other targets are in make/*.mk. WERROR=1 makes warnings errors; SANITIZE=address,undefined with
# BUILD=build/asan gives a second build beside the first.

BUILD ?= build
CFLAGS ?= -O2 -g
PKG_CONFIG ?= pkg-config

MACHINE := $(shell $(CC) -dumpmachine 2>/dev/null)
# Set if the compiler builds for Windows, as MinGW-w64 does there or on Linux.
WINDOWS := $(filter %-mingw32 %-windows-gnu,$(MACHINE))
EXE := $(if $(WINDOWS),.exe)
SO := $(if $(WINDOWS),.dll,.so)
# A file that is for one kind of system says so at the end of its name.
WINDOWS_ONLY := %_windows.c
UNIX_ONLY := %_posix.c %_linux.c
OTHER_SYSTEMS := $(if $(WINDOWS),$(UNIX_ONLY),$(WINDOWS_ONLY))
sources = $(filter-out $(OTHER_SYSTEMS),$(sort $(shell find $(1) -name '*.c' 2>/dev/null)))
objects = $(patsubst %.c,$(BUILD)/obj/%.o,$(1))

FONT_PACKAGE := $(if $(WINDOWS),,fontconfig)
PACKAGES := sdl2 ode vorbisfile vorbisenc sndfile libmpg123 epoxy cglm spng libturbojpeg freetype2 $(FONT_PACKAGE) \
	libzip libxxhash assimp jansson qhull_r cmocka
libs = $(shell $(PKG_CONFIG) --libs $(1) 2>/dev/null)
SYSTEM_CFLAGS := -fPIC -fvisibility=hidden
include make/windows/flags.mk

WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wstrict-prototypes \
	-Wmissing-prototypes -Wformat=2 -Wundef -Wvla -Wwrite-strings $(if $(WERROR),-Werror)
SANITIZE_FLAGS := $(if $(SANITIZE),-fsanitize=$(SANITIZE) -fno-sanitize-recover=all -fno-omit-frame-pointer)
# One by one: asked for all at once, pkg-config gives nothing if cmocka, which only the tests need, is missing.
PACKAGE_FLAGS := $(patsubst -I%,-isystem %,$(shell for name in $(PACKAGES); do $(PKG_CONFIG) --cflags $$name; done 2>/dev/null))
# Fused multiply-adds would make a seed's run depend on the compiler and the processor.
SCUFF_CFLAGS := -std=c11 -I. -ffp-contract=off -fno-math-errno $(WARNINGS) $(SYSTEM_CFLAGS) \
	$(filter-out $(UNWANTED_FLAGS),$(PACKAGE_FLAGS)) $(SANITIZE_FLAGS)
LINK = $(CC) $(CFLAGS) $(SANITIZE_FLAGS) $(SYSTEM_LDFLAGS) $(LDFLAGS) -Wl,--as-needed -o $@

# What lib/ needs of the system.
BASE_LIBS := -lm $(if $(WINDOWS),-liconv)
ENGINE_LIBS := $(call libs,sdl2 vorbisfile vorbisenc vorbis ogg sndfile libmpg123 epoxy spng libturbojpeg freetype2 \
	$(FONT_PACKAGE) libzip libxxhash) $(PLATFORM_LIBS) $(BASE_LIBS)
IMPORT_LIBS := $(call libs,assimp jansson qhull_r)
GAME_LIBS := $(call libs,ode) $(BASE_LIBS)

GAME_SOURCES := $(call sources,game)
CLIENT_SOURCES := $(call sources,client)
# Everything but the entry points goes into one archive, from which each program takes what it needs.
LIBRARY_SOURCES := $(filter-out %/main.c,$(filter-out tools/app/%,$(call sources,lib engine tools))) $(GAME_SOURCES) $(CLIENT_SOURCES)
LIBRARY := $(BUILD)/libeverything.a

.PHONY: all run deps clean
.SECONDARY:
.DELETE_ON_ERROR:

all: $(BUILD)/scuff$(EXE) $(BUILD)/scuff-import$(EXE) $(BUILD)/game$(SO) $(BUILD)/client$(SO)

$(BUILD)/obj/%.o: %.c $(LIBRARIES_CHANGED)
	@mkdir -p $(@D)
	@echo "CC $<"
	@$(CC) $(SCUFF_CFLAGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<

# The physics and the synthesiser ask the processor before they call into these files.
AVX2_SOURCE := lib/physics/wide/avx2.c lib/synth/live_avx2.c
AVX2_FLAGS := $(if $(filter x86_64-%,$(MACHINE)),-mavx2)
$(call objects,$(AVX2_SOURCE)): SCUFF_CFLAGS += $(AVX2_FLAGS)

$(LIBRARY): $(call objects,$(LIBRARY_SOURCES))
	@rm -f $@
	@$(AR) qcs $@ $^

$(BUILD)/scuff$(EXE): $(call objects,$(call sources,tools/app)) $(LIBRARY)
	@echo "LD $@"
	@$(LINK) $^ $(ENGINE_LIBS)

$(BUILD)/scuff-import$(EXE): $(call objects,engine/import/main.c) $(LIBRARY)
	@echo "LD $@"
	@$(LINK) $^ $(IMPORT_LIBS) $(ENGINE_LIBS)

$(BUILD)/game$(SO): $(call objects,$(GAME_SOURCES)) $(LIBRARY)
	@echo "LD $@"
	@$(LINK) -shared $^ $(GAME_LIBS)

$(BUILD)/client$(SO): $(call objects,$(CLIENT_SOURCES)) $(LIBRARY)
	@echo "LD $@"
	@$(LINK) -shared $^ $(BASE_LIBS)

# A fresh make, because the flags above must be worked out again once the packages are there.
REMAKE = $(MAKE) --no-print-directory $(if $(findstring -j,$(MAKEFLAGS)),,-j$(shell getconf _NPROCESSORS_ONLN))

deps:
	@sh make/install-packages.sh build

run: deps
	@+$(REMAKE) all
	@sh make/run-showcase.sh $(BUILD)

clean:
	rm -rf $(BUILD)

include $(sort $(wildcard make/*.mk))
-include $(shell find $(BUILD)/obj -name '*.d' 2>/dev/null)
