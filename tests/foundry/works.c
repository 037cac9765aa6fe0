#include "tests/foundry/works.h"

#define EYE_HEIGHT 64.0F
#define BUTTON_HEIGHT 52.0F

typedef struct Plan {
    const char *name;
    Vec3 door;
    float yaw;  /* degrees by which the room is turned */
    Vec3 start; /* This is where its script begins. */
    Vec3 post;  /* This is the foot of its red button. */
    Vec3 exit;  /* A player who is through is past this, and about as high. */
} Plan;

static const Plan plans[SHOP_COUNT] = {
    {"yard", {-2816, -3328, 0}, 0, {0, 64, 0}, {270, 540, 0}, {0, 750, 0}},
    {"lift", {-2144, -2432, 0}, -90, {100, -672, 0}, {32, 420, 0}, {192, 750, 192}},
    {"ear", {-1248, -2048, 192}, 0, {-100, -576, 0}, {120, 204, 0}, {0, 1000, 0}},
    {"dock", {-800, -896, 192}, -90, {100, -448, 0}, {200, 166, 0}, {0, 660, 160}},
    {"ice", {8, -448, 352}, 0, {-100, -448, 0}, {120, 240, 0}, {192, 940, 0}},
    {"chain", {488, 640, 352}, -90, {100, -288, 0}, {120, 196, 0}, {0, 750, -464}},
    {"bars", {1384, 1024, -112}, 0, {-100, -384, 0}, {224, 440, 0}, {0, 680, 0}},
    {"bridge", {1736, 1856, -112}, -90, {100, -352, 0}, {130, 176, 0}, {0, 590, 0}},
    {"seesaw", {1736, 1856, -112}, -90, {0, 640, 0}, {210, 786, 0}, {0, 1480, 192}},
    {"end", {3368, 2496, 80}, 0, {-100, -640, 0}, {0, 0, 0}, {0, 200, 0}},
};

static Quat turn_of(Visit visit) {
    return quat_from_angles(v3(0, plans[visit.shop].yaw, 0));
}

static Vec3 in_map(Visit visit, Vec3 point) {
    return v3_add(plans[visit.shop].door, quat_rotate(turn_of(visit), point));
}

Visit visit_open(Shop shop, uint64_t seed) {
    Visit visit = {lab_open_bundled("foundry", seed), shop};
    if (shop != YARD)
        visit_return(visit);
    return visit;
}

void visit_close(Visit visit) {
    scratch_expect_clean(visit.lab->scratch);
    lab_close(visit.lab);
}

Vec3 visit_where(Visit visit, const char *entity) {
    Vec3 origin = lab_state(visit.lab, entity).event.origin;
    return quat_unrotate(turn_of(visit), v3_sub(origin, plans[visit.shop].door));
}

void visit_move(Visit visit, const char *prop, Vec3 origin) {
    origin = in_map(visit, origin);
    lab_run(visit.lab, "ent_set %s origin %g %g %g", prop, origin.x, origin.y, origin.z);
}

void visit_stand(Visit visit, Vec3 feet, float yaw) {
    feet = in_map(visit, feet);
    lab_run(visit.lab, "setpos %g %g %g; setang 0 %g; sleep 0.1", feet.x, feet.y, feet.z + 0.1F,
            yaw + plans[visit.shop].yaw);
}

void visit_run(Visit visit, Vec3 feet, float yaw, float seconds) {
    visit_stand(visit, feet, yaw);
    lab_run(visit.lab, "+forward; sleep %g; -forward", seconds);
}

void visit_tap(Visit visit, const char *button, Vec3 point) {
    Vec3 aim = v3_sub(point, v3_add(visit_where(visit, "player"), v3(0, 0, EYE_HEIGHT)));
    lab_run(visit.lab, "setang %g %g; sleep 0.1; +%s; sleep 0.1; -%s; sleep 0.3",
            -atan2f(aim.z, hypotf(aim.x, aim.y)) / RADIANS_PER_DEGREE,
            atan2f(aim.y, aim.x) / RADIANS_PER_DEGREE + plans[visit.shop].yaw, button, button);
}

bool visit_is_through(Visit visit) {
    Vec3 past = v3_sub(visit_where(visit, "player"), plans[visit.shop].exit);
    return fabsf(past.x) < 64 && past.y > 0 && fabsf(past.z) < 32;
}

void visit_follow(Visit visit, const char *name) {
    name = name ? name : plans[visit.shop].name;
    lab_run(visit.lab, "exec scripts/foundry/%s.cfg", name);
    Vec3 feet = visit_where(visit, "player");
    require(visit_is_through(visit), "%s.cfg ends at %g %g %g", name, feet.x, feet.y, feet.z);
}

void visit_return(Visit visit) {
    visit_stand(visit, plans[visit.shop].start, 90);
}

void visit_start_again(Visit visit) {
    Vec3 post = plans[visit.shop].post;
    visit_stand(visit, v3_sub(post, v3(0, 48, 0)), 90);
    visit_tap(visit, "use", v3_add(post, v3(0, 0, BUTTON_HEIGHT)));
    visit_return(visit);
    visit_follow(visit, NULL);
}
