#include "engine/play/console_view.h"

#include "engine/play/completion.h"

#include <stdio.h>

enum { PAGE_LINES = 10, WHEEL_LINES = 3 };

static size_t age_at_bottom(const ConsoleView *view, const Transcript *transcript) {
    return view->scrolled && view->scrolled < transcript->total ? transcript->total - view->scrolled : 0;
}

static void scroll_back(ConsoleView *view, const Transcript *transcript, float lines) {
    float oldest = maxf(minf((float)transcript->total, TRANSCRIPT_LIMIT) - PAGE_LINES, 0);
    size_t age = (size_t)clampf((float)age_at_bottom(view, transcript) + lines, 0, oldest);
    view->scrolled = age ? transcript->total - age : 0;
}

static void run_line(ConsoleView *view, Transcript *transcript, Session *session) {
    char line[LINE_SIZE], echo[LINE_SIZE + 2];
    line_edit_take(&view->edit, line);
    snprintf(echo, sizeof echo, "> %s", line);
    transcript_add(transcript, COLOUR_ACCENT, echo);
    view->scrolled = 0;
    session_command(session, line);
}

static void paste(ConsoleView *view) {
    char *text = input_clipboard();
    line_edit_insert(&view->edit, str_of(text));
    free(text);
}

void console_view_handle(ConsoleView *view, Transcript *transcript, Session *session,
                         const InputEvent *event) {
    Str key = str_of(event->key ? event->key : "");
    if (event->kind == INPUT_TEXT)
        line_edit_insert(&view->edit, str_of(event->text));
    else if (str_is(key, "enter") || str_is(key, "kp_enter"))
        run_line(view, transcript, session);
    else if (str_is(key, "tab") && !event->alt)
        completion_apply(&view->edit, session);
    else if (str_is(key, "pgup") || str_is(key, "pgdn"))
        scroll_back(view, transcript, str_is(key, "pgup") ? PAGE_LINES : -PAGE_LINES);
    else if (str_starts_with(key, "mwheel"))
        scroll_back(view, transcript, str_is(key, "mwheelup") ? WHEEL_LINES : -WHEEL_LINES);
    else if ((event->ctrl && event->letter == 'v') || (event->shift && str_is(key, "ins")))
        paste(view);
    else
        line_edit_press(&view->edit, event);
}

static void draw_prompt(const LineEdit *edit, const Canvas *canvas, Rect box) {
    canvas_fill(canvas, box, colour_faded(COLOUR_TRACK, 0.5F));
    float x = canvas->gap + 2 * canvas->character, y = box.y + (box.height - canvas->line) / 2;
    float room = box.width - x - canvas->gap;
    canvas_text(canvas, canvas->gap, y, room, COLOUR_ACCENT, str_of(">"));
    /* A long line slides left, to keep the cursor in sight. */
    Str before = {edit->text, edit->cursor};
    float hidden = canvas_measure(canvas, before) - (room - 3 * canvas->character);
    for (; before.length && (hidden > 0 || (before.text[0] & 0xC0) == 0x80); before = str_after(before, 1))
        hidden -= (before.text[0] & 0xC0) == 0x80 ? 0 : canvas->character;
    if (edit->text[0])
        canvas_text(canvas, x, y, room, COLOUR_TEXT, str_of(before.text));
    else
        canvas_text(canvas, x + canvas->character, y, room, colour_faded(COLOUR_DIM, 0.7F),
                    str_of("help lists the commands, Tab completes, Up recalls"));
    canvas_fill(canvas,
                (Rect){x + canvas_measure(canvas, before), y, maxf(canvas->line / 10, 1), canvas->line},
                COLOUR_ACCENT);
}

void console_view_draw(const ConsoleView *view, const Transcript *transcript, const Canvas *canvas) {
    Canvas small = canvas_scaled(canvas, 0.85F);
    float height = roundf(small.height * 0.55F), room = small.width - 2 * small.gap;
    canvas_fill(&small, (Rect){0, 0, small.width, height},
                colour_faded((Colour){0.05F, 0.06F, 0.08F, 1}, 0.94F));
    canvas_fill(&small, (Rect){0, height, small.width, small.line / 8}, COLOUR_ACCENT);
    Rect prompt = {0, height - roundf(1.7F * small.line), small.width, roundf(1.7F * small.line)};
    draw_prompt(&view->edit, &small, prompt);

    float y = prompt.y - small.gap / 2;
    size_t age = age_at_bottom(view, transcript);
    if (age) {
        char more[64];
        snprintf(more, sizeof more, "Page Down shows %zu newer lines", age);
        y -= small.line;
        canvas_text(&small, small.gap, y, room, COLOUR_DIM, str_of(more));
    }
    for (const TranscriptLine *line; y > 0 && (line = transcript_line(transcript, age)); age++) {
        y -= maxf((float)canvas_count_lines(&small, str_of(line->text), room), 1) * small.line;
        canvas_paragraph(&small, small.gap, y, room, line->colour, str_of(line->text));
    }
}
