/* Keyboard, mouse and game controllers, as one stream of events. */
#ifndef SCUFF_PLATFORM_INPUT_H
#define SCUFF_PLATFORM_INPUT_H

#include <stdbool.h>

typedef enum InputKind {
    INPUT_PRESS,
    INPUT_RELEASE,
    INPUT_TEXT,
    INPUT_LOOK,    /* the captured mouse moved by x and y counts */
    INPUT_POINTER, /* the free pointer moved to x and y */
    INPUT_RESIZED, /* the user made the window x by y, in WindowMode's units */
    INPUT_UNFOCUSED,
    INPUT_QUIT
} InputKind;

typedef struct InputEvent {
    InputKind kind;
    const char *key; /* one of input_key_name's */
    char letter;     /* that the key has in the user's layout, in lower case; or 0 */
    bool is_repeat, ctrl, shift, alt;
    bool is_dragging; /* the left mouse button is down */
    float x, y;       /* the pointer is in pixels; mouse buttons give it too */
    char text[32];    /* UTF-8 */
} InputEvent;

/* Each -1 to 1, positive to the right and downwards, with no dead zone. */
typedef struct Stick {
    float x, y;
} Stick;

typedef struct Input Input;

Input *input_create(void);
void input_destroy(Input *input);

/* False when there are no more for now. Controllers are taken up as they are plugged in. */
bool input_poll(Input *input, InputEvent *event);
/* Where the controller last left its sticks. */
void input_sticks(const Input *input, Stick *left, Stick *right);
/* A captured mouse is hidden and gives INPUT_LOOK. Only while typing is there INPUT_TEXT. */
void input_set_mode(Input *input, bool captures_mouse, bool is_typing);
/* A frame's events are all taken in before the first is given out, so INPUT_TEXT for the keys that follow
 * one that starts typing has to be turned on as it is pressed. The test is asked about each key. */
typedef bool KeyTest(void *context, const char *key);
void input_start_typing_on(Input *input, KeyTest *starts_typing, void *context);
/* For long work: keeps the window answering, and says whether Esc or the close button has been pressed. */
bool input_wants_out(void);
/* The caller frees it. */
char *input_clipboard(void);

#endif
