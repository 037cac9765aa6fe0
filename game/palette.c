#include "game/palette.h"

#include "game/binding/guesses.h"
#include "game/binding/map_textures.h"

enum { SHORTEST_STEM = 3, LONGEST_ENDING = 2, MOST_FROM_THE_MAP = 4, MOST_LIKE_NAMED = 3 };

typedef struct Ranking {
    Palette *palette;
    const Level *level;
    const SurfaceTable *table;
    bool *is_offered; /* by surface ID */
    Arena arena;
} Ranking;

/* Returns whether it is new to the list. `default` is never a guess. */
static bool offer(Ranking *ranking, SurfaceId id, const char *reason) {
    id = id == NO_SURFACE ? id : surface_at(ranking->table, id)->listed;
    if (id == NO_SURFACE || ranking->is_offered[id] || (reason && id == DEFAULT_SURFACE))
        return false;
    ranking->is_offered[id] = true;
    ARRAY_PUSH(ranking->palette->choices,
               (PaintChoice){level_surface_name(ranking->level, id),
                             reason ? level_intern(ranking->level, reason) : NO_NAME});
    return true;
}

static const char *like(Ranking *ranking, const char *name) {
    return arena_format(&ranking->arena, "like %s", str_file_name(str_of(name)).text);
}

static void offer_guesses(Ranking *ranking, Guesser *guesser, const char *name) {
    Guess guesses[GUESSES_PER_NAME];
    guess_all(guesser, name, guesses);
    for (size_t i = 0; i < GUESSES_PER_NAME; i++)
        offer(ranking, guesses[i].surface,
              guesses[i].rule && !guesses[i].rule->is_pattern ? like(ranking, guesses[i].rule->name)
                                                              : "by its name");
}

/* Returns what the names of a series share: `lab1_crate_02b` gives `lab1_crate`. */
static Str stem_of(const char *name) {
    Str stem = str_file_name(texture_plain_name(str_of(name)));
    size_t end = stem.length;
    while (end && stem.length - end < LONGEST_ENDING && !ascii_is_digit(stem.text[end - 1]))
        end--;
    if (!end || !ascii_is_digit(stem.text[end - 1]))
        return stem;
    while (end && (ascii_is_digit(stem.text[end - 1]) || stem.text[end - 1] == '_'))
        end--;
    return end < SHORTEST_STEM ? stem : (Str){stem.text, end};
}

/* The map's own textures come before the rules, which may be for other maps. */
static void offer_like_named(Ranking *ranking, const char *name, const uint32_t *order) {
    const SurfaceSet *set = ranking->level->surfaces;
    Str stem = stem_of(name);
    int count = 0;
    for (size_t i = 0; i < set->texture_count + set->rules->in_force.rules.count && count < MOST_LIKE_NAMED;
         i++) {
        const TextureRule *rule =
            i < set->texture_count ? NULL : &set->rules->in_force.rules.items[i - set->texture_count];
        const char *other = rule ? rule->name : ranking->level->map->textures[order[i]].name;
        if (!(rule && rule->is_pattern) && str_equal(stem_of(other), stem) && !text_equal(other, name))
            count +=
                offer(ranking, rule ? rule->surface : set->texture_surfaces[order[i]], like(ranking, other));
    }
}

static void offer_for_texture(Ranking *ranking, Guesser *guesser, const char *name, const uint32_t *order) {
    offer_guesses(ranking, guesser, name);
    offer_like_named(ranking, name, order);
    offer(ranking, guess_thing(guesser, str_file_name(str_of(name))), "what it usually is");
}

static void offer_for_material(Ranking *ranking, Guesser *guesser, const Mesh *mesh, uint32_t index) {
    const char *names[] = {mesh->materials[index].name, mesh->materials[index].image, mesh->name};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        Str bare = str_without_extension(str_file_name(str_of(names[i])));
        offer_guesses(ranking, guesser, arena_string(&ranking->arena, bare));
        offer(ranking, guess_thing(guesser, bare), "what it usually is");
    }
}

/* The kinds of wood follow a guess of wood. */
static void offer_kinds_of_best(Ranking *ranking) {
    if (!ranking->palette->choices.count)
        return;
    const char *best = level_name(ranking->level, ranking->palette->choices.items[0].surface);
    SurfaceId base = scuff_surfaces_find(ranking->table, best);
    for (SurfaceId id = 0; id < ranking->table->listed_count; id++)
        if (scuff_surfaces_is_based_on(ranking->table, id, base) &&
            strstr(surface_at(ranking->table, id)->name, best))
            offer(ranking, id, arena_format(&ranking->arena, "a kind of %s", best));
}

static void offer_from_map(Ranking *ranking, const uint32_t *order) {
    const Level *level = ranking->level;
    for (size_t i = 0, count = 0; i < level->map->texture_count && count < MOST_FROM_THE_MAP; i++)
        if (texture_is_in_play(&level->map->textures[order[i]]))
            count += offer(ranking, level->surfaces->texture_surfaces[order[i]], "on this map");
}

static int by_name(const void *a, const void *b) {
    return strcmp((*(const Surface *const *)a)->name, (*(const Surface *const *)b)->name);
}

static void offer_the_rest(Ranking *ranking) {
    ARRAY(const Surface *) all = {0};
    for (SurfaceId id = 0; id < ranking->table->listed_count; id++)
        ARRAY_PUSH(all, surface_at(ranking->table, id));
    ARRAY_SORT(all, by_name);
    for (size_t i = 0; i < all.count; i++)
        offer(ranking, all.items[i]->listed, NULL);
    ARRAY_FREE(all);
}

void palette_fill(Palette *palette, const Level *level, const PaintTarget *target) {
    const SurfaceTable *table = level->surfaces->table;
    Ranking ranking = {palette, level, table, .is_offered = NEW_ARRAY(bool, surface_count(table))};
    Guesser guesser = guesser_begin(level->import->content, level->surfaces);
    uint32_t *order = textures_by_floor_area(level->map);
    palette->choices.count = 0;
    palette->target = level_intern(level, target->name);
    palette->surface = level_surface_name(level, target->surface);
    palette->is_floor = !target->mesh && level->map->textures[target->index].floor_area > 0;
    if (target->binding->kind < BOUND_BY_PATTERN)
        offer(&ranking, target->surface, "as it is now");
    if (target->mesh)
        offer_for_material(&ranking, &guesser, target->mesh, target->index);
    else
        offer_for_texture(&ranking, &guesser, target->name, order);
    offer(&ranking, target->surface, "as it is now");
    offer_kinds_of_best(&ranking);
    offer_from_map(&ranking, order);
    offer_the_rest(&ranking);
    free(order);
    guesser_end(&guesser);
    free(ranking.is_offered);
    arena_free(&ranking.arena);
}

void palette_describe(const Palette *palette, Snapshot *snapshot) {
    snapshot->paint_choices = palette->choices.items;
    snapshot->paint_choice_count = palette->choices.count;
    snapshot->paint_target = palette->target;
    snapshot->paint_surface = palette->surface;
    memcpy(snapshot->paint_faults, palette->faults, sizeof palette->faults);
}
