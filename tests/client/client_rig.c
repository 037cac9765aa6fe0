#include "tests/client/client_rig.h"

static void ignore_listener(void *context, const Listener *listener) {
    (void)context, (void)listener;
}

static VoiceId start_no_voice(void *context, SoundId sound, SoundPick pick, const VoiceParams *params,
                              bool loop) {
    (void)context, (void)sound, (void)pick, (void)params, (void)loop;
    return 0;
}

static void ignore_update(void *context, VoiceId voice, const VoiceParams *params) {
    (void)context, (void)voice, (void)params;
}

static void ignore_stop(void *context, VoiceId voice) {
    (void)context, (void)voice;
}

/* A sound's handle is the ID of its name. */
static const char *sound_name(void *context, SoundId sound) {
    const NameImport *names = context;
    return names->text(names->context, sound);
}

ClientRig *client_rig_create(const char *particles, bool has_window) {
    ClientRig *rig = NEW(ClientRig);
    rig->scratch = scratch_create();
    if (particles)
        scratch_write(rig->scratch, "particles/test.cfg", particles);
    const Content *content = scratch_content(rig->scratch, true);
    ContentFile file;
    assert_true(files_read_path("tests/data/lab.map", content->diagnostics, &file));
    rig->world = world_load(content, "lab", &file);
    files_release(&file);
    recorder_init(&rig->recorder);
    rig->console = console_create(content->diagnostics, (ConsoleOutput){0});
    rig->names = name_table_import(&rig->name_table);
    rig->voices =
        (VoiceImport){&rig->names, ignore_listener, start_no_voice, ignore_update, .stop = ignore_stop};
    rig->import = (ClientImport){.version = CLIENT_API_VERSION,
                                 .content = content,
                                 .console = console_import(rig->console),
                                 .names = &rig->names,
                                 .voices = &rig->voices,
                                 .draw = has_window ? &rig->recorder.import : NULL,
                                 .sound_name = sound_name};
    rig->module = scuff_client_module(CLIENT_API_VERSION);
    rig->client = rig->module->create(&rig->import);
    rig->module->start_map(rig->client, world_map(rig->world), 1);
    rig->snapshot.view = (View){.eye = {0, -1000, 64}, .previous_eye = {0, -1000, 64}, .health = 100};
    return rig;
}

void client_rig_destroy(ClientRig *rig) {
    rig->module->destroy(rig->client);
    world_free(rig->world);
    console_destroy(rig->console);
    name_table_free(&rig->name_table);
    recorder_free(&rig->recorder);
    scratch_destroy(rig->scratch);
    free(rig);
}

NameId client_rig_name(ClientRig *rig, const char *text) {
    return rig->names.intern(rig->names.context, text);
}

void client_rig_command(ClientRig *rig, const char *text) {
    Lexer lexer = console_lexer(text_decode(&rig->scratch->arena, text, strlen(text), "test"),
                                rig->import.content->diagnostics);
    while (console_run_next(rig->console, &lexer))
        continue;
}

UserCommand client_rig_take_command(ClientRig *rig) {
    UserCommand command = {0};
    rig->module->command(rig->client, &command);
    return command;
}

static void tick(ClientRig *rig, const Event *events, size_t count) {
    rig->snapshot.time += TICK_SECONDS;
    rig->module->receive(rig->client, &rig->snapshot, events, count);
}

void client_rig_send(ClientRig *rig, Event event) {
    tick(rig, &event, 1);
}

void client_rig_wait(ClientRig *rig, int ticks) {
    for (int i = 0; i < ticks; i++)
        tick(rig, NULL, 0);
}

static const char *key_for(void *context, const char *command) {
    (void)context;
    return command;
}

const Scene *client_rig_draw(ClientRig *rig, float blend) {
    rig->module->draw(rig->client, &rig->snapshot, &(ClientFrame){1280, 720, blend, .key_for = key_for});
    return &rig->recorder.scene;
}
