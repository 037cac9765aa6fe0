#include "engine/platform/input_keys.h"

#include "lib/core/memory.h"
#include "lib/core/str.h"

#include <SDL.h>

typedef struct KeyDef {
    const char *name;
    KeyDevice device;
    int code;
    const char *label; /* If this is NULL, the keyboard layout is asked. */
} KeyDef;

// clang-format off
#define KEY(name, code) {name, DEVICE_KEYBOARD, SDL_SCANCODE_##code, NULL}
#define NAMED(name, code, label) {name, DEVICE_KEYBOARD, SDL_SCANCODE_##code, label}
#define MOUSE(name, code, label) {name, DEVICE_MOUSE, SDL_BUTTON_##code, label}
#define PAD(name, code, label) {PAD_KEY_PREFIX name, DEVICE_PAD, SDL_CONTROLLER_BUTTON_##code, label}
#define AXIS(name, code, side, label) \
    {PAD_KEY_PREFIX name, DEVICE_PAD_AXIS, 2 * SDL_CONTROLLER_AXIS_##code + (side), label}

static const KeyDef keys[] = {
    MOUSE("mouse1", LEFT, "Left mouse"), MOUSE("mouse2", RIGHT, "Right mouse"),
    MOUSE("mouse3", MIDDLE, "Middle mouse"), MOUSE("mouse4", X1, "Mouse 4"), MOUSE("mouse5", X2, "Mouse 5"),
    {"mwheelup", DEVICE_WHEEL, 1, "Wheel up"}, {"mwheeldown", DEVICE_WHEEL, -1, "Wheel down"},

    KEY("a", A), KEY("b", B), KEY("c", C), KEY("d", D), KEY("e", E), KEY("f", F), KEY("g", G), KEY("h", H),
    KEY("i", I), KEY("j", J), KEY("k", K), KEY("l", L), KEY("m", M), KEY("n", N), KEY("o", O), KEY("p", P),
    KEY("q", Q), KEY("r", R), KEY("s", S), KEY("t", T), KEY("u", U), KEY("v", V), KEY("w", W), KEY("x", X),
    KEY("y", Y), KEY("z", Z), KEY("0", 0), KEY("1", 1), KEY("2", 2), KEY("3", 3), KEY("4", 4), KEY("5", 5),
    KEY("6", 6), KEY("7", 7), KEY("8", 8), KEY("9", 9), KEY("f1", F1), KEY("f2", F2), KEY("f3", F3),
    KEY("f4", F4), KEY("f5", F5), KEY("f6", F6), KEY("f7", F7), KEY("f8", F8), KEY("f9", F9),
    KEY("f10", F10), KEY("f11", F11), KEY("f12", F12), KEY("space", SPACE), KEY("enter", RETURN),
    KEY("escape", ESCAPE), KEY("tab", TAB), KEY("backspace", BACKSPACE), KEY("capslock", CAPSLOCK),
    KEY("uparrow", UP), KEY("downarrow", DOWN), KEY("leftarrow", LEFT), KEY("rightarrow", RIGHT),
    KEY("ins", INSERT), KEY("del", DELETE), KEY("home", HOME), KEY("end", END), KEY("pgup", PAGEUP),
    KEY("pgdn", PAGEDOWN), KEY("pause", PAUSE), KEY("-", MINUS), KEY("=", EQUALS),
    KEY("[", LEFTBRACKET), KEY("]", RIGHTBRACKET), KEY("\\", BACKSLASH), KEY("semicolon", SEMICOLON),
    KEY("'", APOSTROPHE), KEY(",", COMMA), KEY(".", PERIOD), KEY("/", SLASH), KEY("kp_enter", KP_ENTER),
    KEY("kp_plus", KP_PLUS), KEY("kp_minus", KP_MINUS), KEY("kp_multiply", KP_MULTIPLY),
    KEY("kp_slash", KP_DIVIDE), KEY("kp_del", KP_PERIOD), KEY("kp_0", KP_0), KEY("kp_1", KP_1),
    KEY("kp_2", KP_2), KEY("kp_3", KP_3), KEY("kp_4", KP_4), KEY("kp_5", KP_5), KEY("kp_6", KP_6),
    KEY("kp_7", KP_7), KEY("kp_8", KP_8), KEY("kp_9", KP_9),
    NAMED("shift", LSHIFT, "Shift"), NAMED("rshift", RSHIFT, "Right Shift"),
    NAMED("ctrl", LCTRL, "Ctrl"), NAMED("rctrl", RCTRL, "Right Ctrl"),
    NAMED("alt", LALT, "Alt"), NAMED("ralt", RALT, "Right Alt"), NAMED("`", GRAVE, "` (under Esc)"),

    PAD("a", A, "A"), PAD("b", B, "B"), PAD("x", X, "X"), PAD("y", Y, "Y"),
    PAD("back", BACK, "Back"), PAD("start", START, "Start"),
    PAD("lb", LEFTSHOULDER, "Left bumper"), PAD("rb", RIGHTSHOULDER, "Right bumper"),
    PAD("ls", LEFTSTICK, "Left stick click"), PAD("rs", RIGHTSTICK, "Right stick click"),
    PAD("up", DPAD_UP, "D-pad up"), PAD("down", DPAD_DOWN, "D-pad down"),
    PAD("left", DPAD_LEFT, "D-pad left"), PAD("right", DPAD_RIGHT, "D-pad right"),
    AXIS("lt", TRIGGERLEFT, 1, "Left trigger"), AXIS("rt", TRIGGERRIGHT, 1, "Right trigger"),
    AXIS("stick_up", LEFTY, 0, "Left stick up"), AXIS("stick_down", LEFTY, 1, "Left stick down"),
    AXIS("stick_left", LEFTX, 0, "Left stick left"), AXIS("stick_right", LEFTX, 1, "Left stick right"),
};
// clang-format on

const char *input_key_name(size_t index) {
    return index < COUNT_OF(keys) ? keys[index].name : NULL;
}

const char *input_key_of_code(KeyDevice device, int code) {
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (keys[i].device == device && keys[i].code == code)
            return keys[i].name;
    return NULL;
}

void input_key_label(const char *key, char *label, size_t size) {
    const char *printed = "";
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (text_equal(keys[i].name, key))
            printed = keys[i].label ? keys[i].label
                                    : SDL_GetKeyName(SDL_GetKeyFromScancode((SDL_Scancode)keys[i].code));
    SDL_strlcpy(label, *printed ? printed : key, size);
}
