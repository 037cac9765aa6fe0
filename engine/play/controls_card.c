#include "engine/play/controls_card.h"

#include "engine/platform/input_keys.h"

#include <stdio.h>

typedef struct CardRow {
    const char *action;
    const char *commands; /* Commas separate the commands. */
    const char *fixed[2]; /* These label the keyboard's and the controller's inputs that cannot be rebound. */
} CardRow;

static const CardRow rows[] = {
    {"Move", "+forward,+moveleft,+back,+moveright", {NULL, "Left stick"}},
    {"Look", "", {"Mouse", "Right stick"}},
    {"Jump, swim up", "+jump", {0}},
    {"Duck", "+duck", {0}},
    {"Walk", "+speed", {0}},
    {"Use, pick up, put down", "+use", {0}},
    {"Shoot, throw what you carry", "+attack", {0}},
    {"Turn it; tap to set upright", "+rotate", {0}},
    {"Throw a new prop", "throw", {0}},
    {"Spawn menu", "spawnmenu", {0}},
    {"Fly through walls", "noclip", {0}},
    {"Inspector", "toggle inspector", {0}},
    {"Paint what it shows; undo", "paintmenu,paint_undo", {0}},
    {"Next unmapped floor", "paint_next", {0}},
    {"Colour the world by surface", "toggle show_surfaces", {0}},
    {"Show contacts and sounds", "toggle show_contacts", {0}},
    {"Show triggers and links", "toggle show_links", {0}},
    {"Show pieces, centres of mass", "toggle show_pieces", {0}},
    {"Screenshot", "screenshot", {0}},
    {"Full screen", "toggle vid_fullscreen", {0}},
    {"Console", "toggleconsole", {0}},
    {"Menu", "", {"Esc", "Start"}},
    {"Show or hide this card", "toggle show_controls", {0}},
};

static void name_keys(const CardRow *row, const Binds *binds, bool on_pad, char *text, size_t size) {
    size_t length = (size_t)snprintf(text, size, "%s", row->fixed[on_pad] ? row->fixed[on_pad] : "");
    for (Str rest = str_of(row->commands), part;
         !row->fixed[on_pad] && length < size && str_split(&rest, ",", &part);) {
        char command[64], label[32] = "";
        snprintf(command, sizeof command, "%.*s", STR_ARGS(part));
        const char *key = binds_key_for(binds, command, on_pad);
        if (key)
            input_key_label(key, label, sizeof label);
        length += (size_t)snprintf(text + length, size - length, "%s%s", length ? " " : "", label);
    }
}

void controls_card_draw(const Canvas *canvas, const Binds *binds) {
    const size_t lines = COUNT_OF(rows) + 5;
    float fits = minf(canvas->height / ((float)lines * 1.35F * canvas->line),
                      canvas->width / (74 * canvas->character));
    Canvas small = canvas_scaled(canvas, minf(fits, 1));
    float gap = small.gap, pitch = roundf(small.line * 1.25F);
    float first = 30 * small.character, column = 17 * small.character;
    Rect panel = {0, 0, first + 2 * column + 3 * gap, (float)lines * pitch};
    panel.x = roundf((small.width - panel.width) / 2);
    panel.y = roundf((small.height - panel.height) / 2);
    canvas_panel(&small, panel, COLOUR_ACCENT);
    float x = panel.x + 2 * gap, y = panel.y + 2.6F * pitch;
    Canvas large = canvas_scaled(&small, 1.5F);
    canvas_text(&large, x, panel.y + gap, first, COLOUR_TEXT, str_of("Controls"));
    canvas_text(&small, x + first, y - 1.5F * pitch, column, COLOUR_DIM, str_of("Keyboard"));
    canvas_text(&small, x + first + column, y - 1.5F * pitch, column, COLOUR_DIM, str_of("Controller"));
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        if (i % 2 == 0)
            canvas_fill(&small, (Rect){x - gap, y - (pitch - small.line) / 2, panel.width - 2 * gap, pitch},
                        colour_faded(COLOUR_TRACK, 0.35F));
        canvas_text(&small, x, y, first, COLOUR_TEXT, str_of(rows[i].action));
        char keys[128];
        name_keys(&rows[i], binds, false, keys, sizeof keys);
        canvas_text(&small, x + first, y, column, COLOUR_ACCENT, str_of(keys));
        name_keys(&rows[i], binds, true, keys, sizeof keys);
        canvas_text(&small, x + first + column, y, column, COLOUR_TEXT, str_of(keys));
        y += pitch;
    }
    canvas_text(&small, x, y + 0.7F * pitch, panel.width - 3 * gap, COLOUR_DIM,
                str_of("To change a key, type in the console: bind KEY COMMAND"));
}
