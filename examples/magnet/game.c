/* Adds one class to the bundled game: func_magnet, a wall that pulls whatever is based on metal. */
#include "engine/api/classes.h"
#include "engine/api/layout.h"

#include <stdio.h>

enum { STARTS_OFF = 1 };   /* a spawnflag */
#define USUAL_GRAVITY 800  /* units/s^2 */
#define FIELD_DEPTH 48     /* units from its face at which the pull has fallen to a quarter */
#define BOUNCE_SECONDS 0.5 /* for which a thing may be off its face, and still count as held */
#define CLINGING_GAP 1     /* units */

typedef struct Magnet {
    bool is_on, is_attached;
    float held;       /* kg */
    double last_held; /* the time at which it last held anything */
} Magnet;

static void turn(ModSelf *self, bool is_on) {
    ((Magnet *)self->state)->is_on = is_on;
    self->game->loop(self, is_on ? self->game->text(self, "noise") : "");
}

static bool spawn(ModSelf *self) {
    turn(self, !self->game->has_flag(self, STARTS_OFF));
    return true;
}

/* The other keys are read as they are needed, so only the hum has to be taken up. */
static void changed(ModSelf *self, const char *key) {
    (void)key;
    turn(self, ((Magnet *)self->state)->is_on);
}

/* Pulls each metal part of a prop to the nearest point of the magnet, so a chair comes legs first. Returns
 * whether it has any. */
static bool pull(ModSelf *self, ModEntity prop, Bounds magnet) {
    const ModImport *game = self->game;
    float strength = game->number(self, "strength"), range = game->number(self, "range");
    bool is_pulled = false;
    size_t count;
    const ModPart *parts = game->parts(self, prop, &count);
    for (size_t i = 0; i < count; i++) {
        Vec3 way = v3_sub(v3_min(v3_max(parts[i].position, magnet.min), magnet.max), parts[i].position);
        float distance = v3_length(way);
        if (distance >= range || !game->is_based_on(self, parts[i].surface, game->text(self, "attracts")))
            continue;
        /* It falls off as a square, and fades to nothing at the edge of its range. */
        float falloff = FIELD_DEPTH / (FIELD_DEPTH + distance), fade = 1 - powf(distance / range, 4);
        float force = parts[i].mass * USUAL_GRAVITY * strength * falloff * falloff * fade;
        game->force(self, prop, v3_scale(v3_unit_or(way, v3(0, 0, 0)), force), parts[i].position);
        is_pulled = true;
    }
    return is_pulled;
}

static void think(ModSelf *self) {
    const ModImport *game = self->game;
    Magnet *magnet = self->state;
    const ModBody *own = game->body(self, self->entity);
    float reach = game->number(self, "range") + v3_length(bounds_size(own->bounds)) / 2, held = 0;
    size_t count = 0;
    const ModEntity *found = magnet->is_on ? game->find_within(self, own->position, reach, &count) : NULL;
    for (size_t i = 0; i < count; i++) {
        const ModBody *body = game->body(self, found[i]);
        if (pull(self, found[i], own->bounds) &&
            bounds_overlap(bounds_grown(own->bounds, CLINGING_GAP), body->bounds))
            held += body->mass;
    }
    magnet->held = held;
    magnet->last_held = held > 0 ? game->time(self) : magnet->last_held;
    bool may_be_bouncing = magnet->is_on && game->time(self) - magnet->last_held < BOUNCE_SECONDS;
    if (magnet->is_attached ? !may_be_bouncing : held > 0) {
        magnet->is_attached = !magnet->is_attached;
        game->fire(self, magnet->is_attached ? "OnAttach" : "OnDetach", self->entity, 0);
    }
}

static void turn_on(ModSelf *self, const ModMessage *message) {
    (void)message;
    turn(self, true);
}

static void turn_off(ModSelf *self, const ModMessage *message) {
    (void)message;
    turn(self, false);
}

static void toggle(ModSelf *self, const ModMessage *message) {
    turn(self, message->asks_on || (!message->asks_off && !((Magnet *)self->state)->is_on));
}

static void status(ModSelf *self, ModStatus *shown) {
    const Magnet *magnet = self->state;
    snprintf(shown->text, sizeof shown->text, magnet->is_on ? "holds %.0f kg" : "off", magnet->held);
    shown->range = self->game->number(self, "range");
    shown->is_off = !magnet->is_on;
    shown->is_active = magnet->held > 0;
}

static const KeyInfo keys[] = {
    {"strength", KEY_NUMBER, "10", "Its pull at its face, in times the metal's own weight", NULL},
    {"range", KEY_NUMBER, "192", "Units from its face within which it pulls", NULL},
    {"attracts", KEY_SURFACE, "metal", "It pulls this surface, and all that are based on it", NULL},
    {"noise", KEY_SOUND, "", "A loop that it plays while it is on", NULL},
    {"spawnflags", KEY_FLAGS, "0", "", "1=Starts off"},
    {0}};

static const ModInput inputs[] = {{.name = "TurnOn", .help = "Makes it pull", .run = turn_on},
                                  {.name = "TurnOff", .help = "Drops what it holds", .run = turn_off},
                                  {.name = "Toggle", .help = "Turns it on or off", .run = toggle},
                                  {0}};

static const PortInfo outputs[] = {{"OnAttach", NULL, "It held nothing, and now holds something"},
                                   {"OnDetach", NULL, "It has lost the last thing that it held"},
                                   {0}};

static const ModClass classes[] = {{.name = "func_magnet",
                                    .help = "A wall that pulls metal. Triggering turns it on and off",
                                    .base = "func_wall",
                                    .keys = keys,
                                    .inputs = inputs,
                                    .outputs = outputs,
                                    .state_size = sizeof(Magnet),
                                    .spawn = spawn,
                                    .changed = changed,
                                    .think = think,
                                    .trigger = toggle,
                                    .status = status},
                                   {0}};

const ModExport *scuff_game_classes(uint32_t engine_version) {
    static const ModExport table = {.version = GAME_API_VERSION, .layout = &api_layout, .classes = classes};
    return engine_version == GAME_API_VERSION ? &table : NULL;
}
