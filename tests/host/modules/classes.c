/* Classes such as a modder might write, on every base. They say what they see in messages. */
#include "engine/api/classes.h"
#include "engine/api/layout.h"

#include <stdio.h>
#include <string.h>

#define SAY(self, ...)                                                                                       \
    do {                                                                                                     \
        char said[256];                                                                                      \
        snprintf(said, sizeof said, __VA_ARGS__);                                                            \
        (self)->game->message(self, said);                                                                   \
    } while (0)

static const char *name_of(ModSelf *self, ModEntity entity) {
    const char *name = self->game->key_of(self, entity, "targetname");
    return *name ? name : self->game->key_of(self, entity, "classname");
}

/* A fan blows along its facing on what it can see, harder on a surface with more `windage`. */
static void blow(ModSelf *self) {
    const ModImport *game = self->game;
    const ModBody *fan = game->body(self, self->entity);
    Vec3 facing = quat_rotate(fan->rotation, v3(1, 0, 0));
    size_t count;
    const ModEntity *found = game->find_within(self, fan->position, game->number(self, "range"), &count);
    for (size_t i = 0; i < count; i++) {
        const ModBody *body = game->body(self, found[i]);
        const ModHit *hit = game->trace(self, fan->position, body->position);
        float share = game->surface_number(self, body->surface, "windage", 1);
        if (!hit || hit->entity == found[i])
            game->force(self, found[i], v3_scale(facing, share * body->mass * game->number(self, "power")),
                        body->position);
    }
}

static const KeyInfo fan_keys[] = {
    {"range", KEY_NUMBER, "100", NULL, NULL}, {"power", KEY_NUMBER, "1200", NULL, NULL}, {0}};

typedef struct Scale {
    float load;
} Scale;

static void weigh(ModSelf *self) {
    ((Scale *)self->state)->load = self->game->load(self);
}

static void read_scale(ModSelf *self, ModEntity user) {
    self->game->fire(self, "OnRead", user, roundf(((Scale *)self->state)->load));
    self->game->play(self, "Plate.Press");
}

static void show_scale(ModSelf *self, ModStatus *status) {
    snprintf(status->text, sizeof status->text, "%.0f kg", ((Scale *)self->state)->load);
}

static const PortInfo scale_outputs[] = {{"OnRead", "KG", "It was used"}, {0}};

/* A dispenser makes props of random sizes, and takes the last one back. */
static void dispense(ModSelf *self, const ModMessage *message) {
    const ModImport *game = self->game;
    for (int i = 0; i < (int)message->number; i++) {
        char size[32];
        snprintf(size, sizeof size, "8 8 %g", game->random(self, 4, 12));
        Vec3 origin =
            v3_along(game->body(self, self->entity)->position, game->vector(self, "step"), (float)i);
        *(ModEntity *)self->state =
            game->create(self, game->text(self, "makes"), origin,
                         (const char *const[]){"targetname", "made", "surfdata", "wood", "size", size, NULL});
    }
}

static void take_back(ModSelf *self, const ModMessage *message) {
    (void)message;
    self->game->remove(self, *(ModEntity *)self->state);
}

static const KeyInfo dispenser_keys[] = {
    {"makes", KEY_TEXT, "prop_physics", NULL, NULL}, {"step", KEY_VECTOR, "20 0 0", NULL, NULL}, {0}};
static const ModInput dispenser_inputs[] = {
    {.name = "Dispense", .run = dispense, .takes_number = true}, {.name = "TakeBack", .run = take_back}, {0}};

/* An egg has defaults for its base's keys, and its own meaning for one of its base's flags and inputs. */
enum { HARD_BOILED = 8 };

static void crack(ModSelf *self, const ModHit *hit) {
    SAY(self, "hit %s of %s at %.0f, facing %.0f", name_of(self, hit->entity), hit->surface,
        roundf(hit->speed / 10) * 10, hit->normal.z);
    if (!self->game->has_flag(self, HARD_BOILED))
        self->game->remove(self, self->entity);
}

static void say_farewell(ModSelf *self) {
    const ModBody *body = self->game->body(self, self->entity);
    SAY(self, "gone from %.0f", body ? body->position.x : 0);
}

static void refuse_sleep(ModSelf *self, const ModMessage *message) {
    SAY(self, "not for %s", name_of(self, message->activator));
}

static const KeyInfo egg_keys[] = {{"shape", KEY_TEXT, "sphere", NULL, NULL},
                                   {"size", KEY_VECTOR, "4 4 4", NULL, NULL},
                                   {"surfdata", KEY_SURFACE, "rubber", NULL, NULL},
                                   {"spawnflags", KEY_FLAGS, "0", NULL, "8=Hard-boiled"},
                                   {0}};
static const ModInput egg_inputs[] = {{.name = "Sleep", .run = refuse_sleep}, {0}};

/* Whatever touches these turns to bronze, and hops. */
static void gild(ModSelf *self, ModEntity other) {
    const ModImport *game = self->game;
    const ModBody *body = game->body(self, other);
    if (game->is_based_on(self, body->surface, "bronze"))
        return;
    SAY(self, "gilds %s", name_of(self, other));
    game->send(self, other, "SetSurface", "bronze");
    game->push(self, other, v3(0, 0, body->mass * game->gravity(self) / 4), body->position);
}

static const KeyInfo gilding_keys[] = {{"touchedby", KEY_TEXT, "all", NULL, NULL}, {0}};

static bool greet(ModSelf *self) {
    SAY(self, "spawns at %.1f s", self->game->time(self));
    return self->game->number(self, "size_of_hat") >= 0;
}

static void notice(ModSelf *self, const char *key) {
    SAY(self, "notices %s", key ? key : "a reload");
}

static void switch_probe(ModSelf *self, const ModMessage *message) {
    SAY(self, "asked by %s for %d %d", name_of(self, message->caller), message->asks_on, message->asks_off);
}

static void describe(ModSelf *self, const ModMessage *message) {
    const ModImport *game = self->game;
    size_t count, part_count;
    const ModEntity *found = game->find(self, message->parameter, &count);
    for (size_t i = 0; i < count; i++) {
        const ModBody *body = game->body(self, found[i]);
        const ModPart *parts = game->parts(self, found[i], &part_count);
        SAY(self, "%s is %.3g kg of %s, letter %s, at %.0f going %.0f", name_of(self, found[i]), body->mass,
            body->surface, game->surface_text(self, body->surface, "gamematerial"), body->position.x,
            body->velocity.x);
        for (size_t j = 0; j < part_count; j++)
            SAY(self, "part: %.3g kg of %s at %.0f", parts[j].mass, parts[j].surface, parts[j].position.z);
    }
}

static void blunder(ModSelf *self, const ModMessage *message) {
    static ModEntity kept;
    const ModImport *game = self->game;
    Vec3 zero = v3(0, 0, 0), bad = v3(0, NAN, 0), huge = v3(3e38F, -3e38F, 3e38F);
    size_t count;
    ModEntity victim = game->find(self, "victim", &count)[0];
    if (!strcmp(message->parameter, "keep")) {
        kept = victim;
    } else if (!strcmp(message->parameter, "stale")) {
        SAY(self, "the kept one is %s", game->body(self, kept) ? "there" : "gone");
        game->remove(self, kept);
        game->push(self, 0x123456789ABCDEF, zero, zero);
    } else if (!strcmp(message->parameter, "huge")) {
        game->force(self, victim, huge, huge);
        game->push(self, victim, huge, huge);
        game->force(self, game->find(self, "!player", &count)[0], huge, huge);
        game->trace(self, huge, v3_neg(huge));
        game->find_within(self, huge, huge.x, &count);
    } else {
        game->force(self, victim, bad, zero);
        game->trace(self, zero, bad);
        game->number(self, "size_of_hta");
        game->text(self, NULL);
        game->find(self, "victim", NULL);
        game->fire(self, "OnNothing", 0, 0);
        game->send(self, victim, "Dance", NULL);
        game->create(self, "prop_fisics", zero, NULL);
        game->create(self, "prop_physics", zero, (const char *const[]){"size", NULL});
        game->is_based_on(self, "wood", "meatl");
        game->warn(self, "100%s");
    }
}

static void meddle(ModSelf *self, ModStatus *status) {
    self->game->remove(self, self->entity);
    memset(status->text, 'x', sizeof status->text);
    status->range = NAN;
}

static const KeyInfo probe_keys[] = {{"size_of_hat", KEY_NUMBER, "7", NULL, NULL}, {0}};
static const ModInput probe_inputs[] = {{.name = "Describe", .parameter = "NAME", .run = describe},
                                        {.name = "Blunder", .parameter = "KIND", .run = blunder},
                                        {0}};

static bool breed(ModSelf *self) {
    self->game->create(self, "info_breeder", v3(0, 0, 0), NULL);
    return true;
}

static void leave_ashes(ModSelf *self) {
    const ModBody *body = self->game->body(self, self->entity);
    if (body)
        self->game->create(self, "point_template", body->position,
                           (const char *const[]){"targetname", "ashes", "Template01", "bird", NULL});
}

static bool hum(ModSelf *self) {
    self->game->loop(self, "Door.Move");
    return true;
}

#define PROBE(class_name, base_name)                                                                         \
    .name = (class_name), .base = (base_name), .keys = probe_keys, .inputs = probe_inputs, .spawn = greet,   \
    .trigger = switch_probe

static const ModClass classes[] = {
    {.name = "env_fan", .keys = fan_keys, .think = blow},
    {.name = "func_scale",
     .base = "func_wall",
     .outputs = scale_outputs,
     .state_size = sizeof(Scale),
     .think = weigh,
     .use = read_scale,
     .status = show_scale},
    {.name = "env_dispenser",
     .keys = dispenser_keys,
     .inputs = dispenser_inputs,
     .state_size = sizeof(ModEntity)},
    {.name = "prop_egg",
     .base = "prop_physics",
     .keys = egg_keys,
     .inputs = egg_inputs,
     .impact = crack,
     .remove = say_farewell},
    {.name = "trigger_gild", .base = "trigger_multiple", .keys = gilding_keys, .touch = gild},
    {.name = "func_gild", .base = "func_brush", .touch = gild},
    {.name = "func_radio", .base = "func_physbox", .spawn = hum},
    {.name = "prop_radio", .base = "prop_dynamic", .spawn = hum},
    {PROBE("info_probe", NULL), .changed = notice},
    {PROBE("prop_probe", "prop_physics")},
    {.name = "func_meddler", .base = "func_wall", .status = meddle},
    {.name = "prop_phoenix",
     .base = "prop_dynamic",
     .state_size = sizeof(Scale),
     .think = weigh,
     .status = show_scale,
     .remove = leave_ashes},
    {.name = "info_breeder", .spawn = breed},
    {0}};

const ModExport *scuff_game_classes(uint32_t engine_version) {
    static const ModExport table = {.version = GAME_API_VERSION, .layout = &api_layout, .classes = classes};
    return engine_version == GAME_API_VERSION ? &table : NULL;
}
