#include "engine/play/transcript.h"

#include "engine/platform/os.h"
#include "lib/core/diagnostic_log.h"

#define SHOWN_SECONDS 1.5
#define LETTERS_PER_SECOND 10.0
/* So many of the latest lines show over the view, and each may wrap into so many rows. */
enum { LATEST_SHOWN = 4, LATEST_PARTS = 4 };

static size_t slot_of(const Transcript *transcript, size_t age) {
    return (transcript->total - 1 - age) % TRANSCRIPT_LIMIT;
}

static double shown_until(const char *text) {
    return os_seconds() + fmin(SHOWN_SECONDS + (double)strlen(text) / LETTERS_PER_SECOND, 10);
}

void transcript_add(Transcript *transcript, Colour colour, const char *text) {
    transcript->total++;
    TranscriptLine *line = &transcript->lines[slot_of(transcript, 0)];
    free(line->text);
    *line = (TranscriptLine){memory_copy_string(text), colour, transcript->is_quiet ? 0 : shown_until(text)};
}

void transcript_report(Transcript *transcript, const Diagnostic *diagnostic) {
    char text[1024];
    diagnostic_format(diagnostic, text, sizeof text);
    bool is_error = diagnostic->severity == SEVERITY_ERROR;
    transcript_add(transcript, is_error ? COLOUR_ERROR : COLOUR_WARNING, text);
    Problems *recent = &transcript->recent;
    if (is_error && recent->count < PROBLEMS_SHOWN)
        diagnostic_format(diagnostic, recent->lines[recent->count], sizeof recent->lines[0]);
    recent->count += is_error;
    transcript->recent_warnings += !is_error;
}

const TranscriptLine *transcript_line(const Transcript *transcript, size_t age) {
    return age < transcript->total && age < TRANSCRIPT_LIMIT ? &transcript->lines[slot_of(transcript, age)]
                                                             : NULL;
}

void transcript_reveal(Transcript *transcript, size_t count) {
    for (size_t age = 0; age < count && age < transcript->total; age++) {
        TranscriptLine *line = &transcript->lines[slot_of(transcript, age)];
        line->shown_until = shown_until(line->text);
    }
}

void transcript_dismiss(Transcript *transcript) {
    for (size_t age = 0; age < LATEST_SHOWN && age < transcript->total; age++)
        transcript->lines[slot_of(transcript, age)].shown_until = 0;
}

void transcript_clear(Transcript *transcript) {
    for (size_t i = 0; i < TRANSCRIPT_LIMIT; i++) {
        free(transcript->lines[i].text);
        transcript->lines[i].text = NULL;
    }
    transcript->total = 0;
}

void transcript_draw_latest(const Transcript *transcript, const Canvas *canvas, bool on_right) {
    Canvas small = canvas_scaled(canvas, 0.85F);
    double now = os_seconds();
    float room = small.width / 2, pitch = canvas_label_height(&small);
    float top = small.height - 2 * small.gap - canvas_label_height(canvas);
    for (size_t age = 0; age < LATEST_SHOWN; age++) {
        const TranscriptLine *line = transcript_line(transcript, age);
        if (!line || line->shown_until <= now)
            continue;
        Colour colour = colour_faded(line->colour, (float)(line->shown_until - now) * 3);
        Str rest = str_of(line->text), part;
        float parts = minf((float)canvas_count_lines(&small, rest, room), LATEST_PARTS);
        top -= parts * pitch + small.gap / 4;
        for (int i = 0; i < LATEST_PARTS && canvas_wrap(&small, &rest, room, &part); i++)
            canvas_label(&small, on_right ? small.width - small.gap : small.gap, top + (float)i * pitch,
                         on_right, colour, part);
    }
}

/* `offset` is the panel's distance from the window's top or, on the right, from its bottom. Returns the next
 * panel's offset. */
static float draw_problems(const Problems *problems, const Canvas *canvas, bool on_right, float offset,
                           const char *title) {
    if (!problems->count)
        return offset;
    Canvas small = canvas_scaled(canvas, 0.85F);
    size_t shown = problems->count < PROBLEMS_SHOWN ? problems->count : PROBLEMS_SHOWN;
    float gap = small.gap, width = small.width / 2, room = width - 2 * gap;
    float height = 2.5F * gap + (float)canvas_count_lines(canvas, str_of(title), room) * canvas->line;
    for (size_t i = 0; i < shown; i++)
        height += (float)canvas_count_lines(&small, str_of(problems->lines[i]), room) * small.line;
    height += shown < problems->count ? small.line : 0;
    Rect panel = on_right ? (Rect){width - gap, small.height - offset - height, width, height}
                          : (Rect){gap, offset, width, height};
    canvas_panel(canvas, panel, COLOUR_ERROR);
    float x = panel.x + gap, y = panel.y + gap;
    y += canvas_paragraph(canvas, x, y, room, COLOUR_ERROR, str_of(title)) + gap / 2;
    for (size_t i = 0; i < shown; i++)
        y += canvas_paragraph(&small, x, y, room, COLOUR_TEXT, str_of(problems->lines[i]));
    if (shown < problems->count)
        canvas_text(&small, x, y, room, COLOUR_DIM, str_of("The console lists the rest."));
    return offset + height + gap;
}

void transcript_draw_problems(const Transcript *transcript, const Canvas *canvas, bool on_right) {
    float offset = draw_problems(&transcript->scripts, canvas, on_right, canvas->gap,
                                 "Nothing was reloaded. Mend this and save again:");
    draw_problems(&transcript->map, canvas, on_right, offset,
                  "The new map cannot be loaded, so the old one stays:");
}
