# Builds game.so against an installed Scuff. Then: scuff play showcase --game . --allow-native

CFLAGS ?= -O2 -Wall -Wextra

game.so: game.c
	$(CC) -std=c11 -shared -fPIC -fvisibility=hidden $(CFLAGS) $(shell pkg-config --cflags scuff) \
		-o $@ game.c $(shell pkg-config --libs scuff)
