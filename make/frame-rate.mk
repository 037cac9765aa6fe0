# What bench/frame-rate.sh needs besides the game.

$(BUILD)/quake-demo: $(call objects,bench/frame_rate/main.c) $(LIBRARY)
	@echo "LD $@"
	@$(LINK) $^ $(ENGINE_LIBS)
