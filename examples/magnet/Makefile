# Builds game.so against an installed Scuff. Then: scuff play scrapyard --game . --allow-native
# With CC=x86_64-w64-mingw32-gcc it builds game.dll, for Windows.

CFLAGS ?= -O2 -Wall -Wextra
SCUFF_FLAGS ?= $(shell pkg-config --cflags --libs scuff2)
MODULE := $(if $(findstring mingw,$(shell $(CC) -dumpmachine)),game.dll,game.so)

$(MODULE): game.c
	$(CC) -std=c11 -shared -fPIC -fvisibility=hidden $(CFLAGS) -o $@ game.c $(SCUFF_FLAGS)
