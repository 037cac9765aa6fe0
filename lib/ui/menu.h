/* A page of a menu: full-width rows, then a grid of cells, scrolling as one. The owner describes the page
 * afresh for each call; a Menu, which starts as {0}, remembers only the player's place in it. */
#ifndef SCUFF_UI_MENU_H
#define SCUFF_UI_MENU_H

#include "lib/ui/canvas.h"
#include "lib/ui/menu_input.h"

typedef enum MenuItemKind {
    ITEM_BUTTON,
    ITEM_CHOICE, /* Left and right step through its values. */
    ITEM_SLIDER
} MenuItemKind;

typedef struct MenuItem {
    MenuItemKind kind;
    const char *label;
    char value[48]; /* It is shown at the right. */
    float share;    /* This is a slider's position, from 0 to 1. */
    bool is_current;
} MenuItem;

typedef struct MenuPage {
    const char *title, *footer;
    size_t row_count, cell_count;
    size_t columns; /* The cells form this many columns, or 0 if there are none. */
    float width;    /* in characters */
    float anchor;   /* 0 puts the page at the window's left, and 0.5 in its middle. */
    const void *context;
    MenuItem (*item)(const void *context, size_t index); /* The cells follow the rows. */
} MenuPage;

typedef struct Menu {
    size_t selected;
    size_t first_line; /* This is the topmost line that shows. */
    bool dragging;     /* The selected slider follows the pointer. */
} Menu;

typedef enum MenuOutcome {
    OUTCOME_NONE,
    OUTCOME_PRESSED,
    OUTCOME_STEPPED,
    OUTCOME_SLID,
    OUTCOME_LEFT
} MenuOutcome;

/* This says what happened to the selected item; OUTCOME_LEFT is the player leaving the page. */
typedef struct MenuResult {
    MenuOutcome outcome;
    float amount; /* This is the step of -1 or 1, or a slider's new position. */
} MenuResult;

MenuResult menu_handle(Menu *menu, const MenuPage *page, const Canvas *canvas, MenuInput input);
/* Returns the part of the window that the items take. */
Rect menu_list_rect(const MenuPage *page, const Canvas *canvas);
void menu_draw(Menu *menu, const MenuPage *page, const Canvas *canvas);

#endif
