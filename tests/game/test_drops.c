/* Everyday things of the bundled surfaces, dropped on concrete in the real game, beside recordings. */
#include "engine/audio/audio.h"
#include "lib/core/random.h"
#include "tests/game/lab.h"
#include "tests/synth/recorded.h"

enum { MOST_TAKES = 45 };

#define MODEL(name) "model models/props/" name ".glb"
#define BOX(surface, size) "surfdata " surface " size \"" size "\""
#define CYLINDER(surface, size) "shape cylinder " BOX(surface, size)

typedef struct Thing {
    const char *keys;
    float lift; /* units from its origin down to its foot */
} Thing;

/* The floor gives no bounce, since each recording is of one landing. */
static Lab *open_yard(void) {
    Lab *lab = lab_open(ROOM_LAB, "%s", "");
    scratch_write(lab->scratch, "scripts/surfaceproperties/yard.txt",
                  "plate_a {} plate_b {} yard { base concrete elasticity 0 restitutionimportance 100 }");
    /* The lab's own script would hide the bundled surfaces. */
    assert_int_equal(scratch_run(lab->scratch, "rm \"$GAME/scripts/surfaceproperties.txt\"").status, 0);
    scratch_write(lab->scratch, "sound/materials.txt", "yard lab_floor");
    lab_run(lab, "map lab; sleep 0.1; snd_reverb 0; phys_validate 0");
    lab_stand(lab, v3(0, -1100, 1), 0, 90);
    return lab;
}

/* It falls as from 10 to 40 units, and is never quite level. */
static Figures drop(Lab *lab, const Thing *thing, Random *random) {
    float speed = sqrtf(2 * GRAVITY * random_between(random, 8, 38)), pitch = random_between(random, 0, 4);
    float yaw = random_between(random, 0, 360), roll = random_between(random, 0, 2);
    lab_forget(lab);
    lab->listens = true;
    lab_run(lab,
            "spawn prop_physics targetname thing %s health 1000000 origin \"0 -1000 %f\" "
            "angles \"%f %f %f\" velocity \"0 0 %f\"; sleep 0.35",
            thing->keys, thing->lift + 2, pitch, yaw, roll, -speed);
    lab->listens = false;
    const Heard *impact = lab_first(lab, EVENT_IMPACT, "thing");
    assert_string_equal(impact->other, "yard");
    Figures figures = figures_of((Signal){lab->left.items, (int)lab->left.count, AUDIO_RATE, false});
    lab_run(lab, "ent_remove thing; sleep 0.1");
    return figures;
}

/* The narrower a material's ranges, the more takes its medians need. */
static void expect_as_recorded(const char *kind, const Thing *things, size_t count, int take_count) {
    Lab *lab = open_yard();
    Random random = {1};
    int faults = 0;
    double variety = 0;
    for (const Thing *thing = things; thing < things + count; thing++) {
        Figures takes[MOST_TAKES];
        for (int take = 0; take < take_count; take++)
            takes[take] = drop(lab, thing, &random);
        faults += recorded_faults(kind, thing->keys, takes, take_count);
        variety += figures_variety(takes, take_count) / (double)count;
    }
    lab_close(lab);
    assert_int_equal(faults, 0);
    assert_near(variety, 5.5, 1.2);
}

TEST(glass_is_within_the_ranges_of_recordings) {
    static const Thing things[] = {
        {MODEL("mug"), 2}, {CYLINDER("glassbottle", "6 6 8"), 4}, {BOX("glass", "20 14 0.25"), 0.2F}};
    expect_as_recorded("impact glass", things, COUNT_OF(things), 25);
}

TEST(metal_is_within_the_ranges_of_recordings) {
    static const Thing things[] = {
        {MODEL("can"), 3}, {CYLINDER("metal_barrel", "23 23 35"), 18}, {BOX("metal_box", "18 8 8"), 4}};
    expect_as_recorded("impact metal", things, COUNT_OF(things), 11);
}

TEST(plastic_is_within_the_ranges_of_recordings) {
    static const Thing things[] = {{MODEL("traffic_cone"), 2},
                                   {BOX("plastic_box", "8 6 4"), 2},
                                   {CYLINDER("plastic_barrel", "22 22 34"), 17}};
    expect_as_recorded("impact plastic", things, COUNT_OF(things), MOST_TAKES);
}

TEST(stone_is_within_the_ranges_of_recordings) {
    static const Thing things[] = {
        {MODEL("cinder_block"), 4}, {BOX("brick", "8.5 4 2.6"), 1.3F}, {BOX("concrete", "12 12 2"), 1}};
    expect_as_recorded("impact stone", things, COUNT_OF(things), 35);
}

TEST(wood_is_within_the_ranges_of_recordings) {
    static const Thing things[] = {{BOX("wood_crate", "24 24 24"), 12}, {BOX("wood_plank", "64 6 1"), 1}};
    expect_as_recorded("impact wood", things, COUNT_OF(things), 35);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(glass_is_within_the_ranges_of_recordings),
        cmocka_unit_test(metal_is_within_the_ranges_of_recordings),
        cmocka_unit_test(plastic_is_within_the_ranges_of_recordings),
        cmocka_unit_test(stone_is_within_the_ranges_of_recordings),
        cmocka_unit_test(wood_is_within_the_ranges_of_recordings),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
