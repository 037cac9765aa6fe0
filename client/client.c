/* The client module's entry point, which hands each call on to the part that it concerns. */
#include "engine/api/client.h"

#include "client/camera.h"
#include "client/contact_view.h"
#include "client/controls.h"
#include "client/effects.h"
#include "client/held_view.h"
#include "client/hud.h"
#include "client/inspector.h"
#include "client/link_labels.h"
#include "client/link_lines.h"
#include "client/paint_menu.h"
#include "client/piece_view.h"
#include "client/sounds.h"
#include "client/spawn_menu.h"
#include "client/surface_tints.h"
#include "engine/api/layout.h"

enum {
    CVAR_FOV,
    CVAR_HUD,
    CVAR_INSPECTOR,
    CVAR_SURFACES,
    CVAR_CONTACTS,
    CVAR_LINKS,
    CVAR_PIECES,
    CVAR_COUNT
};

static const CvarDef cvar_defs[CVAR_COUNT] = {
    {"fov", "Field of view: degrees across a 4:3 window; a wider one sees more", 90, 50, 130, .saved = true},
    {"hud", "If 1, shows the crosshair, the ground's surface, messages and health", 1, 0, .max = 1},
    {"inspector", "If 1, describes what is under the crosshair", 0, 0, .max = 1},
    {"show_surfaces", "If 1, paints the world by surface, with a legend", 0, 0, .max = 1},
    {"show_contacts", "If 1, shows contact points and sleeping props, and names sounds as they play", 0, 0,
     .max = 1},
    {"show_links", "If 1, shows triggers, logic and the links between entities, which flash as they fire", 0,
     0, .max = 1},
    {"show_pieces", "If 1, draws models as the pieces that they collide by, and marks centres of mass", 0, 0,
     .max = 1},
};

struct Client {
    const ClientImport *import;
    const Cvar *cvars[CVAR_COUNT];
    const Map *map;
    double time; /* This is the time of the last tick seen. */
    float pitch; /* This is the game's pitch when it was last seen. */
    Controls controls;
    Sounds *sounds;
    Effects effects;
    CameraLag lag;
    HeldView held;
    Hud hud;
    SurfaceTints tints;
    ContactView contacts;
    Flashes flashes;
    SpawnMenu spawn_menu;
    PaintMenu paint_menu;
    Sprites sprites;
    Lines lines;
};

static bool is_on(const Client *client, int cvar) {
    return client->cvars[cvar]->value != 0;
}

static void toggle_spawn_menu(void *user, const CommandCall *call) {
    (void)call;
    Client *client = user;
    client->spawn_menu.is_open = !client->spawn_menu.is_open;
    client->paint_menu.is_open = false;
    spawn_menu_forget_models(&client->spawn_menu);
}

static void toggle_paint_menu(void *user, const CommandCall *call) {
    (void)call;
    Client *client = user;
    const ConsoleImport *console = client->import->console;
    if (client->paint_menu.is_open) {
        client->paint_menu.is_open = false;
    } else if (is_on(client, CVAR_INSPECTOR)) {
        client->spawn_menu.is_open = false;
        paint_menu_open(&client->paint_menu);
    } else {
        console->print(console->context, "Turn the inspector on to paint what it shows");
    }
}

static Client *create(const ClientImport *import) {
    Client *client = NEW(Client);
    client->import = client->effects.import = client->paint_menu.import = import;
    client->sounds = sounds_create(import);
    const ConsoleImport *console = import->console;
    controls_register(&client->controls, console, import->content->diagnostics);
    for (size_t i = 0; i < CVAR_COUNT; i++)
        client->cvars[i] = console->cvar(console->context, &cvar_defs[i]);
    console->add_command(
        console->context,
        &(CommandDef){"spawnmenu", "", "Opens or closes the menu of props", 0, 0, toggle_spawn_menu}, client);
    console->add_command(console->context,
                         &(CommandDef){"paintmenu", "",
                                       "Opens or closes the list of surfaces for what the inspector shows", 0,
                                       0, toggle_paint_menu},
                         client);
    return client;
}

static void destroy(Client *client) {
    sounds_destroy(client->sounds);
    effects_free(&client->effects);
    surface_tints_free(&client->tints);
    spawn_menu_reset(&client->spawn_menu);
    paint_menu_free(&client->paint_menu);
    ARRAY_FREE(client->held.visuals);
    ARRAY_FREE(client->sprites);
    ARRAY_FREE(client->lines);
    free(client);
}

static void start_map(Client *client, const Map *map, uint64_t seed) {
    client->map = map;
    client->controls.pitch = client->controls.yaw = 0;
    client->controls.scripted.ticks = 0;
    client->lag = (CameraLag){0};
    client->hud = (Hud){0};
    client->paint_menu.is_open = false;
    client->contacts.count = client->flashes.count = 0;
    sounds_reset(client->sounds);
    effects_start_map(&client->effects, map, seed);
    surface_tints_free(&client->tints);
    spawn_menu_reset(&client->spawn_menu);
}

static void stage_scripts(Client *client) {
    effects_stage(&client->effects);
}

static void settle_scripts(Client *client, bool keep) {
    effects_settle(&client->effects, keep);
    spawn_menu_forget_models(&client->spawn_menu);
}

static void steer(Client *client, float pitch, float yaw, float forward, float right) {
    controls_turn(&client->controls, client->pitch, pitch, yaw);
    client->controls.forward = forward;
    client->controls.right = right;
    paint_menu_sound(&client->paint_menu);
}

static void take_command(Client *client, UserCommand *command) {
    *command = controls_take_command(&client->controls);
}

static uint32_t wants(const Client *client) {
    if (!client->import->draw)
        return 0;
    return WANT_VISUALS | (is_on(client, CVAR_CONTACTS) ? WANT_CONTACTS : 0) |
           (is_on(client, CVAR_INSPECTOR) ? WANT_INSPECTION : 0) |
           (is_on(client, CVAR_LINKS) ? WANT_LINKS : 0);
}

static void receive(Client *client, const Snapshot *snapshot, const Event *events, size_t event_count) {
    sounds_receive(client->sounds, snapshot, events, event_count);
    client->pitch = snapshot->view.angles.x;
    client->controls.is_carrying = snapshot->view.carrying;
    for (size_t i = 0; i < event_count; i++)
        effects_receive(&client->effects, snapshot, &events[i]);
    if (!client->import->draw)
        return;
    for (size_t i = 0; i < event_count; i++) {
        if (events[i].kind == EVENT_MESSAGE)
            hud_show_message(&client->hud, client->import->names, &events[i], snapshot->time);
        if (is_on(client, CVAR_CONTACTS))
            contact_view_hear(&client->contacts, &events[i], snapshot->time);
    }
    if (is_on(client, CVAR_LINKS))
        flashes_receive(&client->flashes, client->import->names, snapshot, events, event_count);
    if (snapshot->time == client->time)
        return; /* These came from a command, between two ticks. */
    client->time = snapshot->time;
    camera_lag_tick(&client->lag, client->map, &snapshot->view);
    held_view_tick(&client->held, &snapshot->view);
    particles_tick(&client->effects.particles, client->map);
    hud_tick(&client->hud, snapshot);
    contact_view_tick(&client->contacts, snapshot);
}

static void draw_scene(Client *client, const Snapshot *snapshot, const Camera *camera, float blend) {
    client->sprites.count = client->lines.count = 0;
    decals_add_sprites(&client->effects.decals, snapshot, blend, &client->sprites);
    particles_add_sprites(&client->effects.particles, camera, blend, &client->sprites);
    if (is_on(client, CVAR_CONTACTS))
        contact_view_add_lines(snapshot, &client->lines);
    if (is_on(client, CVAR_LINKS))
        link_lines_add(client->map, snapshot, &client->flashes, camera, &client->lines);
    if (is_on(client, CVAR_PIECES))
        piece_view_add_lines(snapshot, camera, blend, &client->lines);
    if (is_on(client, CVAR_SURFACES))
        surface_tints_update(&client->tints, client->map, client->import->models, snapshot);
    Scene scene = {.eye = camera->eye,
                   .angles = camera->angles,
                   .fov = camera->fov,
                   .time = snapshot->time - (1 - blend) * TICK_SECONDS,
                   .blend = blend,
                   .snapshot = snapshot,
                   .sprites = client->sprites.items,
                   .sprite_count = client->sprites.count,
                   .lines = client->lines.items,
                   .line_count = client->lines.count,
                   .surface_tints = is_on(client, CVAR_SURFACES) ? client->tints.colours.items : NULL,
                   .shows_pieces = is_on(client, CVAR_PIECES)};
    client->import->draw->scene(client->import->draw->context, &scene);
}

static bool has_menu(const Client *client) {
    return client->spawn_menu.is_open || client->paint_menu.is_open;
}

static void draw(Client *client, const Snapshot *snapshot, const ClientFrame *frame) {
    const ClientImport *import = client->import;
    Camera camera = camera_place(&client->lag, &snapshot->view, frame->blend,
                                 controls_view_turn(&client->controls), client->cvars[CVAR_FOV]->value);
    snapshot = held_view_steady(&client->held, snapshot, &camera, frame->blend);
    draw_scene(client, snapshot, &camera, frame->blend);
    if (frame->covered)
        return;
    Canvas canvas = canvas_begin(CANVAS_TARGET(import->draw), frame->width, frame->height);
    if (is_on(client, CVAR_LINKS))
        link_labels_draw(&canvas, client->map, snapshot, &camera);
    if (is_on(client, CVAR_HUD))
        hud_draw(&client->hud, &canvas, import->names, snapshot, frame);
    if (is_on(client, CVAR_PIECES))
        piece_view_draw(&canvas, import->models, snapshot, &camera);
    if (is_on(client, CVAR_CONTACTS))
        contact_view_draw(&client->contacts, &canvas, import, &camera, snapshot);
    if (is_on(client, CVAR_INSPECTOR))
        inspector_draw(&canvas, snapshot, frame);
    if (client->spawn_menu.is_open)
        spawn_menu_draw(&client->spawn_menu, &canvas, import, snapshot);
    else if (client->paint_menu.is_open)
        paint_menu_draw(&client->paint_menu, &canvas, snapshot);
    else if (is_on(client, CVAR_SURFACES))
        surface_tints_draw_legend(&client->tints, &canvas, import->names, client->map, snapshot);
    if (is_on(client, CVAR_LINKS) && !has_menu(client))
        link_labels_draw_log(&canvas, &client->flashes, snapshot->time);
}

static void menu_input(Client *client, MenuInput input) {
    if (client->paint_menu.is_open)
        paint_menu_handle(&client->paint_menu, input);
    else
        spawn_menu_handle(&client->spawn_menu, client->import->console, input);
}

static bool takes_text(const Client *client) {
    return client->paint_menu.is_open;
}

static void menu_text(Client *client, const char *text) {
    paint_menu_type(&client->paint_menu, text);
}

const ClientExport *scuff_client_module(uint32_t engine_version) {
    static const ClientExport table = {.version = CLIENT_API_VERSION,
                                       .layout = &api_layout,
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
                                       .has_menu = has_menu,
                                       .menu_input = menu_input,
                                       .takes_text = takes_text,
                                       .menu_text = menu_text};
    return engine_version == CLIENT_API_VERSION ? &table : NULL;
}
