# What differs when the compiler builds for Windows, on Linux or in MSYS2.

# MinGW's own printf, because msvcrt's lacks C99's formats. Its isfinite() and the like warn of a conversion to
# float in a branch that they do not take; real ones are found on Linux.
WINDOWS_CFLAGS := -D__USE_MINGW_ANSI_STDIO=1 -DSDL_MAIN_HANDLED -Wno-float-conversion

ifneq ($(WINDOWS),)
# GCC spills AVX registers as if the stack were aligned to 32 bytes, and Windows aligns it to 16 (GCC bug 54412).
SYSTEM_CFLAGS := $(WINDOWS_CFLAGS) $(if $(filter x86_64-%-mingw32,$(MACHINE)),-Xassembler -muse-unaligned-vector-move)
# 8 MiB, as on Linux. Threads take their size from the program too.
SYSTEM_LDFLAGS := -Wl,--stack,8388608
PLATFORM_LIBS := -lshell32 -ladvapi32 -luser32 -lntdll
# MSYS2's SDL would take over main(), and leave the program with no console.
UNWANTED_FLAGS := -Dmain=SDL_main -mwindows -lSDL2main -lmingw32
libs = $(filter-out $(UNWANTED_FLAGS),$(shell $(PKG_CONFIG) --libs $(1) 2>/dev/null))
FONT_FOLDER := $(MINGW_PREFIX)/share/fonts/TTF
endif

# A cross-build links all but three libraries statically, GCC's own included. The C library is always Windows'
# msvcrt.dll, so the program and the modules share one heap.
ifdef CROSS_PREFIX
PKG_CONFIG := PKG_CONFIG_PATH= PKG_CONFIG_LIBDIR=$(CROSS_PREFIX)/lib/pkgconfig pkg-config --static
SYSTEM_CFLAGS += -isystem $(CROSS_PREFIX)/include
SYSTEM_LDFLAGS += -static -L$(CROSS_PREFIX)/lib
libs = $(foreach flag,$(shell $(PKG_CONFIG) --libs $(1) 2>/dev/null),$(flag)$(if $(filter -lSDL2 -lsndfile -lmpg123,$(flag)),.dll))
FONT_FOLDER := $(CROSS_PREFIX)/fonts
LIBRARIES_CHANGED := $(wildcard $(CROSS_PREFIX)/changed)
endif
