#include "game/mods/point.h"

#include "game/core/brush.h"
#include "game/core/keys.h"
#include "game/core/level.h"
#include "game/entities/follower.h"

static bool spawn_point(Level *level, Entity *self) {
    entity_place(level, self, self->origin, quat_from_angles(self->angles));
    return true;
}

static const KeyInfo point_keys[] = {
    {"angles", KEY_VECTOR, "0 0 0", "Its pitch, yaw and roll", NULL},
    {"parentname", KEY_TARGET, "", "A door, lift or train that it is fixed to", NULL},
    {0}};

const EntityClass point_base = {.info.keys = {name_keys, point_keys, follower_keys},
                                .state_size = sizeof(Follower),
                                .spawn = spawn_point,
                                .link = follower_link_parent,
                                .think = follower_think};
