#include "client/hud.h"

#include "lib/core/memory.h"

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

/* Its strokes are in steps of about a pixel from the middle of the window. */
typedef struct Crosshair {
    Rect strokes[8];
} Crosshair;

/* They differ in shape as well as in colour: a cross, a button, open corners, and a bar. */
static const Crosshair plain = {{{-9, -1, 5, 2}, {4, -1, 5, 2}, {-1, -9, 2, 5}, {-1, 4, 2, 5}}};
static const Crosshair usable = {
    {{-3, -3, 6, 6}, {-5, -9, 10, 2}, {-5, 7, 10, 2}, {-9, -5, 2, 10}, {7, -5, 2, 10}}};
static const Crosshair liftable = {{{-11, -11, 7, 2},
                                    {-11, -9, 2, 5},
                                    {4, -11, 7, 2},
                                    {9, -9, 2, 5},
                                    {-11, 9, 7, 2},
                                    {-11, 4, 2, 5},
                                    {4, 9, 7, 2},
                                    {9, 4, 2, 5}}};
static const Crosshair refused = {{{-9, -2, 18, 4}}};
static const Crosshair holding = {{{-1, -1, 2, 2}}};

static void draw_strokes(const Canvas *canvas, const Crosshair *crosshair, float edge, Colour colour) {
    float unit = maxf(roundf(canvas->line / 20), 1);
    float x = floorf(canvas->width / 2) - edge, y = floorf(canvas->height / 2) - edge;
    for (size_t i = 0; i < COUNT_OF(crosshair->strokes) && crosshair->strokes[i].width > 0; i++) {
        Rect stroke = crosshair->strokes[i];
        canvas_fill(canvas,
                    (Rect){x + stroke.x * unit, y + stroke.y * unit, stroke.width * unit + 2 * edge,
                           stroke.height * unit + 2 * edge},
                    colour);
    }
}

static void draw_crosshair(const Canvas *canvas, const View *view) {
    const Crosshair *crosshair = view->carrying ? &holding : &plain;
    Colour colour = COLOUR_TEXT;
    if (view->can_use) {
        crosshair = view->hands & (HANDS_CAN_LIFT | HANDS_CAN_PULL) ? &liftable : &usable;
        colour = COLOUR_ACCENT;
    } else if (view->hands & (HANDS_TOO_HEAVY | HANDS_TOO_LARGE)) {
        crosshair = &refused;
        colour = COLOUR_ERROR;
    }
    draw_strokes(canvas, crosshair, 1, (Colour){0, 0, 0, crosshair == &plain ? 0.4F : 0.8F});
    draw_strokes(canvas, crosshair, 0, colour_faded(colour, 0.9F));
}

/* It is rounded up, so that what is just too heavy does not show the weight of the limit. */
static void name_weight(char *text, size_t size, float kg) {
    if (kg <= 0.999F)
        snprintf(text, size, "%.0f g", ceilf(kg * 1000));
    else if (kg < 10)
        snprintf(text, size, "%.1f kg", ceilf(kg * 10) / 10);
    else
        snprintf(text, size, "%.0f kg", ceilf(kg));
}

/* Adds "[KEY] action", if a key runs the command. */
static void add_hint(char *hint, size_t size, const ClientFrame *frame, const char *command,
                     const char *action) {
    const char *key = frame->key_for(frame->context, command);
    size_t length = strlen(hint);
    if (key)
        snprintf(hint + length, size - length, "%s[%s] %s", length ? "   " : "", key, action);
}

/* While something is carried, the hint is kept out of its way. */
static void draw_hint(const Canvas *canvas, const View *view, const ClientFrame *frame) {
    char hint[192] = "", weight[48], lift[64];
    name_weight(weight, sizeof weight, view->load_mass);
    snprintf(lift, sizeof lift, "lift %s", weight);
    if (view->carrying) {
        add_hint(hint, sizeof hint, frame, "+use", "put down");
        add_hint(hint, sizeof hint, frame, "+attack", "throw");
        add_hint(hint, sizeof hint, frame, "+rotate", "hold: turn, tap: upright");
    } else if (view->can_use) {
        add_hint(hint, sizeof hint, frame, "+use",
                 view->hands & HANDS_CAN_LIFT   ? lift
                 : view->hands & HANDS_CAN_PULL ? "hold to pull"
                                                : "use");
    } else if (view->hands & HANDS_TOO_HEAVY) {
        snprintf(hint, sizeof hint, "too heavy to lift: %s", weight);
    } else if (view->hands & HANDS_TOO_LARGE) {
        snprintf(hint, sizeof hint, "too large to lift");
    }
    if (*hint)
        canvas_label(canvas, canvas->width / 2, canvas->height * (view->carrying ? 0.85F : 0.58F), 0.5F,
                     COLOUR_TEXT, str_of(hint));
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
    draw_crosshair(canvas, view);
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
