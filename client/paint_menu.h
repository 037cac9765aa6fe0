/* The list of surfaces for the texture or the material under the crosshair. The game ranks and paints. */
#ifndef SCUFF_CLIENT_PAINT_MENU_H
#define SCUFF_CLIENT_PAINT_MENU_H

#include "engine/api/client.h"
#include "lib/core/memory.h"
#include "lib/ui/menu.h"

/* It starts as {0}, but for the import. */
typedef struct PaintMenu {
    const ClientImport *import;
    bool is_open;
    bool for_all_maps; /* This is kept from one opening to the next. */
    Menu menu;
    Canvas canvas;                     /* This is the canvas of the last frame. */
    ARRAY(PaintChoice) choices, shown; /* The second are those that the typed text finds. */
    NameId target, surface, faults[2]; /* These are as in the snapshot. */
    NameId heard;                      /* This surface was the last to be played. */
    char typed[40], title[64], footer[64];
    MenuInput pointer; /* This is where it last moved to. */
    bool is_wheeled;   /* The wheel made the selection, with the pointer off the list. */
} PaintMenu;

void paint_menu_open(PaintMenu *paint);
/* It closes if the game found nothing to paint. */
void paint_menu_draw(PaintMenu *paint, const Canvas *canvas, const Snapshot *snapshot);
void paint_menu_handle(PaintMenu *paint, MenuInput input);
void paint_menu_type(PaintMenu *paint, const char *text);
/* Plays the selected surface, if that is another than the last. It runs a command, so it must not be called
 * while a snapshot is in use. */
void paint_menu_sound(PaintMenu *paint);
void paint_menu_free(PaintMenu *paint);

#endif
