/* soundDefs by number, for a caller who has no bank of samples to number them. */
#include "lib/core/sized.h"
#include "lib/sound_defs/tables.h"

/* Returns NULL if there is none. */
static const SoundDef *def_of(const ScuffSounds *sounds, ScuffSoundId id) {
    if (!sounds || id == SCUFF_NO_SOUND)
        return NULL;
    size_t index = id - 1, in_force = sounds->in_force.defs.count;
    if (index < in_force)
        return sounds->in_force.defs.items[index];
    return index - in_force < sounds->bundled.defs.count ? sounds->bundled.defs.items[index - in_force]
                                                         : NULL;
}

static ScuffSoundId find_in(const SoundTable *table, size_t ids_before, const char *name) {
    uint32_t index = name ? name_map_get(&table->indices, str_of(name)) : NOT_FOUND;
    return index == NOT_FOUND ? SCUFF_NO_SOUND : (ScuffSoundId)ids_before + index + 1;
}

ScuffSoundId scuff_sounds_find(const ScuffSounds *sounds, const char *name) {
    return sounds ? find_in(&sounds->in_force, 0, name) : SCUFF_NO_SOUND;
}

ScuffSoundId scuff_sounds_resolver(void *sounds, const ScuffSoundRequest *request) {
    const ScuffSounds *known = sounds;
    ScuffSoundRequest asked;
    if (!known || !SIZED_READ(&asked, request))
        return SCUFF_NO_SOUND;
    size_t in_force = known->in_force.defs.count;
    ScuffSoundId id = scuff_sounds_find(known, asked.name);
    id = id ? id : find_in(&known->bundled, in_force, asked.name);
    return id ? id : find_in(&known->bundled, in_force, asked.fallback);
}

static float loudness_of(ScuffSounds *sounds, ScuffSoundId id, const SoundDef *def) {
    KnownLoudness *loudness = &sounds->loudnesses[id - 1];
    if (!loudness->is_known && def->sample_count)
        *loudness = (KnownLoudness){live_table_loudness(sounds->materials, def->samples[0].name), true};
    return loudness->decibels;
}

ScuffResult scuff_sounds_get(ScuffSounds *sounds, ScuffSoundId id, ScuffSound *sound) {
    const SoundDef *def = def_of(sounds, id);
    if (!def)
        return SCUFF_ERROR_ARGUMENT;
    ScuffSound known = {.sample_count = (uint32_t)def->sample_count,
                        .name = def->name,
                        .material = sound_defs_material(sounds, def),
                        .loudness = loudness_of(sounds, id, def),
                        .volume_low = def->volume.low,
                        .volume_high = def->volume.high,
                        .pitch_low = def->pitch.low,
                        .pitch_high = def->pitch.high,
                        .full_distance = def->distance.low,
                        .silent_distance = def->distance.high};
    known.is_layered = known.material && def->sample_count && !(def->flags & SOUND_SYNTH_ONLY);
    return SIZED_WRITE(sound, &known) ? SCUFF_OK : SCUFF_ERROR_ARGUMENT;
}

const char *scuff_sounds_sample(const ScuffSounds *sounds, ScuffSoundId id, uint32_t index) {
    const SoundDef *def = def_of(sounds, id);
    return def && index < def->sample_count ? def->samples[index].name : NULL;
}
