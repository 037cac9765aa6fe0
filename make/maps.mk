# make textures   repaints the maps' WADs, the sky, the prop skins and the decals
# make maps       compiles the maps with qbsp, vis and light (ericw-tools 2) from PATH; MAPS=foundry picks one
# What they make is committed, so neither is needed to play.

MAP_BUILD := $(BUILD)/maps
MAPS ?= showcase foundry
LIGHT_FLAGS ?= -extra

.PHONY: textures maps map-tools $(MAPS:%=map-%)

$(BUILD)/texgen: $(call objects,tools/texgen/main.c) $(LIBRARY)
	@echo "LD $@"
	@$(LINK) $^ $(ENGINE_LIBS)

textures: $(BUILD)/texgen
	$(BUILD)/texgen .

# So that the program is compiled wherever the tests are.
test-programs: $(BUILD)/texgen

maps: $(MAPS:%=map-%)

map-tools:
	@for tool in qbsp vis light; do command -v $$tool >/dev/null || { \
		echo "make maps needs $$tool on PATH, from ericw-tools 2: https://github.com/ericwa/ericw-tools" >&2; \
		exit 1; }; done

# These keep down the number of faces, of which the format holds few.
map-foundry: QBSP_FLAGS := -tjunc rotate -subdivide 496

# The work is done in the build folder, so that a running game reloads only the finished map.
$(MAPS:%=map-%): map-%: map-tools
	@mkdir -p $(MAP_BUILD)
	qbsp -hlbsp -notex $(QBSP_FLAGS) -leaktest -nopercent maps/$*.map $(MAP_BUILD)/$*.bsp
	vis -nostate -nopercent $(MAP_BUILD)/$*.bsp
	light $(LIGHT_FLAGS) -path maps/$*.wad -nopercent $(MAP_BUILD)/$*.bsp
	mv $(MAP_BUILD)/$*.bsp maps/$*.bsp
