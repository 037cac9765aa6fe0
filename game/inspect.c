#include "game/inspect.h"

#include "game/core/entity_propdata.h"
#include "game/core/keys.h"
#include "game/props/prop.h"
#include "lib/surface/pair.h"

#include <stdarg.h>
#include <stdio.h>

enum { LINKS_OF_A_KIND_SHOWN = 6 };

PRINTF_LIKE(3, 4) static void add_row(InspectorRows *rows, const char *label, const char *format, ...) {
    InspectorRow row;
    snprintf(row.label, sizeof row.label, "%s", label);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(row.text, sizeof row.text, format, arguments);
    va_end(arguments);
    ARRAY_PUSH(*rows, row);
}

/* A file's last two names are enough to tell it by, and fit on the screen. */
static void add_place(InspectorRows *rows, Place place) {
    if (!place.file)
        return;
    Str file = str_of(place.file), name = str_file_name(file);
    const char *shown = name.text == file.text
                            ? name.text
                            : str_file_name((Str){file.text, file.length - name.length - 1}).text;
    add_row(rows, "", "%s:%d", shown, place.line);
}

/* `binding` is that of the face or material that is aimed at, or NULL. */
static void add_reason(const Level *level, InspectorRows *rows, const Entity *entity,
                       const TextureBinding *binding) {
    if (entity->surface != NO_SURFACE) {
        EntitySurfaceReason reason;
        bool has_key = entity_whole_surface(level->surfaces->table, entity, entity->propdata,
                                            (DiagnosticSink){0}, &reason) != NO_SURFACE;
        add_row(rows, "because", "%s", has_key ? reason.words : "it has no surface key");
        add_place(rows, reason.place);
    } else if (binding) {
        add_row(rows, "because", "%s", binding->rule);
        add_place(rows, binding->place);
    }
}

/* Returns the binding of the material that is aimed at, or NULL. */
static const TextureBinding *add_model(InspectorRows *rows, const Entity *entity, uint32_t material) {
    const BoundMesh *bound = entity->mesh.bound;
    if (!bound) {
        if (entity_names_model(entity))
            add_row(rows, "model", "%s, which did not load", entity_text(entity, "model"));
        return NULL;
    }
    const Mesh *mesh = bound->mesh;
    add_row(rows, "model", entity->mesh.scale == 1 ? "%s" : "%s, times %g", mesh->name, entity->mesh.scale);
    if (entity_is_prop(entity))
        add_row(rows, "pieces", "%u%s, for %u triangles", mesh->piece_count,
                mesh->has_own_pieces ? " of its own" : "", mesh->drawn.triangle_count);
    if (material >= mesh->material_count)
        return NULL;
    const MeshMaterial *aimed = &mesh->materials[material];
    add_row(rows, "material", *aimed->image ? "%s (%s)" : "%s", *aimed->name ? aimed->name : "unnamed",
            aimed->image);
    return &bound->binding.bindings[material];
}

static void add_propdata(InspectorRows *rows, PropData propdata) {
    if (propdata.chosen)
        add_row(rows, "propdata", "%s", propdata.chosen->name);
    if (propdata.of_model)
        add_row(rows, propdata.chosen ? "" : "propdata", "%s", propdata.of_model->name);
}

static void add_values(InspectorRows *rows, const Surface *surface) {
    add_row(rows, "friction", "%g", surface->friction);
    add_row(rows, "elasticity", "%g", surface->elasticity);
    add_row(rows, "density", surface->thickness > 0 ? "%g kg/m3, in a shell %g thick" : "%g kg/m3",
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
            add_row(rows, others[i].label, "%g", others[i].value);
}

static void add_body(const Level *level, InspectorRows *rows, BodyId id) {
    BodyState body = physics_body_state(level->physics, id);
    add_row(rows, "mass", "%.4g kg, %s", body.mass,
            body.kind != BODY_DYNAMIC ? "fixed"
            : body.awake              ? "awake"
                                      : "asleep");
    ContactSide sides[2];
    if (body.kind != BODY_DYNAMIC || !physics_find_support(level->physics, id, sides))
        return;
    PairExplanation explained =
        surface_pair_explain(level->surfaces->table, sides[0].surface, sides[1].surface,
                             level->cvars.restitution_rule->value != 0);
    add_row(rows, "rests on", "%s (%s)", level_surface(level, sides[1].surface)->name,
            level_name(level, entity_at(level, sides[1].body.owner)->name));
    add_row(rows, "pair friction", "%.3g: %s", explained.pair.friction, explained.friction.words);
    add_row(rows, "pair restitution", "%.3g: %s", explained.pair.restitution, explained.restitution.words);
}

static void add_entity(const Level *level, InspectorRows *rows, const Entity *entity) {
    add_row(rows, "entity", *entity->targetname ? "%s '%s'" : "%s", entity->type->info.name,
            entity->targetname);
    EntityStatus status = entity_status(level, entity);
    if (*status.text)
        add_row(rows, "state", "%s", status.text);
}

/* Such as " Add 1, after 2 s, 3 times more". */
static const char *sending_text(Arena *arena, const EntityLink *link) {
    if (!link->input)
        return "";
    return arena_format(arena, " %.60s%s%.60s%s%s", link->input, *link->parameter ? " " : "", link->parameter,
                        link->delay > 0 ? arena_format(arena, ", after %g s", link->delay) : "",
                        link->times == OUTPUT_ALWAYS ? ""
                        : link->times == 0           ? ", spent"
                                                     : arena_format(arena, ", %d left", link->times));
}

static const char *fault_text(const EntityLink *link) {
    if (link->is_broken)
        return link->to ? " (it has no such input)" : " (nothing has this name)";
    return link->to || link->name.text[0] == '!' ? "" : " (not in the game now)";
}

static void add_links(const Level *level, InspectorRows *rows, const Entity *entity, const EntityLinks *links,
                      bool are_outgoing) {
    Arena arena = {0};
    size_t count = 0;
    for (size_t i = 0; i < links->count; i++) {
        const EntityLink *link = &links->items[i];
        if ((are_outgoing ? link->from != entity || link->is_repeat : link->to != entity) ||
            count++ >= LINKS_OF_A_KIND_SHOWN)
            continue;
        const char *label = count > 1 ? "" : are_outgoing ? "links out" : "links in";
        if (are_outgoing)
            add_row(rows, label, "%s > %.*s%s%s", link->role, STR_ARGS(link->name),
                    sending_text(&arena, link), fault_text(link));
        else
            add_row(rows, label, "%.60s %s%s%s%s", level_name(level, link->from->name), link->role,
                    link->input ? " >" : "", sending_text(&arena, link), fault_text(link));
    }
    if (count > LINKS_OF_A_KIND_SHOWN)
        add_row(rows, "", "and %zu more", count - LINKS_OF_A_KIND_SHOWN);
    arena_free(&arena);
}

void inspect_unseen(const Level *level, const Entity *entity, const EntityLinks *links, InspectorRows *rows) {
    add_entity(level, rows, entity);
    if (entity->source)
        add_row(rows, "made at", "line %d of the map's entities", entity->keys.place.line);
    add_links(level, rows, entity, links, true);
    add_links(level, rows, entity, links, false);
    if (entity->surface == NO_SURFACE)
        return;
    const Surface *surface = level_surface(level, entity->surface);
    add_row(rows, "surface", "%s (%s)", surface->name, surface->gamematerial);
    add_values(rows, surface);
}

void inspect_hit(const Level *level, const SweepResult *aim, const EntityLinks *links, InspectorRows *rows) {
    const Entity *entity = entity_at(level, aim->hit.part), *overlay = entity_get(level, aim->hit.overlay);
    const Surface *surface = level_surface(level, aim->hit.surface);
    if (entity != level->world) {
        add_entity(level, rows, entity);
        add_links(level, rows, entity, links, true);
        add_links(level, rows, entity, links, false);
    }
    const TextureBinding *binding = add_model(rows, entity, aim->hit.material);
    if (!entity->mesh.bound && aim->trace.texture != NO_TEXTURE) {
        add_row(rows, "texture", "%s", level->map->textures[aim->trace.texture].name);
        binding = &level->surfaces->bindings[aim->trace.texture];
    }
    if (overlay)
        add_row(rows, "covered by", *overlay->targetname ? "%s '%s'" : "%s", overlay->type->info.name,
                overlay->targetname);
    bool is_guess = binding && binding->kind == BOUND_BY_GUESS && !overlay && entity->surface == NO_SURFACE;
    add_row(rows, "surface", "%s (%s)%s", surface->name, surface->gamematerial, is_guess ? ", guessed" : "");
    add_reason(level, rows, overlay ? overlay : entity, binding);
    add_values(rows, surface);
    add_propdata(rows, entity->propdata);
    if (entity->health > 0 && !entity->is_unbreakable)
        add_row(rows, "health", "%.0f", entity->health);
    if (entity_is_prop(entity))
        add_body(level, rows, aim->hit.body);
}
