# make test-windows                         runs the tests under Wine, and plays the showcase from the zip
# make test-windows TESTS=core/test_text    runs only those named; the zip's is windows/showcase

TESTS ?= windows/showcase $(patsubst tests/%.c,%,$(filter-out $(UNIX_ONLY),$(ALL_TEST_SOURCES)))
WINE_SHOWCASE = $(if $(filter windows/showcase,$(TESTS)),$(WINDOWS_BUILD)/tests/windows/showcase)
WINE_PROGRAMS = $(patsubst %,$(WINDOWS_BUILD)/tests/%.exe,$(filter-out windows/showcase,$(TESTS)))

.PHONY: test-windows

# WINEPATH leads the test programs to the DLLs beside scuff.exe.
test-windows:
	@sh make/install-packages.sh wine
	@+$(REMAKE) $(if $(WINE_SHOWCASE),windows,windows-libraries)
	@+$(WINDOWS_MAKE) -s all $(WINDOWS_BUILD)/scuff $(WINE_SHOWCASE) $(WINE_PROGRAMS)
	@MODULE_CC=$(WINDOWS_CC) WINEPATH="Z:$(abspath $(WINDOWS_BUILD))" WINDOWS_ZIP="$(abspath $(WINDOWS_ZIP))" \
		SCREENSHOT="$(abspath $(WINDOWS_BUILD))/showcase.png" \
		sh tests/windows/wine.sh sh make/run-tests.sh $(WINE_SHOWCASE) $(WINE_PROGRAMS)

ifdef CROSS_PREFIX
$(BUILD)/scuff: tests/windows/scuff.sh
	@install -D $< $@

$(BUILD)/tests/windows/showcase: tests/windows/showcase.sh
	@install -D $< $@

# With their symbols, the test programs would take gigabytes. Scuff's own code in them is as it ships.
$(BUILD)/obj/tests/%.o: CFLAGS += -O1 -g0
$(BUILD)/tests/%.exe: private LDFLAGS += -s
endif
