#include "lib/sound_defs/sound_keys.h"

#include "lib/core/memory.h"
#include "lib/sound_defs/sound_values.h"

#define KEY(text, its_role, its_detail) .name = (text), .role = (its_role), .detail = (its_detail)
#define NUMBER(text, key) KEY(text, KEY_NUMBER, key)
#define FLAG(text, flag) KEY(text, KEY_FLAG, flag)
#define WORDS(text, count) KEY(text, KEY_WORDS, count)
#define IGNORED .is_ignored = true
#define QUAKE4 .marks_quake4 = true

const SoundKey sound_keys[] = {
    /* Source */
    {WORDS("channel", 1), IGNORED},
    {WORDS("play_to_owner_only", 1), IGNORED},
    {WORDS("hrtf_follow", 1), IGNORED},
    {WORDS("hrtf_bilinear", 1), IGNORED},
    {KEY("operator_stacks", KEY_BLOCK, 0), IGNORED},
    /* Nuclide */
    {WORDS("pointparticle", 1), IGNORED},
    {FLAG("follow", SOUND_FOLLOW), IGNORED},
    {FLAG("footstep", SOUND_FOOTSTEP), IGNORED},
    {FLAG("alerts", SOUND_ALERTS), IGNORED},
    /* Doom 3 and Quake 4 */
    {FLAG("private", SOUND_PRIVATE), IGNORED},
    {FLAG("antiPrivate", 0), IGNORED},
    {FLAG("shakes", 0), IGNORED},
    {FLAG("mask_center", 0), IGNORED},
    {FLAG("mask_left", 0), IGNORED},
    {FLAG("mask_right", 0), IGNORED},
    {FLAG("mask_backleft", 0), IGNORED},
    {FLAG("mask_backright", 0), IGNORED},
    {FLAG("mask_lfe", 0), IGNORED},
    {FLAG("center", 0), IGNORED},
    {WORDS("soundClass", 1), IGNORED},
    {WORDS("altSound", 1), IGNORED},
    {WORDS("shakeData", 2), IGNORED, QUAKE4},
    {FLAG("useDoppler", 0), IGNORED, QUAKE4},
    {FLAG("voForPlayer", 0), IGNORED, QUAKE4},

    {KEY("sample", KEY_SAMPLE, DIALECT_NUCLIDE)},
    {KEY("wave", KEY_SAMPLE, DIALECT_SOURCE)},
    {KEY("rndwave", KEY_SAMPLE_BLOCK, 0)},
    {KEY("leadin", KEY_LEADIN, 0)},
    {KEY("distshader", KEY_DISTANT, 0)},
    {KEY("synth", KEY_SYNTH, 0)},
    {NUMBER("volume", VALUE_VOLUME)},
    {NUMBER("volumeDb", VALUE_VOLUME_DB), QUAKE4},
    {NUMBER("leadinVolume", VALUE_LEADIN_VOLUME)},
    {NUMBER("pitch", VALUE_PITCH)},
    {NUMBER("pitch_min", VALUE_PITCH_MIN)},
    {NUMBER("pitch_max", VALUE_PITCH_MAX)},
    {NUMBER("frequencyShift", VALUE_FREQUENCY_SHIFT), QUAKE4},
    {NUMBER("dist_min", VALUE_DIST_MIN)},
    {NUMBER("dist_max", VALUE_DIST_MAX)},
    {NUMBER("minDistance", VALUE_MIN_DISTANCE)},
    {NUMBER("maxDistance", VALUE_MAX_DISTANCE)},
    {NUMBER("attenuation", VALUE_ATTENUATION)},
    {NUMBER("CompatibilityAttenuation", VALUE_ATTENUATION)},
    {NUMBER("soundlevel", VALUE_SOUND_LEVEL)},
    {NUMBER("CompatibilitySoundlevel", VALUE_SOUND_LEVEL)},
    {NUMBER("delay_msec", VALUE_DELAY)},
    {NUMBER("offset", VALUE_OFFSET)},
    {FLAG("looping", SOUND_LOOPING)},
    {FLAG("no_dups", SOUND_NO_DUPS)},
    {FLAG("nodups", SOUND_NO_DUPS)},
    {FLAG("no_repeat", SOUND_NO_REPEAT)},
    {FLAG("global", SOUND_GLOBAL)},
    {FLAG("omnidirectional", SOUND_OMNIDIRECTIONAL)},
    {FLAG("no_reverb", SOUND_NO_REVERB)},
    {FLAG("no_occlusion", SOUND_NO_OCCLUSION)},
    {FLAG("unclamped", SOUND_UNCLAMPED)},
    {FLAG("synth_only", SOUND_SYNTH_ONLY)},
    {FLAG("playonce", SOUND_PLAY_ONCE)},
    {FLAG("noRandomStart", SOUND_NO_RANDOM_START), QUAKE4},

    /* These are notes, hints for loading, keys that their own engine has dropped, and keys that turn off what
     * Scuff never does. */
    {WORDS("description", 1)},
    {WORDS("soundentry_version", 1)},
    {WORDS("minSamples", 1)},
    {WORDS("reverb", 1)},
    {FLAG("plain", SOUND_PLAIN)},
    {FLAG("ordered", 0)},
    {FLAG("onDemand", 0)},
    {FLAG("frequentlyUsed", 0), QUAKE4},
    {FLAG("no_shakes", 0)},
    {FLAG("no_flicker", 0)},
};

const size_t sound_key_count = COUNT_OF(sound_keys);

const char *sound_flag_name(int bit) {
    for (size_t i = 0; i < sound_key_count; i++)
        if (sound_keys[i].role == KEY_FLAG && sound_keys[i].detail == 1U << bit)
            return sound_keys[i].name;
    return "";
}

const char *sound_ignored_key_name(int bit) {
    return sound_keys[bit].is_ignored ? sound_keys[bit].name : NULL;
}
