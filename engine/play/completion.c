#include "engine/play/completion.h"

#include "engine/platform/input_keys.h"
#include "lib/core/map_path.h"
#include "lib/core/model_path.h"
#include "lib/core/name_map.h"
#include "lib/formats/entity_text.h"

enum { LISTED_LIMIT = 120 };

typedef struct Candidates {
    Session *session;
    const char *typed;
    Str previous; /* This is the word before. */
    NameMap offered;
    ARRAY(const char *) words;
    Arena arena;
} Candidates;

static void offer(Candidates *candidates, Str word) {
    if (!str_starts_with(word, candidates->typed) || name_map_get(&candidates->offered, word) != NOT_FOUND)
        return;
    ARRAY_PUSH(candidates->words, arena_string(&candidates->arena, word));
    name_map_set(&candidates->offered, str_of(ARRAY_LAST(candidates->words)), 0);
}

static void offer_each(Candidates *candidates, const char *words) {
    for (Str rest = str_of(words), word; str_split(&rest, " ", &word);)
        offer(candidates, word);
}

static void offer_path(void *user, const char *path) {
    offer(user, str_of(path));
}

static void offer_model(void *user, const char *path) {
    if (is_model_path(path))
        offer(user, str_of(path));
}

static void offer_files(Candidates *candidates, const char *pattern, ContentVisitor *visit) {
    const Content *content = files_content(session_files(candidates->session));
    content->list(content->context, pattern, CONTENT_ALL, visit, candidates);
}

static void offer_entries(Candidates *candidates, bool only_variables) {
    ConsoleEntry entry;
    for (size_t i = 0; console_entry(session_console(candidates->session), i, &entry); i++)
        if (entry.cvar || !only_variables)
            offer(candidates, str_of(entry.name));
}

static void offer_surfaces(Candidates *candidates) {
    const Snapshot *snapshot = session_snapshot(candidates->session);
    const NameImport *names = session_names(candidates->session);
    for (size_t i = 0; i < snapshot->surface_count; i++)
        offer(candidates, str_of(names->text(names->context, snapshot->surfaces[i].name)));
}

static EntityList map_entities(Candidates *candidates) {
    const Map *map = session_map(candidates->session);
    return entity_text_parse(&candidates->arena, map->entity_text, map->entity_file, ENTITY_LIMIT,
                             (DiagnosticSink){0});
}

static void offer_targetnames(Candidates *candidates) {
    EntityList list = map_entities(candidates);
    for (size_t i = 0; i < list.count; i++)
        if (*entity_keys_text(&list.entities[i], "targetname"))
            offer(candidates, str_of(entity_keys_text(&list.entities[i], "targetname")));
}

/* Offers those of the entity that the word before names; of any class, if the map has none of that name. */
static void offer_inputs(Candidates *candidates) {
    EntityList list = map_entities(candidates);
    NameMap classes = {0};
    for (size_t i = 0; i < list.count; i++)
        if (str_is(candidates->previous, entity_keys_text(&list.entities[i], "targetname")))
            name_map_set(&classes, str_of(entity_keys_text(&list.entities[i], "classname")), 0);
    GameModule *game = session_game(candidates->session);
    for (size_t type = 0; game_module_class(game, type); type++) {
        if (classes.count && name_map_get(&classes, str_of(game_module_class(game, type)->name)) == NOT_FOUND)
            continue;
        PortInfo input;
        for (size_t i = 0; game_module_input(game, type, i, &input); i++)
            offer(candidates, str_of(input.name));
    }
    name_map_free(&classes);
}

/* Offers words for an argument, going by its name in the command's usage. */
static void offer_kind(Candidates *candidates, Str kind) {
    GameModule *game = session_game(candidates->session);
    if (str_is(kind, "COMMAND") || str_is(kind, "VARIABLE"))
        offer_entries(candidates, str_is(kind, "VARIABLE"));
    else if (str_is(kind, "SURFACE"))
        offer_surfaces(candidates);
    else if (str_is(kind, "MODEL"))
        offer_files(candidates, MODEL_FOLDER "**/*", offer_model);
    else if (str_is(kind, "NAME"))
        offer_targetnames(candidates);
    else if (str_is(kind, "INPUT"))
        offer_inputs(candidates);
    else if (str_is(kind, "SHAPE"))
        offer_each(candidates, "box capsule cylinder sphere");
    for (size_t i = 0; str_is(kind, "CLASS") && game_module_class(game, i); i++)
        offer(candidates, str_of(game_module_class(game, i)->name));
}

static void offer_argument(Candidates *candidates, const ConsoleEntry *entry, size_t position) {
    Str name = str_of(entry->name), rest = str_of(entry->arguments ? entry->arguments : ""),
        kind = str_of("");
    for (size_t i = 0; i < position; i++)
        if (!str_split(&rest, " [].", &kind))
            return;
    if (entry->cvar && entry->cvar->def.words) {
        offer_each(candidates, entry->cvar->def.words);
    } else if (str_is(name, "map")) {
        map_path_list(files_content(session_files(candidates->session)), offer_path, candidates);
    } else if (str_is(name, "exec")) {
        offer_files(candidates, "*.cfg", offer_path);
        offer_files(candidates, "scripts/*.cfg", offer_path);
    } else if (str_ends_with(name, "bind") && position == 1) {
        for (size_t i = 0; input_key_name(i); i++)
            offer(candidates, str_of(input_key_name(i)));
    } else if (str_is(name, "help")) {
        offer_kind(candidates, str_of("COMMAND"));
    } else {
        for (Str choice; str_split(&kind, "|", &choice);)
            offer_kind(candidates, choice);
    }
}

/* `before` is the command's words up to the one being typed. */
static void gather(Candidates *candidates, Str before) {
    Str name;
    if (!str_split(&before, " ", &name)) {
        offer_entries(candidates, false);
        return;
    }
    size_t position = 1;
    Str last = name;
    for (Str word; str_split(&before, " ", &word); position++)
        last = word;
    candidates->previous = last;
    if (str_is(last, "surfdata") || str_is(last, "SetSurface")) {
        offer_surfaces(candidates);
        return;
    }
    if (str_is(last, "model") || str_is(last, "gibmodel")) {
        offer_kind(candidates, str_of("MODEL"));
        return;
    }
    ConsoleEntry entry;
    for (size_t i = 0; console_entry(session_console(candidates->session), i, &entry); i++)
        if (str_is(name, entry.name))
            offer_argument(candidates, &entry, position);
}

static int by_name(const void *a, const void *b) {
    return str_compare(str_of(*(const char *const *)a), str_of(*(const char *const *)b));
}

static void list(Candidates *candidates) {
    ARRAY_SORT(candidates->words, by_name);
    const char *line = "";
    for (size_t i = 0; i < candidates->words.count && i < LISTED_LIMIT; i++)
        line = arena_format(&candidates->arena, "%s  %s", line, candidates->words.items[i]);
    if (candidates->words.count > LISTED_LIMIT)
        line = arena_format(&candidates->arena, "%s  and %zu more", line,
                            candidates->words.count - LISTED_LIMIT);
    const ConsoleImport *console = console_import(session_console(candidates->session));
    console->print(console->context, line);
}

static Str common_start(const Candidates *candidates) {
    Str common = str_of(candidates->words.items[0]);
    for (size_t i = 1; i < candidates->words.count; i++) {
        const char *word = candidates->words.items[i];
        size_t length = 0;
        while (length < common.length && ascii_lower(word[length]) == ascii_lower(common.text[length]))
            length++;
        while (length > 0 && (word[length] & 0xC0) == 0x80) /* They differ inside a UTF-8 character. */
            length--;
        common.length = length;
    }
    return common;
}

static void extend(LineEdit *edit, Candidates *candidates) {
    Str common = common_start(candidates);
    size_t typed = strlen(candidates->typed);
    bool is_settled = candidates->words.count == 1;
    if (!is_settled && common.length == typed) {
        list(candidates);
        return;
    }
    /* A name from a file must stay one word, whatever is in it. */
    const char *word = arena_string(&candidates->arena, common);
    bool needs_quotes = strpbrk(word, " \t;") || strstr(word, "//");
    if (strpbrk(word, "\"\n") || strstr(word, "\xE2\x80") || (needs_quotes && !is_settled)) {
        list(candidates);
        return;
    }
    line_edit_erase(edit, typed);
    line_edit_insert(edit, str_of(needs_quotes ? arena_format(&candidates->arena, "\"%s\"", word) : word));
    if (is_settled && edit->text[edit->cursor] != ' ')
        line_edit_insert(edit, str_of(" "));
}

void completion_apply(LineEdit *edit, Session *session) {
    size_t word = edit->cursor, command;
    while (word > 0 && !strchr(" ;", edit->text[word - 1]))
        word--;
    for (command = word; command > 0 && edit->text[command - 1] != ';';)
        command--;
    Candidates candidates = {.session = session};
    candidates.typed = arena_string(&candidates.arena, (Str){edit->text + word, edit->cursor - word});
    gather(&candidates, (Str){edit->text + command, word - command});
    if (candidates.words.count)
        extend(edit, &candidates);
    ARRAY_FREE(candidates.words);
    name_map_free(&candidates.offered);
    arena_free(&candidates.arena);
}
