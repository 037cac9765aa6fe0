# make windows             cross-builds with MinGW-w64 in build/windows, and packs build/scuff-VERSION-windows.zip
# make windows-libraries   only builds the libraries, once, into SCUFF_WINDOWS_CACHE
# make cross [GOALS=...]   makes those targets for Windows, with the libraries as they are
# make check-windows       compiles the code for Windows, with no library built and nothing linked

SCUFF_WINDOWS_CACHE ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/scuff-windows
WINDOWS_PREFIX := $(abspath $(SCUFF_WINDOWS_CACHE))/prefix
WINDOWS_HOST := x86_64-w64-mingw32
# Debian 12's other compiler, -win32, has no C++ mutexes.
WINDOWS_CC := $(WINDOWS_HOST)-gcc-posix
WINDOWS_BUILD := $(BUILD)/windows
WINDOWS_ZIP = $(BUILD)/scuff-$(VERSION)-windows.zip
WINDOWS_MAKE = $(REMAKE) BUILD=$(WINDOWS_BUILD) CROSS_PREFIX=$(WINDOWS_PREFIX) CC=$(WINDOWS_CC) AR=$(WINDOWS_HOST)-ar \
	WINDRES=$(WINDOWS_HOST)-windres
GOALS ?= all

.PHONY: windows windows-libraries cross check-windows windows-headers

windows: windows-libraries
	@+$(WINDOWS_MAKE) -s all library
	@bash make/windows/pack.sh $(WINDOWS_BUILD) $(abspath $(SCUFF_WINDOWS_CACHE)) $(VERSION) $(WINDOWS_ZIP)

windows-libraries:
	@command -v apt-get >/dev/null || { echo "The cross-build needs Debian or Ubuntu. See docs/windows.md." >&2; exit 1; }
	@sh make/install-packages.sh mingw windows
	@bash make/windows/libraries.sh "$(SCUFF_WINDOWS_CACHE)"

cross:
	@+$(WINDOWS_MAKE) $(GOALS)

WINDOWS_HEADERS := $(BUILD)/windows-headers
WINDOWS_CHECK_FLAGS := -std=c11 -I. $(WARNINGS) $(WINDOWS_CFLAGS) -isystem $(WINDOWS_HEADERS) -isystem $(WINDOWS_HEADERS)/SDL2
WINDOWS_SOURCES = $(sort $(shell find $(CODE_FOLDERS) -name '*_windows.c'))
SHARED_SOURCES = $(filter-out $(UNIX_ONLY),$(call sources,lib engine tools game client))

windows-headers:
	@sh make/install-packages.sh build test mingw
	@sh make/windows/headers.sh $(WINDOWS_HEADERS)

# The shared files are only parsed, which is enough to find a long that is now 32 bits, or a call that Windows lacks.
check-windows: windows-headers
	@printf '%s\n' $(WINDOWS_SOURCES) | xargs -P "$$(getconf _NPROCESSORS_ONLN)" -n 1 \
		$(WINDOWS_CC) $(WINDOWS_CHECK_FLAGS) -O2 -S -o /dev/null
	@printf '%s\n' $(SHARED_SOURCES) | xargs -P "$$(getconf _NPROCESSORS_ONLN)" -n 16 \
		$(WINDOWS_CC) $(WINDOWS_CHECK_FLAGS) -fsyntax-only
	@echo "check-windows: clean"

ifneq ($(WINDOWS),)
WINDRES ?= windres
# The icon, the version and the manifest.
RESOURCES := $(BUILD)/obj/resources.o
COMMA := ,

$(RESOURCES): make/packaging/scuff.rc make/packaging/scuff.ico tools/app/scuff.manifest engine/api/version.h
	@mkdir -p $(@D)
	@$(WINDRES) -I. -DVERSION_NUMBERS=$(subst .,$(COMMA),$(firstword $(subst -, ,$(VERSION)))) -o $@ $<

$(BUILD)/scuff.exe $(BUILD)/scuff-import.exe: $(RESOURCES)

# The import library is for MinGW, and the list of exports for other compilers to make their own from.
$(BUILD)/libscuff.dll: $(LIBSCUFF_OBJECTS)
	@echo "LD $@"
	@$(LINK) -shared -static -Wl,--gc-sections,--out-implib,$@.a,--output-def,$(@:.dll=.def) $^ $(BASE_LIBS)

all: $(BUILD)/fonts/DejaVuSansMono.ttf $(BUILD)/fonts/DejaVuSansMono-Bold.ttf

$(BUILD)/fonts/%: $(FONT_FOLDER)/%
	@mkdir -p $(@D)
	@cp $< $@
endif

ifdef CROSS_PREFIX
LIBRARY_DLLS := $(addprefix $(BUILD)/,SDL2.dll libsndfile.dll libmpg123-0.dll)

all: $(LIBRARY_DLLS)

$(LIBRARY_DLLS): $(BUILD)/%: $(CROSS_PREFIX)/bin/%
	@mkdir -p $(@D)
	@cp $< $@
endif
