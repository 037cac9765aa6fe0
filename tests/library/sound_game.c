#include "tests/library/sound_game.h"

#define SURFACES                                                                                             \
    "default { impacthard Steel.Hit  impactsoft Steel.Hit }\n"                                               \
    "steel { scraperough Steel.Scrape  scrapesmooth Steel.Scrape  roll Steel.Roll  shake Steel.Hit\n"        \
    "        strain Steel.Hit  density 7850  stiffness 200  elasticity 0.5  friction 0.5 }\n"                \
    "stone { audiohardnessfactor 1  stiffness 30  elasticity 0  friction 0.5 }\n"                            \
    "sheet { base steel  thickness 0.1 }\n"
#define RECIPES                                                                                              \
    "action soft_hit { loudness -23 }\n"                                                                     \
    "material steel { live { density 7850  stiffness 200  lossfactor 0.001 } }\n"                            \
    "material tin { base steel  on soft_hit { loudness -30 } }\n"
#define SOUNDS                                                                                               \
    "Steel.Hit { synth steel  synth_only  volume \"0.5, 1\"  wave library/steel/soft_hit_1.ogg }\n"          \
    "Steel.Scrape { synth steel }\n"                                                                         \
    "Steel.Roll { synth steel }\n"

const RigFile sound_stock[] = {{"scripts/surfaceproperties.txt", .text = SURFACES},
                               {"sound/recipes/metals.txt", .text = RECIPES},
                               {"scripts/sounds/steel.txt", .text = SOUNDS},
                               {"scripts/sounds/hidden.txt", .text = "Hidden.Hit { wave hidden.wav }"},
                               {0}};
const RigFile sound_game[] = {
    {"scripts/surfaceproperties.txt", .text = SURFACES},
    {"sound/recipes/metals.txt", .text = RECIPES},
    {"scripts/sounds/steel.txt", .text = SOUNDS},
    {"scripts/sounds/hidden.txt",
     .text = "Tin.Hit { synth tin  rndwave { wave library/tin/soft_hit_1.ogg  wave \")own/clank.wav\" } }\n"
             "Odd.Hit { synth stele  wave odd_1.wav }"},
    {0}};

const float odd_numbers[ODD_COUNT] = {NAN, INFINITY, -INFINITY, 0, -1, 1e-38F, 1e8F, 3e38F, -3e38F};

int embedder_begin(void **state) {
    Embedder *embedder = *state = calloc(1, sizeof *embedder);
    require(embedder, "out of memory");
    rig_begin(&embedder->rig, sound_game, sound_stock);
    const ScuffEnvironment *environment = &embedder->rig.environment;
    assert_ok(scuff_surfaces_load(environment, &embedder->surfaces));
    assert_ok(scuff_sounds_load(environment, &embedder->sounds));
    assert_ok(scuff_surfaces_resolve_sounds(embedder->surfaces, scuff_sounds_resolver, embedder->sounds));
    ScuffContactSettings settings = {sizeof settings, .surfaces = embedder->surfaces};
    assert_ok(scuff_contact_audio_create(environment, &settings, &embedder->audio));
    assert_ok(scuff_synth_create(environment, 2, &embedder->synth));
    return 0;
}

int embedder_end(void **state) {
    Embedder *embedder = *state;
    scuff_synth_destroy(embedder->synth);
    scuff_contact_audio_destroy(embedder->audio);
    scuff_sounds_destroy(embedder->sounds);
    scuff_surfaces_destroy(embedder->surfaces);
    rig_end(&embedder->rig);
    free(embedder);
    return 0;
}
