#include "engine/host/event_json.h"

#include "engine/audio/audio.h"
#include "lib/formats/json.h"

static void write_text(FILE *out, const char *key, const char *text) {
    json_next_key(out, key);
    json_text(out, text);
}

static void write_number(FILE *out, const char *key, float number) {
    json_next_key(out, key);
    json_number(out, number);
}

static void write_truth(FILE *out, const char *key, bool truth) {
    json_next_key(out, key);
    fputs(truth ? "true" : "false", out);
}

static void write_vector(FILE *out, const char *key, Vec3 vector) {
    json_next_key(out, key);
    json_vector(out, vector);
}

static const char *name_or_null(const Session *session, NameId name) {
    const NameImport *names = session_names(session);
    return name == NO_NAME ? NULL : names->text(names->context, name);
}

static void write_sound(FILE *out, const Session *session, const Event *event) {
    Audio *audio = session_audio(session);
    write_text(out, "sound", event->sound == NO_SOUND ? "" : audio_sound_name(audio, event->sound));
    write_text(out, "sample", audio_sample_path(audio, event->pick.sample));
    write_number(out, "gain", event->voice.gain);
    write_number(out, "pitch", event->voice.pitch);
    if (event->other != NO_NAME)
        write_text(out, "other", name_or_null(session, event->other));
    if (event->speed > 0)
        write_number(out, "speed", event->speed);
    if (event->foot != FOOT_NONE)
        write_text(out, "foot", event->foot == FOOT_LEFT ? "left" : "right");
    if (event->phase != PHASE_NONE)
        write_text(out, "phase", event->phase == PHASE_START ? "start" : "stop");
    if (event->effect != NO_NAME)
        write_text(out, "effect", name_or_null(session, event->effect));
    write_truth(out, "synth",
                audio_is_live(audio, event->sound, event->pick, &event->voice, event->phase != PHASE_NONE));
}

static void write_output(FILE *out, const Session *session, const Event *event) {
    write_text(out, "output", name_or_null(session, event->output));
    write_text(out, "target", name_or_null(session, event->target));
    write_text(out, "input", name_or_null(session, event->input));
    write_text(out, "parameter", name_or_null(session, event->parameter));
    write_text(out, "activator", name_or_null(session, event->activator));
    if (event->has_value)
        write_number(out, "value", event->value);
    else
        write_text(out, "value", NULL);
}

void event_write_json(FILE *out, const Session *session, const Event *event) {
    /* Whole numbers are printed, so that no locale applies. */
    long long microseconds = llround(event->time * 1e6);
    fprintf(out, "{\"t\": %lld.%06lld", microseconds / 1000000, microseconds % 1000000);
    write_text(out, "event", event_kind_name(event->kind));
    write_text(out, "entity", name_or_null(session, event->entity));
    write_vector(out, "origin", event->origin);
    write_text(out, "surface", name_or_null(session, event->surface));
    if (event->kind == EVENT_STATE) {
        write_vector(out, "velocity", event->velocity);
        write_vector(out, "angles", event->angles);
        write_number(out, "mass", event->mass);
        write_truth(out, "asleep", event->asleep);
        write_vector(out, "angularvelocity", event->angular_velocity);
    } else if (event->kind == EVENT_MESSAGE) {
        write_text(out, "text", name_or_null(session, event->text));
    } else if (event->kind == EVENT_OUTPUT) {
        write_output(out, session, event);
    } else {
        write_sound(out, session, event);
    }
    fputs("}\n", out);
}
