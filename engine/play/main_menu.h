/* The menu that Esc opens, with the list of maps, the settings and the views. */
#ifndef SCUFF_PLAY_MAIN_MENU_H
#define SCUFF_PLAY_MAIN_MENU_H

#include "engine/host/session.h"
#include "lib/core/arena.h"
#include "lib/ui/menu.h"

typedef enum MainMenuPage { PAGE_TOP, PAGE_MAPS, PAGE_SETTINGS, PAGE_VIEWS, PAGE_COUNT } MainMenuPage;

/* It starts as {0}, except for the session, which needs a map. */
typedef struct MainMenu {
    Session *session;
    bool is_open;
    MainMenuPage page;
    Menu menus[PAGE_COUNT];
    Words maps;
    size_t featured_count; /* So many of the maps come first, by their titles. */
    Arena map_names;
} MainMenu;

void main_menu_open(MainMenu *menu);
void main_menu_handle(MainMenu *menu, const Canvas *canvas, MenuInput input);
void main_menu_draw(MainMenu *menu, const Canvas *canvas);
void main_menu_free(MainMenu *menu);

#endif
