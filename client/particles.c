#include "client/particles.h"

#define REST_SPEED 20.0F  /* A particle that meets a floor at under this many units/s stays there. */
#define FLOOR_GRIP 0.7F   /* A particle keeps this share of its sliding speed at each touch. */
#define SPEED_LIMIT 1e5F  /* Without a limit in units/s, negative friction would run to infinity. */
#define LINE_WIDTH 0.002F /* A plain spark is this share of its distance wide, which is about a pixel. */

static float within(Random *random, Range range) {
    return random_between(random, range.low, range.high);
}

static Vec3 in_box(Random *random, float low) {
    Vec3 point;
    point.x = random_between(random, low, 1);
    point.y = random_between(random, low, 1);
    point.z = random_between(random, low, 1);
    return point;
}

/* Returns a point of the layer's pattern, of radius 1. It sets where a particle starts and where it heads. */
static Vec3 pattern_point(const EffectLayer *layer, float share_of_count, Random *random) {
    if (layer->spawn_mode == SPAWN_BOX)
        return in_box(random, -1);
    if (layer->spawn_mode == SPAWN_RING)
        return v3(cosf(2 * PI * share_of_count), sinf(2 * PI * share_of_count), 0);
    Vec3 point = random_in_ball(random);
    if (layer->origin_spread.z == 0)
        point.z = 0;
    return v3_scale(v3_unit(point), layer->spawn_mode == SPAWN_BALL ? random_between(random, 0, 1) : 1);
}

static void launch(Particle *particle, Burst burst, Vec3 pattern, Random *random) {
    const EffectLayer *layer = particle->layer;
    Vec3 side = v3_perpendicular(burst.direction), jitter = random_in_ball(random);
    Axes axes = {side, v3_cross(burst.direction, side), burst.direction};
    Vec3 offset = v3_mul(pattern, layer->origin_spread), velocity = v3_mul(pattern, layer->velocity_spread);
    offset.z += within(random, layer->origin_along);
    velocity.z += within(random, layer->velocity_along);
    offset =
        v3_add(axes_rotate(&axes, offset), v3_add(layer->origin_bias, v3_mul(jitter, layer->origin_jitter)));
    velocity = v3_add(axes_rotate(&axes, velocity),
                      v3_add(layer->velocity_bias, v3_mul(jitter, layer->velocity_jitter)));
    particle->origin = particle->previous_origin = v3_along(burst.origin, offset, burst.size);
    /* Heights go with the square of speed, so this keeps the shape of the whole burst. */
    particle->velocity = v3_scale(velocity, sqrtf(burst.size));
}

static Particle make_particle(const EffectLayer *layer, Burst burst, float share_of_count, Random *random) {
    Particle particle = {.layer = layer, .facing = burst.direction, .at_rest = layer->type == LAYER_DECAL};
    particle.life = within(random, layer->life);
    particle.scale = within(random, layer->scale) * burst.size;
    particle.angle = within(random, layer->angle);
    particle.spin = within(random, layer->spin);
    /* One that dies early starts part faded, so that all fade out rather than vanish. */
    particle.alpha = within(random, layer->alpha) + (layer->life.high - particle.life) * layer->alpha_rate;
    particle.colour = v3_add(layer->colour, v3_mul(layer->colour_spread, in_box(random, 0)));
    particle.colour = v3_along(particle.colour, layer->colour_shared_spread, random_between(random, 0, 1));
    if (layer->type == LAYER_DECAL)
        particle.origin = particle.previous_origin = burst.origin;
    else
        launch(&particle, burst, pattern_point(layer, share_of_count, random), random);
    return particle;
}

void particles_spawn(Particles *particles, const EffectLayer *layer, ImageId image, Burst burst,
                     Random *random) {
    if (layer->type == LAYER_BEAM)
        return;
    float wanted = layer->type == LAYER_DECAL ? 1 : within(random, layer->count);
    int count = (int)(wanted + random_between(random, 0, 0.999F));
    for (int i = 0; i < count && particles->newborn < PARTICLE_LIMIT; i++, particles->newborn++) {
        Particle particle = make_particle(layer, burst, (float)i / (float)count, random);
        particle.image = image;
        if (particles->alive.count < PARTICLE_LIMIT)
            ARRAY_PUSH(particles->alive, particle);
        else
            particles->alive.items[particles->next_replaced++ % PARTICLE_LIMIT] = particle;
    }
}

/* FTE's scripts write 1.5 to keep half the speed, and its manual says 0.5; both are taken. */
static float restitution(float bounce) {
    return minf(bounce >= 1 ? bounce - 1 : bounce, 1);
}

static void collide(Particle *particle, const Map *map) {
    Trace trace = map->trace(map, 0, particle->previous_origin, particle->origin, v3_splat(0), MASK_SOLID);
    if (trace.fraction == 1)
        return;
    if (particle->layer->bounce < 0 || trace.all_solid) {
        particle->life = 0;
        return;
    }
    float rebound = -v3_dot(particle->velocity, trace.normal) * restitution(particle->layer->bounce);
    Vec3 slide = v3_scale(v3_reject(particle->velocity, trace.normal), FLOOR_GRIP);
    particle->origin = trace.end;
    particle->velocity = v3_along(slide, trace.normal, rebound);
    particle->at_rest = trace.normal.z > 0.7F && v3_length(particle->velocity) < REST_SPEED;
    if (particle->at_rest) {
        particle->angle += particle->spin * particle->age;
        particle->spin = 0;
    }
}

static void move(Particle *particle, const Map *map) {
    const EffectLayer *layer = particle->layer;
    particle->origin = v3_along(particle->origin, particle->velocity, TICK_SECONDS);
    Vec3 kept = v3_max(v3_along(v3_splat(1), layer->friction, -TICK_SECONDS), v3_splat(0));
    particle->velocity = v3_limit(v3_mul(particle->velocity, kept), SPEED_LIMIT);
    particle->velocity.z -= layer->gravity * TICK_SECONDS;
    if (!isnan(layer->bounce))
        collide(particle, map);
}

void particles_tick(Particles *particles, const Map *map) {
    size_t kept = 0; /* The order is kept, since it is the order of drawing. */
    for (size_t i = 0; i < particles->alive.count; i++) {
        Particle particle = particles->alive.items[i];
        particle.previous_origin = particle.origin;
        particle.age += TICK_SECONDS;
        if (!particle.at_rest)
            move(&particle, map);
        if (particle.age < particle.life)
            particles->alive.items[kept++] = particle;
    }
    particles->alive.count = kept;
    particles->newborn = 0;
}

static void face(Sprite *sprite, Vec3 right, Vec3 up, float degrees, float half) {
    float sine = sinf(degrees * RADIANS_PER_DEGREE) * half,
          cosine = cosf(degrees * RADIANS_PER_DEGREE) * half;
    sprite->right = v3_along(v3_scale(right, cosine), up, sine);
    sprite->up = v3_along(v3_scale(up, cosine), right, -sine);
}

static void shape(Sprite *sprite, const Particle *particle, const Camera *camera, float age, float scale) {
    const EffectLayer *layer = particle->layer;
    Vec3 sight = v3_sub(sprite->origin, camera->eye);
    float distance = maxf(v3_dot(sight, camera->axes.x), 0), angle = particle->angle + particle->spin * age;
    if (layer->type == LAYER_SPRITE) {
        /* As in FTE, a side is half the scale; one that keeps its size on screen is that at 250 units. */
        float half = scale / 4 * lerpf(distance / 250, 1, maxf(layer->scale_factor, 0));
        face(sprite, v3_neg(camera->axes.y), camera->axes.z, angle, half);
    } else if (layer->type == LAYER_DECAL) {
        Vec3 side = v3_perpendicular(particle->facing);
        face(sprite, side, v3_cross(particle->facing, side), angle, scale / 2);
    } else {
        Vec3 heading = v3_unit_or(particle->velocity, v3(0, 0, 1));
        float half_width = layer->type == LAYER_LINE ? distance * LINE_WIDTH : scale / 2;
        float half_length =
            layer->stretch < 0 ? -layer->stretch : v3_length(particle->velocity) * layer->stretch;
        sprite->right = v3_scale(heading, maxf(half_length, half_width));
        sprite->up = v3_scale(v3_unit_or(v3_cross(heading, sight), camera->axes.z), half_width);
    }
}

void particles_add_sprites(const Particles *particles, const Camera *camera, float blend, Sprites *sprites) {
    for (size_t i = 0; i < particles->alive.count; i++) {
        const Particle *particle = &particles->alive.items[i];
        const EffectLayer *layer = particle->layer;
        float age = maxf(particle->age - (1 - blend) * TICK_SECONDS, 0);
        float alpha = particle->alpha + layer->alpha_rate * age,
              scale = particle->scale + layer->scale_rate * age;
        if (alpha <= 0 || (scale <= 0 && layer->type != LAYER_LINE))
            continue;
        Vec3 colour = v3_along(particle->colour, layer->colour_rate, age);
        colour = v3_min(v3_max(colour, v3_splat(0)), v3_splat(1));
        Sprite sprite = {.origin = v3_lerp(particle->previous_origin, particle->origin, blend),
                         .colour = {colour.x, colour.y, colour.z, minf(alpha, 1)},
                         .image = particle->image,
                         .blend = layer->blend,
                         .lit = layer->blend == BLEND_ALPHA,
                         .is_decal = layer->type == LAYER_DECAL};
        shape(&sprite, particle, camera, age, scale);
        ARRAY_PUSH(*sprites, sprite);
    }
}

void particles_free(Particles *particles) {
    ARRAY_FREE(particles->alive);
}
