# make test-threads   runs the tests of the audio and decoding threads under ThreadSanitizer

.PHONY: test-threads

test-threads:
	@+$(REMAKE) BUILD=$(BUILD)/tsan SANITIZE=thread $(BUILD)/tsan/tests/audio/test_threads
	@sh make/run-tests.sh $(BUILD)/tsan/tests/audio/test_threads
