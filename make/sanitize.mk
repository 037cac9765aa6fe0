# make test-sanitized   runs the tests under ASan and UBSan, built with clang
# make test-threads     runs the tests of the audio, decoding, physics and light threads, and of libscuff, under ThreadSanitizer
# make soak             plays a simulated hour with reloads and map changes, and looks for leaks
# make limits           tries every limit under a 1 GiB cap, the slow ones too
# make scaling          compares time and memory at ten times the size

.PHONY: test-sanitized test-threads soak limits scaling

# LeakSanitizer can crash as it walks the thread-local storage of a library that was loaded at run time, as
# the OpenGL driver is, unless it is told not to track that.
test-sanitized:
	@sh make/install-packages.sh build test clang
	@+ASAN_OPTIONS=intercept_tls_get_addr=0 UBSAN_OPTIONS=print_stacktrace=1 \
		$(REMAKE) BUILD=$(BUILD)/asan CC="$(FUZZ_CC)" \
		CFLAGS="-O1 -gline-tables-only" SANITIZE=address,undefined,float-cast-overflow test

THREAD_TESTS = $(BUILD)/tsan/tests/audio/test_threads $(BUILD)/tsan/tests/game/test_threads \
	$(BUILD)/tsan/tests/light/test_threads $(BUILD)/tsan/tests/library/test_threads

test-threads:
	@+$(REMAKE) BUILD=$(BUILD)/tsan CFLAGS="-O1 -g1" SANITIZE=thread all $(THREAD_TESTS)
	@sh make/run-tests.sh $(THREAD_TESTS)

$(BUILD)/soak: $(call objects,bench/soak/main.c) $(LIBRARY)
	@echo "LD $@"
	@$(LINK) $^ $(ENGINE_LIBS)

soak: all $(BUILD)/soak
	@$(BUILD)/soak

# So that the program is compiled wherever the tests are.
test-programs: $(BUILD)/soak

# Those that hold the refusals of maps, images and Ogg files.
LIMIT_TESTS := $(addprefix $(BUILD)/tests/,world/test_bad_maps render/test_decoders render/test_images \
	audio/test_codecs audio/test_vorbis)

limits: all $(LIMIT_TESTS) $(BUILD)/tests/release/test_limits
	@ulimit -v 1048576 && sh make/run-tests.sh $(LIMIT_TESTS)
	@$(BUILD)/tests/release/test_limits --slow

scaling: all
	@sh make/install-packages.sh time
	@bash bench/scaling.sh $(BUILD)/scuff
