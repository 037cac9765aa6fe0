/* Turns +forward, -forward and the rest, with the mouse and sticks, into one UserCommand a tick. */
#ifndef SCUFF_CLIENT_CONTROLS_H
#define SCUFF_CLIENT_CONTROLS_H

#include "engine/api/console.h"
#include "engine/api/snapshot.h"

enum { CONTROL_COUNT = 10 };

typedef struct Control {
    bool held;
    bool pressed; /* It went down since the last command, so a tap between two ticks counts. */
} Control;

typedef struct Controls {
    Control controls[CONTROL_COUNT];
    float pitch, yaw;     /* The game has yet to hear of these degrees of turn. */
    float forward, right; /* These come from a stick. */
    bool is_carrying;
    struct {
        float pitch, yaw; /* degrees a tick */
        int ticks;
    } scripted; /* This is what is left of a `turn`. */
    DiagnosticSink diagnostics;
} Controls;

/* Adds the commands. `controls` starts as {0}, and must stay where it is. */
void controls_register(Controls *controls, const ConsoleImport *console, DiagnosticSink diagnostics);
/* `view_pitch` is the game's, so that turning on past straight up stores nothing. */
void controls_turn(Controls *controls, float view_pitch, float pitch, float yaw);
/* The degrees by which the view has turned since the last command; none while the mouse turns a prop. */
Vec3 controls_view_turn(const Controls *controls);
UserCommand controls_take_command(Controls *controls);

#endif
