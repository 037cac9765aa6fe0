#include "engine/play/settings.h"

#include "lib/core/report.h"

static const CvarDef setting_defs[SETTING_COUNT] = {
    {"sensitivity", "Mouse speed: each count turns by this times 0.022 degrees", 3, 0.05F, 30, .saved = true},
    {"m_invert", "If 1, looks down when the mouse or the stick is pushed forward", 0, 0, 1, .saved = true},
    {"joy_speed", "Degrees a second that the right stick turns at most", 220, 30, 720, .saved = true},
    {"joy_deadzone", "The share of a stick's travel that does nothing", 0.18F, 0, 0.8F, .saved = true},
    {"vid_width", "The window's width", 1280, 320, 16384, .saved = true},
    {"vid_height", "The window's height", 720, 200, 16384, .saved = true},
    {"vid_fullscreen", "If 1, fills the screen", 0, 0, 1, .saved = true},
    {"vid_vsync", "If 1, waits for the display, so that the picture does not tear", 1, 0, 1, .saved = true},
    {"fps_max", "Most frames a second, 0 for no cap; it changes no outcome", 300, 0, 1000, .saved = true},
    {"show_fps", "If 1, shows the frame rate", 0, 0, 1, .saved = true},
    {"show_controls", "If 1, shows what the keys do", 0, 0, .max = 1},
    {"live_reload", "If 1, reloads scripts, sounds, images and the map when their files are saved", 1, 0, 1,
     .saved = true},
};

void cvar_set(Console *console, const Cvar *cvar, float value) {
    Cvar wanted = {cvar->def, clampf(value, cvar->def.min, cvar->def.max)};
    char text[64];
    const char *words[] = {cvar->def.name, cvar_text(&wanted, text, sizeof text)};
    const ConsoleImport *import = console_import(console);
    import->run(import->context, &(CommandCall){2, .words = words});
}

static void run_toggle(void *user, const CommandCall *call) {
    const Settings *settings = user;
    const Cvar *cvar = console_find_cvar(settings->console, call->words[1]);
    if (cvar) {
        cvar_set(settings->console, cvar, cvar->value == 0 ? 1 : 0);
        return;
    }
    Suggestion suggestion = suggestion_for(str_of(call->words[1]));
    ConsoleEntry entry;
    for (size_t i = 0; console_entry(settings->console, i, &entry); i++)
        if (entry.cvar)
            suggestion_offer(&suggestion, str_of(entry.name));
    report_error(settings->diagnostics, "unknown-command", call->place, "there is no variable '%s'%s",
                 call->words[1], suggestion_hint(&suggestion));
}

void settings_init(Settings *settings, Console *console, DiagnosticSink diagnostics) {
    *settings = (Settings){.console = console, .diagnostics = diagnostics};
    const ConsoleImport *import = console_import(console);
    for (size_t i = 0; i < SETTING_COUNT; i++)
        settings->cvars[i] = import->cvar(import->context, &setting_defs[i]);
    import->add_command(
        import->context,
        &(CommandDef){"toggle", "VARIABLE", "Switches a variable between 0 and 1", 1, 1, run_toggle},
        settings);
}
