/* soundDefs, as a caller of libscuff sees them. */
#include "tests/library/sound_game.h"

static ScuffSound sound_named(Embedder *embedder, const char *name) {
    SCUFF_INIT(ScuffSound, sound);
    assert_ok(scuff_sounds_get(embedder->sounds, scuff_sounds_find(embedder->sounds, name), &sound));
    return sound;
}

TEST(a_sound_has_its_samples_its_material_and_its_recipes_loudness) {
    Embedder *embedder = *state;
    size_t allocations = embedder->rig.allocations;
    ScuffSound steel = sound_named(embedder, "STEEL.hit"), tin = sound_named(embedder, "Tin.Hit"),
               odd = sound_named(embedder, "Odd.Hit");
    assert_string_equal(steel.name, "Steel.Hit");
    assert_true(steel.volume_low == 0.5F && steel.volume_high == 1 &&
                steel.silent_distance > steel.full_distance);
    assert_true(steel.material && steel.loudness == -23 && !steel.is_layered);
    assert_true(tin.material && tin.material != steel.material && tin.loudness == -30 && tin.is_layered);
    assert_true(!odd.material && odd.loudness == 0 && !odd.is_layered);
    assert_contains(embedder->rig.log, "unknown-synth");
    ScuffSoundId id = scuff_sounds_find(embedder->sounds, "Tin.Hit");
    assert_int_equal(tin.sample_count, 2);
    assert_string_equal(scuff_sounds_sample(embedder->sounds, id, 1), "own/clank.wav");
    assert_null(scuff_sounds_sample(embedder->sounds, id, 2));
    assert_int_equal(embedder->rig.allocations, allocations);
}

static const char *resolved(Embedder *embedder, const char *name, const char *fallback) {
    ScuffSoundRequest request = {sizeof request, name, .fallback = fallback};
    SCUFF_INIT(ScuffSound, sound);
    ScuffSoundId id = scuff_sounds_resolver(embedder->sounds, &request);
    return scuff_sounds_get(embedder->sounds, id, &sound) == SCUFF_OK ? sound.name : "";
}

TEST(a_missing_sound_is_its_stock_namesake_or_its_fallback) {
    assert_string_equal(resolved(*state, "Tin.Hit", "Hidden.Hit"), "Tin.Hit");
    assert_string_equal(resolved(*state, "Hidden.Hit", ""), "Hidden.Hit");
    assert_string_equal(resolved(*state, "Unknown", "Hidden.Hit"), "Hidden.Hit");
    assert_string_equal(resolved(*state, NULL, NULL), "");
}

TEST(bad_arguments_are_errors) {
    Embedder *embedder = *state;
    ScuffSounds *none = embedder->sounds;
    ScuffSound sound = {0};
    assert_true(scuff_sounds_load(NULL, &none) == SCUFF_ERROR_ARGUMENT && !none);
    assert_int_equal(scuff_sounds_load(&embedder->rig.environment, NULL), SCUFF_ERROR_ARGUMENT);
    assert_int_equal(scuff_sounds_get(embedder->sounds, 1, &sound), SCUFF_ERROR_ARGUMENT);
    sound.size = sizeof sound;
    assert_int_equal(scuff_sounds_get(embedder->sounds, 1000, &sound), SCUFF_ERROR_ARGUMENT);
    assert_int_equal(scuff_sounds_get(NULL, 1, &sound), SCUFF_ERROR_ARGUMENT);
    assert_true(!scuff_sounds_find(NULL, "a") && !scuff_sounds_find(embedder->sounds, NULL) &&
                !scuff_sounds_resolver(embedder->sounds, NULL) && !scuff_sounds_sample(NULL, 1, 0));
    scuff_sounds_destroy(NULL);
}

static ScuffResult load(Rig *rig) {
    ScuffSounds *sounds;
    ScuffResult result = scuff_sounds_load(&rig->environment, &sounds);
    assert_true((result == SCUFF_OK) == (sounds != NULL));
    scuff_sounds_destroy(sounds);
    return result;
}

TEST(any_allocation_of_a_load_may_fail) {
    assert_true(fail_each_allocation(sound_game, sound_stock, load) > 20);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        EMBEDDER_TEST(a_sound_has_its_samples_its_material_and_its_recipes_loudness),
        EMBEDDER_TEST(a_missing_sound_is_its_stock_namesake_or_its_fallback),
        EMBEDDER_TEST(bad_arguments_are_errors), cmocka_unit_test(any_allocation_of_a_load_may_fail)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
