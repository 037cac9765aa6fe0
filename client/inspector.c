#include "client/inspector.h"

#include <stdio.h>

#define PANEL_CHARACTERS 60

static Str label_of(const InspectorRow *row) {
    const char *end = memchr(row->label, 0, sizeof row->label);
    return (Str){row->label, end ? (size_t)(end - row->label) : sizeof row->label};
}

static float row_height(const Canvas *canvas, const InspectorRow *row, float room) {
    return maxf((float)canvas_count_lines(canvas, str_of(row->text), room), 1) * canvas->line;
}

static void draw_keys(const Canvas *canvas, float right, float y, float room, const ClientFrame *frame) {
    static const char *const actions[][2] = {
        {"paintmenu", "paint"}, {"paint_undo", "undo"}, {"paint_next", "next floor"}};
    char text[160] = "";
    for (size_t i = 0; i < sizeof actions / sizeof *actions; i++) {
        const char *key = frame->key_for(frame->context, actions[i][0]);
        if (key)
            snprintf(text + strlen(text), sizeof text - strlen(text), "  [%.31s] %s", key, actions[i][1]);
    }
    float width = minf(canvas_measure(canvas, str_of(text)), room);
    canvas_text(canvas, right - width, y, width + 1, COLOUR_DIM, str_of(text));
}

void inspector_draw(const Canvas *canvas, const Snapshot *snapshot, const ClientFrame *frame) {
    static const InspectorRow nothing = {"", "Nothing is under the crosshair."};
    const InspectorRow *rows = snapshot->inspection_count ? snapshot->inspection : &nothing;
    size_t count = snapshot->inspection_count ? snapshot->inspection_count : 1;
    Canvas small = canvas_scaled(canvas, 0.85F);
    float gap = small.gap, indent = 0;
    for (size_t i = 0; i < count; i++)
        if (rows[i].label[0])
            indent = maxf(indent, canvas_measure(&small, label_of(&rows[i])) + 2 * small.character);

    Rect panel = {0, gap, minf(PANEL_CHARACTERS * small.character + 2 * gap, small.width / 2 - 3 * gap),
                  2.5F * gap + canvas->line};
    panel.x = small.width - gap - panel.width;
    float x = panel.x + gap, y = panel.y + 1.5F * gap + canvas->line, room = panel.width - 2 * gap - indent;
    for (size_t i = 0; i < count; i++)
        panel.height += row_height(&small, &rows[i], room);
    canvas_panel(canvas, panel, COLOUR_ACCENT);
    canvas_text(canvas, x, panel.y + gap, panel.width, COLOUR_ACCENT, str_of("Inspector"));
    draw_keys(&small, panel.x + panel.width - gap, panel.y + gap + (canvas->line - small.line) / 2,
              panel.width - 2 * gap - canvas_measure(canvas, str_of("Inspector")), frame);
    for (size_t i = 0; i < count; i++) {
        canvas_text(&small, x, y, indent, COLOUR_DIM, label_of(&rows[i]));
        canvas_paragraph(&small, x + indent, y, room, COLOUR_TEXT, str_of(rows[i].text));
        y += row_height(&small, &rows[i], room);
    }
}
