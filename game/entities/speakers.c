/* Sounds that a map places. */
#include "game/entities/classes.h"
#include "game/entities/family.h"

enum { EVERYWHERE = 1, SMALL_RADIUS = 2, LARGE_RADIUS = 8, STARTS_SILENT = 16, PLAYS_ONCE = 32 };
enum { LOOP_ON = 1, LOOP_OFF = 2, GLOBAL = 4, AT_PLAYER = 8 };

#define QUAKE3_RANGE 1330.0F /* units */

typedef struct Speaker {
    SoundId sound;
    float gain, pitch, range;
    bool loops;
} Speaker;

static void sound_or_stop(Level *level, Entity *self) {
    const Speaker *speaker = self->state;
    if (loop_is_sounding(level, self->ref, LOOP_OWN)) {
        loop_stop(level, self, LOOP_OWN);
        return;
    }
    Event *event =
        emit_sound(level, EVENT_SOUND, self, self->origin, DEFAULT_SURFACE, speaker->sound, speaker->gain);
    event->voice.pitch = speaker->pitch;
    event->voice.range = speaker->range;
    event->voice.at_listener = speaker->range == INFINITY;
    event->voice.occlusion = event->voice.at_listener ? 0 : event->voice.occlusion;
    if (speaker->loops)
        loop_start(level, self, LOOP_OWN, event);
}

static void trigger(Level *level, Entity *self, const Input *input) {
    (void)input;
    sound_or_stop(level, self);
}

static void think(Level *level, Entity *self) {
    const Speaker *speaker = self->state;
    if (!loop_is_sounding(level, self->ref, LOOP_OWN))
        sound_or_stop(level, self);
    if (!speaker->loops)
        self->next_think = level->time + maxf(entity_varied_wait(level, self, 0), 0.1F);
}

/* A name that starts with ! is one of Half-Life's spoken sentences. */
static bool spawn_ambient(Level *level, Entity *self) {
    const char *name = entity_text(self, "message");
    uint32_t flags = self->spawnflags;
    float pitch = entity_number(level, self, "pitch", 100);
    Speaker *speaker = self->state;
    *speaker = (Speaker){level_sound(level, name[0] == '!' ? "" : name, entity_key_place(self, "message")),
                         clampf(entity_number(level, self, "health", 10) / 10, 0, 1),
                         pitch > 0 ? minf(pitch, 255) / 100 : 1,
                         flags & EVERYWHERE     ? INFINITY
                         : flags & SMALL_RADIUS ? 500
                         : flags & LARGE_RADIUS ? 1250
                                                : 800,
                         !(flags & PLAYS_ONCE)};
    self->next_think = flags & (STARTS_SILENT | PLAYS_ONCE) ? NEVER : 0;
    return speaker->sound != NO_SOUND;
}

/* A name that starts with * is a sound of the player's model. */
static bool spawn_speaker(Level *level, Entity *self) {
    const char *name = entity_text(self, "noise");
    name += strspn(name, "/\\");
    uint32_t flags = self->spawnflags;
    Speaker *speaker = self->state;
    *speaker =
        (Speaker){level_sound(level, name[0] == '*' ? "" : name, entity_key_place(self, "noise")), 1, 1,
                  flags & (GLOBAL | AT_PLAYER) ? INFINITY : QUAKE3_RANGE, flags & (LOOP_ON | LOOP_OFF)};
    if (flags & LOOP_ON)
        self->next_think = 0;
    else if (!speaker->loops && entity_number(level, self, "wait", 0) > 0)
        self->next_think = level->time + entity_varied_wait(level, self, 0);
    return speaker->sound != NO_SOUND;
}

static const KeyInfo ambient_keys[] = {
    {"message", KEY_SOUND, "", "A soundDef or a sound file", NULL},
    {"health", KEY_NUMBER, "10", "Volume, from 0 to 10", NULL},
    {"pitch", KEY_NUMBER, "100", "Percent", NULL},
    {"spawnflags", KEY_FLAGS, "0", "",
     "1=Heard everywhere|2=Small radius|8=Large radius|16=Starts silent|32=Not looped"},
    {0}};
static const KeyInfo speaker_keys[] = {
    {"noise", KEY_SOUND, "", "A soundDef or a sound file", NULL},
    {"wait", KEY_NUMBER, "0", "Seconds between playings by itself; 0 is none", NULL},
    {"random", KEY_NUMBER, "0", "Seconds by which the wait varies either way", NULL},
    {"spawnflags", KEY_FLAGS, "0", "", "1=Looped, starts on|2=Looped, starts off|4=Heard everywhere"},
    {0}};

const EntityClass speaker_classes[] = {
    {.info = {"ambient_generic",
              "A looping sound that triggering turns on and off, or a single one that it plays",
              false,
              {name_keys, ambient_keys}},
     .state_size = sizeof(Speaker),
     .spawn = spawn_ambient,
     .think = think,
     .trigger = trigger},
    {.info = {"target_speaker",
              "Quake 3's sound: looped, repeated, or played when triggered",
              false,
              {name_keys, speaker_keys}},
     .state_size = sizeof(Speaker),
     .spawn = spawn_speaker,
     .think = think,
     .trigger = trigger},
    {.info.name = NULL}};
