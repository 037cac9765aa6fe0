/* Targets for soundDefs and sound files. */
#include "engine/audio/ogg_links.h"
#include "engine/audio/pcm.h"
#include "engine/audio/sound_check.h"
#include "lib/sound_defs/sound_defs.h"
#include "tests/fuzz/small_host.h"

#include <ogg/ogg.h>

static void play(const Trial *trial, const char *name) {
    Console *console = console_create(trial->content->diagnostics, (ConsoleOutput){0});
    Audio *audio = audio_create(trial->content, console_import(console));
    audio_stage_scripts(audio);
    SoundImport sounds = audio_sound_import(audio);
    SoundId sound = sounds.resolve(sounds.context, &(SoundRequest){.name = name, .fallback = "Tone"});
    audio_settle_scripts(audio, true);
    VoiceImport voices = audio_voice_import(audio);
    for (int loop = 0; loop <= 1; loop++)
        voices.start(voices.context, sound, audio_pick(audio, sound),
                     &(VoiceParams){.origin = {40, 30, 0}, .gain = 1, .pitch = 1}, loop);
    mix_and_check(audio);
    audio_destroy(audio);
    console_destroy(console);
}

void fuzz_sounddefs(const Trial *trial) {
    SoundDefs *defs = sound_defs_read(trial->content);
    sound_defs_check_files(defs, trial->content, false);
    const SoundDef *def = NULL;
    for (size_t i = 0; i < sound_defs_count(defs); i++) {
        def = sound_defs_at(defs, i);
        PROMISE(def->volume.low <= def->volume.high && def->pitch.low <= def->pitch.high);
        PROMISE(isfinite(def->volume.high) && isfinite(def->pitch.high) && !isnan(def->distance.high));
    }
    sound_defs_suggest(defs, "Tine");
    if (def && !def->bundled)
        play(trial, def->name);
    scuff_sounds_destroy(defs);
}

/* Or libogg would drop every changed page, and libvorbis would see none of them. */
static void mend_ogg_checksums(uint8_t *bytes, size_t size) {
    for (OggSpan file = {.at = bytes, .end = bytes + size}, link; ogg_take_link(&file, &link);) {
        for (OggPage page; ogg_take_page(&link, &page);) {
            uint8_t *start = bytes + (page.bytes - bytes);
            long header = (long)(page.body - page.bytes);
            ogg_page_checksum_set(&(ogg_page){start, header, start + header, (long)page.size - header});
        }
    }
}

/* The decoder gets the input with good checksums, and the mixer gets it as it is. */
void fuzz_sample(const Trial *trial) {
    Arena arena = {0};
    uint8_t *bytes = arena_copy(&arena, trial->input.text, trial->input.length, 1);
    mend_ogg_checksums(bytes, trial->input.length);
    PcmFault fault = {0};
    Pcm *pcm = pcm_decode(bytes, trial->input.length, &fault);
    arena_free(&arena);
    PROMISE(pcm || *fault.text);
    if (!pcm)
        return;
    PROMISE(pcm->format.loop_start <= pcm->format.loop_end && pcm->format.loop_end <= pcm->format.frames);
    pcm_free(pcm);
    play(trial, "Tone");
}
