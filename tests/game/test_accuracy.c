/* Props against closed forms, in the square room, the turned one and its build. Each test prints its worst
 * error. docs/physics.md lists those errors and the tolerances here, and the README repeats the main ones. */
#include "tests/game/lab.h"

/* Unlike fmax, it keeps a NaN, so that one fails the test. */
static double worse(double worst, double error) {
    return isnan(worst) || worst > error ? worst : error;
}

static const Room rooms[] = {ROOM_LAB, ROOM_TURNED, ROOM_TURNED | ROOM_COMPILED};

static void report_worst(const char *what, double worst, double allowed, const char *unit) {
    print_message("worst error of %s: %.3f %s\n", what, worst, unit);
    require(worst <= allowed, "more than %g", allowed);
}

TEST(slide_distance_is_v_squared_over_2_mu_g) {
    static const float frictions[] = {0.05F, 0.3F, 0.8F, 1.2F}, distances[] = {60, 800};
    double worst = 0;
    for (size_t room = 0; room < COUNT_OF(rooms); room++) {
        for (size_t i = 0; i < COUNT_OF(frictions); i++) {
            Lab *lab = lab_open(rooms[room], "puck { friction %g } floor { friction %g }",
                                frictions[i] * 1.25, frictions[i] / 1.25);
            for (int run = 0; run < 10; run++) {
                Vec3 start = {-1500, -1500, 4}, heading = angles_axes(v3(0, 11.25F * (float)(run % 5), 0)).x;
                float distance = distances[run / 5];
                lab_prop(lab, "a", "puck", start, "size \"32 32 8\"; sleep 0.6");
                lab_throw(lab, "a", v3_scale(heading, sqrtf(2 * frictions[i] * GRAVITY * distance)));
                lab_run(lab, "sleep 7");
                worst = worse(
                    worst,
                    100 * v3_distance(lab_state(lab, "a").event.origin, v3_along(start, heading, distance)) /
                        distance);
                lab_run(lab, "ent_remove a");
            }
            lab_close(lab);
        }
    }
    report_worst("a slide's end", worst, 0.2, "% of its length");
}

static bool slides_off_ramp(Lab *lab, float friction, const char *keys) {
    float slope = atanf(0.5F);
    Vec3 place = {-1800 + 4 * sinf(slope), 1280, 388 + 4 * cosf(slope)};
    lab_write_surfaces(lab, arena_format(&lab->scratch->arena, "puck { friction %f } ramp { friction %f }",
                                         friction, friction));
    lab_run(lab, "reload");
    lab_prop(lab, "a", "puck", place,
             arena_format(&lab->scratch->arena, "%s angles \"%f %f 0\"", keys, slope / RADIANS_PER_DEGREE,
                          lab->yaw));
    lab_run(lab, "sleep 4");
    bool slid = v3_distance(lab_state(lab, "a").event.origin, place) > 2;
    lab_run(lab, "ent_remove a");
    return slid;
}

/* The ramp's slope is fixed, so the friction at which a prop starts to slide is found by halving. */
TEST(slope_limit_is_arctan_mu) {
    static const char *const shapes[] = {"size \"32 32 8\"", "shape cylinder size \"24 24 8\""};
    double worst = 0;
    for (size_t i = 0; i < COUNT_OF(rooms) * COUNT_OF(shapes); i++) {
        Lab *lab = lab_open(rooms[i / 2], "puck {}");
        float slides = 0.4F, holds = 0.65F;
        for (int halving = 0; halving < 9; halving++) {
            float middle = (slides + holds) / 2;
            *(slides_off_ramp(lab, middle, shapes[i % 2]) ? &slides : &holds) = middle;
        }
        worst = worse(worst, fabs(atan((slides + holds) / 2.0) - atan(0.5)) / RADIANS_PER_DEGREE);
        lab_close(lab);
    }
    report_worst("the slope limit", worst, 0.2, "degrees");
}

/* The height of the last of so many bounces of a prop that is 16 tall. */
static float bounce_height(Lab *lab, const char *keys, float drop, int bounces) {
    lab_prop(lab, "a", "ball", v3(0, -1000, drop + 8), keys);
    lab_forget(lab);
    while (lab_count(lab, EVENT_IMPACT, "a") < (size_t)bounces && session_time(lab->session) < 1000)
        lab_run(lab, "sleep 0.01");
    lab_run(lab, "watch a; sleep %f", sqrtf(2 * drop / GRAVITY) + 0.1F);
    lab_run(lab, "ent_remove a");
    return lab_highest(lab, "a") - 8;
}

TEST(bounce_height_is_e_squared_of_the_drop) {
    static const float restitutions[] = {0, 0.25F, 0.5F, 0.8F, 1}, drops[] = {24, 100, 257, 900};
    static const char *const shapes[] = {"shape sphere size 16", "size 16"};
    double worst = 0;
    for (size_t i = 0; i < COUNT_OF(rooms) * COUNT_OF(restitutions); i++) {
        float e = restitutions[i / COUNT_OF(rooms)];
        Lab *lab = lab_open(rooms[i % COUNT_OF(rooms)], "ball { elasticity %g } floor { elasticity 0 }", e);
        for (size_t j = 0; j < COUNT_OF(drops) * COUNT_OF(shapes); j++) {
            float drop = drops[j / 2];
            worst =
                worse(worst, 100 * fabsf(bounce_height(lab, shapes[j % 2], drop, 1) - e * e * drop) / drop);
        }
        lab_close(lab);
    }
    report_worst("a bounce", worst, 0.2, "% of the drop");
}

TEST(twenty_perfect_bounces_keep_their_height) {
    Lab *lab = lab_open(ROOM_TURNED, "ball { elasticity 1 } floor {}");
    report_worst("the twentieth bounce",
                 fabsf(bounce_height(lab, "shape sphere size 16", 256, 20) - 256) / 2.56, 0.01,
                 "% of the drop");
    lab_close(lab);
}

TEST(mass_is_density_times_volume) {
    const struct {
        const char *surface, *keys;
        double volume;
    } props[] = {{"solid", "size \"10 20 30\"", 6000},
                 {"solid", "shape sphere size 20", 4000 * PI / 3},
                 {"solid", "shape capsule size \"10 10 30\"", PI * 25 * 20 + 500 * PI / 3},
                 {"solid", "shape cylinder size \"24 24 36\" massscale 3", 3 * PI * 144 * 36},
                 {"sheet", "size \"10 20 30\"", 0.1 * 2200},
                 {"sheet", "shape sphere size 20", 0.1 * 400 * PI},
                 {"sheet", "shape capsule size \"10 10 30\"", 0.1 * (200 + 100) * PI},
                 {"sheet", "shape cylinder size \"24 24 36\"", 0.1 * 24 * PI * 48},
                 {"sheet", "size \"10 10 0.1\"", 10}};
    double worst = 0, per_volume = 700 * CUBIC_INCH;
    for (size_t room = 0; room < COUNT_OF(rooms); room++) {
        Lab *lab = lab_open(
            rooms[room], "solid { density 700 } sheet { base solid thickness 0.1 } plate_a { density 700 }");
        for (size_t i = 0; i < COUNT_OF(props); i++) {
            lab_prop(lab, "a", props[i].surface, v3(0, -1000, 50), props[i].keys);
            worst = worse(worst, fabs(lab_state(lab, "a").event.mass / (props[i].volume * per_volume) - 1));
            lab_run(lab, "ent_remove a");
        }
        worst = worse(worst, fabs(lab_state(lab, "ell").event.mass / (96 * 32 * 16 * per_volume) - 1));
        lab_run(lab, "ent_set ell surfdata sheet");
        worst =
            worse(worst,
                  fabs(lab_state(lab, "ell").event.mass / (0.1 * (2 * 96 * 32 + 256 * 16) * per_volume) - 1));
        lab_close(lab);
    }
    report_worst("a mass", 100 * worst, 0.01, "%");
}

/* Rolling from rest, a body gains g sin(slope) / (1 + I / m r^2): a check of each inertia. */
TEST(rolling_down_a_ramp_follows_the_inertia) {
    const struct {
        const char *surface, *shape;
        float inertia;
    } props[] = {{"solid", "sphere", 0.4F}, {"sheet", "sphere", 2.0F / 3}, {"solid", "cylinder", 0.5F}};
    float slope = atanf(0.5F);
    double worst = 0;
    for (size_t i = 0; i < COUNT_OF(rooms) * COUNT_OF(props); i++) {
        Lab *lab = lab_open(rooms[i % COUNT_OF(rooms)],
                            "default { rollingfriction 0 } solid {} sheet { thickness 0.02 } ramp {}");
        Vec3 place = {-1900 + 12 * sinf(slope), 1280, 438 + 12 * cosf(slope)};
        lab_prop(lab, "a", props[i / COUNT_OF(rooms)].surface, place,
                 arena_format(&lab->scratch->arena, "shape %s size 24 angles \"0 %f 90\"; sleep 2",
                              props[i / COUNT_OF(rooms)].shape, lab->yaw));
        float wanted = 2 * GRAVITY * sinf(slope) / (1 + props[i / COUNT_OF(rooms)].inertia);
        worst = worse(worst, 100 * fabsf(v3_distance(lab_state(lab, "a").event.origin, place) / wanted - 1));
        lab_close(lab);
    }
    report_worst("a roll down a ramp", worst, 0.2, "%");
}

TEST(a_rolling_ball_slows_by_the_larger_rolling_friction) {
    double worst = 0;
    for (size_t room = 0; room < COUNT_OF(rooms); room++) {
        Lab *lab = lab_open(rooms[room], "ball { rollingfriction 0.01 } floor { rollingfriction 0.05 }");
        lab_prop(lab, "a", "ball", v3(-1800, -1500, 8), "shape sphere size 16");
        lab_throw(lab, "a", v3(300, 200, 0));
        lab_run(lab, "sleep 1");
        float before = v3_length(lab_state(lab, "a").event.velocity);
        lab_run(lab, "sleep 3");
        worst = worse(worst, 100 * fabsf((before - v3_length(lab_state(lab, "a").event.velocity)) /
                                             (3 * 0.05F * GRAVITY) -
                                         1));
        lab_run(lab, "sleep 4");
        assert_true(lab_state(lab, "a").event.asleep);
        lab_close(lab);
    }
    report_worst("rolling resistance", worst, 0.01, "%");
}

TEST(dampening_is_exponential_and_not_the_props_own) {
    Lab *lab = lab_open(ROOM_TURNED, "puck { friction 0 dampening 9 } floor { dampening 1.5 }");
    lab_prop(lab, "a", "puck", v3(-1500, -1500, 4), "size \"32 32 8\"; sleep 1");
    lab_throw(lab, "a", v3(600, 0, 0));
    lab_run(lab, "sleep 1");
    report_worst("dampening", 100 * fabsf(lab_state(lab, "a").event.velocity.x / (600 * expf(-1.5F)) - 1),
                 0.01, "%");
    lab_close(lab);
}

TEST(floating_depth_is_the_ratio_of_densities) {
    static const float densities[] = {100, 500, 900};
    double worst = 0;
    for (size_t i = 0; i < COUNT_OF(rooms) * COUNT_OF(densities); i++) {
        Lab *lab = lab_open(rooms[i % COUNT_OF(rooms)], "water { density 1000 } raft { density %g }",
                            densities[i / COUNT_OF(rooms)]);
        lab_prop(lab, "a", "raft", v3(1500, 1500, 0), "size \"64 64 16\"; sleep 15");
        Event raft = lab_state(lab, "a").event;
        assert_true(raft.asleep);
        worst = worse(worst, fabsf(raft.origin.z - (-32 + 8 - 16 * densities[i / COUNT_OF(rooms)] / 1000)));
        lab_close(lab);
    }
    report_worst("a raft's depth", worst, 0.2, "units");
}

TEST(a_prop_takes_and_tells_its_spin_in_degrees_about_the_worlds_axes) {
    Lab *lab = lab_open(ROOM_LAB, "wood { density 650 }");
    lab_run(lab, "sv_gravity 0");
    lab_prop(lab, "cube", "wood", v3(0, -1000, 500), "angularvelocity \"0 0 60\"");
    lab_run(lab, "sleep 1");
    assert_near(lab_state(lab, "cube").event.angles.y, 60, 0.01);
    lab_throw(lab, "cube", v3(0, 0, 5));
    assert_near(lab_state(lab, "cube").event.angular_velocity.z, 60, 0.01);
    lab_run(lab, "ent_set cube angularvelocity \"30 -20 0\"; sleep 1");
    Event end = lab_state(lab, "cube").event;
    assert_near(v3_distance(end.angular_velocity, v3(30, -20, 0)), 0, 0.01);
    assert_near(end.velocity.z, 5, 0.01);
    lab_close(lab);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_prop_takes_and_tells_its_spin_in_degrees_about_the_worlds_axes),
        cmocka_unit_test(slide_distance_is_v_squared_over_2_mu_g),
        cmocka_unit_test(slope_limit_is_arctan_mu),
        cmocka_unit_test(bounce_height_is_e_squared_of_the_drop),
        cmocka_unit_test(twenty_perfect_bounces_keep_their_height),
        cmocka_unit_test(mass_is_density_times_volume),
        cmocka_unit_test(rolling_down_a_ramp_follows_the_inertia),
        cmocka_unit_test(a_rolling_ball_slows_by_the_larger_rolling_friction),
        cmocka_unit_test(dampening_is_exponential_and_not_the_props_own),
        cmocka_unit_test(floating_depth_is_the_ratio_of_densities),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
