/* Contact sound, as a caller of libscuff sees it. tests/contact_audio has the rules of the cues. */
#include "tests/library/sound_game.h"

enum { WORLD, BLOCK, OTHER };

static const ScuffVec3 corners[] = {{4, 4, 0}, {-4, 4, 0}, {-4, -4, 0}, {4, -4, 0}}, middle[] = {{0, 0, 0}};

static ScuffSide side_of(const Embedder *embedder, uint32_t who, const char *surface) {
    ScuffSurfaceId id = scuff_surfaces_find(embedder->surfaces, surface);
    ScuffBody block = {{who, 1}, SCUFF_BODY_DYNAMIC, id, SCUFF_SHAPE_BOX, {8, 8, 8}, .mass = 30};
    return (ScuffSide){who == WORLD ? (ScuffBody){.kind = SCUFF_BODY_MODEL} : block, .surface = id};
}

/* A steel block is flat on the ground. */
static ScuffManifold block_on(const Embedder *embedder, const char *ground, ScuffVec3 velocity) {
    return (ScuffManifold){sizeof(ScuffManifold),
                           4,
                           corners,
                           {side_of(embedder, BLOCK, "steel"), side_of(embedder, WORLD, ground)},
                           {{{0, 0, 4}, .velocity = velocity}},
                           .normal = {0, 0, 1}};
}

static ScuffContact contact_of(const Embedder *embedder, ScuffContactKind kind, uint32_t who,
                               const char *ground) {
    return (ScuffContact){kind, .sides = {side_of(embedder, who, "steel"), side_of(embedder, WORLD, ground)},
                          .normal = {0, 0, 1}, .speed = 100, .friction = 0.5F};
}

static const ScuffCue *cue(const Embedder *embedder, size_t index) {
    const ScuffCue *found = scuff_contact_audio_cue(embedder->audio, index);
    require(found, "there is no cue %zu", index);
    return found;
}

/* These two return the number of cues. */
static size_t step(Embedder *embedder, const void *contacts, size_t count, size_t stride) {
    assert_ok(scuff_contact_audio_step(embedder->audio, contacts, count, stride, embedder->time += 1.0 / 60));
    for (count = 0; scuff_contact_audio_cue(embedder->audio, count);)
        count++;
    return count;
}

static size_t repeat(Embedder *embedder, ScuffManifold manifold, int steps) {
    size_t count = 0;
    for (int i = 0; i < steps; i++) {
        assert_ok(scuff_contact_audio_add(embedder->audio, &manifold));
        count = step(embedder, NULL, 0, 0);
    }
    return count;
}

TEST(a_landing_is_one_impact_whichever_side_comes_first) {
    Embedder *embedder = *state;
    assert_int_equal(repeat(embedder, block_on(embedder, "stone", (ScuffVec3){3, 0, -30}), 10), 0);
    ScuffManifold flat = block_on(embedder, "stone", (ScuffVec3){0, 0, -200}), turned = flat;
    assert_int_equal(repeat(embedder, flat, 1), 2);
    assert_true(cue(embedder, 0)->source.index == BLOCK && cue(embedder, 0)->speed == 200 &&
                cue(embedder, 0)->pitch > 1);
    assert_near(cue(embedder, 0)->contact->impulse, 1.5 * 30 * 200, 1);
    assert_int_equal(repeat(embedder, flat, 1), 1);
    assert_int_equal(cue(embedder, 0)->phase, SCUFF_CUE_TAP);
    for (int side = 0; side < 2; side++) {
        turned.sides[side] = flat.sides[!side];
        turned.motions[side] = flat.motions[!side];
    }
    turned.normal.z = -2;
    turned.point_count = 1;
    embedder->time++;
    assert_int_equal(repeat(embedder, turned, 1), 2);
    assert_true(cue(embedder, 0)->source.index == BLOCK && cue(embedder, 0)->contact->normal.z == 1);
    assert_near(cue(embedder, 0)->contact->impulse, 1.5 * 30 * 200 / 4, 1);
    flat.sides[1].body.kind = SCUFF_BODY_LIQUID;
    assert_true(repeat(embedder, flat, 1) == 1 && cue(embedder, 0)->kind == SCUFF_CUE_SPLASH);
}

TEST(a_manifold_slides_rolls_and_sounds_a_thin_ground) {
    Embedder *embedder = *state;
    ScuffManifold sliding = block_on(embedder, "sheet", (ScuffVec3){100, 0, 0}), ball = sliding;
    sliding.impulse = 400;
    assert_int_equal(repeat(embedder, sliding, 4), 2);
    const ScuffCue *own = cue(embedder, 0), *ground = cue(embedder, 1);
    assert_true(own->kind == SCUFF_CUE_SCRAPE && own->contact->load == 24000 && own->voice);
    assert_true(ground->phase == SCUFF_CUE_TAP && ground->side == 1 && ground->source.index == WORLD &&
                ground->voice != own->voice && ground->gain < own->gain);
    ball.sides[0].body.shape = SCUFF_SHAPE_SPHERE;
    ball.sides[1] = side_of(embedder, WORLD, "stone");
    ball.points = middle;
    ball.point_count = 1;
    ball.motions[0].spin.y = 25;
    assert_int_equal(repeat(embedder, ball, 10), 1);
    assert_true(cue(embedder, 0)->kind == SCUFF_CUE_ROLL && cue(embedder, 0)->speed == 100);
    sliding.sides[1] = side_of(embedder, OTHER, "steel");
    assert_int_equal(repeat(embedder, sliding, 10), 2);
    assert_true(cue(embedder, 0)->source.index == BLOCK && cue(embedder, 1)->source.index == OTHER);
}

TEST(a_loop_keeps_its_times_at_any_rate_and_stops_when_its_index_is_taken) {
    Embedder *embedder = *state;
    ScuffContactSettings settings = {sizeof settings, 240, .surfaces = embedder->surfaces};
    assert_ok(scuff_contact_audio_configure(embedder->audio, &settings));
    ScuffManifold sliding = block_on(embedder, "stone", (ScuffVec3){100, 0, 0});
    assert_int_equal(repeat(embedder, sliding, 11), 0);
    assert_true(repeat(embedder, sliding, 1) == 1 && cue(embedder, 0)->phase == SCUFF_CUE_START);
    ScuffCue started = *cue(embedder, 0);
    for (int i = 0; i < 20; i++)
        step(embedder, NULL, 0, 0);
    assert_near(cue(embedder, 0)->gain, started.gain * pow(0.6, 5), 1e-4);
    sliding.sides[0].body.owner.generation++;
    assert_int_equal(repeat(embedder, sliding, 1), 1);
    assert_true(cue(embedder, 0)->phase == SCUFF_CUE_STOP && cue(embedder, 0)->voice == started.voice);
}

TEST(contacts_may_come_in_any_order_and_be_longer) {
    Embedder *embedder = *state;
    struct {
        ScuffContact contact;
        double later;
    } contacts[] = {{contact_of(embedder, SCUFF_CONTACT_SLIDING, BLOCK, "sheet"), NAN},
                    {contact_of(embedder, SCUFF_CONTACT_SLIDING, OTHER, "stone"), NAN},
                    {contact_of(embedder, SCUFF_CONTACT_SLIDING, BLOCK, "stone"), NAN},
                    {contact_of(embedder, SCUFF_CONTACT_IMPACT, OTHER, "stone"), NAN}};
    contacts[2].contact.speed = 150;
    for (int i = 0; i < 2; i++)
        assert_int_equal(step(embedder, contacts, 3, sizeof *contacts), 0);
    assert_int_equal(step(embedder, contacts, 4, sizeof *contacts), 4);
    assert_true(cue(embedder, 0)->kind == SCUFF_CUE_IMPACT && cue(embedder, 2)->speed == 150 &&
                cue(embedder, 3)->source.index == OTHER);
}

TEST(a_cue_gives_the_touch_of_a_piece_or_of_a_floor) {
    Embedder *embedder = *state;
    repeat(embedder, block_on(embedder, "stone", (ScuffVec3){0, 0, -200}), 1);
    ScuffPiece piece = {sizeof piece, SCUFF_SHAPE_BOX, {8, 8, 8}, {4, 2, -4}, .direction = {0, 0, 1}};
    SCUFF_INIT(ScuffTouch, touch);
    assert_ok(scuff_contact_audio_touch(embedder->audio, cue(embedder, 0), &piece, &touch));
    assert_true(touch.kind == SCUFF_TOUCH_BLOW && touch.body == BLOCK + 1 &&
                touch.form.kind == SCUFF_FORM_BOX);
    assert_true(touch.form.density == 7850 && touch.place.y == 0.5F && touch.mass == 30 &&
                touch.other_stiffness == 30);
    assert_near(touch.support.damping, 24, 0.01);
    assert_ok(scuff_contact_audio_touch(embedder->audio, cue(embedder, 1), NULL, &touch));
    assert_true(touch.form.kind == SCUFF_FORM_SLAB && touch.other_mass == 30 && touch.speed == 200);
    ScuffCue copy = *cue(embedder, 0);
    piece.point.x = NAN;
    assert_int_equal(scuff_contact_audio_touch(embedder->audio, cue(embedder, 0), &piece, &touch),
                     SCUFF_ERROR_ARGUMENT);
    assert_int_equal(scuff_contact_audio_touch(embedder->audio, &copy, NULL, &touch), SCUFF_ERROR_ARGUMENT);
    assert_int_equal(scuff_contact_audio_touch(embedder->audio, NULL, NULL, &touch), SCUFF_ERROR_ARGUMENT);
    assert_int_equal(scuff_contact_audio_touch(embedder->audio, cue(embedder, 1), NULL, NULL),
                     SCUFF_ERROR_ARGUMENT);
}

static void expect_sound_cues(const Embedder *embedder) {
    const ScuffCue *next;
    for (size_t i = 0; (next = scuff_contact_audio_cue(embedder->audio, i)); i++) {
        assert_true(next->gain >= 0 && next->gain <= 1 && next->pitch > 0 && next->pitch < 2 &&
                    next->delay >= 0);
        assert_true(isfinite(next->origin.x + next->origin.y + next->origin.z) && isfinite(next->speed));
        SCUFF_INIT(ScuffTouch, touch);
        if (next->contact)
            assert_ok(scuff_contact_audio_touch(embedder->audio, next, NULL, &touch));
    }
}

/* As an ID, a kind or a count, each of the numbers that are not finite is far out of range. Only these words
 * may hold anything: each side's generation, whole surface, part and collider. */
TEST(no_word_of_a_contact_or_a_manifold_can_do_harm) {
    Embedder *embedder = *state;
    size_t free_words = 10, refused = 0, words = sizeof(ScuffContact) / 4 - 2;
    for (size_t round = 0; round < words * ODD_COUNT; round++) {
        ScuffContact pair[] = {contact_of(embedder, SCUFF_CONTACT_IMPACT, BLOCK, "sheet"),
                               contact_of(embedder, SCUFF_CONTACT_SLIDING, BLOCK, "sheet")};
        for (int i = 0; i < 2; i++)
            memcpy((char *)pair[i].sides + round / ODD_COUNT * 4, &odd_numbers[round % ODD_COUNT], 4);
        for (int i = 0; i < 4; i++) {
            ScuffResult result =
                scuff_contact_audio_step(embedder->audio, pair, 2, sizeof *pair, embedder->time += 0.05);
            refused += i == 0 && round % ODD_COUNT < NOT_FINITE_COUNT && result == SCUFF_ERROR_ARGUMENT;
            expect_sound_cues(embedder);
        }
    }
    assert_int_equal(refused, (words - free_words) * NOT_FINITE_COUNT);
    refused = 0;
    words = (offsetof(ScuffManifold, impulse) - offsetof(ScuffManifold, sides)) / 4 + 1;
    for (size_t round = 0; round < words * ODD_COUNT; round++) {
        ScuffManifold manifold = block_on(embedder, "sheet", (ScuffVec3){100, 0, -100});
        memcpy((char *)manifold.sides + round / ODD_COUNT * 4, &odd_numbers[round % ODD_COUNT], 4);
        ScuffResult result = scuff_contact_audio_add(embedder->audio, &manifold);
        refused += round % ODD_COUNT < NOT_FINITE_COUNT && result == SCUFF_ERROR_ARGUMENT;
        step(embedder, NULL, 0, 0);
        expect_sound_cues(embedder);
    }
    assert_int_equal(refused, (words - free_words) * NOT_FINITE_COUNT);
}

TEST(bad_arguments_are_errors) {
    Embedder *embedder = *state;
    ScuffContactAudio *audio = embedder->audio, *none = audio;
    ScuffContact contact = contact_of(embedder, SCUFF_CONTACT_IMPACT, BLOCK, "stone"),
                 unknown = contact_of(embedder, (ScuffContactKind)4, BLOCK, "stone");
    ScuffBody body = contact.sides[0].body, bare = side_of(embedder, BLOCK, "no such surface").body;
    ScuffManifold pointless = block_on(embedder, "stone", (ScuffVec3){0});
    pointless.points = NULL;
    ScuffContactSettings tableless = {.size = sizeof tableless},
                         slow = {sizeof slow, 0.5F, .surfaces = embedder->surfaces};
    ScuffVec3 zero = {0}, wild = {NAN, 0, 0};
    uint64_t random = 0;
    ScuffResult results[] = {scuff_contact_audio_create(&embedder->rig.environment, &tableless, &none),
                             scuff_contact_audio_create(&embedder->rig.environment, NULL, NULL),
                             scuff_contact_audio_configure(audio, &slow),
                             scuff_contact_audio_add(audio, &pointless),
                             scuff_contact_audio_add(audio, &(ScuffManifold){0}),
                             scuff_contact_audio_add(NULL, NULL),
                             scuff_contact_audio_step(NULL, NULL, 0, 0, 0),
                             scuff_contact_audio_step(audio, NULL, 1, sizeof contact, 0),
                             scuff_contact_audio_step(audio, &contact, 1, sizeof contact - 4, 0),
                             scuff_contact_audio_step(audio, &contact, SIZE_MAX, sizeof contact, 0),
                             scuff_contact_audio_step(audio, &contact, 1, sizeof contact, NAN),
                             scuff_contact_audio_step(audio, &unknown, 1, sizeof contact, 0),
                             scuff_contact_audio_forget(audio, (ScuffOwner){SCUFF_OWNER_LIMIT, 0}),
                             scuff_contact_audio_shake(audio, &bare, zero, zero, 0),
                             scuff_contact_audio_shake(audio, &body, zero, wild, 0),
                             scuff_contact_audio_shake(audio, NULL, zero, zero, 0),
                             scuff_contact_audio_strain(audio, body.owner, &body, wild, 1, 0, &random),
                             scuff_contact_audio_strain(audio, body.owner, &body, zero, NAN, 0, &random),
                             scuff_contact_audio_strain(audio, body.owner, &body, zero, 1, 0, NULL)};
    for (size_t i = 0; i < sizeof results / sizeof *results; i++)
        require(results[i] == SCUFF_ERROR_ARGUMENT, "call %zu is taken", i);
    assert_true(!none && !scuff_contact_audio_cue(audio, 0) && !scuff_contact_audio_cue(NULL, 0));
}

/* A call that fails is counted, and made again. */
#define RETRIED(call) ((call) == SCUFF_OK || (++*failures, (call) == SCUFF_OK))

/* Returns a number that stands for all the cues. */
static double busy_scene(Embedder *embedder, int *failures) {
    ScuffContactSettings settings = {sizeof settings, .surfaces = embedder->surfaces};
    ScuffContactAudio *audio;
    assert_true(RETRIED(scuff_contact_audio_create(&embedder->rig.environment, &settings, &audio)));
    uint64_t random = 0;
    double sum = 0;
    for (uint32_t i = 0; i < 20; i++) {
        ScuffManifold manifold = block_on(embedder, "sheet", (ScuffVec3){100, 0, -100});
        for (uint32_t body = 1; body <= i; body++) {
            manifold.sides[0].body.owner.index = 3 * body;
            assert_true(RETRIED(scuff_contact_audio_add(audio, &manifold)));
        }
        assert_true(RETRIED(scuff_contact_audio_step(audio, NULL, 0, 0, i / 60.0)));
        const ScuffCue *next;
        for (size_t at = 0; (next = scuff_contact_audio_cue(audio, at)); at++)
            sum += next->gain * (double)(at + next->phase + next->voice);
        const ScuffBody *body = &manifold.sides[0].body;
        assert_true(
            RETRIED(scuff_contact_audio_strain(audio, body->owner, body, corners[0], 1, i / 60.0, &random)));
        sum += scuff_contact_audio_cue(audio, 0) != NULL;
    }
    scuff_contact_audio_destroy(audio);
    return sum;
}

TEST(any_allocation_may_fail_and_the_call_may_be_made_again) {
    Embedder *embedder = *state;
    Rig *rig = &embedder->rig;
    int failures = 0;
    size_t blocks = rig->live_blocks, before = rig->allocations;
    double expected = busy_scene(embedder, &failures);
    size_t count = rig->allocations - before;
    assert_true(count > 20 && expected > 0);
    for (size_t i = 1; i <= count; i++) {
        rig->failing = rig->allocations + i;
        assert_true(busy_scene(embedder, &failures) == expected);
        assert_true(failures == (int)i && rig->live_blocks == blocks);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        EMBEDDER_TEST(a_landing_is_one_impact_whichever_side_comes_first),
        EMBEDDER_TEST(a_manifold_slides_rolls_and_sounds_a_thin_ground),
        EMBEDDER_TEST(a_loop_keeps_its_times_at_any_rate_and_stops_when_its_index_is_taken),
        EMBEDDER_TEST(contacts_may_come_in_any_order_and_be_longer),
        EMBEDDER_TEST(a_cue_gives_the_touch_of_a_piece_or_of_a_floor),
        EMBEDDER_TEST(no_word_of_a_contact_or_a_manifold_can_do_harm),
        EMBEDDER_TEST(bad_arguments_are_errors),
        EMBEDDER_TEST(any_allocation_may_fail_and_the_call_may_be_made_again)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
