#include "engine/play/interface.h"

#include "engine/platform/input_keys.h"
#include "engine/play/controls_card.h"

/* This is as in Quake and Source, so that a player's sensitivity carries over. */
#define DEGREES_PER_COUNT 0.022F
#define STICK_PITCH_SHARE 0.65F /* The stick pitches more slowly than it yaws. */

static void run_text(void *session, const char *text) {
    session_command(session, text);
}

static void run_toggle_console(void *user, const CommandCall *call) {
    (void)call;
    Interface *interface = user;
    interface->console_is_open = !interface->console_is_open;
    interface->menu.is_open = false;
    transcript_dismiss(interface->transcript);
}

static void run_clear(void *user, const CommandCall *call) {
    (void)call;
    transcript_clear(((Interface *)user)->transcript);
}

void interface_init(Interface *interface, Session *session, Transcript *transcript) {
    static const CommandDef commands[] = {
        {"toggleconsole", "", "Opens or closes the console", 0, 0, run_toggle_console},
        {"clear", "", "Empties the console", 0, 0, run_clear}};
    *interface = (Interface){.session = session, .transcript = transcript, .menu.session = session};
    DiagnosticSink diagnostics = files_content(session_files(session))->diagnostics;
    const ConsoleImport *console = console_import(session_console(session));
    settings_init(&interface->settings, session_console(session), diagnostics);
    binds_init(&interface->binds, &(BindsDef){console, diagnostics, session, run_text});
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        console->add_command(console->context, &commands[i], interface);
}

void interface_free(Interface *interface) {
    binds_free(&interface->binds);
    main_menu_free(&interface->menu);
}

bool interface_is_playing(const Interface *interface) {
    ClientModule *module = session_client(interface->session);
    return !interface->console_is_open && !interface->menu.is_open && !client_module_has_menu(module);
}

static bool types_in_menu(const Interface *interface) {
    return !interface->console_is_open && !interface->menu.is_open &&
           client_module_takes_text(session_client(interface->session));
}

bool interface_is_typing(const Interface *interface) {
    return interface->console_is_open || types_in_menu(interface);
}

static void type_in_menu(Interface *interface, const char *text) {
    ClientModule *module = session_client(interface->session);
    module->exports.menu_text(module->client, text);
}

static void set(Interface *interface, Setting setting, float value) {
    cvar_set(interface->settings.console, interface->settings.cvars[setting], value);
}

static MenuAction menu_action(const char *key) {
    static const char *const keys[] = {
        [MENU_UP] = "uparrow w pad_up pad_stick_up",
        [MENU_DOWN] = "downarrow s pad_down pad_stick_down",
        [MENU_LEFT] = "leftarrow a pad_left pad_stick_left",
        [MENU_RIGHT] = "rightarrow d pad_right pad_stick_right",
        [MENU_PAGE_UP] = "pgup pad_lb",
        [MENU_PAGE_DOWN] = "pgdn pad_rb",
        [MENU_SCROLL_UP] = "mwheelup",
        [MENU_SCROLL_DOWN] = "mwheeldown",
        [MENU_ACCEPT] = "enter kp_enter space pad_a",
        [MENU_BACK] = "escape mouse2 pad_b pad_start",
        [MENU_CLICK] = "mouse1",
    };
    for (size_t action = 0; action < COUNT_OF(keys); action++)
        for (Str rest = str_of(keys[action] ? keys[action] : ""), name; str_split(&rest, " ", &name);)
            if (str_is(name, key))
                return (MenuAction)action;
    return MENU_NOTHING;
}

static void tell_menu(Interface *interface, const Canvas *canvas, MenuInput input) {
    ClientModule *module = session_client(interface->session);
    if (interface->menu.is_open)
        main_menu_handle(&interface->menu, canvas, input);
    else if (client_module_has_menu(module))
        module->exports.menu_input(module->client, input);
}

static void run_bind(Interface *interface, const InputEvent *press) {
    interface->skips_text = true;
    if (!press->is_repeat)
        binds_press(&interface->binds, press->key);
}

static bool is_console_key(const Interface *interface, const char *key) {
    return text_equal(binds_command(&interface->binds, key), "toggleconsole");
}

bool interface_key_starts_typing(const Interface *interface, const char *key) {
    return is_console_key(interface, key) || text_equal(binds_command(&interface->binds, key), "paintmenu");
}

static bool works_everywhere(const Interface *interface, const char *key) {
    return (key[0] == 'f' && ascii_is_digit(key[1])) || is_console_key(interface, key);
}

/* The text of such a key follows as an event of its own. */
static bool is_typed(const InputEvent *press) {
    Str key = str_of(press->key);
    return key.length == 1 || press->letter || str_is(key, "space") || str_is(key, "semicolon");
}

static void press_in_menu(Interface *interface, const Canvas *canvas, const InputEvent *press) {
    MenuAction action = menu_action(press->key);
    if (action == MENU_NOTHING && !interface->menu.is_open &&
        binds_command(&interface->binds, press->key)[0] != '+')
        run_bind(interface, press); /* The key that opened the client's menu closes it. */
    else if (!press->is_repeat || (action != MENU_ACCEPT && action != MENU_BACK))
        tell_menu(interface, canvas, (MenuInput){action, press->x, press->y});
}

/* Closes what is on top, or else opens the menu. */
static void press_escape(Interface *interface, const Canvas *canvas) {
    if (interface->console_is_open)
        run_toggle_console(interface, NULL);
    else if (setting_is_on(&interface->settings, SETTING_SHOW_CONTROLS))
        set(interface, SETTING_SHOW_CONTROLS, 0);
    else if (interface_is_playing(interface))
        main_menu_open(&interface->menu);
    else
        tell_menu(interface, canvas, (MenuInput){.action = MENU_BACK});
}

static void press_key(Interface *interface, const Canvas *canvas, const InputEvent *press) {
    Str key = str_of(press->key);
    interface->uses_pad = str_starts_with(key, PAD_KEY_PREFIX);
    interface->skips_text = false;
    if (press->alt && str_is(key, "enter")) {
        if (!press->is_repeat)
            set(interface, SETTING_FULLSCREEN, !setting_is_on(&interface->settings, SETTING_FULLSCREEN));
    } else if (str_is(key, "escape") || str_is(key, "pad_start")) {
        if (!press->is_repeat)
            press_escape(interface, canvas);
    } else if (interface_is_playing(interface) || works_everywhere(interface, press->key)) {
        run_bind(interface, press);
    } else if (interface->console_is_open) {
        console_view_handle(&interface->console, interface->transcript, interface->session, press);
    } else if (types_in_menu(interface) && str_is(key, "backspace")) {
        type_in_menu(interface, "\b");
    } else if (types_in_menu(interface) && is_typed(press)) {
        interface->skips_text = press->is_repeat; /* The key that opened the menu may still be down. */
    } else {
        press_in_menu(interface, canvas, press);
    }
}

static void look(Interface *interface, const InputEvent *motion) {
    float degrees = DEGREES_PER_COUNT * setting_value(&interface->settings, SETTING_SENSITIVITY);
    interface->pitch += motion->y * degrees;
    interface->yaw -= motion->x * degrees;
}

void interface_handle(Interface *interface, const Canvas *canvas, const InputEvent *event) {
    bool was_playing = interface_is_playing(interface);
    switch (event->kind) {
    case INPUT_PRESS:
        press_key(interface, canvas, event);
        break;
    case INPUT_RELEASE:
        binds_release(&interface->binds, event->key);
        break;
    case INPUT_TEXT:
        if (interface->console_is_open && !interface->skips_text)
            console_view_handle(&interface->console, interface->transcript, interface->session, event);
        else if (types_in_menu(interface) && !interface->skips_text)
            type_in_menu(interface, event->text);
        interface->skips_text = false;
        break;
    case INPUT_LOOK:
        if (was_playing)
            look(interface, event);
        break;
    case INPUT_POINTER:
        if (!interface->console_is_open)
            tell_menu(interface, canvas,
                      (MenuInput){event->is_dragging ? MENU_DRAG : MENU_POINT, event->x, event->y});
        break;
    case INPUT_RESIZED:
        set(interface, SETTING_WIDTH, event->x);
        set(interface, SETTING_HEIGHT, event->y);
        break;
    case INPUT_UNFOCUSED:
        binds_release_all(&interface->binds);
        break;
    case INPUT_DROP: /* It may replace the session, so whoever owns that deals with it. */
        break;
    case INPUT_QUIT:
        session_command(interface->session, "quit");
        break;
    }
    if (was_playing && !interface_is_playing(interface))
        binds_release_all(&interface->binds);
}

/* Applies the dead zone and the response curve. A power above 1 gives finer control near the middle. */
static Stick shaped(Stick stick, float dead_zone, float power) {
    float reach = hypotf(stick.x, stick.y);
    if (reach <= dead_zone)
        return (Stick){0, 0};
    float factor = powf(minf((reach - dead_zone) / (1 - dead_zone), 1), power) / reach;
    return (Stick){stick.x * factor, stick.y * factor};
}

void interface_steer(Interface *interface, Stick left, Stick right, float seconds) {
    const Settings *settings = &interface->settings;
    if (!interface_is_playing(interface))
        left = right = (Stick){0, 0};
    left = shaped(left, setting_value(settings, SETTING_DEAD_ZONE), 1);
    right = shaped(right, setting_value(settings, SETTING_DEAD_ZONE), 2);
    float degrees = setting_value(settings, SETTING_STICK_SPEED) * seconds;
    float pitch = interface->pitch + right.y * degrees * STICK_PITCH_SHARE;
    ClientModule *module = session_client(interface->session);
    module->exports.steer(module->client, setting_is_on(settings, SETTING_INVERT) ? -pitch : pitch,
                          interface->yaw - right.x * degrees, -left.y, left.x);
    interface->pitch = interface->yaw = 0;
}

static const char *key_for(void *context, const char *command) {
    Interface *interface = context;
    const char *key = binds_key_for(&interface->binds, command, interface->uses_pad);
    if (!key)
        return NULL;
    char label[32];
    input_key_label(key, label, sizeof label);
    const NameImport *names = session_names(interface->session);
    return names->text(names->context, names->intern(names->context, label));
}

/* A mod's own client may lack the variable. */
static bool client_shows(const Interface *interface, const char *variable, bool if_lacking) {
    const Cvar *cvar = console_find_cvar(interface->settings.console, variable);
    return cvar ? cvar->value != 0 : if_lacking;
}

void interface_draw(Interface *interface, const Canvas *canvas, float blend) {
    bool shows_card = setting_is_on(&interface->settings, SETTING_SHOW_CONTROLS);
    ClientFrame frame = {canvas->width, canvas->height,
                         blend,         interface->menu.is_open || interface->console_is_open || shows_card,
                         interface,     key_for};
    ClientModule *module = session_client(interface->session);
    client_module_draw(module, session_snapshot(interface->session), &frame);
    if (shows_card)
        controls_card_draw(canvas, &interface->binds);
    else if (interface->menu.is_open)
        main_menu_draw(&interface->menu, canvas);
    if (interface->console_is_open) {
        console_view_draw(&interface->console, interface->transcript, canvas);
        return;
    }
    if (client_shows(interface, "hud", true))
        transcript_draw_latest(interface->transcript, canvas, client_module_has_menu(module));
    bool left_is_taken = client_module_has_menu(module) || client_shows(interface, "show_surfaces", false);
    transcript_draw_problems(interface->transcript, canvas, left_is_taken);
}
