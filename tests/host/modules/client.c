/* A small client that prints what it is given, plays each sound, and draws a sprite and a line at each
 * visual. With `own_snapshot 1` it draws a snapshot of its own making, which lacks the first visual. */
#include "variant.h"

#include <stdarg.h>

enum { MOST_LOOPS = 64, MOST_MARKS = 4 };

struct Client {
    const ClientImport *import;
    const Cvar *own_snapshot;
    uint32_t buttons;
    VoiceId loops[MOST_LOOPS]; /* indexed by the remainder of a loop's number */
    Sprite sprites[MOST_MARKS];
    Line lines[MOST_MARKS];
};

__attribute__((format(printf, 2, 3))) static void say(const Client *client, const char *format, ...) {
    char line[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    TABLE(client->import, console)->print(TABLE(client->import, console)->context, line);
}

static const char *text_of(const Client *client, NameId name) {
    const NameImport *names = TABLE(client->import, names);
    return names->text(names->context, name);
}

static void attack(void *user, const CommandCall *call) {
    (void)call;
    ((Client *)user)->buttons = BUTTON_ATTACK;
}

static Client *create(const ClientImport *import) {
    static const CvarDef own_snapshot = {"own_snapshot", "", 0, 0, 1, NULL, false};
    const ConsoleImport *console = TABLE(import, console);
    EXPECT_ZERO(*import), EXPECT_ZERO(*TABLE(import, voices));
    Client *client = calloc(1, sizeof *client);
    if (!client || import->version != CLIENT_API_VERSION)
        abort();
    client->import = import;
    client->own_snapshot = console->cvar(console->context, &own_snapshot);
    console->add_command(console->context, &(CommandDef){"+attack", "", "", 0, 0, attack}, client);
    return client;
}

static void destroy(Client *client) {
    free(client);
}

static void start_map(Client *client, const Map *map, uint64_t seed) {
    (void)seed;
    char text[256];
    summarise_map(map, text, sizeof text);
    say(client, "client sees %s", text);
}

static void stage_scripts(Client *client) {
    (void)client;
}

static void settle_scripts(Client *client, bool keep) {
    (void)client, (void)keep;
}

static void steer(Client *client, float pitch, float yaw, float forward, float right) {
    (void)client, (void)pitch, (void)yaw, (void)forward, (void)right;
}

#ifdef API1
static UserCommand take_command(Client *client) {
    return (UserCommand){.buttons = client->buttons};
}
#else
static void take_command(Client *client, UserCommand *command) {
    EXPECT_ZERO(*command);
    command->buttons = client->buttons;
    SET_ADDED(*command);
}
#endif

static uint32_t wants(const Client *client) {
    return client->import->draw ? WANT_VISUALS | WANT_CONTACTS : 0;
}

/* Only the fields that every set of headers has are kept, so that all of them sound the same. */
static VoiceParams plain_voice(const VoiceParams *voice) {
    EXPECT_ZERO(*voice);
    VoiceParams plain = {.origin = voice->origin, .gain = voice->gain, .pitch = voice->pitch};
    SET_ADDED(plain);
    return plain;
}

static void hear(Client *client, const Event *event) {
    const VoiceImport *voices = TABLE(client->import, voices);
    EXPECT_ZERO(*event);
    say(client, "client hears %s %s foot %d %s", event_kind_name(event->kind),
        client->import->sound_name(voices->context, event->sound), event->foot, text_of(client, event->text));
    VoiceParams params = plain_voice(&event->voice);
    VoiceId *loop = &client->loops[event->loop % MOST_LOOPS];
    if (event->phase == PHASE_STOP)
        voices->stop(voices->context, *loop);
    else if (event->phase == PHASE_START)
        *loop = voices->start(voices->context, event->sound, event->pick, &params, true);
    else
        voices->start(voices->context, event->sound, event->pick, &params, false);
}

static void receive(Client *client, const Snapshot *snapshot, const Event *events, size_t event_count) {
    const VoiceImport *voices = TABLE(client->import, voices);
    EXPECT_ZERO(*snapshot), EXPECT_ZERO(snapshot->view);
    voices->listen(voices->context,
                   &(Listener){.origin = snapshot->view.eye, .angles = snapshot->view.angles});
    for (size_t i = 0; i < event_count; i++)
        hear(client, &events[i]);
    for (size_t i = 0; i < snapshot->loop_count; i++) {
        VoiceParams params = plain_voice(&snapshot->loops[i].voice);
        params.gain /= 2;
        voices->update(voices->context, client->loops[snapshot->loops[i].loop % MOST_LOOPS], &params);
    }
}

static void draw(Client *client, const Snapshot *snapshot, const ClientFrame *frame) {
    const DrawImport *out = client->import->draw;
    EXPECT_ZERO(*frame), EXPECT_ZERO(*out);
    const Colour white = {1, 1, 1, 1};
    size_t count = 0;
    for (; count < snapshot->visual_count && count < MOST_MARKS; count++) {
        const Visual *visual = &snapshot->visuals[count];
        EXPECT_ZERO(*visual);
        client->sprites[count] =
            (Sprite){.origin = visual->origin, .image = out->image(out->context, "mark")};
        client->lines[count] = (Line){.from = snapshot->view.eye, .to = visual->origin, .colour = white};
        SET_ADDED(client->sprites[count]), SET_ADDED(client->lines[count]);
    }
    Snapshot own = *snapshot;
    own.visuals += count ? 1 : 0;
    own.visual_count -= count ? 1 : 0;
    out->scene(out->context, &(Scene){.eye = snapshot->view.eye,
                                      .fov = 75,
                                      .snapshot = client->own_snapshot->value != 0 ? &own : snapshot,
                                      .sprites = client->sprites,
                                      .sprite_count = count,
                                      .lines = client->lines,
                                      .line_count = count});
    char text[256];
    snprintf(text, sizeof text, "health %.0f, %zu contacts, %s, width %.0f, press %s", snapshot->view.health,
             snapshot->contact_count, text_of(client, snapshot->surfaces[1].name), frame->width,
             frame->key_for(frame->context, "+use"));
    out->rectangle(out->context, 0, 0, frame->width, 20, white);
    out->text(out->context, out->character_width(out->context, 20), 0, 20, white, text);
}

#ifndef SHORTER
static bool has_menu(const Client *client) {
    return client->buttons;
}

static void menu_input(Client *client, MenuInput input) {
    say(client, "client's menu has action %d at %.0f", input.action, input.y);
}
#endif

const ClientExport *scuff_client_module(uint32_t engine_version) {
    static const ClientExport table = {.version = CLIENT_API_VERSION,
                                       .create = create,
                                       .destroy = destroy,
                                       .start_map = start_map,
                                       .stage_scripts = stage_scripts,
                                       .settle_scripts = settle_scripts,
                                       .steer = steer,
                                       .command = take_command,
                                       .wants = wants,
                                       .receive = receive,
                                       .draw = draw,
#ifndef SHORTER
                                       .has_menu = has_menu,
                                       .menu_input = menu_input,
#endif
                                       LAYOUT};
    return engine_version == CLIENT_API_VERSION ? &table : NULL;
}
