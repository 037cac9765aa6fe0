/* The console variables of the window and the controls, and `toggle`. */
#ifndef SCUFF_PLAY_SETTINGS_H
#define SCUFF_PLAY_SETTINGS_H

#include "engine/console/console.h"

typedef enum Setting {
    SETTING_SENSITIVITY,
    SETTING_INVERT,
    SETTING_STICK_SPEED,
    SETTING_DEAD_ZONE,
    SETTING_WIDTH,
    SETTING_HEIGHT,
    SETTING_FULLSCREEN,
    SETTING_VSYNC,
    SETTING_FPS_MAX,
    SETTING_SHOW_FPS,
    SETTING_SHOW_CONTROLS,
    SETTING_LIVE_RELOAD,
    SETTING_COUNT
} Setting;

typedef struct Settings {
    Console *console;
    DiagnosticSink diagnostics;
    const Cvar *cvars[SETTING_COUNT];
} Settings;

/* `settings` must not move afterwards. */
void settings_init(Settings *settings, Console *console, DiagnosticSink diagnostics);

static inline float setting_value(const Settings *settings, Setting setting) {
    return settings->cvars[setting]->value;
}
static inline bool setting_is_on(const Settings *settings, Setting setting) {
    return setting_value(settings, setting) != 0;
}

/* Sets any variable as if it were typed. A value outside its range is clamped. */
void cvar_set(Console *console, const Cvar *cvar, float value);

#endif
