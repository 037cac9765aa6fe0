#include "client/controls.h"

typedef struct ControlDef {
    const char *press, *release, *help;
    float forward, right;
    uint32_t button;
} ControlDef;

static const ControlDef control_defs[CONTROL_COUNT] = {
    {"+forward", "-forward", "Runs forward, until -forward", .forward = 1},
    {"+back", "-back", "Runs backward, until -back", .forward = -1},
    {"+moveleft", "-moveleft", "Runs to the left, until -moveleft", .right = -1},
    {"+moveright", "-moveright", "Runs to the right, until -moveright", .right = 1},
    {"+jump", "-jump", "Jumps, or swims up, until -jump", .button = BUTTON_JUMP},
    {"+duck", "-duck", "Ducks, until -duck", .button = BUTTON_DUCK},
    {"+speed", "-speed", "Walks, until -speed", .button = BUTTON_WALK},
    {"+use", "-use", "Presses a button, or picks up or puts down a prop; -use lets go of the key",
     .button = BUTTON_USE},
    {"+attack", "-attack", "Shoots, or throws what is carried, until -attack", .button = BUTTON_ATTACK},
};

static void press(void *user, const CommandCall *call) {
    (void)call;
    *(Control *)user = (Control){true, true};
}

static void release(void *user, const CommandCall *call) {
    (void)call;
    ((Control *)user)->held = false;
}

void controls_register(Controls *controls, const ConsoleImport *console) {
    for (size_t i = 0; i < CONTROL_COUNT; i++) {
        const ControlDef *def = &control_defs[i];
        Control *control = &controls->controls[i];
        console->add_command(console->context, &(CommandDef){def->press, "", def->help, 0, 0, press},
                             control);
        console->add_command(console->context, &(CommandDef){def->release, "", def->help, 0, 0, release},
                             control);
    }
}

void controls_turn(Controls *controls, float view_pitch, float pitch, float yaw) {
    if (pitch != 0)
        controls->pitch =
            clampf(controls->pitch + pitch, -VIEW_PITCH_LIMIT - view_pitch, VIEW_PITCH_LIMIT - view_pitch);
    controls->yaw += yaw;
}

UserCommand controls_take_command(Controls *controls) {
    UserCommand command = {controls->forward, controls->right, controls->pitch, controls->yaw, 0};
    for (size_t i = 0; i < CONTROL_COUNT; i++) {
        Control *control = &controls->controls[i];
        if (control->held || control->pressed) {
            command.forward += control_defs[i].forward;
            command.right += control_defs[i].right;
            command.buttons |= control_defs[i].button;
        }
        control->pressed = false;
    }
    command.forward = clampf(command.forward, -1, 1);
    command.right = clampf(command.right, -1, 1);
    controls->pitch = controls->yaw = 0;
    return command;
}
