#include "client/controls.h"

#include "lib/core/report.h"

#define LARGEST_TURN 1e5F /* degrees, or seconds */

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
    {"+rotate", "-rotate", "Has the mouse turn what is carried, until -rotate; a tap sets that upright",
     .button = BUTTON_ROTATE},
};

static void press(void *user, const CommandCall *call) {
    (void)call;
    *(Control *)user = (Control){true, true};
}

static void release(void *user, const CommandCall *call) {
    (void)call;
    ((Control *)user)->held = false;
}

static void run_turn(void *user, const CommandCall *call) {
    Controls *controls = user;
    float numbers[3] = {0};
    for (int i = 1; i < call->count; i++) {
        if (!str_to_float(str_of(call->words[i]), &numbers[i - 1])) {
            report_error(controls->diagnostics, "bad-number", call->place, "turn needs a number, not '%s'",
                         call->words[i]);
            return;
        }
        numbers[i - 1] = clampf(numbers[i - 1], -LARGEST_TURN, LARGEST_TURN);
    }
    float ticks = maxf(roundf(numbers[2] * TICKS_PER_SECOND), 1), left = (float)controls->scripted.ticks;
    controls->scripted.pitch = (controls->scripted.pitch * left + numbers[0]) / ticks;
    controls->scripted.yaw = (controls->scripted.yaw * left + numbers[1]) / ticks;
    controls->scripted.ticks = (int)ticks;
}

void controls_register(Controls *controls, const ConsoleImport *console, DiagnosticSink diagnostics) {
    controls->diagnostics = diagnostics;
    console->add_command(
        console->context,
        &(CommandDef){"turn", "PITCH YAW [SECONDS]",
                      "Moves the mouse by so many degrees down and to the left, at once or over that time", 2,
                      3, run_turn},
        controls);
    for (size_t i = 0; i < CONTROL_COUNT; i++) {
        const ControlDef *def = &control_defs[i];
        Control *control = &controls->controls[i];
        console->add_command(console->context, &(CommandDef){def->press, "", def->help, 0, 0, press},
                             control);
        console->add_command(console->context, &(CommandDef){def->release, "", def->help, 0, 0, release},
                             control);
    }
}

static bool turns_prop(const Controls *controls) {
    for (size_t i = 0; controls->is_carrying && i < CONTROL_COUNT; i++)
        if (control_defs[i].button == BUTTON_ROTATE)
            return controls->controls[i].held || controls->controls[i].pressed;
    return false;
}

Vec3 controls_view_turn(const Controls *controls) {
    return turns_prop(controls) ? v3(0, 0, 0) : v3(controls->pitch, controls->yaw, 0);
}

void controls_turn(Controls *controls, float view_pitch, float pitch, float yaw) {
    if (turns_prop(controls))
        controls->pitch += pitch;
    else if (pitch != 0)
        controls->pitch =
            clampf(controls->pitch + pitch, -VIEW_PITCH_LIMIT - view_pitch, VIEW_PITCH_LIMIT - view_pitch);
    controls->yaw += yaw;
}

UserCommand controls_take_command(Controls *controls) {
    UserCommand command = {controls->forward, controls->right, controls->pitch, controls->yaw, 0};
    if (controls->scripted.ticks > 0) {
        controls->scripted.ticks--;
        command.pitch += controls->scripted.pitch;
        command.yaw += controls->scripted.yaw;
    }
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
