/* The menu that drops or throws a prop of any shape and surface. */
#ifndef SCUFF_CLIENT_SPAWN_MENU_H
#define SCUFF_CLIENT_SPAWN_MENU_H

#include "engine/api/client.h"
#include "lib/core/memory.h"
#include "lib/ui/menu.h"

enum { SPAWN_CHOICE_COUNT = 3 }; /* They are the shape, the size, and whether to drop or throw. */

/* It starts as {0}. */
typedef struct SpawnMenu {
    bool is_open;
    Menu menu;
    Canvas canvas;                /* This is the canvas of the last frame. */
    ARRAY(const char *) surfaces; /* The names are sorted. */
    uint32_t scripts_serial;
    const char *last_spawned;
    size_t chosen[SPAWN_CHOICE_COUNT];
} SpawnMenu;

void spawn_menu_draw(SpawnMenu *spawn, const Canvas *canvas, const NameImport *names,
                     const Snapshot *snapshot);
void spawn_menu_handle(SpawnMenu *spawn, const ConsoleImport *console, MenuInput input);
/* Closes it, and forgets the list of surfaces. It can be opened again. */
void spawn_menu_reset(SpawnMenu *spawn);

#endif
