/* Contact reports made by hand, and the cues that they give. There is no map and no physics here. */
#include "lib/contact_audio/contact_audio.h"
#include "lib/core/content_environment.h"
#include "lib/core/tick.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

enum { WORLD, CRATE, OTHER_CRATE, HINGE };

static const char script[] =
    "default { }\n"
    "wood { impacthard wood.hard impactsoft wood.soft scraperough wood.rough scrapesmooth wood.smooth\n"
    "       roll wood.roll shake wood.shake strain wood.strain\n"
    "       impacthardthreshold 0.5 scraperoughthreshold 0.5 }\n"
    "stone { impacthard stone.hard impactsoft stone.soft audiohardnessfactor 1 audioroughnessfactor 1 }\n"
    "felt { impacthard felt.hard impactsoft felt.soft audiohardnessfactor 0 audioroughnessfactor 0 }\n"
    "water { impacthard water.splash impactsoft water.splash }\n"
    "hush { gamematerial X }\n";

typedef struct Cues {
    ScuffCue items[4];
    size_t count;
} Cues;

typedef struct Rig {
    Scratch *scratch;
    SurfaceTable *table;
    ARRAY(const char *) sounds; /* SoundId n is sound n - 1. */
    ScuffContactAudio *audio;
    double time;
} Rig;

static SoundId resolve(void *context, const ScuffSoundRequest *request) {
    Rig *rig = context;
    ARRAY_PUSH(rig->sounds, arena_string(&rig->scratch->arena, str_of(request->name)));
    return (SoundId)rig->sounds.count;
}

static void run_on_rig(void (*test)(Rig *rig)) {
    Rig rig = {.scratch = scratch_create()};
    scratch_write(rig.scratch, "scripts/surfaceproperties.txt", script);
    const Content *content = scratch_content(rig.scratch, false);
    require_ok(scuff_surfaces_load(ENVIRONMENT_OF(content), &rig.table));
    require_ok(scuff_surfaces_resolve_sounds(rig.table, resolve, &rig));
    assert_int_equal(rig.scratch->log.errors + rig.scratch->log.warnings, 0);
    ScuffContactSettings settings = {sizeof settings, .surfaces = rig.table};
    require_ok(scuff_contact_audio_create(ENVIRONMENT_OF(content), &settings, &rig.audio));
    test(&rig);
    scuff_contact_audio_destroy(rig.audio);
    scuff_surfaces_destroy(rig.table);
    ARRAY_FREE(rig.sounds);
    scratch_destroy(rig.scratch);
}

#define RIG_TEST(name)                                                                                       \
    static void name##_on(Rig *rig);                                                                         \
    TEST(name) {                                                                                             \
        run_on_rig(name##_on);                                                                               \
    }                                                                                                        \
    static void name##_on(Rig *rig)

/* A crate has the size and mass at which samples play as recorded. */
static ContactSide side(const Rig *rig, uint32_t who, const char *surface) {
    SurfaceId id = scuff_surfaces_find(rig->table, surface);
    BodySummary body = {.owner = {who, 1}, .kind = BODY_DYNAMIC, .surface = id, .radius = 22, .mass = 30};
    if (who == WORLD)
        body = (BodySummary){.owner = body.owner, .kind = BODY_MODEL, .surface = NO_SURFACE};
    return (ContactSide){body, body.owner, id, 0};
}

/* The wooden crate meets the world. */
static ContactReport report(const Rig *rig, ContactKind kind, const char *ground, float speed) {
    return (ContactReport){.kind = kind,
                           .sides = {side(rig, CRATE, "wood"), side(rig, WORLD, ground)},
                           .point = {1, 2, 3},
                           .normal = {0, 0, 1},
                           .speed = speed,
                           .friction = 0.5F};
}

/* Returns the cues that the call gave, but for its taps. */
static Cues cues_after(const Rig *rig, ScuffResult result) {
    assert_int_equal(result, SCUFF_OK);
    Cues cues = {0};
    const ScuffCue *cue;
    for (size_t i = 0; (cue = scuff_contact_audio_cue(rig->audio, i)) && cues.count < COUNT_OF(cues.items);
         i++)
        if (cue->phase != SCUFF_CUE_TAP)
            cues.items[cues.count++] = *cue;
    return cues;
}

static Cues step(Rig *rig, const ContactReport *reports, size_t count) {
    rig->time += TICK_SECONDS;
    return cues_after(rig, scuff_contact_audio_step(rig->audio, reports, count, sizeof *reports, rig->time));
}

static Cues step_one(Rig *rig, ContactReport one) {
    return step(rig, &one, 1);
}

/* Returns the cues of the last step. */
static Cues repeat(Rig *rig, ContactReport one, int times) {
    while (--times > 0)
        step_one(rig, one);
    return step_one(rig, one);
}

static ScuffCue expect(const Rig *rig, Cues cues, size_t index, ScuffCuePhase phase, const char *sound) {
    require(index < cues.count, "there are only %zu cues", cues.count);
    ScuffCue cue = cues.items[index];
    assert_int_equal(cue.phase, phase);
    assert_string_equal(cue.sound == NO_SOUND ? "" : rig->sounds.items[cue.sound - 1], sound);
    return cue;
}

static void pause_a_second(Rig *rig) {
    for (int i = 0; i < TICKS_PER_SECOND; i++)
        step(rig, NULL, 0);
}

RIG_TEST(each_side_of_an_impact_sounds_by_what_it_met) {
    Cues cues = step_one(rig, report(rig, CONTACT_IMPACT, "felt", 250));
    ScuffCue crate = expect(rig, cues, 0, SCUFF_CUE_ONCE, "wood.soft"),
             ground = expect(rig, cues, 1, SCUFF_CUE_ONCE, "felt.hard");
    assert_true(crate.kind == SCUFF_CUE_IMPACT && crate.source.index == CRATE &&
                ground.source.index == WORLD);
    assert_true(crate.other == ground.surface && ground.other == crate.surface && crate.origin.y == 2);
    assert_true(crate.normal.z == -1 && ground.normal.z == 1);
    assert_near(crate.gain, 0.5, 1e-6);
    pause_a_second(rig);
    assert_near(
        expect(rig, step_one(rig, report(rig, CONTACT_IMPACT, "stone", 900)), 0, SCUFF_CUE_ONCE, "wood.hard")
            .gain,
        1, 0);
    pause_a_second(rig);
    assert_int_equal(step_one(rig, report(rig, CONTACT_IMPACT, "hush", 900)).count, 0);
}

RIG_TEST(small_light_things_are_higher_and_quieter_but_audible) {
    ContactReport can = report(rig, CONTACT_IMPACT, "stone", 500);
    can.sides[0].body.radius = 5.5F;
    can.sides[0].body.mass = 30.0F / 256;
    Cues cues = step_one(rig, can);
    assert_near(expect(rig, cues, 0, SCUFF_CUE_ONCE, "wood.hard").pitch, sqrt(2), 1e-5);
    assert_near(expect(rig, cues, 1, SCUFF_CUE_ONCE, "stone.hard").pitch, 1, 0);
    assert_near(cues.items[0].gain, 0.5, 1e-5);
    pause_a_second(rig);
    ScuffContactSettings settings = {sizeof settings, .surfaces = rig->table, .ignores_size = true};
    require_ok(scuff_contact_audio_configure(rig->audio, &settings));
    can.sides[0].body.mass = 1e-6F;
    ScuffCue speck = expect(rig, step_one(rig, can), 0, SCUFF_CUE_ONCE, "wood.hard");
    assert_true(speck.pitch == 1 && speck.gain > 0.3F);
}

RIG_TEST(a_landing_is_one_impact_unless_a_much_harder_one_follows) {
    assert_int_equal(step_one(rig, report(rig, CONTACT_IMPACT, "stone", 200)).count, 2);
    assert_int_equal(step_one(rig, report(rig, CONTACT_IMPACT, "stone", 290)).count, 0);
    assert_int_equal(step_one(rig, report(rig, CONTACT_IMPACT, "stone", 310)).count, 2);
    ContactReport knock = report(rig, CONTACT_IMPACT, "stone", 100);
    knock.sides[1] = side(rig, OTHER_CRATE, "stone");
    Cues cues = step_one(rig, knock);
    assert_int_equal(cues.count, 1);
    assert_int_equal(cues.items[0].source.index, OTHER_CRATE);
    /* A new body in the same slot has not just landed. */
    ContactReport newcomer = report(rig, CONTACT_IMPACT, "stone", 100);
    newcomer.sides[0].body.owner.generation = 2;
    assert_int_equal(step_one(rig, newcomer).count, 2);
    assert_int_equal(repeat(rig, newcomer, 4).count, 0);
    assert_int_equal(step_one(rig, newcomer).count, 2);
}

RIG_TEST(a_character_makes_no_sound_of_its_own) {
    ContactReport bump = report(rig, CONTACT_IMPACT, "stone", 200);
    bump.sides[1].body.kind = BODY_CHARACTER;
    assert_int_equal(step_one(rig, bump).count, 1);
    bump.kind = CONTACT_SLIDING;
    assert_int_equal(repeat(rig, bump, 10).count, 0);
}

RIG_TEST(the_liquid_makes_the_splash) {
    assert_int_equal(step_one(rig, report(rig, CONTACT_SPLASH, "water", 19)).count, 0);
    ScuffCue splash = expect(rig, step_one(rig, report(rig, CONTACT_SPLASH, "water", 150)), 0, SCUFF_CUE_ONCE,
                             "water.splash");
    assert_true(splash.kind == SCUFF_CUE_SPLASH && splash.source.index == CRATE);
    assert_near(splash.gain, 0.5, 1e-6);
}

RIG_TEST(a_scrape_starts_late_follows_the_speed_and_fades_before_it_stops) {
    assert_int_equal(repeat(rig, report(rig, CONTACT_SLIDING, "stone", 11), 10).count, 0);
    assert_int_equal(repeat(rig, report(rig, CONTACT_SLIDING, "stone", 125), 2).count, 0);
    ScuffCue slow = expect(rig, step_one(rig, report(rig, CONTACT_SLIDING, "stone", 125)), 0, SCUFF_CUE_START,
                           "wood.rough");
    ScuffCue fast = expect(rig, step_one(rig, report(rig, CONTACT_SLIDING, "stone", 500)), 0,
                           SCUFF_CUE_UPDATE, "wood.rough");
    assert_true(slow.kind == SCUFF_CUE_SCRAPE && fast.pitch > slow.pitch);
    assert_near(slow.gain, 0.5, 1e-6);
    assert_near(fast.gain, 1, 1e-6);
    float gain = fast.gain;
    for (int i = 0; i < 5; i++) {
        ScuffCue fading = expect(rig, step(rig, NULL, 0), 0, SCUFF_CUE_UPDATE, "wood.rough");
        assert_true(fading.gain < gain && fading.gain > 0);
        gain = fading.gain;
    }
    expect(rig, step(rig, NULL, 0), 0, SCUFF_CUE_STOP, "wood.rough");
    assert_int_equal(step(rig, NULL, 0).count, 0);
}

RIG_TEST(a_hop_does_not_end_a_roll) {
    ContactReport roll = report(rig, CONTACT_ROLLING, "stone", 400);
    assert_int_equal(expect(rig, repeat(rig, roll, 3), 0, SCUFF_CUE_START, "wood.roll").kind, SCUFF_CUE_ROLL);
    for (int i = 0; i < 5; i++)
        step(rig, NULL, 0);
    Cues cues = step_one(rig, roll);
    assert_int_equal(cues.count, 1);
    assert_near(expect(rig, cues, 0, SCUFF_CUE_UPDATE, "wood.roll").gain, 1, 1e-6);
}

RIG_TEST(a_seam_changes_the_sound_once) {
    expect(rig, repeat(rig, report(rig, CONTACT_SLIDING, "stone", 100), 3), 0, SCUFF_CUE_START, "wood.rough");
    for (int i = 0; i < 20; i++) {
        ContactReport both[] = {report(rig, CONTACT_SLIDING, "felt", 150),
                                report(rig, CONTACT_SLIDING, "stone", 100)};
        Cues cues = step(rig, both, 2);
        assert_int_equal(cues.count, 1);
        expect(rig, cues, 0, SCUFF_CUE_UPDATE, "wood.rough");
    }
    ScuffCue changed = expect(rig, repeat(rig, report(rig, CONTACT_SLIDING, "felt", 100), 3), 1,
                              SCUFF_CUE_START, "wood.smooth");
    assert_int_equal(changed.other, scuff_surfaces_find(rig->table, "felt"));
}

RIG_TEST(a_mesh_scrapes_as_the_part_that_bears_it_and_keeps_to_that) {
    ContactReport parts[] = {report(rig, CONTACT_SLIDING, "stone", 101),
                             report(rig, CONTACT_SLIDING, "stone", 100)};
    parts[0].sides[0].surface = scuff_surfaces_find(rig->table, "felt");
    parts[0].sides[0].body.shape = parts[1].sides[0].body.shape = SHAPE_MESH;
    for (int i = 0; i < 20; i++) {
        parts[0].load = i < 10 ? 4000 : 14000;
        parts[1].load = 24000 - parts[0].load;
        Cues cues = step(rig, parts, 2);
        assert_int_equal(cues.count, i >= 2);
        if (i >= 2)
            expect(rig, cues, 0, i == 2 ? SCUFF_CUE_START : SCUFF_CUE_UPDATE, "wood.rough");
    }
}

RIG_TEST(loops_end_with_sleep_or_with_their_body) {
    ContactReport slide = report(rig, CONTACT_SLIDING, "stone", 100), asleep = slide;
    asleep.fell_asleep = true;
    repeat(rig, slide, 2);
    assert_int_equal(step_one(rig, asleep).count, 0);
    expect(rig, repeat(rig, slide, 3), 0, SCUFF_CUE_START, "wood.rough");
    require_ok(scuff_contact_audio_forget(rig->audio, slide.sides[0].body.owner));
    assert_int_equal(step(rig, NULL, 0).count, 0);
}

static size_t shake(Rig *rig, float speed, double interval, int strokes) {
    BodySummary body = side(rig, CRATE, "wood").body;
    size_t count = 0;
    rig->time += 10;
    for (int i = 0; i < strokes; i++, rig->time += interval) {
        Vec3 velocity = v3(i % 2 ? speed : -speed, 0, 0);
        Cues cues =
            cues_after(rig, scuff_contact_audio_shake(rig->audio, &body, v3(0, 0, 0), velocity, rig->time));
        if (cues.count)
            count += expect(rig, cues, 0, SCUFF_CUE_ONCE, "wood.shake").kind == SCUFF_CUE_SHAKE;
    }
    return count;
}

RIG_TEST(three_quick_hard_reversals_are_a_shake) {
    assert_int_equal(shake(rig, 200, 0.25, 3), 0);
    assert_int_equal(shake(rig, 200, 0.25, 4), 1);
    assert_int_equal(shake(rig, 190, 0.25, 10), 0);
    assert_int_equal(shake(rig, 400, 0.6, 10), 0);
    assert_int_equal(shake(rig, 400, 0.06, 12), 3);
}

/* Counts the creaks in a minute, and gives their gain. */
static size_t strain(Rig *rig, float share, float *gain) {
    BodySummary body = side(rig, CRATE, "wood").body;
    uint64_t random = 1;
    size_t count = 0;
    for (int i = 0; i < 60 * TICKS_PER_SECOND; i++, rig->time += TICK_SECONDS) {
        Cues cues = cues_after(rig, scuff_contact_audio_strain(rig->audio, (OwnerId){HINGE, 1}, &body,
                                                               v3(0, 0, 0), share, rig->time, &random));
        count += cues.count;
        if (cues.count)
            *gain = expect(rig, cues, 0, SCUFF_CUE_ONCE, "wood.strain").gain;
    }
    return count;
}

RIG_TEST(a_joint_creaks_louder_and_more_often_near_its_limit) {
    float gain = 0;
    assert_int_equal(strain(rig, 0.59F, &gain), 0);
    assert_in_range(strain(rig, 0.6F, &gain), 24, 30);
    assert_near(gain, 0.6, 1e-5);
    assert_in_range(strain(rig, 1, &gain), 48, 60);
    assert_near(gain, 1, 1e-5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_side_of_an_impact_sounds_by_what_it_met),
        cmocka_unit_test(small_light_things_are_higher_and_quieter_but_audible),
        cmocka_unit_test(a_landing_is_one_impact_unless_a_much_harder_one_follows),
        cmocka_unit_test(a_character_makes_no_sound_of_its_own),
        cmocka_unit_test(the_liquid_makes_the_splash),
        cmocka_unit_test(a_scrape_starts_late_follows_the_speed_and_fades_before_it_stops),
        cmocka_unit_test(a_hop_does_not_end_a_roll),
        cmocka_unit_test(a_seam_changes_the_sound_once),
        cmocka_unit_test(a_mesh_scrapes_as_the_part_that_bears_it_and_keeps_to_that),
        cmocka_unit_test(loops_end_with_sleep_or_with_their_body),
        cmocka_unit_test(three_quick_hard_reversals_are_a_shake),
        cmocka_unit_test(a_joint_creaks_louder_and_more_often_near_its_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
