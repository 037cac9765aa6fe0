#include "client/sounds_crowd.h"

#include "engine/api/snapshot.h"

#define HALF_WEIGHT_DISTANCE 256.0F /* units */
#define MERGE_RADIUS 40.0F          /* units */
#define MERGE_ANGLE 0.3F            /* radians: further off, things further apart come from one direction */
#define MERGED_GAIN_LIMIT 2.0F
/* A hit is dropped if about this many as loud as itself are still fresh. For hits that are all alike, that
 * allows five at once and fifty a second; a louder one always gets through. */
#define CROWD_LIMIT 5.0F
#define FRESH_SECONDS 0.1F

float sound_weight(SoundPick pick, const VoiceParams *params, Vec3 listener) {
    float distance = params->at_listener ? 0 : v3_distance(params->origin, listener);
    float weight = params->gain * pick.volume * (1 - 0.5F * params->occlusion);
    return clampf(weight / (1 + distance / HALF_WEIGHT_DISTANCE), 0, 1e6F);
}

static float whole_weight(const Hit *hit) {
    return minf(sqrtf(hit->energy), MERGED_GAIN_LIMIT * hit->weight);
}

void crowd_add(Crowd *crowd, const Event *event, Vec3 listener) {
    float weight = sound_weight(event->pick, &event->voice, listener);
    if (weight < 1e-6F)
        return;
    Hit hit = {event->sound, event->pick, event->voice, weight, weight * weight}, *weakest = crowd->hits;
    float radius = maxf(MERGE_ANGLE * v3_distance(hit.params.origin, listener), MERGE_RADIUS);
    for (Hit *other = crowd->hits; other < crowd->hits + crowd->hit_count; other++) {
        if (other->sound == hit.sound &&
            v3_length_squared(v3_sub(other->params.origin, hit.params.origin)) < radius * radius) {
            hit.energy = other->energy += hit.energy;
            *other = hit.weight > other->weight ? hit : *other;
            return;
        }
        weakest = other->weight < weakest->weight ? other : weakest;
    }
    if (crowd->hit_count < CROWD_HITS)
        crowd->hits[crowd->hit_count++] = hit;
    else if (hit.weight > weakest->weight)
        *weakest = hit;
}

static Hit take_weightiest(Crowd *crowd) {
    Hit *best = crowd->hits;
    for (Hit *hit = best + 1; hit < crowd->hits + crowd->hit_count; hit++)
        best = whole_weight(hit) > whole_weight(best) ? hit : best;
    Hit taken = *best;
    *best = crowd->hits[--crowd->hit_count];
    return taken;
}

static bool is_drowned(const Crowd *crowd, float weight, double time) {
    float rivals = 0;
    for (size_t i = 0; i < crowd->played_count && i < CROWD_MEMORY; i++) {
        const Played *played = &crowd->played[i];
        float age = (float)fabs(time - played->time);
        if (age < 5 * FRESH_SECONDS)
            rivals += minf(played->weight / weight, 1) * expf(-age / FRESH_SECONDS);
    }
    return rivals >= CROWD_LIMIT;
}

void crowd_play(Crowd *crowd, double time, const VoiceImport *voices) {
    while (crowd->hit_count) {
        Hit hit = take_weightiest(crowd);
        float weight = whole_weight(&hit);
        if (is_drowned(crowd, weight, time))
            break;
        crowd->played[crowd->played_count++ % CROWD_MEMORY] = (Played){time, weight};
        hit.params.gain *= weight / hit.weight;
        /* If every hit began on a tick, a steady stream of them would buzz at the tick rate. */
        hit.params.delay += random_between(&crowd->random, 0, TICK_SECONDS);
        voices->start(voices->context, hit.sound, hit.pick, &hit.params, false);
    }
    crowd->hit_count = 0;
}
