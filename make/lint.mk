CODE_FOLDERS := app bench client engine examples fuzz game tests tools
FILES ?= $(sort $(shell find $(CODE_FOLDERS) \( -name '*.[ch]' -o -name '*.cpp' \) 2>/dev/null))

.PHONY: lint format

format:
	@clang-format -i $(FILES)

lint:
	@clang-format --dry-run --Werror $(FILES)
	@shellcheck .ci/run make/*.sh
	@sh make/check-includes.sh
	@printf '%s\n' $(filter %.c,$(FILES)) | xargs -r -P "$$(getconf _NPROCESSORS_ONLN)" -I{} \
		clang-tidy --quiet {} -- $(SCUFF_CFLAGS) -fno-caret-diagnostics
	@echo "lint: clean"
