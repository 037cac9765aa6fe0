#include "engine/audio/audio.h"

#include "engine/audio/bank.h"
#include "engine/audio/playing.h"

#include <stdio.h>

enum { LOADS_PER_TICK = 4 }; /* At most this many deferred soundDefs are loaded ahead in one tick. */

typedef enum BindingState { BINDING_UNRESOLVED, BINDING_DEFERRED, BINDING_RESOLVED } BindingState;

/* This is what a sound request resolved to in one bank. */
typedef struct Binding {
    BindingState state;
    Playable *playable;
} Binding;

typedef struct Sound {
    SoundRequest request; /* This is the request that created the sound. */
    Binding live, staged;
} Sound;

struct Audio {
    const Content *content;
    const Cvar *volume, *reverb, *group_volumes[VOICE_GROUP_COUNT];
    Bank *live, *staged; /* Either may be NULL. */
    SampleNames samples;
    ARRAY(Sound) sounds; /* A SoundId is an index here, plus 1. */
    NameMap sound_ids;   /* The key is the name and the fallback together. */
    ARRAY(char) key;
    Arena arena;
    Random random;
    Mixer *mixer;
    Voices *voices;
    Bodies *bodies;
    Playing *playing;
    ClipDecoder decoder;
    bool decodes_ahead;
    size_t loaded_ahead; /* This many sounds have been visited by load_ahead. */
};

Audio *audio_create(const Content *content, const ConsoleImport *console) {
    static const CvarDef volume = {
        .name = "volume", .help = "Loudness of all sound", .initial = 1, .max = 1, .saved = true};
    static const CvarDef reverb = {
        .name = "snd_reverb", .help = "1 for the room's reverb, 0 for none", .initial = 1, .max = 1};
    static const CvarDef synth = {.name = "snd_synth",
                                  .help =
                                      "1 makes impacts, scrapes and rolls live, and 0 plays their samples",
                                  .initial = 1,
                                  .max = 1,
                                  .saved = true};
    static const CvarDef groups[VOICE_GROUP_COUNT] = {
        [VOICE_STEPS] = {.name = "volume_steps",
                         .help = "Loudness of footsteps and landings",
                         .initial = 1,
                         .max = 1,
                         .saved = true},
        [VOICE_PHYSICS] = {.name = "volume_physics",
                           .help = "Loudness of things that hit, scrape, roll, splash or break",
                           .initial = 1,
                           .max = 1,
                           .saved = true},
        [VOICE_AMBIENCE] = {.name = "volume_ambience",
                            .help = "Loudness of the map's ambient sounds",
                            .initial = 1,
                            .max = 1,
                            .saved = true}};
    Audio *audio = NEW(Audio);
    audio->content = content;
    audio->volume = console->cvar(console->context, &volume);
    for (int group = VOICE_STEPS; group < VOICE_GROUP_COUNT; group++)
        audio->group_volumes[group] = console->cvar(console->context, &groups[group]);
    audio->reverb = console->cvar(console->context, &reverb);
    audio->sound_ids.exact = true;
    audio->mixer = mixer_create(kernels_best());
    audio->voices = voices_create(audio->mixer);
    audio->bodies = bodies_create(mixer_synth(audio->mixer), voices_listener(audio->voices));
    audio->playing = playing_create(audio->voices, audio->bodies, console->cvar(console->context, &synth));
    return audio;
}

void audio_destroy(Audio *audio) {
    if (!audio)
        return;
    clip_decoder_free(&audio->decoder);
    playing_destroy(audio->playing);
    bodies_destroy(audio->bodies);
    voices_destroy(audio->voices);
    mixer_destroy(audio->mixer);
    bank_destroy(audio->live);
    bank_destroy(audio->staged);
    sample_names_free(&audio->samples);
    ARRAY_FREE(audio->sounds);
    ARRAY_FREE(audio->key);
    name_map_free(&audio->sound_ids);
    arena_free(&audio->arena);
    free(audio);
}

static Sound *find_sound(const Audio *audio, SoundId id) {
    return id != NO_SOUND && id <= audio->sounds.count ? &audio->sounds.items[id - 1] : NULL;
}

static const char *keep_text(Audio *audio, const char *text) {
    return text ? arena_string(&audio->arena, str_of(text)) : NULL;
}

static SoundId id_of_request(Audio *audio, const SoundRequest *request) {
    const char *fallback = request->fallback ? request->fallback : "";
    size_t length = strlen(request->name) + 1 + strlen(fallback);
    ARRAY_RESERVE(audio->key, length + 1);
    snprintf(audio->key.items, length + 1, "%s\n%s", request->name, fallback);
    SoundId id = name_map_get(&audio->sound_ids, str_of(audio->key.items));
    if (id != NOT_FOUND)
        return id;
    SoundRequest kept = {keep_text(audio, request->name), keep_text(audio, fallback), request->place};
    kept.place.file = keep_text(audio, kept.place.file);
    ARRAY_PUSH(audio->sounds, (Sound){.request = kept});
    id = (SoundId)audio->sounds.count;
    name_map_set(&audio->sound_ids, str_of(keep_text(audio, audio->key.items)), id);
    return id;
}

/* Bundled sounds are deferred: they have no mistakes to report, and reading their files would take a third of
 * the start-up time. */
static Binding bind_request(Bank *bank, const SoundRequest *request) {
    if (bank_is_bundled(bank, request->name))
        return (Binding){BINDING_DEFERRED, NULL};
    return (Binding){BINDING_RESOLVED, bank_resolve(bank, request)};
}

static SoundId resolve(void *context, const SoundRequest *request) {
    Audio *audio = context;
    if (!request->name || !*request->name)
        return NO_SOUND;
    SoundId id = id_of_request(audio, request);
    Sound *sound = find_sound(audio, id);
    if (audio->staged)
        sound->staged = bind_request(audio->staged, request);
    else if (audio->live)
        sound->live = bind_request(audio->live, request);
    return id;
}

/* A handle that was deferred, or not requested again after a reload, is resolved when it is next played. */
static Playable *playable_of(Audio *audio, SoundId id) {
    Sound *sound = find_sound(audio, id);
    if (!sound || !audio->live)
        return NULL;
    if (sound->live.state != BINDING_RESOLVED)
        sound->live = (Binding){BINDING_RESOLVED, bank_resolve(audio->live, &sound->request)};
    return sound->live.playable;
}

static bool is_one_shot(void *context, SoundId sound) {
    Audio *audio = context;
    const Playable *playable = playable_of(audio, sound);
    /* A file that is asked for by name has a soundDef that no script holds. */
    return playable && !playable->def->place.file &&
           !clip_may_loop(bank_clip(audio->live, playable->samples[0]));
}

static float volume(void *context, SoundId sound) {
    const Playable *playable = playable_of(context, sound);
    float middle = playable ? (playable->def->volume.low + playable->def->volume.high) / 2 : 0;
    return playable && sound_def_is_clamped(playable->def) ? minf(middle, 1) : middle;
}

static VoiceSource source_of(const Audio *audio, const Playable *playable, SoundPick pick) {
    return (VoiceSource){playable->def, bank_clip(audio->live, pick.sample), pick,
                         bank_clip(audio->live, playable_leadin(playable, pick.sample)), playable->material};
}

/* After a reload, a loop keeps its sample, volume and pitch as far as the new soundDef allows them. */
static VoiceSource rebind_loop(void *user, SoundId sound, SoundPick pick) {
    Audio *audio = user;
    const Playable *playable = playable_of(audio, sound);
    if (!playable)
        return (VoiceSource){0};
    const SoundDef *def = playable->def;
    SoundPick kept = {playable->samples[0], clampf(pick.volume, def->volume.low, def->volume.high),
                      clampf(pick.pitch, def->pitch.low, def->pitch.high)};
    for (uint32_t i = 0; i < playable->count; i++)
        kept.sample = playable->samples[i] == pick.sample ? pick.sample : kept.sample;
    return source_of(audio, playable, kept);
}

void audio_stage_scripts(Audio *audio) {
    audio_settle_scripts(audio, false);
    audio->staged = bank_create(audio->content, &audio->samples, audio->live);
}

void audio_settle_scripts(Audio *audio, bool keep) {
    if (!audio->staged)
        return;
    for (size_t i = 0; i < audio->sounds.count; i++) {
        Sound *sound = &audio->sounds.items[i];
        sound->live = keep ? sound->staged : sound->live;
        sound->staged = (Binding){0};
    }
    if (keep)
        bank_keep_picks(audio->staged, audio->live);
    bank_destroy(keep ? audio->live : audio->staged);
    if (keep) {
        audio->live = audio->staged;
        audio->loaded_ahead = 0;
        playing_rebind_loops(audio->playing, rebind_loop, audio);
    }
    audio->staged = NULL;
}

void audio_start_map(Audio *audio, uint64_t seed) {
    audio->random = (Random){seed};
    bank_forget_picks(audio->live);
    playing_reset(audio->playing, random_next(&audio->random));
}

SoundImport audio_sound_import(Audio *audio) {
    return (SoundImport){audio, resolve, is_one_shot, volume};
}

SoundPick audio_pick(Audio *audio, SoundId sound) {
    Playable *playable = playable_of(audio, sound);
    return playable ? playable_pick(playable, &audio->random) : (SoundPick){0};
}

const char *audio_sound_name(const Audio *audio, SoundId sound) {
    return find_sound(audio, sound) ? find_sound(audio, sound)->request.name : "";
}

const char *audio_sample_path(const Audio *audio, uint32_t sample) {
    return sample_names_path(&audio->samples, sample);
}

static void set_listener(void *context, const Listener *listener) {
    voices_listen(((Audio *)context)->voices, listener);
}

/* The sound's far layer comes from the same place, but does not fade with distance. */
static void start_distant(Audio *audio, Playable *distant, VoiceParams params) {
    VoiceSource source = source_of(audio, distant, playable_pick(distant, &audio->random));
    SoundDef def = *distant->def;
    def.distance.high = INFINITY;
    source.def = &def;
    params.range = 0;
    params.touch = (Touch){0};
    playing_start(audio->playing, NO_SOUND, &source, &params, false);
}

static VoiceId start_voice(void *context, SoundId sound, SoundPick pick, const VoiceParams *params,
                           bool loop) {
    Audio *audio = context;
    const Playable *playable = playable_of(audio, sound);
    if (!playable || !pick.sample)
        return 0;
    if (!loop && playable->def->flags & SOUND_PLAY_ONCE &&
        (voices_is_playing(audio->voices, sound, params->emitter) ||
         bodies_is_playing(audio->bodies, sound, params->emitter)))
        return 0;
    if (!loop && playable->distant)
        start_distant(audio, playable->distant, *params);
    /* A loop may have been kept waiting by the client since before a reload. */
    VoiceSource source = loop ? rebind_loop(audio, sound, pick) : source_of(audio, playable, pick);
    return playing_start(audio->playing, sound, &source, params, loop);
}

static void change_voice(void *context, VoiceId voice, const VoiceParams *params) {
    playing_change(((Audio *)context)->playing, voice, params);
}

static void stop_voice(void *context, VoiceId voice) {
    playing_stop(((Audio *)context)->playing, voice);
}

static void follow_body(void *context, const Ringing *ringing) {
    bodies_follow(((Audio *)context)->bodies, ringing);
}

static void tap_body(void *context, SoundId sound, const VoiceParams *params) {
    Audio *audio = context;
    const Playable *playable = playable_of(audio, sound);
    if (!playable)
        return;
    float volume = (playable->def->volume.low + playable->def->volume.high) / 2;
    VoiceSource source = rebind_loop(audio, sound, (SoundPick){0, volume, 1});
    playing_tap(audio->playing, sound, &source, params);
}

static bool is_live_once(void *context, SoundId sound, SoundPick pick, const VoiceParams *params) {
    return audio_is_live(context, sound, pick, params, false);
}

VoiceImport audio_voice_import(Audio *audio) {
    return (VoiceImport){audio,      set_listener, start_voice, change_voice,
                         stop_voice, follow_body,  tap_body,    is_live_once};
}

const LiveMaterial *audio_material(Audio *audio, SoundId sound) {
    const Playable *playable = playable_of(audio, sound);
    return playable ? playable->material : NULL;
}

bool audio_is_live(Audio *audio, SoundId sound, SoundPick pick, const VoiceParams *params, bool loop) {
    const Playable *playable = playable_of(audio, sound);
    if (!playable)
        return false;
    VoiceSource source = pick.sample ? source_of(audio, playable, pick) : rebind_loop(audio, sound, pick);
    return playing_is_live(audio->playing, sound, &source, params, loop);
}

/* Files can be read only on the main thread, so this reads a few each tick. Returns whether more are to
 * come. */
static bool load_ahead(Audio *audio) {
    for (int loads = 0; loads < LOADS_PER_TICK && audio->loaded_ahead < audio->sounds.count;) {
        SoundId id = (SoundId)++audio->loaded_ahead;
        if (find_sound(audio, id)->live.state == BINDING_DEFERRED) {
            playable_of(audio, id);
            loads++;
        }
    }
    bank_decode_ahead(audio->live, &audio->decoder);
    clip_decoder_poll(&audio->decoder);
    return audio->loaded_ahead < audio->sounds.count;
}

void audio_update(Audio *audio) {
    for (VoiceGroup group = VOICE_STEPS; group <= VOICE_AMBIENCE; group++)
        voices_set_volume(audio->voices, group, audio->group_volumes[group]->value);
    voices_set_reverb(audio->voices, audio->reverb->value > 0);
    playing_update(audio->playing);
    /* The second is quick, so a sound that is both a sample and live seldom starts in two blocks. */
    voices_publish(audio->voices, audio->volume->value);
    bodies_update(audio->bodies);
    if (audio->live && !(audio->decodes_ahead && load_ahead(audio)))
        bank_drop_inherited(audio->live);
}

void audio_decode_ahead(Audio *audio) {
    audio->decodes_ahead = true;
}

size_t audio_voice_count(const Audio *audio) {
    return voices_count(audio->voices) + bodies_count(audio->bodies);
}

void audio_mix(Audio *audio, float *stereo, size_t frames) {
    mixer_mix(audio->mixer, stereo, frames);
}
