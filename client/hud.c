#include "client/hud.h"

#include <stdio.h>

#define FULL_HEALTH 100.0F
#define FADE_SECONDS 0.4F
#define GROUND_SECONDS 1.2 /* The ground's name stays this long, so that it holds through a jump. */
#define MESSAGE_LINE_LIMIT 16

static float fade(double until, double now) {
    return clampf((float)(until - now) / FADE_SECONDS, 0, 1);
}

void hud_tick(Hud *hud, const Snapshot *snapshot) {
    const View *view = &snapshot->view;
    if (view->ground) {
        hud->ground = view->ground;
        hud->ground_until = snapshot->time + GROUND_SECONDS;
    }
    if (view->health < hud->health)
        hud->hurt_until = snapshot->time + FADE_SECONDS;
    hud->health = view->health;
}

void hud_show_message(Hud *hud, const NameImport *names, const Event *event, double now) {
    double reading_seconds = 2.5 + (double)strlen(names->text(names->context, event->text)) / 20;
    hud->message = event->text;
    hud->message_until = now + fmin(reading_seconds, 15);
}

static void draw_crosshair(const Canvas *canvas, Colour colour) {
    float unit = maxf(roundf(canvas->line / 20), 1);
    float x = floorf(canvas->width / 2) - unit, y = floorf(canvas->height / 2) - unit;
    const Rect arms[] = {{-8, 0, 5, 2}, {5, 0, 5, 2}, {0, -8, 2, 5}, {0, 5, 2, 5}};
    for (size_t i = 0; i < sizeof arms / sizeof *arms; i++) {
        Rect arm = {x + arms[i].x * unit, y + arms[i].y * unit, arms[i].width * unit, arms[i].height * unit};
        canvas_fill(canvas, (Rect){arm.x - 1, arm.y - 1, arm.width + 2, arm.height + 2},
                    (Colour){0, 0, 0, 0.4F});
        canvas_fill(canvas, arm, colour_faded(colour, 0.9F));
    }
}

static void draw_hint(const Canvas *canvas, const View *view, const ClientFrame *frame) {
    const char *use = frame->key_for(frame->context, "+use"),
               *attack = frame->key_for(frame->context, "+attack");
    char hint[128];
    if (view->carrying && use && attack)
        snprintf(hint, sizeof hint, "[%s] put down   [%s] throw", use, attack);
    else if (view->can_use && use)
        snprintf(hint, sizeof hint, "[%s] use", use);
    else
        return;
    canvas_label(canvas, canvas->width / 2, canvas->height * 0.62F, 0.5F, COLOUR_TEXT, str_of(hint));
}

static void draw_message(const Canvas *canvas, Str message, float opacity) {
    float room = minf(canvas->width * 0.8F, 72 * canvas->character), pitch = canvas_label_height(canvas);
    float lines = minf((float)canvas_count_lines(canvas, message, room), MESSAGE_LINE_LIMIT);
    float top = minf(canvas->height * 0.7F, canvas->height - (lines + 2) * pitch);
    Str line;
    for (int i = 0; i < MESSAGE_LINE_LIMIT && canvas_wrap(canvas, &message, room, &line); i++)
        if (line.length)
            canvas_label(canvas, canvas->width / 2, top + (float)i * pitch, 0.5F,
                         colour_faded(COLOUR_TEXT, opacity), line);
}

static void draw_health(const Canvas *canvas, float health) {
    char text[32];
    snprintf(text, sizeof text, "health %.0f", ceilf(maxf(health, 0)));
    Colour colour = health < FULL_HEALTH / 3 ? COLOUR_ERROR : COLOUR_TEXT;
    float y = canvas->height - canvas->gap - canvas_label_height(canvas), width = 20 * canvas->character;
    canvas_label(canvas, canvas->width / 2, y - canvas->line / 2, 0.5F, colour, str_of(text));
    canvas_bar(canvas, (Rect){(canvas->width - width) / 2, y + canvas->line, width, canvas->line / 4},
               health / FULL_HEALTH, colour);
}

void hud_draw(const Hud *hud, const Canvas *canvas, const NameImport *names, const Snapshot *snapshot,
              const ClientFrame *frame) {
    const View *view = &snapshot->view;
    double now = snapshot->time;
    if (now < hud->hurt_until)
        canvas_fill(canvas, (Rect){0, 0, canvas->width, canvas->height},
                    (Colour){0.8F, 0.05F, 0, 0.3F * fade(hud->hurt_until, now)});
    draw_crosshair(canvas, view->can_use ? COLOUR_ACCENT : COLOUR_TEXT);
    draw_hint(canvas, view, frame);
    if (now < hud->message_until)
        draw_message(canvas, str_of(names->text(names->context, hud->message)),
                     fade(hud->message_until, now));
    if (view->health < FULL_HEALTH)
        draw_health(canvas, view->health);
    if (now < hud->ground_until) {
        char text[128];
        snprintf(text, sizeof text, "on %s", names->text(names->context, hud->ground));
        canvas_label(canvas, canvas->gap, canvas->height - canvas->gap - canvas_label_height(canvas), 0,
                     colour_faded(COLOUR_TEXT, fade(hud->ground_until, now)), str_of(text));
    }
}
