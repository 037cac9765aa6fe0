#include "tests/synth/playing.h"

#include "lib/core/memory.h"
#include "lib/synth/live_rehearsal.h"
#include "tests/support/test.h"

int playing_setup(void **state) {
    Playing *playing = *state = NEW(Playing);
    playing->scratch = scratch_create();
    playing->table = live_table_read(scratch_content(playing->scratch, true));
    playing->bank = live_bank_create(live_kernels_best());
    return 0;
}

int playing_teardown(void **state) {
    Playing *playing = *state;
    live_bank_destroy(playing->bank);
    live_table_free(playing->table);
    scratch_destroy(playing->scratch);
    free(playing);
    return 0;
}

void playing_begin(Playing *playing, const char *material, const Touch *touch, uint64_t seed) {
    const LiveMaterial *found = live_table_find(playing->table, material);
    require(found, "there is no live material %s", material);
    live_object_design(&playing->object, &touch->form, found, 1, 7);
    live_sound_start(&playing->sound, &playing->object, seed);
    live_sound_support(&playing->sound, touch->support);
}

Signal playing_listen(Playing *playing, const Touch *touch, float seconds) {
    int count = (int)lroundf(seconds / LIVE_BLOCK_SECONDS) * LIVE_FRAMES;
    Signal signal = {ARENA_NEW(&playing->scratch->arena, float, count), count, LIVE_RATE, touch != NULL};
    LiveRub rub;
    if (touch)
        live_rub_design(&rub, &playing->object, touch, PLAYING_LOUDNESS);
    const LiveRub *const rubs[LIVE_RUBS] = {touch ? &rub : NULL};
    for (int at = 0; at < count; at += LIVE_FRAMES)
        live_sound_render(&playing->sound, playing->bank, rubs, signal.samples + at);
    return signal;
}

Signal playing_impact(Playing *playing, const char *material, const Touch *touch, uint64_t seed) {
    playing_begin(playing, material, touch, seed);
    LiveImpact impact;
    live_impact_design(&impact, &playing->object, touch, PLAYING_LOUDNESS, seed);
    if (impact.blow_count > 0)
        live_rehearse(impact.blows, &playing->object.body, touch->support, playing->bank);
    live_sound_strike(&playing->sound, &impact, 0);
    return playing_listen(playing, NULL, 0.6F);
}

Signal playing_rub(Playing *playing, const char *material, const Touch *touch, float seconds) {
    playing_begin(playing, material, touch, 1);
    playing_listen(playing, touch, 0.15F);
    return playing_listen(playing, touch, seconds);
}
