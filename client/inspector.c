#include "client/inspector.h"

#define PANEL_CHARACTERS 60

static Str label_of(const InspectorRow *row) {
    const char *end = memchr(row->label, 0, sizeof row->label);
    return (Str){row->label, end ? (size_t)(end - row->label) : sizeof row->label};
}

static float row_height(const Canvas *canvas, const InspectorRow *row, float room) {
    return maxf((float)canvas_count_lines(canvas, str_of(row->text), room), 1) * canvas->line;
}

void inspector_draw(const Canvas *whole, const Snapshot *snapshot) {
    static const InspectorRow nothing = {"", "Nothing is under the crosshair."};
    const InspectorRow *rows = snapshot->inspection_count ? snapshot->inspection : &nothing;
    size_t count = snapshot->inspection_count ? snapshot->inspection_count : 1;
    Canvas canvas = canvas_scaled(whole, 0.85F);
    float gap = canvas.gap, indent = 0;
    for (size_t i = 0; i < count; i++)
        if (rows[i].label[0])
            indent = maxf(indent, canvas_measure(&canvas, label_of(&rows[i])) + 2 * canvas.character);

    Rect panel = {0, gap, minf(PANEL_CHARACTERS * canvas.character + 2 * gap, canvas.width / 2 - 3 * gap),
                  2.5F * gap + whole->line};
    panel.x = canvas.width - gap - panel.width;
    float x = panel.x + gap, y = panel.y + 1.5F * gap + whole->line, room = panel.width - 2 * gap - indent;
    for (size_t i = 0; i < count; i++)
        panel.height += row_height(&canvas, &rows[i], room);
    canvas_panel(whole, panel, COLOUR_ACCENT);
    canvas_text(whole, x, panel.y + gap, panel.width, COLOUR_ACCENT, str_of("Inspector"));
    for (size_t i = 0; i < count; i++) {
        canvas_text(&canvas, x, y, indent, COLOUR_DIM, label_of(&rows[i]));
        canvas_paragraph(&canvas, x + indent, y, room, COLOUR_TEXT, str_of(rows[i].text));
        y += row_height(&canvas, &rows[i], room);
    }
}
