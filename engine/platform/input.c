#include "engine/platform/input.h"

#include "engine/platform/input_keys.h"
#include "lib/core/memory.h"
#include "lib/core/str.h"

#include <SDL.h>

/* An axis counts as a key from the first level until it falls under the second, since a worn trigger
 * trembles. */
#define AXIS_PRESS 0.5F
#define AXIS_RELEASE 0.35F
enum { REPEAT_DELAY_MS = 400, REPEAT_INTERVAL_MS = 90 };

struct Input {
    bool has_pads;
    ARRAY(SDL_GameController *) pads;
    float axes[SDL_CONTROLLER_AXIS_MAX];
    bool axis_keys[2 * SDL_CONTROLLER_AXIS_MAX];
    const char *repeating; /* This is the controller's last button, while it is held. */
    Uint64 repeat_at;
    const char *wheel; /* This wheel key has been pressed, and is yet to be released. */
    KeyTest *starts_typing;
    void *typing_context;
    char *dropped; /* This is the first path of the latest drop. */
    int drop_count;
    bool captures_mouse, is_typing;
    bool mouse_has_jumped; /* Its first movement on being captured or freed is SDL's doing. */
};

static void set_typing(Input *input, bool is_typing) {
    if (is_typing && !input->is_typing)
        SDL_StartTextInput();
    if (!is_typing && input->is_typing)
        SDL_StopTextInput();
    input->is_typing = is_typing;
}

/* SDL calls it as each event is queued, before it reads the next from the system. Other threads queue events
 * too, but no keys. */
static int watch_for_typing_key(void *user, SDL_Event *event) {
    Input *input = user;
    const char *key =
        event->type == SDL_KEYDOWN ? input_key_of_code(DEVICE_KEYBOARD, event->key.keysym.scancode) : NULL;
    if (key && input->starts_typing && input->starts_typing(input->typing_context, key))
        set_typing(input, true);
    return 0;
}

Input *input_create(void) {
    Input *input = NEW(Input);
    SDL_InitSubSystem(SDL_INIT_EVENTS);
    input->has_pads = SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) == 0;
    SDL_StopTextInput(); /* Otherwise an input method would take the movement keys. */
    SDL_AddEventWatch(watch_for_typing_key, input);
    return input;
}

void input_destroy(Input *input) {
    if (!input)
        return;
    SDL_DelEventWatch(watch_for_typing_key, input);
    for (size_t i = 0; i < input->pads.count; i++)
        SDL_GameControllerClose(input->pads.items[i]);
    ARRAY_FREE(input->pads);
    SDL_free(input->dropped);
    if (input->has_pads)
        SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
    SDL_QuitSubSystem(SDL_INIT_EVENTS);
    free(input);
}

static bool key_event(InputEvent *event, const char *key, bool is_down) {
    event->kind = is_down ? INPUT_PRESS : INPUT_RELEASE;
    event->key = key;
    return key;
}

static bool keyboard_event(InputEvent *event, const SDL_KeyboardEvent *key) {
    SDL_Keycode symbol = key->keysym.sym;
    event->letter = symbol >= 'a' && symbol <= 'z' ? (char)symbol : 0;
    event->is_repeat = key->repeat;
    event->ctrl = key->keysym.mod & (KMOD_CTRL | KMOD_GUI);
    event->shift = key->keysym.mod & KMOD_SHIFT;
    event->alt = key->keysym.mod & KMOD_ALT;
    return key_event(event, input_key_of_code(DEVICE_KEYBOARD, key->keysym.scancode),
                     key->state == SDL_PRESSED);
}

static void place_pointer(InputEvent *event, Uint32 window_id, int x, int y) {
    SDL_Window *window = SDL_GetWindowFromID(window_id);
    int units = 1, pixels = 1;
    if (window) {
        SDL_GetWindowSize(window, &units, NULL);
        SDL_GL_GetDrawableSize(window, &pixels, NULL);
    }
    event->x = (float)x * (float)pixels / (float)units;
    event->y = (float)y * (float)pixels / (float)units;
}

static bool motion_event(Input *input, InputEvent *event, const SDL_MouseMotionEvent *motion) {
    bool counts = input->mouse_has_jumped;
    input->mouse_has_jumped = true;
    if (!input->captures_mouse) {
        *event = (InputEvent){INPUT_POINTER, .is_dragging = motion->state & SDL_BUTTON_LMASK};
        place_pointer(event, motion->windowID, motion->x, motion->y);
        return counts;
    }
    *event = (InputEvent){INPUT_LOOK, .x = (float)motion->xrel, .y = (float)motion->yrel};
    return counts;
}

static bool window_event(InputEvent *event, const SDL_WindowEvent *change) {
    if (change->event == SDL_WINDOWEVENT_FOCUS_LOST) {
        event->kind = INPUT_UNFOCUSED;
        return true;
    }
    SDL_Window *window = SDL_GetWindowFromID(change->windowID);
    *event = (InputEvent){INPUT_RESIZED, .x = (float)change->data1, .y = (float)change->data2};
    return change->event == SDL_WINDOWEVENT_RESIZED && window &&
           !(SDL_GetWindowFlags(window) & (SDL_WINDOW_FULLSCREEN | SDL_WINDOW_MAXIMIZED));
}

static bool pad_key_event(Input *input, InputEvent *event, const char *key, bool is_down) {
    if (is_down) {
        input->repeating = key;
        input->repeat_at = SDL_GetTicks64() + REPEAT_DELAY_MS;
    } else if (input->repeating == key) {
        input->repeating = NULL;
    }
    return key_event(event, key, is_down);
}

/* Finds one axis that has become a pressed key, or has ceased to be one. */
static bool axis_event(Input *input, InputEvent *event) {
    for (int code = 0; code < (int)COUNT_OF(input->axis_keys); code++) {
        float reach = input->axes[code / 2] * (code % 2 ? 1.0F : -1.0F);
        bool is_down = reach > (input->axis_keys[code] ? AXIS_RELEASE : AXIS_PRESS);
        if (is_down == input->axis_keys[code])
            continue;
        input->axis_keys[code] = is_down;
        const char *key = input_key_of_code(DEVICE_PAD_AXIS, code);
        if (key)
            return pad_key_event(input, event, key, is_down);
    }
    return false;
}

/* SDL has by then sent the release of all that an unplugged controller held. */
static void change_pads(Input *input, const SDL_ControllerDeviceEvent *change) {
    SDL_GameController *added =
        change->type == SDL_CONTROLLERDEVICEADDED ? SDL_GameControllerOpen(change->which) : NULL;
    if (added)
        ARRAY_PUSH(input->pads, added);
    for (size_t i = input->pads.count; i-- > 0;) {
        if (!SDL_GameControllerGetAttached(input->pads.items[i])) {
            SDL_GameControllerClose(input->pads.items[i]);
            ARRAY_SWAP_REMOVE(input->pads, i);
            memset(input->axes, 0, sizeof input->axes);
        }
    }
}

/* SDL gives each path as an event, between a beginning and an end. Dropped text is passed over. */
static bool drop_event(Input *input, InputEvent *event, const SDL_DropEvent *drop) {
    if (drop->type == SDL_DROPFILE && input->drop_count++ == 0) {
        SDL_free(input->dropped);
        input->dropped = drop->file;
    } else {
        SDL_free(drop->file);
    }
    if (drop->type != SDL_DROPCOMPLETE || !input->drop_count)
        return false;
    *event = (InputEvent){INPUT_DROP, .path = input->drop_count == 1 ? input->dropped : NULL};
    input->drop_count = 0;
    return true;
}

static bool translate(Input *input, const SDL_Event *from, InputEvent *event) {
    *event = (InputEvent){0};
    switch (from->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        return keyboard_event(event, &from->key);
    case SDL_TEXTINPUT:
        event->kind = INPUT_TEXT;
        SDL_strlcpy(event->text, from->text.text, sizeof event->text);
        return true;
    case SDL_MOUSEMOTION:
        return motion_event(input, event, &from->motion);
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        place_pointer(event, from->button.windowID, from->button.x, from->button.y);
        return key_event(event, input_key_of_code(DEVICE_MOUSE, from->button.button),
                         from->button.state == SDL_PRESSED);
    case SDL_MOUSEWHEEL:
        input->wheel = input_key_of_code(DEVICE_WHEEL, (from->wheel.y > 0) - (from->wheel.y < 0));
        return key_event(event, input->wheel, true);
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        return pad_key_event(input, event, input_key_of_code(DEVICE_PAD, from->cbutton.button),
                             from->cbutton.state == SDL_PRESSED);
    case SDL_CONTROLLERAXISMOTION:
        if (from->caxis.axis < COUNT_OF(input->axes))
            input->axes[from->caxis.axis] = maxf((float)from->caxis.value / SDL_JOYSTICK_AXIS_MAX, -1);
        return axis_event(input, event);
    case SDL_CONTROLLERDEVICEADDED:
    case SDL_CONTROLLERDEVICEREMOVED:
        change_pads(input, &from->cdevice);
        return axis_event(input, event);
    case SDL_DROPFILE:
    case SDL_DROPTEXT:
    case SDL_DROPCOMPLETE:
        return drop_event(input, event, &from->drop);
    case SDL_WINDOWEVENT:
        return window_event(event, &from->window);
    default:
        event->kind = INPUT_QUIT;
        return from->type == SDL_QUIT;
    }
}

bool input_poll(Input *input, InputEvent *event) {
    *event = (InputEvent){0};
    const char *wheel = input->wheel;
    input->wheel = NULL;
    if (key_event(event, wheel, false) || axis_event(input, event))
        return true;
    for (SDL_Event from; SDL_PollEvent(&from);)
        if (translate(input, &from, event))
            return true;
    if (!input->repeating || SDL_GetTicks64() < input->repeat_at)
        return false;
    input->repeat_at = SDL_GetTicks64() + REPEAT_INTERVAL_MS;
    *event = (InputEvent){INPUT_PRESS, input->repeating, .is_repeat = true};
    return true;
}

void input_sticks(const Input *input, Stick *left, Stick *right) {
    *left = (Stick){input->axes[SDL_CONTROLLER_AXIS_LEFTX], input->axes[SDL_CONTROLLER_AXIS_LEFTY]};
    *right = (Stick){input->axes[SDL_CONTROLLER_AXIS_RIGHTX], input->axes[SDL_CONTROLLER_AXIS_RIGHTY]};
}

void input_set_mode(Input *input, bool captures_mouse, bool is_typing) {
    if (captures_mouse != input->captures_mouse) {
        SDL_SetRelativeMouseMode(captures_mouse ? SDL_TRUE : SDL_FALSE);
        input->mouse_has_jumped = false;
    }
    input->captures_mouse = captures_mouse;
    set_typing(input, is_typing);
}

void input_start_typing_on(Input *input, KeyTest *starts_typing, void *context) {
    input->starts_typing = starts_typing;
    input->typing_context = context;
}

bool input_wants_out(void) {
    SDL_PumpEvents();
    return SDL_HasEvent(SDL_QUIT) || SDL_GetKeyboardState(NULL)[SDL_SCANCODE_ESCAPE];
}

char *input_clipboard(void) {
    char *theirs = SDL_GetClipboardText(), *ours = memory_copy_string(theirs ? theirs : "");
    SDL_free(theirs);
    return ours;
}
