/* What the player does in a menu, whether by keyboard, mouse or controller. */
#ifndef SCUFF_UI_MENU_INPUT_H
#define SCUFF_UI_MENU_INPUT_H

typedef enum MenuAction {
    MENU_NOTHING,
    MENU_UP,
    MENU_DOWN,
    MENU_LEFT,
    MENU_RIGHT,
    MENU_PAGE_UP,
    MENU_PAGE_DOWN,
    MENU_SCROLL_UP,
    MENU_SCROLL_DOWN,
    MENU_ACCEPT,
    MENU_BACK,
    MENU_POINT, /* The pointer moved. */
    MENU_CLICK,
    MENU_DRAG /* The pointer moved with its button held. */
} MenuAction;

typedef struct MenuInput {
    MenuAction action;
    float x, y; /* The pointer is this many pixels from the top left. */
} MenuInput;

#endif
