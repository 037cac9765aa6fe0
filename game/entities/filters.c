/* Filters, which say whether the player or a prop may set something off. */
#include "game/entities/classes.h"
#include "game/entities/family.h"
#include "game/props/prop.h"
#include "game/props/touchers.h"
#include "lib/core/report.h"

/* One test follows so many links at most, which also ends a ring of filters. */
enum { SUBFILTERS = 10, SUBFILTER_VISIT_LIMIT = 256 };

static const char *const subfilter_keys[SUBFILTERS] = {"Filter01", "Filter02", "Filter03", "Filter04",
                                                       "Filter05", "Filter06", "Filter07", "Filter08",
                                                       "Filter09", "Filter10"};

typedef struct FilterState {
    Filter filter;
    NameId pattern;
    float mass; /* kg */
    SurfaceId surface;
    bool wants_any;
    Target parts[SUBFILTERS];
} FilterState;

/* The test of a filter_multi that is under way. */
typedef struct FilterWalk {
    int depth, visits;
} FilterWalk;

static Str pattern_of(const Level *level, const Entity *self) {
    return str_of(level_name(level, ((const FilterState *)self->state)->pattern));
}

static bool has_name(Level *level, Entity *self, const Entity *entity) {
    Str pattern = pattern_of(level, self);
    return target_kind(pattern) == TARGET_PLAYER
               ? entity == level->player
               : *entity->targetname && str_matches(str_of(entity->targetname), pattern);
}

static bool has_class(Level *level, Entity *self, const Entity *entity) {
    return str_matches(str_of(entity->type->info.name), pattern_of(level, self));
}

static bool is_heavier(Level *level, Entity *self, const Entity *entity) {
    BodyId body = prop_body(entity);
    float mass = entity == level->player ? PLAYER_MASS
                 : body_is_set(body)     ? physics_body_state(level->physics, body).mass
                                         : 0;
    return mass > ((const FilterState *)self->state)->mass;
}

static bool is_made_of(Level *level, Entity *self, const Entity *entity) {
    SurfaceId wanted = ((const FilterState *)self->state)->surface;
    return wanted != NO_SURFACE &&
           (entity->surface != NO_SURFACE || entity->model != NO_MODEL || entity->mesh.bound) &&
           scuff_surfaces_is_based_on(level->surfaces->table, entity_main_surface(level, entity), wanted);
}

/* A part that names no filter is passed over. */
static bool passes_parts(Level *level, Entity *self, const Entity *entity) {
    const FilterState *state = self->state;
    FilterWalk *walk = level_shared_state(level, &filter_base, sizeof *walk);
    walk->visits = walk->depth++ ? walk->visits : 0;
    bool is_settled = false;
    for (int i = 0; i < SUBFILTERS && !is_settled; i++) {
        Entity *part = filter_named(level, &state->parts[i]);
        if (part && walk->visits++ == SUBFILTER_VISIT_LIMIT)
            report_warning(level->diagnostics, "limit", self->keys.place,
                           "'%s' is in a ring of filters, or among more than the limit of %d",
                           self->targetname, SUBFILTER_VISIT_LIMIT);
        if (part)
            is_settled = (walk->visits <= SUBFILTER_VISIT_LIMIT && filter_passes(level, part, entity)) ==
                         state->wants_any;
    }
    walk->depth--;
    return is_settled == state->wants_any;
}

/* Hammer writes "Allow entities that match criteria" for a `Negated` of 0. */
static FilterState *begin(Entity *self, bool (*matches)(Level *, Entity *, const Entity *)) {
    FilterState *state = self->state;
    float number;
    state->filter = (Filter){matches, str_to_float(str_trim(str_of(entity_text(self, "Negated"))), &number) &&
                                          number != 0};
    return state;
}

static bool spawn_by_name(Level *level, Entity *self) {
    begin(self, has_name)->pattern = level_intern(level, entity_text(self, "filtername"));
    return true;
}

static bool spawn_by_class(Level *level, Entity *self) {
    begin(self, has_class)->pattern = level_intern(level, entity_text(self, "filterclass"));
    return true;
}

static bool spawn_by_mass(Level *level, Entity *self) {
    begin(self, is_heavier)->mass = entity_number(level, self, "filtermass", 0);
    return true;
}

static bool spawn_by_surface(Level *level, Entity *self) {
    begin(self, is_made_of)->surface =
        surface_find_or_report(level->surfaces->table, entity_text(self, "filtersurface"),
                               entity_key_place(self, "filtersurface"), level->diagnostics);
    return true;
}

static bool spawn_multi(Level *level, Entity *self) {
    FilterState *state = begin(self, passes_parts);
    state->wants_any = entity_number(level, self, "FilterType", 0) != 0;
    for (int i = 0; i < SUBFILTERS; i++)
        state->parts[i] = target_resolve(level, str_of(entity_text(self, subfilter_keys[i])), false);
    return true;
}

/* The props that lie in volumes are judged again. */
static void judge_again(Level *level, Entity *self) {
    (void)self;
    for (Entity *entity = NULL; level->tick && (entity = entity_next(level, entity));)
        if (entity_is_prop(entity) && body_is_set(entity->body))
            physics_sense_again(level->physics, entity->body);
}

static void link_filter(Level *level, Entity *self) {
    for (int i = 0; i < SUBFILTERS; i++)
        filter_check_key(level, self, subfilter_keys[i]);
    judge_again(level, self);
}

/* A reload numbers the surfaces afresh. */
static void change_surface(Level *level, Entity *self, const char *key) {
    (void)key;
    spawn_by_surface(level, self);
    judge_again(level, self);
}

enum { ON_PASS, ON_FAIL };
static const OutputDef filter_outputs[] = {
    [ON_PASS] = {"OnPass", NULL, "The activator of TestActivator passed"},
    [ON_FAIL] = {"OnFail", NULL, "It did not pass"},
    {0}};

static void test_activator(Level *level, Entity *self, const Input *input) {
    output_fire(level, self,
                &filter_outputs[filter_passes(level, self, input->activator) ? ON_PASS : ON_FAIL],
                input->activator);
}

static const InputDef filter_inputs[] = {{"TestActivator", NULL, test_activator, "Fires OnPass or OnFail"},
                                         {0}};

static const KeyInfo negated_keys[] = {
    {"Negated", KEY_CHOICE, "0", "What passes", "0=What matches|1=What does not match"}, {0}};
static const KeyInfo by_name_keys[] = {
    {"filtername", KEY_TEXT, "", "A name, a pattern with *, or !player", NULL}, {0}};
static const KeyInfo by_class_keys[] = {
    {"filterclass", KEY_TEXT, "", "A class, such as player or prop_physics, or a pattern with *", NULL}, {0}};
static const KeyInfo by_mass_keys[] = {{"filtermass", KEY_NUMBER, "0", "Kilograms; the player has 85", NULL},
                                       {0}};
static const KeyInfo by_surface_keys[] = {
    {"filtersurface", KEY_SURFACE, "", "It matches, and so does every surface that is based on it", NULL},
    {0}};
#define PART(name)                                                                                           \
    { name, KEY_TARGET, "", "A filter", NULL }
static const KeyInfo multi_keys[] = {
    {"FilterType", KEY_CHOICE, "0", "How many must be passed", "0=All|1=Any"},
    PART("Filter01"),
    PART("Filter02"),
    PART("Filter03"),
    PART("Filter04"),
    PART("Filter05"),
    PART("Filter06"),
    PART("Filter07"),
    PART("Filter08"),
    PART("Filter09"),
    PART("Filter10"),
    {0}};

#define FILTER(name, help, keys, spawner)                                                                    \
    .info = {name, help, false, {name_keys, keys, negated_keys}}, .base = &filter_base,                      \
    .state_size = sizeof(FilterState), .inputs = {filter_inputs}, .outputs = {filter_outputs},               \
    .spawn = (spawner), .link = link_filter, .remove = judge_again

const EntityClass filter_classes[] = {
    {FILTER("filter_activator_name", "Passes what has a name", by_name_keys, spawn_by_name)},
    {FILTER("filter_activator_class", "Passes what is of a class", by_class_keys, spawn_by_class)},
    {FILTER("filter_activator_mass_greater", "Passes what has more than a mass", by_mass_keys,
            spawn_by_mass)},
    {FILTER("filter_activator_surface", "Passes what is made of a surface", by_surface_keys,
            spawn_by_surface),
     .changed = change_surface},
    {FILTER("filter_multi", "Passes what passes all, or any, of other filters", multi_keys, spawn_multi)},
    {.info.name = NULL}};
