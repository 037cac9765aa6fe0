#include "game/describe.h"

#include "game/binding/entity_surface.h"
#include "game/hands.h"
#include "game/prop.h"
#include "game/state.h"
#include "lib/surface/pair.h"

#include <stdarg.h>
#include <stdio.h>

#define INSPECTION_RANGE 8192.0F /* units */

__attribute__((format(printf, 3, 4))) static void add_row(Game *game, const char *label, const char *format,
                                                          ...) {
    InspectorRow row;
    snprintf(row.label, sizeof row.label, "%s", label);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(row.text, sizeof row.text, format, arguments);
    va_end(arguments);
    ARRAY_PUSH(game->inspection, row);
}

/* A file's last two names are enough to tell it by, and fit on the screen. */
static void add_place(Game *game, Place place) {
    if (!place.file)
        return;
    Str file = str_of(place.file), name = str_file_name(file);
    const char *shown = name.text == file.text
                            ? name.text
                            : str_file_name((Str){file.text, file.length - name.length - 1}).text;
    add_row(game, "", "%s:%d", shown, place.line);
}

static void add_reason(Game *game, const Entity *entity, uint32_t texture) {
    if (entity->surface != NO_SURFACE) {
        EntitySurfaceReason reason;
        bool has_key = entity_surface(game->surfaces->table, &entity->keys, entity->type->material,
                                      (DiagnosticSink){0}, &reason) != NO_SURFACE;
        add_row(game, "because", "%s", has_key ? reason.words : "it has no surface key");
        add_place(game, reason.place);
    } else if (texture != NO_TEXTURE) {
        add_row(game, "because", "%s", game->surfaces->bindings[texture].rule);
        add_place(game, game->surfaces->bindings[texture].place);
    }
}

static void add_values(Game *game, const Surface *surface) {
    add_row(game, "friction", "%g", surface->friction);
    add_row(game, "elasticity", "%g", surface->elasticity);
    add_row(game, "density", surface->thickness > 0 ? "%g kg/m3, in a shell %g thick" : "%g kg/m3",
            surface->density, surface->thickness);
    const struct {
        const char *label;
        float value, usual;
    } others[] = {{"frictionimportance", surface->friction_importance, 0},
                  {"restitutionimportance", surface->restitution_importance, 0},
                  {"dampening", surface->dampening, 0},
                  {"jumpfactor", surface->jump_factor, 1},
                  {"maxspeedfactor", surface->max_speed_factor, 1},
                  {"climbable", surface->climbable, 0}};
    for (size_t i = 0; i < COUNT_OF(others); i++)
        if (others[i].value != others[i].usual)
            add_row(game, others[i].label, "%g", others[i].value);
}

static void add_body(Game *game, Body *body) {
    add_row(game, "mass", "%.4g kg, %s", body->mass,
            body->kind != BODY_DYNAMIC ? "fixed"
            : body->awake              ? "awake"
                                       : "asleep");
    Side sides[2];
    if (body->kind != BODY_DYNAMIC || !physics_find_support(game->physics, body, sides))
        return;
    PairExplanation explained =
        surface_pair_explain(game->surfaces->table, sides[0].surface, sides[1].surface,
                             game->settings.restitution_rule->value != 0);
    add_row(game, "rests on", "%s (%s)", game_surface(game, sides[1].surface)->name,
            game_name(game, ((const Entity *)sides[1].owner)->name));
    add_row(game, "pair friction", "%.3g: %s", explained.pair.friction, explained.friction.words);
    add_row(game, "pair restitution", "%.3g: %s", explained.pair.restitution, explained.restitution.words);
}

void inspect_aim(Game *game) {
    Sweep aim = hands_aim(game, INSPECTION_RANGE);
    if (!aim.hit.body || aim.trace.all_solid)
        return;
    const Entity *entity = aim.hit.owner;
    const Surface *surface = game_surface(game, aim.hit.surface);
    if (entity != game->world)
        add_row(game, "entity", *entity->targetname ? "%s '%s'" : "%s", entity->type->info.name,
                entity->targetname);
    if (aim.trace.texture != NO_TEXTURE)
        add_row(game, "texture", "%s", game->map->textures[aim.trace.texture].name);
    add_row(game, "surface", "%s (%s)", surface->name, surface->gamematerial);
    add_reason(game, entity, aim.trace.texture);
    add_values(game, surface);
    if (entity->health > 0 && !entity->is_unbreakable)
        add_row(game, "health", "%.0f", entity->health);
    if (entity_is_prop(entity))
        add_body(game, aim.hit.body);
}
