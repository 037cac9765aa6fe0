#include "game/watch.h"

#include "game/player/player.h"
#include "game/props/prop.h"

static void emit_player_state(Level *level, const Player *player) {
    Event *event = emit(level, EVENT_STATE, player->entity, player->move.feet, player->ground_surface);
    event->velocity = player->move.velocity;
    event->angles = player->angles;
    event->mass = PLAYER_MASS;
}

static Event *emit_pose(Level *level, const Entity *entity, Pose pose) {
    Event *event = emit(level, EVENT_STATE, entity, pose.origin, entity_main_surface(level, entity));
    event->angles = quat_angles(pose.rotation);
    return event;
}

void emit_state(Level *level, const Entity *entity) {
    if (player_of(entity)) {
        emit_player_state(level, player_of(entity));
    } else if (body_is_set(prop_body(entity))) {
        BodyState body = physics_body_state(level->physics, prop_body(entity));
        Event *event = emit_pose(level, entity, prop_pose(level, entity));
        event->asleep = !body.awake;
        event->mass = body.mass;
        event->velocity = body.motion.linear;
        event->angular_velocity = v3_scale(body.motion.angular, 1 / RADIANS_PER_DEGREE);
    } else {
        Event *event = emit_pose(level, entity, (Pose){entity->origin, entity->rotation});
        event->asleep = !entity_has_moved(level, entity);
        if (!event->asleep) {
            event->velocity = v3_scale(v3_sub(entity->origin, entity->previous_origin), TICKS_PER_SECOND);
            event->angular_velocity = entity_spin(entity);
        }
    }
}

void watch_set(WatchList *list, Entity *entity, bool wanted) {
    if (wanted && !entity->is_watched)
        ARRAY_PUSH(*list, entity->ref);
    for (size_t i = 0; !wanted && i < list->count; i++)
        if (owner_is_same(list->items[i], entity->ref))
            list->items[i] = (EntityRef){0};
    entity->is_watched = wanted;
}

void watch_tick(Level *level, WatchList *list) {
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++) {
        const Entity *entity = entity_get(level, list->items[i]);
        if (entity) {
            emit_state(level, entity);
            list->items[kept++] = entity->ref;
        }
    }
    list->count = kept;
}
