# make textures   repaints maps/showcase.wad, the sky, the prop skins and the decals
# make maps       compiles maps/showcase.map with qbsp, vis and light (ericw-tools 2) from PATH
# What they make is committed, so neither is needed to play.

MAP_BUILD := $(BUILD)/maps
LIGHT_FLAGS ?= -extra

.PHONY: textures maps

$(BUILD)/texgen: $(call objects,tools/texgen/main.c) $(LIBRARY)
	@echo "LD $@"
	@$(LINK) $^ $(ENGINE_LIBS)

textures: $(BUILD)/texgen
	$(BUILD)/texgen .

# So that the program is compiled wherever the tests are.
test-programs: $(BUILD)/texgen

# The work is done in the build folder, so that a running game reloads only the finished map.
maps:
	@for tool in qbsp vis light; do command -v $$tool >/dev/null || { \
		echo "make maps needs $$tool on PATH, from ericw-tools 2: https://github.com/ericwa/ericw-tools" >&2; \
		exit 1; }; done
	@mkdir -p $(MAP_BUILD)
	qbsp -hlbsp -notex -leaktest -nopercent maps/showcase.map $(MAP_BUILD)/showcase.bsp
	vis -nostate -nopercent $(MAP_BUILD)/showcase.bsp
	light $(LIGHT_FLAGS) -path maps/showcase.wad -nopercent $(MAP_BUILD)/showcase.bsp
	mv $(MAP_BUILD)/showcase.bsp maps/showcase.bsp
