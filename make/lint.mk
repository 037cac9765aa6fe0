CODE_FOLDERS := bench client engine examples game lib libscuff tests tools
# The headers and the example of version 1 are frozen, so they are never formatted.
FILES ?= $(filter-out engine/api1/% tests/data/%,$(sort $(shell find $(CODE_FOLDERS) \( -name '*.[ch]' -o -name '*.cpp' \) 2>/dev/null)))

# The analyser's default is 225000 steps a function, which takes half an hour over the whole tree.
TIDY_FLAGS := -fno-caret-diagnostics -Xclang -analyzer-config -Xclang max-nodes=20000

.PHONY: lint format

format:
	@clang-format -i $(FILES)

lint: $(if $(filter $(WINDOWS_ONLY),$(FILES)),windows-headers)
	@clang-format --dry-run --Werror $(FILES)
	@shellcheck .ci/run make/*.sh make/windows/*.sh bench/*.sh tests/*/*.sh tests/host/modules/*.sh tools/app/scuff.bash
	@sh make/check-includes.sh
	@printf '%s\n' $(filter-out $(ABSENT_SOURCES) $(WINDOWS_ONLY),$(filter %.c,$(FILES))) | xargs -r -P "$$(getconf _NPROCESSORS_ONLN)" -I{} \
		clang-tidy --quiet {} -- $(SCUFF_CFLAGS) $(BOX3D_FLAGS) $(TIDY_FLAGS)
	@printf '%s\n' $(filter $(WINDOWS_ONLY),$(FILES)) | xargs -r -P "$$(getconf _NPROCESSORS_ONLN)" -I{} \
		clang-tidy --quiet {} -- --target=$(WINDOWS_HOST) $(WINDOWS_CHECK_FLAGS) $(TIDY_FLAGS)
	@printf '%s\n' $(filter $(AVX2_SOURCE),$(FILES)) | xargs -r -I{} clang-tidy --quiet {} -- $(SCUFF_CFLAGS) $(AVX2_FLAGS) $(TIDY_FLAGS)
	@printf '%s\n' $(filter $(PEER_SOURCES),$(FILES)) | xargs -r -I{} \
		clang-tidy --quiet {} -- $(PEER_CXXFLAGS) $(BULLET_FLAGS) $(JOLT_FLAGS) $(TIDY_FLAGS)
	@echo "lint: clean"
