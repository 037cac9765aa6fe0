/* A whole game module: the player flies through the map, and +attack names the texture under the crosshair.
 * docs/modules.md explains it. */
#include "engine/api/game.h"

#include <stdlib.h>

#define PROBE_RANGE 8192.0F /* units */

struct Game {
    const GameImport *import;
    const Cvar *speed;
    const Map *map;
    SoundId click;
    View view;
    uint32_t held_buttons;
    double time;
    Event events[2];
    size_t event_count;
    SurfaceInfo surface; /* this game knows one surface, and every texture has it */
    uint32_t *texture_surfaces;
    uint32_t maps_started;
    float light_styles[LIGHT_STYLE_COUNT];
};

static NameId intern(const Game *game, const char *text) {
    return game->import->names.intern(game->import->names.context, text);
}

static Game *create(const GameImport *import) {
    static const CvarDef speed = {"fly_speed", "Units a second", 400, 0, 4000, NULL, false};
    Game *game = calloc(1, sizeof *game);
    if (!game)
        abort();
    game->import = import;
    game->speed = import->console.cvar(import->console.context, &speed);
    game->surface = (SurfaceInfo){intern(game, "default"), 'C'};
    for (int i = 0; i < LIGHT_STYLE_COUNT; i++)
        game->light_styles[i] = 1;
    return game;
}

static void destroy(Game *game) {
    free(game->texture_surfaces);
    free(game);
}

static void place_player(Game *game, Vec3 feet, Vec3 angles) {
    Vec3 eye = v3_add(feet, v3(0, 0, game->map->player.eye_height[0]));
    game->view = (View){.eye = eye, .previous_eye = eye, .feet = feet, .angles = angles, .health = 100};
}

/* Sounds are resolved at a map's start and at each reload, never in a tick. */
static void stage_scripts(Game *game) {
    const SoundImport *sounds = &game->import->sounds;
    game->click = sounds->resolve(sounds->context, &(SoundRequest){.name = "Button.Press"});
}

static void settle_scripts(Game *game, bool keep) {
    (void)game, (void)keep; /* a SoundId stays valid either way */
}

static void start_map(Game *game, const Map *map, uint64_t seed) {
    (void)seed;
    game->map = map;
    game->time = 0;
    game->maps_started++;
    free(game->texture_surfaces);
    game->texture_surfaces = calloc(map->texture_count + 1, sizeof *game->texture_surfaces);
    if (!game->texture_surfaces)
        abort();
    stage_scripts(game);
    place_player(game, v3(0, 0, 64), v3(0, 0, 0));
}

static void end_map(Game *game) {
    (void)game; /* it has no loops to stop */
}

static void probe(Game *game, Vec3 direction) {
    const Map *map = game->map;
    Vec3 eye = game->view.eye;
    Trace hit =
        map->trace(map, 0, eye, v3_add(eye, v3_scale(direction, PROBE_RANGE)), v3(0, 0, 0), MASK_SOLID);
    const char *texture = hit.texture == NO_TEXTURE ? "nothing" : map->textures[hit.texture].name;
    Event event = {.time = game->time, .entity = intern(game, "player"), .origin = hit.end};
    game->events[0] = game->events[1] = event;
    game->events[0].kind = EVENT_MESSAGE;
    game->events[0].text = intern(game, texture);
    game->events[1].kind = EVENT_SOUND;
    game->events[1].sound = game->click;
    game->events[1].voice = (VoiceParams){.origin = hit.end, .gain = 1, .pitch = 1};
    game->event_count = 2;
}

static void tick(Game *game, const UserCommand *command) {
    View before = game->view;
    Vec3 angles = v3(clampf(before.angles.x + command->pitch, -VIEW_PITCH_LIMIT, VIEW_PITCH_LIMIT),
                     before.angles.y + command->yaw, 0);
    Axes axes = angles_axes(angles);
    Vec3 wish = v3_add(v3_scale(axes.x, command->forward), v3_scale(axes.y, -command->right));
    place_player(game, v3_add(before.feet, v3_scale(wish, game->speed->value * TICK_SECONDS)), angles);
    game->view.previous_eye = before.eye; /* the window draws between the two */
    game->time += TICK_SECONDS;
    if (command->buttons & ~game->held_buttons & BUTTON_ATTACK)
        probe(game, axes.x);
    game->held_buttons = command->buttons;
}

static Event *take_events(Game *game, size_t *count) {
    *count = game->event_count;
    game->event_count = 0;
    return game->events;
}

static void describe(Game *game, uint32_t wants, Snapshot *snapshot) {
    (void)wants;
    *snapshot = (Snapshot){.time = game->time,
                           .view = game->view,
                           .surfaces = &game->surface,
                           .surface_count = 1,
                           .texture_surfaces = game->texture_surfaces,
                           .texture_count = game->map->texture_count,
                           .scripts_serial = game->maps_started,
                           .light_styles = game->light_styles};
}

static const ClassInfo *entity_class(size_t index) {
    (void)index;
    return NULL;
}

const GameExport *scuff_game_module(uint32_t engine_version) {
    static const GameExport table = {.version = GAME_API_VERSION,
                                     .create = create,
                                     .destroy = destroy,
                                     .start_map = start_map,
                                     .end_map = end_map,
                                     .place_player = place_player,
                                     .stage_scripts = stage_scripts,
                                     .settle_scripts = settle_scripts,
                                     .tick = tick,
                                     .take_events = take_events,
                                     .describe = describe,
                                     .entity_class = entity_class};
    return engine_version == GAME_API_VERSION ? &table : NULL;
}
