# Builds embed against an installed libscuff. Then: ./embed out.wav

CFLAGS ?= -O2 -Wall -Wextra
PACKAGES := libscuff ode sndfile

# pkg-config puts a backslash before each space in a folder, which the shell takes away.
embed: embed.c
	$(CC) -std=c11 $(CFLAGS) -DCONTENT=\"$(shell pkg-config --variable=contentdir libscuff)\" \
		$(shell pkg-config --cflags $(PACKAGES)) -o $@ embed.c $(shell pkg-config --libs $(PACKAGES)) -lm \
		-Wl,-rpath,$(shell pkg-config --variable=libdir libscuff)
