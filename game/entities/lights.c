#include "game/entities/lights.h"

#include "game/entities/classes.h"
#include "game/entities/family.h"
#include "game/entities/stock_sounds.h"

enum { STARTS_OFF = 1, FIRST_SWITCHED_STYLE = 32, LETTERS_PER_SECOND = 10 };

typedef struct Light {
    int style; /* 0 unless it can be switched */
    bool is_on;
    SoundId hum;
    const char *pattern;
} Light;

/* A pattern is a letter for each tenth of a second: a is dark, m normal, and z about twice that. */
static float brightness(const Level *level, const char *pattern) {
    size_t length = strlen(pattern);
    if (!length)
        return 1;
    char letter = ascii_lower(pattern[level->tick * LETTERS_PER_SECOND / TICKS_PER_SECOND % length]);
    return clampf((float)(letter - 'a'), 0, 'z' - 'a') / ('m' - 'a');
}

void lights_tick(Level *level) {
    /* These are what the style numbers have meant since Quake; the last is GoldSrc's. */
    static const char *const patterns[] = {"m",
                                           "mmnmmommommnonmmonqnmmo",
                                           "abcdefghijklmnopqrstuvwxyzyxwvutsrqponmlkjihgfedcba",
                                           "mmmmmaaaaammmmmaaaaaabcdefgabcdefg",
                                           "mamamamamama",
                                           "jklmnopqrstuvwxyzyxwvutsrqponmlkj",
                                           "nmonqnmomnmomomno",
                                           "mmmaaaabcdefgmmmmaaaammmaamm",
                                           "mmmaaammmaaammmabcdefaaaammmmabcdefmmmaaaa",
                                           "aaaaaaaazzzzzzzz",
                                           "mmamammmmammamamaaamammma",
                                           "abcdefghijklmnopqrrqponmlkjihgfedcba",
                                           "mmnnmmnnnmmnn"};
    for (size_t style = 0; style < COUNT_OF(patterns); style++)
        level->light_styles[style] = brightness(level, patterns[style]);
}

static void shine(Level *level, Entity *self) {
    const Light *light = self->state;
    const char *pattern = light->pattern;
    if (!loop_is_sounding(level, self->ref, LOOP_OWN))
        stock_start_hum(level, self, light->hum);
    if (light->style)
        level->light_styles[light->style] = light->is_on ? brightness(level, pattern) : 0;
    self->next_think = light->is_on && *pattern ? 0 : NEVER;
}

/* Only a light that can be switched, or that hums, has anything left to do once the map is compiled. */
static bool spawn_light(Level *level, Entity *self) {
    float style = entity_number(level, self, "style", 0);
    bool hums = level->map->family == MAP_QUAKE && text_equal(self->type->info.name, "light_fluoro");
    Light *light = self->state;
    *light = (Light){style >= FIRST_SWITCHED_STYLE && style < LIGHT_STYLE_COUNT ? (int)style : 0,
                     !(self->spawnflags & STARTS_OFF),
                     hums ? stock_sound(level, self, "ambience/fl_hum1.wav", "") : NO_SOUND,
                     level_name(level, level_intern(level, entity_text(self, "pattern")))};
    shine(level, self);
    return light->style || light->hum != NO_SOUND;
}

static void switch_light(Level *level, Entity *self, const Input *input) {
    Light *light = self->state;
    light->is_on = input_turns_on(input, light->is_on);
    shine(level, self);
}

static void set_pattern(Level *level, Entity *self, const Input *input) {
    Light *light = self->state;
    light->pattern = level_name(level, level_intern(level, input->parameter));
    light->is_on = true;
    shine(level, self);
}

static const InputDef light_inputs[] = {
    {"TurnOn", NULL, switch_light, "Turns it on"},
    {"TurnOff", NULL, switch_light, "Turns it off"},
    {"Toggle", NULL, switch_light, "Turns it on or off"},
    {"SetPattern", "LETTERS", set_pattern, "Turns it on, with that pattern"},
    {0}};

static const KeyInfo light_keys[] = {
    {"light", KEY_NUMBER, "300", "Brightness", NULL},
    {"style", KEY_CHOICE, "0", "How it varies; the compiler gives one with a name a style of its own",
     "0=Steady|1=Flicker|2=Slow strong pulse|3=Candle|4=Fast strobe|5=Gentle pulse|6=Other flicker|7=Second "
     "candle|"
     "8=Third candle|9=Slow strobe|10=Fluorescent flicker|11=Slow pulse"},
    {"pattern", KEY_TEXT, "",
     "For one with a name: ten letters a second, from a (dark) through m (normal) to z", NULL},
    {"spawnflags", KEY_FLAGS, "0", "", "1=Starts off"},
    {0}};

#define LIGHT(name, help)                                                                                    \
    {                                                                                                        \
        .info = {name, help, false, {name_keys, light_keys}}, .state_size = sizeof(Light),                   \
        .inputs = {light_inputs}, .spawn = spawn_light, .think = shine, .trigger = switch_light              \
    }

const EntityClass light_classes[] = {LIGHT("light", "A light. With a name, triggering switches it"),
                                     LIGHT("light_spot", "GoldSrc's spotlight"),
                                     LIGHT("light_environment", "GoldSrc's sunlight"),
                                     LIGHT("light_fluoro", "Quake's fluorescent light"),
                                     {.info.name = NULL}};
