/* What the player does in a menu, whether by keyboard, mouse or controller. */
#ifndef SCUFF_API_MENU_INPUT_H
#define SCUFF_API_MENU_INPUT_H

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
    MENU_POINT, /* the pointer moved */
    MENU_CLICK,
    MENU_DRAG /* it moved with its button held */
} MenuAction;

typedef struct MenuInput {
    MenuAction action;
    float x, y; /* the pointer, in pixels from the top left */
} MenuInput;

#endif
