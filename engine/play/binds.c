#include "engine/play/binds.h"

#include "engine/platform/input_keys.h"
#include "lib/core/report.h"

static const char *const default_binds[][2] = {
    {"w", "+forward"},
    {"s", "+back"},
    {"a", "+moveleft"},
    {"d", "+moveright"},
    {"uparrow", "+forward"},
    {"downarrow", "+back"},
    {"leftarrow", "+moveleft"},
    {"rightarrow", "+moveright"},
    {"space", "+jump"},
    {"ctrl", "+duck"},
    {"rctrl", "+duck"},
    {"shift", "+speed"},
    {"rshift", "+speed"},
    {"e", "+use"},
    {"r", "+rotate"},
    {"mouse1", "+attack"},
    {"g", "throw"},
    {"v", "noclip"},
    {"q", "spawnmenu"},
    {"i", "toggle inspector"},
    {"t", "paintmenu"},
    {"u", "paint_undo"},
    {"n", "paint_next"},
    {"o", "toggle show_surfaces"},
    {"p", "toggle show_contacts"},
    {"l", "toggle show_links"},
    {"k", "toggle show_pieces"},
    {"f1", "toggle show_controls"},
    {"f11", "toggle vid_fullscreen"},
    {"f12", "screenshot"},
    {"`", "toggleconsole"},
    {"pad_a", "+jump"},
    {"pad_b", "+duck"},
    {"pad_x", "+use"},
    {"pad_y", "spawnmenu"},
    {"pad_rt", "+attack"},
    {"pad_rb", "+rotate"},
    {"pad_lt", "throw"},
    {"pad_lb", "+speed"},
    {"pad_down", "noclip"},
    {"pad_up", "toggle inspector"},
    {"pad_left", "toggle show_surfaces"},
    {"pad_right", "toggle show_contacts"},
    {"pad_rs", "toggle show_links"},
    {"pad_ls", "toggle show_pieces"},
    {"pad_back", "toggle show_controls"},
};

static Bind *find(const Binds *binds, const char *key) {
    for (size_t i = 0; i < binds->keys.count; i++)
        if (text_equal(binds->keys.items[i].key, key))
            return &binds->keys.items[i];
    return NULL;
}

static Bind *find_or_report(const Binds *binds, const CommandCall *call) {
    const char *key = call->words[1];
    if (text_equal(key, "escape") || text_equal(key, "pad_start")) {
        report_error(binds->def.diagnostics, "unknown-key", call->place, "%s always opens the menu", key);
        return NULL;
    }
    Bind *bind = find(binds, key);
    if (bind)
        return bind;
    Suggestion suggestion = suggestion_for(str_of(key));
    for (size_t i = 0; i < binds->keys.count; i++)
        suggestion_offer(&suggestion, str_of(binds->keys.items[i].key));
    report_error(binds->def.diagnostics, "unknown-key", call->place, "there is no key '%s'%s", key,
                 suggestion_hint(&suggestion));
    return NULL;
}

static void set(Bind *bind, const char *command) {
    bind->changed |= strcmp(bind->command ? bind->command : "", command) != 0;
    free(bind->command);
    bind->command = *command ? memory_copy_string(command) : NULL;
}

const char *bind_as_command(const Bind *bind, Arena *arena) {
    if (!bind->command)
        return arena_format(arena, "unbind %s", bind->key);
    /* Quotes do not nest, but a command with quotes in it came as separate words, and can go back as such. */
    const char *quote = strchr(bind->command, '"') ? "" : "\"";
    return arena_format(arena, "bind %s %s%s%s", bind->key, quote, bind->command, quote);
}

static const char *join_words(Arena *arena, const char *const *words, int count) {
    const char *text = "";
    for (int i = 0; i < count; i++) {
        bool is_plain = count == 1 || (*words[i] && !strpbrk(words[i], " \t;/"));
        text = arena_format(arena, is_plain ? "%s%s%s" : "%s%s\"%s\"", text, i ? " " : "", words[i]);
    }
    return text;
}

static void run_bind(void *user, const CommandCall *call) {
    Binds *binds = user;
    const Bind *named = call->count > 1 ? find_or_report(binds, call) : NULL;
    Arena arena = {0};
    for (size_t i = 0; i < binds->keys.count; i++) {
        Bind *bind = &binds->keys.items[i];
        if (named && bind == named && call->count > 2)
            set(bind, join_words(&arena, call->words + 2, call->count - 2));
        else if (named ? bind == named : call->count == 1 && bind->command)
            binds->def.console->print(binds->def.console->context, bind_as_command(bind, &arena));
    }
    arena_free(&arena);
}

static void run_unbind(void *user, const CommandCall *call) {
    Bind *bind = find_or_report(user, call);
    if (bind)
        set(bind, "");
}

static void run_unbind_all(void *user, const CommandCall *call) {
    (void)call;
    Binds *binds = user;
    for (size_t i = 0; i < binds->keys.count; i++)
        set(&binds->keys.items[i], "");
}

void binds_init(Binds *binds, const BindsDef *def) {
    static const CommandDef commands[] = {
        {"bind", "[KEY] [COMMAND]...", "Makes a key run a command; with none, shows what keys run", 0, -1,
         run_bind},
        {"unbind", "KEY", "Makes a key do nothing", 1, 1, run_unbind},
        {"unbindall", "", "Makes every key do nothing, but for Esc", 0, 0, run_unbind_all}};
    *binds = (Binds){.def = *def};
    for (size_t i = 0; input_key_name(i); i++)
        ARRAY_PUSH(binds->keys, (Bind){.key = input_key_name(i)});
    for (size_t i = 0; i < COUNT_OF(default_binds); i++)
        find(binds, default_binds[i][0])->command = memory_copy_string(default_binds[i][1]);
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        def->console->add_command(def->console->context, &commands[i], binds);
}

void binds_free(Binds *binds) {
    for (size_t i = 0; i < binds->keys.count; i++) {
        free(binds->keys.items[i].command);
        free(binds->keys.items[i].held);
    }
    ARRAY_FREE(binds->keys);
}

void binds_press(Binds *binds, const char *key) {
    Bind *bind = find(binds, key);
    if (!bind || !bind->command || bind->held)
        return;
    bind->held = memory_copy_string(bind->command);
    binds->def.run(binds->def.context, bind->held);
}

/* Takes the next +NAME that starts a command off the front of `rest`. */
static bool next_hold(Str *rest, Str *name) {
    for (Str command; str_split(rest, ";", &command);)
        if (str_split(&command, " \t", name) && name->text[0] == '+')
            return true;
    return false;
}

static bool is_held(const Binds *binds, Str name) {
    for (size_t i = 0; i < binds->keys.count; i++) {
        const char *held = binds->keys.items[i].held;
        for (Str rest = str_of(held ? held : ""), other; next_hold(&rest, &other);)
            if (str_equal(name, other))
                return true;
    }
    return false;
}

void binds_release(Binds *binds, const char *key) {
    Bind *bind = find(binds, key);
    if (!bind || !bind->held)
        return;
    char *held = bind->held;
    bind->held = NULL;
    Arena arena = {0};
    for (Str rest = str_of(held), name; next_hold(&rest, &name);)
        if (!is_held(binds, name))
            binds->def.run(binds->def.context, arena_format(&arena, "-%.*s", STR_ARGS(str_after(name, 1))));
    arena_free(&arena);
    free(held);
}

void binds_release_all(Binds *binds) {
    for (size_t i = 0; i < binds->keys.count; i++)
        if (binds->keys.items[i].held)
            binds_release(binds, binds->keys.items[i].key);
}

const char *binds_command(const Binds *binds, const char *key) {
    const Bind *bind = find(binds, key);
    return bind && bind->command ? bind->command : "";
}

const char *binds_key_for(const Binds *binds, const char *command, bool on_pad) {
    for (size_t i = 0; i < binds->keys.count; i++) {
        const Bind *bind = &binds->keys.items[i];
        if (bind->command && text_equal(bind->command, command) &&
            str_starts_with(str_of(bind->key), PAD_KEY_PREFIX) == on_pad)
            return bind->key;
    }
    return NULL;
}
