#include "lib/ui/canvas.h"

#include "lib/core/text.h"

#include <stdio.h>

enum { LINE_BYTES = 2048 }; /* This is more than any window shows. */

static Canvas with_line(Canvas canvas, float line) {
    canvas.line = roundf(line);
    canvas.character = canvas.target.character_width(canvas.target.context, canvas.line);
    return canvas;
}

Canvas canvas_begin(CanvasTarget target, float width, float height) {
    float line = maxf(minf(height / 36, width / 56), 14);
    return with_line((Canvas){target, width, height, .gap = roundf(line * 0.7F)}, line);
}

Canvas canvas_scaled(const Canvas *canvas, float factor) {
    return with_line(*canvas, canvas->line * factor);
}

void canvas_fill(const Canvas *canvas, Rect rect, Colour colour) {
    canvas->target.rectangle(canvas->target.context, roundf(rect.x), roundf(rect.y), roundf(rect.width),
                             roundf(rect.height), colour);
}

void canvas_panel(const Canvas *canvas, Rect rect, Colour edge) {
    canvas_fill(canvas, rect, COLOUR_PANEL);
    rect.height = canvas->line / 10;
    canvas_fill(canvas, rect, edge);
}

void canvas_bar(const Canvas *canvas, Rect rect, float share, Colour colour) {
    canvas_fill(canvas, rect, COLOUR_TRACK);
    rect.width *= clampf(share, 0, 1);
    canvas_fill(canvas, rect, colour);
}

static size_t character_size(Str text, size_t at) {
    uint32_t code_point;
    size_t size = utf8_read(text.text + at, text.length - at, &code_point);
    return size ? size : 1;
}

/* Returns the number of bytes in the first `count` characters. */
static size_t prefix_size(Str text, size_t count) {
    size_t size = 0;
    for (; count > 0 && size < text.length; count--)
        size += character_size(text, size);
    return size;
}

static size_t columns_in(const Canvas *canvas, float room) {
    return (size_t)clampf(room / canvas->character + 0.01F, 1, LINE_BYTES / 4.0F - 1);
}

float canvas_measure(const Canvas *canvas, Str text) {
    size_t count = 0;
    for (size_t at = 0; at < text.length; at += character_size(text, at))
        count++;
    return (float)count * canvas->character;
}

void canvas_text(const Canvas *canvas, float x, float y, float room, Colour colour, Str text) {
    size_t columns = columns_in(canvas, room);
    bool is_cut = prefix_size(text, columns) < text.length;
    size_t size = is_cut ? prefix_size(text, columns > 2 ? columns - 2 : 0) : text.length;
    char line[LINE_BYTES];
    snprintf(line, sizeof line, "%.*s%s", (int)size, text.text, is_cut ? ".." : "");
    for (char *c = line; *c; c++)
        if ((unsigned char)*c < ' ')
            *c = ' ';
    canvas->target.text(canvas->target.context, roundf(x), roundf(y), canvas->line, colour, line);
}

float canvas_label_height(const Canvas *canvas) {
    return canvas->line + 2 * roundf(canvas->line / 8);
}

void canvas_label(const Canvas *canvas, float x, float y, float anchor, Colour colour, Str text) {
    float height = canvas_label_height(canvas), margin = (height - canvas->line) / 2;
    float room = minf(canvas_measure(canvas, text), canvas->width - 4 * canvas->gap);
    Rect box = {0, roundf(y), room + 6 * margin, height};
    box.x = x - box.width * anchor;
    canvas_fill(canvas, box, colour_faded(COLOUR_PANEL, 0.8F * colour.a));
    canvas_text(canvas, box.x + 3 * margin, box.y + margin, room, colour, text);
}

bool canvas_wrap(const Canvas *canvas, Str *rest, float room, Str *line) {
    if (!rest->length)
        return false;
    size_t fits = prefix_size(*rest, columns_in(canvas, room)), end = fits, skipped = 0;
    for (size_t at = 0; at <= fits && at < rest->length; at++) {
        if (rest->text[at] == '\n' || (rest->text[at] == ' ' && at > 0 && fits < rest->length)) {
            end = at;
            skipped = 1;
        }
        if (rest->text[at] == '\n')
            break;
    }
    *line = (Str){rest->text, end};
    *rest = str_after(*rest, end + skipped);
    return true;
}

size_t canvas_count_lines(const Canvas *canvas, Str text, float room) {
    size_t count = 0;
    for (Str line; canvas_wrap(canvas, &text, room, &line);)
        count++;
    return count;
}

float canvas_paragraph(const Canvas *canvas, float x, float y, float room, Colour colour, Str text) {
    float height = 0;
    for (Str line; canvas_wrap(canvas, &text, room, &line);) {
        canvas_text(canvas, x, y + height, room, colour, line);
        height += canvas->line;
    }
    return height;
}
