# make library   builds build/libscuff.so and libscuff.a, which need only a C compiler and binutils

LIBSCUFF_SOURCES := $(call sources,$(addprefix lib/,core formats surface contact_audio sound_defs synth))
LIBSCUFF_OBJECTS := $(call objects,$(addprefix library/,$(LIBSCUFF_SOURCES)))
# The sources are compiled again, to export the public functions and to leave out the exit that ends Scuff's
# own programs. With a section for each function, the linker drops what only those programs use. Other people's
# programs link the result, so it is never sanitized.
LIBSCUFF_CFLAGS = $(filter-out $(SANITIZE_FLAGS),$(SCUFF_CFLAGS)) -DSCUFF_BUILDING_LIBRARY -ffunction-sections \
	-fdata-sections
OBJCOPY ?= objcopy

.PHONY: library

library: $(BUILD)/libscuff$(SO) $(if $(WINDOWS),,$(BUILD)/libscuff.a)

$(BUILD)/obj/library/%.o: %.c
	@mkdir -p $(@D)
	@echo "CC $< (libscuff)"
	@$(CC) $(LIBSCUFF_CFLAGS) $(CPPFLAGS) $(CFLAGS) -fno-lto -MMD -MP -c -o $@ $<

$(call objects,$(addprefix library/,$(AVX2_SOURCE))): SCUFF_CFLAGS += $(AVX2_FLAGS)

# The soname changes only if a program that was built against an earlier release would break.
$(BUILD)/libscuff.so: $(LIBSCUFF_OBJECTS)
	@echo "LD $@"
	@$(CC) $(CFLAGS) $(LDFLAGS) -shared -Wl,-soname,libscuff.so.1,--gc-sections,--no-undefined -o $@ $^ -lm
	@ln -sf libscuff.so $@.1

# It is one object, in which all but the public names are local. So they cannot clash with a program's own.
$(BUILD)/libscuff.a: $(LIBSCUFF_OBJECTS)
	@echo "AR $@"
	@$(CC) -r -nostdlib -Wl,--gc-sections,--gc-keep-exported,--force-group-allocation -o $(BUILD)/obj/libscuff.o $^
	@$(OBJCOPY) --localize-hidden --strip-unneeded $(BUILD)/obj/libscuff.o
	@rm -f $@
	@$(AR) qcs $@ $(BUILD)/obj/libscuff.o

ifndef WINDOWS
test-programs: library
endif
