#include "game/mods/dispatch.h"

#include "game/binding/naming_keys.h"
#include "game/core/brush.h"
#include "game/core/keys.h"
#include "game/entities/volume.h"
#include "game/mods/call.h"
#include "game/props/prop.h"

#include <stdio.h>

static bool is_running(const Entity *entity) {
    return entity->type->mod && !entity->is_removed && mod_state(entity)->is_started;
}

static void call_plain(Level *level, Entity *self, void (*callback)(ModSelf *)) {
    if (!callback)
        return;
    ModCall call;
    callback(mod_call_begin(&call, level, self));
    mod_call_end(&call);
}

static void call_about(Level *level, Entity *self, void (*callback)(ModSelf *, ModEntity),
                       const Entity *other) {
    if (!is_running(self) || !other || other->is_removed)
        return;
    ModCall call;
    callback(mod_call_begin(&call, level, self), mod_handle(level, other));
    mod_call_end(&call);
}

static void call_changed(Level *level, Entity *self, const char *key) {
    if (!is_running(self) || !self->type->mod->def->changed)
        return;
    ModCall call;
    self->type->mod->def->changed(mod_call_begin(&call, level, self), key);
    mod_call_end(&call);
}

static void call_with_input(Level *level, Entity *self, void (*callback)(ModSelf *, const ModMessage *),
                            const Input *input, float number) {
    if (!is_running(self))
        return;
    ModMessage message = {.parameter = input->parameter,
                          .number = number,
                          .activator = mod_handle(level, input->activator),
                          .caller = mod_handle(level, input->caller),
                          .asks_on = input->use == USE_ON,
                          .asks_off = input->use == USE_OFF};
    ModCall call;
    ModSelf *given = mod_call_begin(&call, level, self);
    callback(given, mod_call_give(&call, RECORD_MOD_MESSAGE, &message, 1));
    mod_call_end(&call);
}

void mod_input(Level *level, Entity *self, const Input *input) {
    const ModInput *def = self->type->mod->def->inputs;
    while (!text_equal(def->name, input->name))
        def++;
    float number = 0;
    bool is_left_out = !*input->parameter && def->parameter && *def->parameter == '[';
    if (!def->takes_number || is_left_out || input_number(level, input, &number))
        call_with_input(level, self, def->run, input, number);
}

static void trigger(Level *level, Entity *self, const Input *input) {
    call_with_input(level, self, self->type->mod->def->trigger, input, 0);
}

/* A bad value is reported whether or not the module ever reads it, so that `scuff check` finds it. */
static void take_keys(Level *level, Entity *self) {
    self->spawnflags &= ~self->type->mod->own_flags;
    for (const KeyInfo *key = self->type->mod->def->keys; key->name; key++) {
        const char *value = entity_text(self, key->name);
        if (key->type == KEY_NUMBER)
            entity_number(level, self, key->name, 0);
        else if (key->type == KEY_VECTOR)
            entity_vector(level, self, key->name, v3(0, 0, 0));
        else if (key->type == KEY_SURFACE && *value && !text_equal(key->name, "surfdata"))
            surface_find_or_report(level->surfaces->table, value, entity_key_place(self, key->name),
                                   level->diagnostics);
    }
}

static bool spawn(Level *level, Entity *self) {
    take_keys(level, self);
    return self->type->mod->base->spawn(level, self);
}

static void start(Level *level, Entity *self) {
    const ModType *mod = self->type->mod;
    mod->base->link(level, self);
    ModState *state = mod_state(self);
    if (self->is_removed || state->is_started)
        return;
    ModCall call;
    ModSelf *given = mod_call_begin(&call, level, self);
    bool is_kept = !mod->def->spawn || mod->def->spawn(given);
    mod_call_end(&call);
    state->is_started = is_kept;
    if (!is_kept)
        entity_remove(level, self);
    if (self->is_removed)
        return;
    ModRun *run = mod_run(level);
    state->previous = run->last;
    *(run->last ? &mod_state(run->last)->next : &run->first) = self;
    run->last = self;
}

/* It keeps its own `next`, so that mods_think can go on from it. */
static void stop(Level *level, Entity *self) {
    const ModType *mod = self->type->mod;
    ModState *state = mod_state(self);
    state->last_position = mod_position(level, self);
    state->is_stopped = true;
    if (state->is_started) {
        ModRun *run = mod_run(level);
        *(state->previous ? &mod_state(state->previous)->next : &run->first) = state->next;
        *(state->next ? &mod_state(state->next)->previous : &run->last) = state->previous;
    }
    if (mod->base->remove)
        mod->base->remove(level, self);
}

/* The module hears of a removal only now. In the midst of one, names and parents are half taken apart. */
static void release(Level *level, Entity *self) {
    if (mod_state(self)->is_started)
        call_plain(level, self, self->type->mod->def->remove);
}

/* A key is taken up in place if everyone who may read it can do that. */
static bool needs_respawn(const ModType *mod, const char *key) {
    if (!key || text_equal(key, "surfdata"))
        return false;
    if (!class_info_find_key(&(ClassInfo){.keys = {mod->def->keys}}, key))
        return !mod->base->changed;
    return !mod->def->changed || (!mod->base->changed && class_info_find_key(&mod->base->info, key));
}

static void changed(Level *level, Entity *self, const char *key) {
    const ModType *mod = self->type->mod;
    if (needs_respawn(mod, key)) {
        entity_respawn(level, self);
        return;
    }
    take_keys(level, self);
    if (mod->base->changed)
        mod->base->changed(level, self, key);
    else
        entity_set_belt(level, self, self->belt);
    if (key)
        call_changed(level, self, key);
    else
        mod_state(self)->has_missed_reload = true;
}

static void touch(Level *level, Entity *self, Entity *other) {
    call_about(level, self, self->type->mod->def->touch, other);
}

static void press(Level *level, Entity *self, Entity *user) {
    call_about(level, self, self->type->mod->def->use, user);
}

/* The call is kept from changing anything, so the level and the entity stay as they are. */
static void show_status(const Level *level, const Entity *self, EntityStatus *status) {
    const ModType *mod = self->type->mod;
    if (mod->base->status)
        mod->base->status(level, self, status);
    if (!is_running(self))
        return;
    ModStatus shown = {.range = status->range, .is_off = status->is_off, .is_active = status->is_active};
    snprintf(shown.text, sizeof shown.text, "%s", status->text);
    ModCall call;
    ModSelf *given = mod_call_begin(&call, (Level *)level, (Entity *)self);
    call.only_looks = true;
    ModStatus *theirs = mod_call_give(&call, RECORD_MOD_STATUS, &shown, 1);
    mod->def->status(given, theirs);
    mod_call_take(&call, RECORD_MOD_STATUS, &shown, theirs);
    mod_call_end(&call);
    snprintf(status->text, sizeof status->text, "%.*s", (int)sizeof shown.text - 1, shown.text);
    status->range = clampf(isfinite(shown.range) ? shown.range : 0, 0, WORLD_LIMIT);
    status->is_off = shown.is_off;
    status->is_active = shown.is_active;
}

void mod_class_take_over(EntityClass *type) {
    const ModClass *def = type->mod->def;
    type->spawn = spawn;
    type->link = start;
    type->changed = changed;
    type->remove = stop;
    type->release = release;
    type->trigger = def->trigger ? trigger : type->trigger;
    type->press = def->use ? press : type->press;
    type->status = def->status ? show_status : type->status;
    /* Only a volume has a touch of its own. It knows who is in it, after its filter, so touch_all asks it. */
    type->touch = def->touch && !type->touch ? touch : type->touch;
}

/* They are listed first, since the module may remove any of them. */
static void touch_all(Level *level, Entity *self) {
    EntityRefs touchers = {0};
    if (entity_is_a(self, &volume_base)) {
        const Volume *volume = self->state;
        if (volume->has_player)
            ARRAY_PUSH(touchers, level->player->ref);
        for (size_t i = 0; i < volume->props.count; i++)
            ARRAY_PUSH(touchers, volume->props.items[i].prop);
    }
    BodyId body = entity_whole_body(self);
    Neighbour next;
    for (size_t at = 0; body_is_set(body) && physics_next_neighbour(level->physics, body, &at, &next);)
        ARRAY_PUSH(touchers, next.owner);
    for (size_t i = 0; i < touchers.count; i++)
        touch(level, self, entity_get(level, touchers.items[i]));
    ARRAY_FREE(touchers);
}

static void think(Level *level, Entity *self) {
    const ModClass *def = self->type->mod->def;
    if (mod_state(self)->has_missed_reload)
        call_changed(level, self, NULL);
    mod_state(self)->has_missed_reload = false;
    if (def->touch && !self->is_removed)
        touch_all(level, self);
    if (!self->is_removed)
        call_plain(level, self, def->think);
    /* Only a brush entity's loop follows it by itself. */
    if (entity_is_prop(self) && !self->is_removed && loop_is_sounding(level, self->ref, LOOP_OWN))
        loop_update(level, self->ref, LOOP_OWN, prop_middle(level, self).origin, 1, 1);
}

/* One that is made on the way waits for the next tick. */
void mods_think(Level *level) {
    uint32_t newest = level->entities.last_generation;
    for (Entity *self = mod_run(level)->first; self; self = mod_state(self)->next)
        if (!self->is_removed && self->ref.generation <= newest)
            think(level, self);
}

static void feel_impact(Level *level, Entity *self, const ContactReport *impact, int side) {
    if (!is_running(self) || !self->type->mod->def->impact)
        return;
    const ContactSide *other = &impact->sides[!side];
    ModHit hit = {mod_handle(level, entity_at(level, other->part)), impact->point,
                  side ? v3_neg(impact->normal) : impact->normal,
                  level_name(level, level_surface_name(level, other->surface)), impact->speed};
    ModCall call;
    ModSelf *given = mod_call_begin(&call, level, self);
    self->type->mod->def->impact(given, mod_call_give(&call, RECORD_MOD_HIT, &hit, 1));
    mod_call_end(&call);
}

/* A part's impact is its parent's too. */
void mods_feel_impacts(Level *level, ContactReports impacts) {
    if (!mod_run(level)->first)
        return;
    for (size_t i = 0; i < impacts.count; i++) {
        for (int side = 0; side < 2; side++) {
            const ContactSide *own = &impacts.items[i].sides[side];
            feel_impact(level, entity_at(level, own->part), &impacts.items[i], side);
            if (!owner_is_same(own->body.owner, own->part))
                feel_impact(level, entity_at(level, own->body.owner), &impacts.items[i], side);
        }
    }
}
