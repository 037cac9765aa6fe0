#include "game/paint.h"

#include "game/binding/map_textures.h"
#include "game/binding/rule_edit.h"
#include "game/commands.h"
#include "game/core/entity_propdata.h"
#include "game/floor_spot.h"
#include "game/game.h"
#include "game/player/carrying.h"
#include "game/player/hands.h"
#include "game/player/player.h"
#include "lib/core/report.h"

#include <stdarg.h>
#include <stdio.h>

enum { GUESSES_PRINTED = 3 };

#define SAMPLE_GAIN 0.8F
#define SAMPLE_FOOTFALL ((Footfall){.mass = 8, .speed = 48}) /* It is that of a running step. */

/* A refusal is printed, since a diagnostic shows only the first time. */
PRINTF_LIKE(2, 3) static void say(const Level *level, const char *format, ...) {
    char line[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    for (char *c = line; *c; c++)
        *c = (uint8_t)*c < ' ' ? '?' : *c;
    level->import->console->print(level->import->console->context, line);
}

/* ---- What is painted ---- */

static PaintTarget texture_target(const Level *level, uint32_t texture) {
    const SurfaceSet *set = level->surfaces;
    return (PaintTarget){level->map->textures[texture].name, NULL, texture, set->texture_surfaces[texture],
                         &set->bindings[texture]};
}

static const Mesh *whole_mesh(const Level *level, const BoundMesh *bound) {
    return level->import->models->mesh(level->import->models->context, bound->whole);
}

static PaintTarget material_target(const Level *level, Arena *arena, const BoundMesh *bound,
                                   uint32_t material) {
    const Mesh *mesh = whole_mesh(level, bound);
    return (PaintTarget){mesh_material_rule_name(arena, mesh, material), mesh, material,
                         bound->binding.surfaces[material], &bound->binding.bindings[material]};
}

/* This and the next two return a target with no name, having said why, if there is none. */
static PaintTarget aimed_target(const Level *level, Arena *arena) {
    SweepResult aim = hands_aim(level_player(level), INSPECTION_RANGE);
    const Entity *entity =
        body_is_set(aim.hit.body) && !aim.trace.all_solid ? entity_at(level, aim.hit.part) : NULL;
    const Entity *overlay = entity_get(level, aim.hit.overlay), *owner = overlay ? overlay : entity;
    if (entity && owner->surface != NO_SURFACE) {
        EntitySurfaceReason reason;
        bool has_key = entity_whole_surface(level->surfaces->table, owner, owner->propdata,
                                            (DiagnosticSink){0}, &reason) != NO_SURFACE;
        say(level, "Cannot paint this %s: it has a surface of its own (%s), which outranks all rules",
            owner->type->info.name, has_key ? reason.words : level_surface(level, owner->surface)->name);
    } else if (entity && entity->mesh.bound && aim.hit.material < entity->mesh.bound->mesh->material_count) {
        return material_target(level, arena, entity->mesh.bound, aim.hit.material);
    } else if (entity && !entity->mesh.bound && aim.trace.texture != NO_TEXTURE) {
        return texture_target(level, aim.trace.texture);
    } else {
        say(level, "Cannot paint: no texture or model is under the crosshair");
    }
    return (PaintTarget){0};
}

static PaintTarget named_target(const Level *level, Arena *arena, const char *name, Place place) {
    Suggestion suggestion = suggestion_for(str_of(name));
    for (uint32_t i = 0; i < level->map->texture_count; i++) {
        if (text_equal(level->map->textures[i].name, name))
            return texture_target(level, i);
        suggestion_offer(&suggestion, str_of(level->map->textures[i].name));
    }
    for (size_t i = 0; i < level->meshes.list.count; i++) {
        const BoundMesh *bound = level->meshes.list.items[i];
        for (uint32_t k = 0; bound->id == bound->whole && k < bound->mesh->material_count; k++) {
            PaintTarget target = material_target(level, arena, bound, k);
            if (text_equal(target.name, name))
                return target;
            suggestion_offer(&suggestion, str_of(target.name));
        }
    }
    report_error(level->diagnostics, "unknown-texture", place,
                 "no texture or MODEL:MATERIAL in play is named '%s'%s", name, suggestion_hint(&suggestion));
    return (PaintTarget){0};
}

/* The word at `index` names it, if the command has one. */
static PaintTarget find_target(const Level *level, Arena *arena, const CommandCall *call, int index) {
    PaintTarget target = index < call->count ? named_target(level, arena, call->words[index], call->place)
                                             : aimed_target(level, arena);
    if (!target.name)
        return target;
    const TextureBinding *binding = target.binding;
    if (!level->import->save_rules)
        say(level, "Cannot paint: this engine saves no rules");
    else if (binding->kind == BOUND_BY_SURFACEPROP)
        say(level, "Cannot paint %s: its %s, at %s:%d, outranks all rules", target.name, binding->rule,
            binding->place.file, binding->place.line);
    else
        return target;
    return (PaintTarget){0};
}

static const char *check_file(const Level *level, Arena *arena, PaintScope scope) {
    return level->import->check_rules(level->import->host, rule_edit_path(arena, level->map, scope));
}

static void pick(Game *game, Arena *arena, const PaintTarget *target) {
    const Level *level = &game->level;
    Palette *palette = &game->palette;
    palette_fill(palette, level, target);
    for (int scope = PAINT_THIS_MAP; scope <= PAINT_ALL_MAPS; scope++) {
        const char *fault = check_file(level, arena, (PaintScope)scope);
        palette->faults[scope] = fault ? level_intern(level, fault) : NO_NAME;
    }
    const char *best = "";
    for (size_t i = 0; i < GUESSES_PRINTED && i < palette->choices.count; i++)
        best = arena_format(arena, "%s%s%s", best, i ? ", " : "",
                            level_name(level, palette->choices.items[i].surface));
    say(level, "%s is %s; first on the list: %s", target->name, level_name(level, palette->surface), best);
}

static void run_pick(void *user, const CommandCall *call) {
    Game *game = user;
    game->palette.choices.count = 0;
    Arena arena = {0};
    const Level *level = running_level(user, call);
    PaintTarget target = level ? find_target(level, &arena, call, 1) : (PaintTarget){0};
    if (target.name)
        pick(game, &arena, &target);
    arena_free(&arena);
}

static SurfaceId asked_surface(const Level *level, const CommandCall *call) {
    return level ? surface_find_or_report(level->surfaces->table, call->words[1], call->place,
                                          level->diagnostics)
                 : NO_SURFACE;
}

static void run_hear(void *user, const CommandCall *call) {
    const Palette *palette = &((Game *)user)->palette;
    Level *level = running_level(user, call);
    SurfaceId id = asked_surface(level, call);
    if (id == NO_SURFACE)
        return;
    bool is_step = !palette->choices.count || palette->is_floor;
    Event *event =
        emit_sound(level, EVENT_SOUND, level->player, level->player->origin, id,
                   level_surface(level, id)->sounds[is_step ? SLOT_RUN_LEFT : SLOT_IMPACT_HARD], SAMPLE_GAIN);
    if (is_step)
        touch_from_step(level, &event->voice, &(QueryHit){.surface = id}, SAMPLE_FOOTFALL);
}

/* ---- Saving the rule ---- */

static RuleEdit plan(const Level *level, Arena *arena, const char *name, const char *surface,
                     PaintScope scope) {
    const Mesh **meshes = ARENA_NEW(arena, const Mesh *, level->meshes.list.count);
    size_t count = 0;
    for (size_t i = 0; i < level->meshes.list.count; i++)
        if (level->meshes.list.items[i]->id == level->meshes.list.items[i]->whole)
            meshes[count++] = level->meshes.list.items[i]->mesh;
    return rule_edit_plan(arena, &(RuleWish){level->import->content, level->map, meshes, count,
                                             level_rule_settings(level), name, surface, scope});
}

/* The save reloads the scripts, so the names must not be theirs. */
static void paint(const Level *level, Arena *arena, const char *name, const char *surface, PaintScope scope) {
    const char *fault = check_file(level, arena, scope);
    RuleEdit edit = fault ? (RuleEdit){.fault = fault} : plan(level, arena, name, surface, scope);
    const char *change = arena_format(arena, "%s on %s", surface, name);
    if (!edit.fault && !edit.is_needless)
        edit.fault = level->import->save_rules(level->import->host, edit.path, edit.bytes.text,
                                               edit.bytes.length, change);
    if (edit.fault)
        say(level, "Cannot paint %s: %s", name, edit.fault);
    else
        say(level, edit.is_needless ? "There is %s already, by %s" : "Painted %s, in %s", change, edit.path);
}

static void run_paint(void *user, const CommandCall *call) {
    const Level *level = running_level(user, call);
    SurfaceId id = asked_surface(level, call);
    if (id == NO_SURFACE)
        return;
    const char *scope = call->count > 2 ? call->words[2] : "map";
    if (!text_equal(scope, "map") && !text_equal(scope, "all")) {
        report_error(level->diagnostics, "bad-value", call->place,
                     "after the surface comes 'map' or 'all', not '%s'", scope);
        return;
    }
    Arena arena = {0};
    PaintTarget target = find_target(level, &arena, call, 3);
    if (target.name)
        paint(level, &arena, target.name, arena_string(&arena, str_of(level_surface(level, id)->name)),
              text_equal(scope, "all") ? PAINT_ALL_MAPS : PAINT_THIS_MAP);
    arena_free(&arena);
}

/* ---- The unmapped floors ---- */

typedef struct Floors {
    uint32_t *order;     /* This has all the map's textures, with the most floor first. */
    ARRAY(size_t) ranks; /* These are the places in it of the unmapped floors. */
    float area;          /* square units of all floor, mapped or not */
} Floors;

/* A bundled pattern that gives `default` only takes back a wrong guess. */
static bool is_unmapped(const SurfaceSet *set, uint32_t texture) {
    const TextureBinding *binding = &set->bindings[texture];
    return binding->kind == BOUND_BY_DEFAULT ||
           (binding->kind == BOUND_BY_PATTERN && binding->match.rule->is_bundled &&
            binding->match.rule->surface == DEFAULT_SURFACE);
}

static Floors floors_of(const Level *level) {
    Floors floors = {.order = textures_by_floor_area(level->map)};
    bool *is_floor = floor_textures(level);
    for (size_t i = 0; i < level->map->texture_count; i++) {
        const MapTexture *texture = &level->map->textures[floors.order[i]];
        if (!texture_is_in_play(texture) || texture->floor_area < 1 || !is_floor[floors.order[i]])
            continue;
        floors.area += texture->floor_area;
        if (is_unmapped(level->surfaces, floors.order[i]))
            ARRAY_PUSH(floors.ranks, i);
    }
    free(is_floor);
    return floors;
}

static void floors_free(Floors *floors) {
    free(floors->order);
    ARRAY_FREE(floors->ranks);
}

static float percentage_of(const Level *level, const Floors *floors, size_t index) {
    return 100 * level->map->textures[floors->order[floors->ranks.items[index]]].floor_area / floors->area;
}

static void name_floor(const Level *level, const Floors *floors, size_t index) {
    float percentage = percentage_of(level, floors, index);
    say(level, "Unmapped floor %zu of %zu: %s, %s%.1f%% of the floor", index + 1, floors->ranks.count,
        level->map->textures[floors->order[floors->ranks.items[index]]].name,
        percentage < 0.1F ? "under " : "", maxf(percentage, 0.1F));
}

static void run_floors(void *user, const CommandCall *call) {
    const Level *level = running_level(user, call);
    if (!level)
        return;
    Floors floors = floors_of(level);
    float percentage = 0;
    for (size_t i = 0; i < floors.ranks.count; i++) {
        name_floor(level, &floors, i);
        percentage += percentage_of(level, &floors, i);
    }
    say(level, "%.1f%% of the floor is unmapped", percentage);
    floors_free(&floors);
}

/* It goes on from the last floor visited, whether or not that has been painted since. */
static void visit_next_floor(Game *game, const Floors *floors) {
    const Level *level = &game->level;
    size_t count = floors->ranks.count, first = 0, passed = 0;
    while (first < count && floors->ranks.items[first] < game->floors_passed)
        first++;
    FloorSpot spot;
    while (passed < count &&
           !floor_spot_find(level, floors->order[floors->ranks.items[(first + passed) % count]], &spot))
        passed++;
    if (passed)
        say(level, "Passed over %zu unmapped floor%s that cannot be seen; paint_floors names them all",
            passed, passed == 1 ? "" : "s");
    if (passed == count)
        return;
    Player *player = level_player(level);
    bool flies_by_choice = player->noclip && !game->flies_for_floor;
    game->flies_for_floor = spot.needs_flight && !flies_by_choice;
    player->noclip = spot.needs_flight || flies_by_choice;
    if (game->flies_for_floor)
        say(level, "There is nowhere safe to stand, so noclip is on until the next floor");
    player_look(player, spot.angles);
    player_teleport(player, spot.feet, v3(0, 0, 0));
    carrying_bring_along(player);
    game->floors_passed = floors->ranks.items[(first + passed) % count] + 1;
    name_floor(level, floors, (first + passed) % count);
}

static void run_next(void *user, const CommandCall *call) {
    const Level *level = running_level(user, call);
    if (!level)
        return;
    Floors floors = floors_of(level);
    if (floors.ranks.count)
        visit_next_floor(user, &floors);
    else
        say(level, "Every floor has a surface");
    floors_free(&floors);
}

void paint_register(Game *game) {
    static const CommandDef commands[] = {
        {"paint", "SURFACE [map|all] [TEXTURE]",
         "Saves a rule, for this map or all, for what is under the crosshair, or for a texture or "
         "MODEL:MATERIAL",
         1, 3, run_paint},
        {"paint_pick", "[TEXTURE]",
         "Ranks the surfaces for what is under the crosshair, and prints the first", 0, 1, run_pick},
        {"paint_hear", "SURFACE", "Plays a step on it; or a knock, if what was last picked is no floor", 1, 1,
         run_hear},
        {"paint_next", "", "Goes to the next floor that has no surface, largest first", 0, 0, run_next},
        {"paint_floors", "", "Lists the floors that have no surface", 0, 0, run_floors}};
    const ConsoleImport *console = game->level.import->console;
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        console->add_command(console->context, &commands[i], game);
}
