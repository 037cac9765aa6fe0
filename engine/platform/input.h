/* The keyboard, the mouse and game controllers give one stream of events. */
#ifndef SCUFF_PLATFORM_INPUT_H
#define SCUFF_PLATFORM_INPUT_H

#include <stdbool.h>

typedef enum InputKind {
    INPUT_PRESS,
    INPUT_RELEASE,
    INPUT_TEXT,
    INPUT_LOOK,    /* The captured mouse moved by x and y counts. */
    INPUT_POINTER, /* The free pointer moved to x and y. */
    INPUT_RESIZED, /* The user made the window x by y, in WindowMode's units. */
    INPUT_UNFOCUSED,
    INPUT_DROP, /* Files or folders were dropped on the window. */
    INPUT_QUIT
} InputKind;

typedef struct InputEvent {
    InputKind kind;
    const char *key; /* This is a name that input_key_name gives. */
    char letter;     /* This is the key's letter in the user's layout, in lower case, or else 0. */
    bool is_repeat, ctrl, shift, alt;
    bool is_dragging; /* The left mouse button is down. */
    float x, y;       /* The pointer's place is in pixels, and mouse buttons give it too. */
    char text[32];    /* This is UTF-8. */
    /* This is what was dropped, or NULL if that was several things. It lasts until the next poll. */
    const char *path;
} InputEvent;

/* Each axis runs from -1 to 1, is positive to the right or downwards, and has no dead zone. */
typedef struct Stick {
    float x, y;
} Stick;

typedef struct Input Input;

Input *input_create(void);
void input_destroy(Input *input);

/* Returns false when there are no more events for now. Controllers are taken up as they are plugged in. */
bool input_poll(Input *input, InputEvent *event);
/* Gives where the controller last left its sticks. */
void input_sticks(const Input *input, Stick *left, Stick *right);
/* A captured mouse is hidden and gives INPUT_LOOK. Only while typing is there INPUT_TEXT. */
void input_set_mode(Input *input, bool captures_mouse, bool is_typing);
/* A frame's events are all taken in before the first is given out, so INPUT_TEXT for the keys that follow
 * one that starts typing has to be turned on as it is pressed. The test is asked about each key. */
typedef bool KeyTest(void *context, const char *key);
void input_start_typing_on(Input *input, KeyTest *starts_typing, void *context);
/* Keeps the window answering during long work, and returns whether Esc or the close button has been
 * pressed. */
bool input_wants_out(void);
/* The caller frees it. */
char *input_clipboard(void);

#endif
