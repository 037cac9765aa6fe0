#include "game/entities/follower.h"

#include "game/entities/mover.h"
#include "game/props/prop.h"
#include "lib/core/report.h"

enum { LONGEST_CHAIN = 16 }; /* of parents */

const KeyInfo follower_keys[] = {
    {"movewith", KEY_TARGET, "", "A door, lift or train that it is fixed to", NULL}, {0}};

void follower_attach(Level *level, Entity *self, const Entity *leader, Quat turn) {
    Follower *follower = self->state;
    follower->leader = leader->ref;
    follower->turn = turn;
    follower->offset = v3_sub(self->origin, entity_vector(level, leader, "origin", v3(0, 0, 0)));
    entity_place(level, self, v3_add(leader->origin, quat_rotate(leader->rotation, follower->offset)),
                 quat_mul(leader->rotation, turn));
    self->next_think = 0;
}

void follower_link(Level *level, Entity *self) {
    const Entity *leader = entity_find(level, entity_text(self, "movewith"), NULL);
    if (leader && leader != self && leader->model != NO_MODEL)
        follower_attach(level, self, leader, QUAT_IDENTITY);
}

static const char *parent_key(const Entity *entity) {
    return *entity_text(entity, "parentname") ? "parentname" : "movewith";
}

static const Entity *parent_of(const Level *level, const Entity *entity) {
    return entity_find(level, entity_text(entity, parent_key(entity)), NULL);
}

/* One that is fixed to a model or a point goes with that one's mover, if it has any. */
void follower_link_parent(Level *level, Entity *self) {
    const char *key = parent_key(self);
    const Entity *leader = parent_of(level, self);
    for (int i = 0; i < LONGEST_CHAIN && leader && leader->model == NO_MODEL && parent_of(level, leader); i++)
        leader = parent_of(level, leader);
    ((Follower *)self->state)->leader = (EntityRef){0};
    if (leader && leader->model != NO_MODEL && !entity_is_prop(leader))
        follower_attach(level, self, leader, self->rotation);
    else if (leader ? entity_is_prop(leader) : *entity_text(self, key) != 0)
        report_warning(level->diagnostics, "bad-parent", entity_key_place(self, key),
                       "this %s stays put: no door, lift, train or other mover is named '%s'",
                       self->type->info.name, entity_text(self, key));
}

void follower_think(Level *level, Entity *self) {
    const Follower *follower = self->state;
    const Entity *leader = entity_get(level, follower->leader);
    loop_set_own(level, self, follower->noise);
    if (!leader)
        return;
    self->next_think = 0;
    Vec3 origin = v3_add(leader->origin, quat_rotate(leader->rotation, follower->offset));
    if (leader->moved_tick + 1 < level->tick && v3_distance(origin, self->origin) < 0.01F)
        return;
    Player *player = level_player(level);
    if (self->solidity == SOLID_LADDER && player->move.climbed &&
        entity_overlaps(level, self, bounds_grown(player_bounds(player), 1)))
        player->drift = v3_scale(v3_sub(origin, self->origin), TICKS_PER_SECOND);
    entity_move(level, self, origin, quat_mul(leader->rotation, follower->turn));
}

bool follower_is_placed_by(const char *key) {
    return key && (text_equal(key, "origin") || text_equal(key, "model") || text_equal(key, "movewith"));
}
