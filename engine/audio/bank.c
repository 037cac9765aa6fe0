#include "engine/audio/bank.h"

#include "lib/sound_defs/sound_file.h"
#include "lib/sound_defs/sound_values.h"

#include <stdio.h>

/* These stand in place of a sample's number. */
enum { SAMPLE_MISSING = 0, SAMPLE_UNPLAYABLE = INT32_MAX };

/* This is the result of looking up one name in one scope. */
typedef struct BankEntry {
    const char *name;
    ContentScope scope;
    Playable playable; /* It has no def if there is no such soundDef, and no samples if none of them loads. */
    const SoundFile *first_missing;
    size_t missing;
    const char *hint; /* This is the "did you mean" hint for an unknown name. */
} BankEntry;

struct Bank {
    const Content *content;
    SampleNames *names;
    SoundDefs *defs;
    ARRAY(BankEntry *) entries;
    NameMap entry_indices[2]; /* The index is by ContentScope, then by the name asked for. */
    NameMap file_samples[2];  /* The index is by ContentScope, then by the file's name as written. */
    NameMap unplayable[2];    /* The index is by ContentScope, then by the path. */
    ARRAY(Clip *) clips;      /* The index is the sample; NULL means not loaded. */
    ARRAY(Clip *) inherited;  /* These are the previous bank's clips, by sample. */
    size_t memory;            /* bytes */
    bool has_new_clips;
    Arena arena;
};

const char *sample_names_path(const SampleNames *names, uint32_t sample) {
    return sample && sample <= names->paths.count ? names->paths.items[sample - 1] : NULL;
}

static uint32_t sample_number(SampleNames *names, const char *path, ContentScope scope) {
    uint32_t sample = name_map_get(&names->numbers[scope], str_of(path));
    if (sample != NOT_FOUND)
        return sample;
    ARRAY_PUSH(names->paths, arena_string(&names->arena, str_of(path)));
    name_map_set(&names->numbers[scope], str_of(ARRAY_LAST(names->paths)), (uint32_t)names->paths.count);
    return (uint32_t)names->paths.count;
}

void sample_names_free(SampleNames *names) {
    ARRAY_FREE(names->paths);
    for (size_t scope = 0; scope < COUNT_OF(names->numbers); scope++)
        name_map_free(&names->numbers[scope]);
    arena_free(&names->arena);
}

SoundPick playable_pick(Playable *playable, Random *random) {
    uint32_t others = 0;
    for (uint32_t i = 0; i < playable->count; i++)
        others += playable->samples[i] != playable->last;
    /* A file that is listed twice is twice as likely, but still does not follow itself. */
    for (uint32_t i = 0, skip = random_below(random, others); others; i++) {
        if (playable->samples[i] != playable->last && skip-- == 0) {
            playable->last = playable->samples[i];
            break;
        }
    }
    const SoundDef *def = playable->def;
    SoundPick pick = {.sample = playable->last};
    pick.volume = random_between(random, def->volume.low, def->volume.high);
    pick.pitch = random_between(random, def->pitch.low, def->pitch.high);
    return pick;
}

uint32_t playable_leadin(const Playable *playable, uint32_t sample) {
    for (uint32_t i = 0; playable->leadins && i < playable->count; i++)
        if (playable->samples[i] == sample)
            return playable->leadins[i];
    return 0;
}

static Clip *inherited_clip(const Bank *bank, uint32_t sample) {
    return sample < bank->inherited.count ? bank->inherited.items[sample] : NULL;
}

Bank *bank_create(const Content *content, SampleNames *names, const Bank *previous) {
    Bank *bank = NEW(Bank);
    *bank = (Bank){.content = content, .names = names, .defs = sound_defs_read(content)};
    for (uint32_t sample = 0; previous && sample <= names->paths.count; sample++) {
        Clip *clip =
            bank_clip(previous, sample) ? bank_clip(previous, sample) : inherited_clip(previous, sample);
        ARRAY_PUSH(bank->inherited, clip ? clip_retain(clip) : NULL);
    }
    return bank;
}

void bank_drop_inherited(Bank *bank) {
    for (size_t i = 0; i < bank->inherited.count; i++)
        clip_release(bank->inherited.items[i]);
    ARRAY_FREE(bank->inherited);
}

void bank_destroy(Bank *bank) {
    if (!bank)
        return;
    for (size_t i = 0; i < bank->clips.count; i++)
        clip_release(bank->clips.items[i]);
    for (size_t scope = 0; scope < COUNT_OF(bank->entry_indices); scope++) {
        name_map_free(&bank->entry_indices[scope]);
        name_map_free(&bank->file_samples[scope]);
        name_map_free(&bank->unplayable[scope]);
    }
    bank_drop_inherited(bank);
    ARRAY_FREE(bank->clips);
    ARRAY_FREE(bank->entries);
    scuff_sounds_destroy(bank->defs);
    arena_free(&bank->arena);
    free(bank);
}

bool bank_is_bundled(const Bank *bank, const char *name) {
    const SoundDef *def = sound_defs_find(bank->defs, name, CONTENT_ALL);
    return def && def->bundled;
}

Clip *bank_clip(const Bank *bank, uint32_t sample) {
    return sample < bank->clips.count ? bank->clips.items[sample] : NULL;
}

void bank_decode_ahead(Bank *bank, ClipDecoder *decoder) {
    for (size_t i = 0; bank->has_new_clips && i < bank->clips.count; i++)
        if (bank->clips.items[i])
            clip_decoder_add(decoder, bank->clips.items[i]);
    bank->has_new_clips = false;
}

static Clip *read_clip(const Bank *bank, const char *path, ContentScope scope, uint32_t sample) {
    const Content *content = bank->content;
    ContentFile file;
    if (!content->read(content->context, path, scope, &file))
        return NULL;
    PcmFault fault;
    Clip *clip = clip_load(&file, inherited_clip(bank, sample), CLIP_MEMORY_LIMIT - bank->memory, &fault);
    if (!clip)
        sound_file_report_fault(content, &file, fault.text);
    content->release(&file);
    return clip;
}

/* Any number of names can lead to one file, which is read once. */
static uint32_t load_sample(Bank *bank, const char *name, ContentScope scope) {
    char path[SOUND_PATH_SIZE];
    if (!sound_file_find(bank->content, name, scope, path))
        return SAMPLE_MISSING;
    uint32_t sample = sample_number(bank->names, path, scope);
    if (bank_clip(bank, sample))
        return sample;
    if (name_map_get(&bank->unplayable[scope], str_of(path)) != NOT_FOUND)
        return SAMPLE_UNPLAYABLE;
    Clip *clip = read_clip(bank, path, scope, sample);
    if (!clip) {
        name_map_set(&bank->unplayable[scope], str_of(sample_names_path(bank->names, sample)), 0);
        return SAMPLE_UNPLAYABLE;
    }
    while (bank->clips.count <= sample)
        ARRAY_PUSH(bank->clips, NULL);
    bank->clips.items[sample] = clip;
    bank->memory += clip_cost(clip);
    bank->has_new_clips = true;
    return sample;
}

/* Returns 0 if the file is missing or cannot be played. */
static uint32_t load_file(Bank *bank, BankEntry *entry, const SoundFile *file, ContentScope scope) {
    uint32_t *sample = name_map_slot(&bank->file_samples[scope], str_of(file->name));
    if (*sample == NOT_FOUND)
        *sample = load_sample(bank, file->name, scope);
    if (*sample == SAMPLE_MISSING && entry->missing++ == 0)
        entry->first_missing = file;
    return *sample == SAMPLE_UNPLAYABLE ? 0 : *sample;
}

static void load_samples(Bank *bank, BankEntry *entry, ContentScope scope) {
    Playable *playable = &entry->playable;
    const SoundDef *def = playable->def;
    playable->samples = ARENA_NEW(&bank->arena, uint32_t, def->sample_count);
    if (def->leadin_count)
        playable->leadins = ARENA_NEW(&bank->arena, uint32_t, def->sample_count);
    for (size_t i = 0; i < def->sample_count; i++) {
        uint32_t sample = load_file(bank, entry, &def->samples[i], scope);
        if (sample && i < def->leadin_count)
            playable->leadins[playable->count] = load_file(bank, entry, &def->leadins[i], scope);
        if (sample)
            playable->samples[playable->count++] = sample;
    }
}

/* Returns whether a mod has a file in place of one of the soundDef's own. */
static bool is_hidden(const Bank *bank, const Playable *playable) {
    for (uint32_t i = 0; i < playable->count; i++)
        if (!clip_is_bundled(bank_clip(bank, playable->samples[i])))
            return true;
    return playable->count < playable->def->sample_count;
}

static void find_material(Bank *bank, Playable *playable) {
    if (playable->def->bundled && is_hidden(bank, playable))
        return;
    playable->material = sound_defs_material(bank->defs, playable->def);
    if (playable->material && !playable->count) {
        playable->samples = ARENA_NEW(&bank->arena, uint32_t, 1);
        playable->samples[playable->count++] = SAMPLE_OF_SYNTH;
        playable->leadins = NULL;
    }
}

/* A file that is requested by name plays as a soundDef with only that sample would. */
static const SoundDef *def_for_file(Bank *bank, const char *name) {
    SoundFile *file = ARENA_NEW(&bank->arena, SoundFile, 1);
    file->name = arena_string(&bank->arena, sound_file_without_prefix(str_of(name)));
    SoundDef *def = ARENA_NEW(&bank->arena, SoundDef, 1);
    *def = (SoundDef){.name = name, .samples = file, .sample_count = 1};
    sound_values_apply(def, NULL, 0, bank->content->diagnostics);
    return def;
}

static BankEntry *find_entry(Bank *bank, const char *asked, ContentScope scope) {
    uint32_t index = name_map_get(&bank->entry_indices[scope], str_of(asked));
    if (index != NOT_FOUND)
        return bank->entries.items[index];
    const char *name = arena_string(&bank->arena, str_of(asked));
    BankEntry *entry = ARENA_NEW(&bank->arena, BankEntry, 1);
    name_map_set(&bank->entry_indices[scope], str_of(name), (uint32_t)bank->entries.count);
    ARRAY_PUSH(bank->entries, entry);
    entry->name = name;
    entry->scope = scope;
    const SoundDef *def = sound_defs_find(bank->defs, name, scope);
    entry->playable.def = !def && sound_file_is_path(str_of(name)) ? def_for_file(bank, name) : def;
    if (entry->playable.def) {
        load_samples(bank, entry, scope);
        find_material(bank, &entry->playable);
    }
    return entry;
}

void bank_keep_picks(Bank *bank, const Bank *previous) {
    for (size_t i = 0; previous && i < previous->entries.count; i++) {
        const BankEntry *old = previous->entries.items[i];
        Playable *playable = old->playable.last ? &find_entry(bank, old->name, old->scope)->playable : NULL;
        for (uint32_t j = 0; playable && j < playable->count; j++)
            if (playable->samples[j] == old->playable.last)
                playable->last = old->playable.last;
    }
}

void bank_forget_picks(Bank *bank) {
    for (size_t i = 0; bank && i < bank->entries.count; i++)
        bank->entries.items[i]->playable.last = 0;
}

static Playable *bundled_playable(Bank *bank, const char *name) {
    BankEntry *entry = name && *name ? find_entry(bank, name, CONTENT_BUNDLED) : NULL;
    return entry && entry->playable.count ? &entry->playable : NULL;
}

static void report_missing_def(Bank *bank, BankEntry *entry, const SoundRequest *request,
                               const char *outcome) {
    if (!entry->hint) {
        Suggestion suggestion = sound_defs_suggest(bank->defs, request->name);
        entry->hint = arena_string(&bank->arena, str_of(suggestion_hint(&suggestion)));
    }
    report_warning(bank->content->diagnostics, "missing-sound", request->place,
                   "there is no soundDef '%.200s'%s%s", request->name, outcome, entry->hint);
}

static void report_files(const Bank *bank, const BankEntry *entry, Place asked_at, const char *outcome) {
    DiagnosticSink sink = bank->content->diagnostics;
    const SoundDef *def = entry->playable.def;
    char more[64] = "";
    if (entry->missing > 1)
        snprintf(more, sizeof more, " and %zu more", entry->missing - 1);
    if (!def->place.file)
        report_warning(sink, "missing-sample", asked_at, "cannot %s the sound file '%.200s'%s",
                       entry->missing ? "find" : "play", def->name, outcome);
    else if (entry->missing)
        report_warning(sink, "missing-sample", entry->first_missing->place,
                       "cannot find '%.200s'%s of soundDef '%.200s'%s", entry->first_missing->name, more,
                       def->name, outcome);
    else
        report_warning(sink, "missing-sample", def->place, "soundDef '%.200s' has no file%s%s", def->name,
                       def->sample_count ? " that can be played" : "s", outcome);
}

static Playable *resolve(Bank *bank, const SoundRequest *request) {
    BankEntry *entry = find_entry(bank, request->name, CONTENT_ALL);
    Playable *playable = &entry->playable;
    char outcome[256] = "";
    if (!playable->count) {
        playable = bundled_playable(bank, request->name);
        playable = playable ? playable : bundled_playable(bank, request->fallback);
        if (playable)
            snprintf(outcome, sizeof outcome, ", so the bundled '%.200s' plays", playable->def->name);
    }
    if (!entry->playable.def)
        report_missing_def(bank, entry, request, outcome);
    else if (entry->missing || !entry->playable.count)
        report_files(bank, entry, request->place, outcome);
    return playable;
}

Playable *bank_resolve(Bank *bank, const SoundRequest *request) {
    Playable *playable = resolve(bank, request);
    if (playable && playable->def->distant && !playable->distant)
        playable->distant =
            resolve(bank, &(SoundRequest){.name = playable->def->distant, .place = playable->def->place});
    return playable;
}
