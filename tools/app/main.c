/* Reads the command line, and runs the command that it names. */
#include "engine/api/version.h"
#include "engine/platform/os.h"
#include "engine/platform/terminal.h"
#include "engine/play/play.h"
#include "lib/core/diagnostic_log.h"
#include "lib/core/map_path.h"
#include "lib/core/report.h"
#include "tools/app/commands.h"

#include <errno.h>
#include <stdio.h>

typedef enum FlagKind { FLAG_SWITCH, FLAG_TEXT, FLAG_FOLDER, FLAG_SECONDS, FLAG_SEED } FlagKind;

typedef struct Flag {
    const char *name;
    FlagKind kind;
    size_t offset; /* For switches and texts, this locates the field in Options. */
} Flag;

static const Flag flags[] = {{"--game", FLAG_FOLDER, 0},
                             {"--seconds", FLAG_SECONDS, 0},
                             {"--seed", FLAG_SEED, 0},
                             {"--exec", FLAG_TEXT, offsetof(Options, exec)},
                             {"--wav", FLAG_TEXT, offsetof(Options, wav)},
                             {"-o", FLAG_TEXT, offsetof(Options, output)},
                             {"--format", FLAG_TEXT, offsetof(Options, format)},
                             {"--shape", FLAG_TEXT, offsetof(Options, shape)},
                             {"--size", FLAG_TEXT, offsetof(Options, size)},
                             {"--speed", FLAG_TEXT, offsetof(Options, speed)},
                             {"--json", FLAG_SWITCH, offsetof(Options, json)},
                             {"--strict", FLAG_SWITCH, offsetof(Options, strict)},
                             {"--suggest", FLAG_SWITCH, offsetof(Options, suggest)},
                             {"--allow-native", FLAG_SWITCH, offsetof(Options, allow_native)}};

typedef struct CommandLine {
    const Command *command;
    Options options;
    bool given[COUNT_OF(flags)];
    bool wants_help, wants_version;
} CommandLine;

#define USAGE_ERROR(...)                                                                                     \
    (report_error(diagnostic_printer(stderr), "usage", place_in(NULL), __VA_ARGS__), false)

static const Command *find_command(const char *name) {
    for (size_t i = 0; command_at(i); i++)
        if (strcmp(command_at(i)->name, name) == 0)
            return command_at(i);
    return NULL;
}

static void print_help(FILE *out, const Command *only) {
    for (size_t i = 0; command_at(i); i++) {
        const Command *command = command_at(i);
        if (!only || command == only)
            fprintf(out, "scuff %s %s\n    %s\n", command->name, command->usage, command->help);
    }
    if (only)
        fprintf(out, "\nFor example:\n    scuff %s %s\n", only->name, only->example);
    fputs(
        "\nEvery command takes --game DIR, which may repeat: a later folder hides an earlier one's files.\n"
        "MAP is a name or a path. NAME.map is a source in maps/ or mapsrc/, which needs no compiler;\n"
        "a bare NAME is the .bsp, or the .map where there is none.\n"
        "`scuff PATH` plays a map or a folder as if it were dropped on the program, and finds its --game.\n",
        out);
}

static bool set_flag(Options *options, const Flag *flag, const char *value) {
    char *field = (char *)options + flag->offset, *end = NULL;
    switch (flag->kind) {
    case FLAG_SWITCH:
        *(bool *)field = true;
        return !value || USAGE_ERROR("%s takes no value", flag->name);
    case FLAG_TEXT:
        *(const char **)field = value;
        return true;
    case FLAG_FOLDER:
        ARRAY_PUSH(options->games, value);
        return true;
    case FLAG_SECONDS:
        return (str_to_double(str_of(value), &options->seconds) && options->seconds >= 0) ||
               USAGE_ERROR("--seconds needs a number of 0 or more, not '%s'", value);
    case FLAG_SEED:
        errno = 0;
        options->seed = strtoull(value, &end, 10);
        return (*value && !*end && !errno) || USAGE_ERROR("--seed needs a whole number, not '%s'", value);
    }
    return false;
}

/* Reads the flag at *word, as "--flag VALUE" or "--flag=VALUE", and leaves *word on the last word used. */
static bool read_flag(CommandLine *line, char ***word) {
    Str name = {**word, strcspn(**word, "=")};
    const char *value = name.text[name.length] ? name.text + name.length + 1 : NULL;
    Suggestion suggestion = suggestion_for(name);
    for (size_t i = 0; i < COUNT_OF(flags); i++) {
        suggestion_offer(&suggestion, str_of(flags[i].name));
        if (!str_is(name, flags[i].name))
            continue;
        line->given[i] = true;
        if (flags[i].kind != FLAG_SWITCH && !value) {
            value = *++*word;
            if (!value)
                return USAGE_ERROR("%s needs a value", flags[i].name);
        }
        return set_flag(&line->options, &flags[i], value);
    }
    return USAGE_ERROR("unknown flag '%.*s'%s", STR_ARGS(name), suggestion_hint(&suggestion));
}

static bool read_words(CommandLine *line, char **word) {
    for (bool flags_ended = false; *word; word++) {
        bool is_flag = !flags_ended && (*word)[0] == '-' && (*word)[1];
        bool is_first = !line->command && !line->options.arguments.count;
        if (is_flag && strcmp(*word, "--") == 0) {
            flags_ended = true;
        } else if ((is_flag && (strcmp(*word, "--help") == 0 || strcmp(*word, "-h") == 0)) ||
                   (is_first && strcmp(*word, "help") == 0)) {
            line->wants_help = true;
        } else if (is_flag && strcmp(*word, "--version") == 0) {
            line->wants_version = true;
        } else if (is_flag) {
            if (!read_flag(line, &word))
                return false;
        } else if (is_first && find_command(*word)) {
            line->command = find_command(*word);
        } else {
            ARRAY_PUSH(line->options.arguments, *word);
        }
    }
    return true;
}

static bool takes_flag(const Command *command, const Flag *flag) {
    for (Str rest = str_of(command->usage), word; str_split(&rest, " []|", &word);)
        if (str_is(word, flag->name))
            return true;
    return flag->kind == FLAG_FOLDER;
}

static bool names_map(const Options *options, const char *typed) {
    Arena arena = {0};
    Files *files = options_open_files(options, (DiagnosticSink){0});
    bool is_map = files && map_path_find(&arena, files_content(files), typed);
    arena_free(&arena);
    files_destroy(files);
    return is_map;
}

/* What is dropped on the program comes as paths, with no command and no flag. `scuff showcase` still means
 * the map, even beside a folder of that name. */
static bool is_drop(const CommandLine *line, char **words) {
    const Words *arguments = &line->options.arguments;
    for (size_t i = 0; words[i]; i++) {
        OsKind kind = os_status(words[i]).kind;
        bool is_bare = kind == OS_FOLDER || !strchr(words[i], '.');
        if (i >= arguments->count || words[i] != arguments->items[i] || kind == OS_MISSING ||
            (is_bare && names_map(&line->options, words[i])))
            return false;
    }
    return arguments->count;
}

/* `scuff chek` is a mistyped command rather than a map, unless there is such a map. */
static bool check_not_mistyped(const Options *options) {
    const char *typed = options->arguments.items[0];
    Suggestion suggestion = suggestion_for(str_of(typed));
    for (size_t i = 0; command_at(i); i++)
        suggestion_offer(&suggestion, str_of(command_at(i)->name));
    if (!suggestion_is_close(&suggestion) && options->arguments.count == 1)
        return true;
    return names_map(options, typed) ||
           USAGE_ERROR("unknown command '%s'%s", typed, suggestion_hint(&suggestion));
}

static bool check_usage(CommandLine *line) {
    int count = (int)line->options.arguments.count;
    if (!line->command && count && !check_not_mistyped(&line->options))
        return false;
    const Command *command = line->command = line->command ? line->command : command_at(0);
    for (size_t i = 0; i < COUNT_OF(flags); i++)
        if (line->given[i] && !takes_flag(command, &flags[i]))
            return USAGE_ERROR("`scuff %s` does not take %s", command->name, flags[i].name);
    return (count >= command->least && (command->most < 0 || count <= command->most)) ||
           USAGE_ERROR("too %s arguments for `scuff %s`", count < command->least ? "few" : "many",
                       command->name);
}

static int run(CommandLine *line, char **words) {
    bool understood = read_words(line, words);
    if (understood && line->wants_version) {
        puts("scuff " SCUFF_VERSION);
        return STATUS_DONE;
    }
    if (understood && line->wants_help) {
        print_help(stdout, line->command);
        return STATUS_DONE;
    }
    if (understood && is_drop(line, words)) {
        if (!words[1])
            return play_dropped(words[0]);
        understood = USAGE_ERROR("give or drop one map or one folder at a time");
    }
    if (understood && check_usage(line))
        return line->command->run(&line->options);
    if (line->command)
        fprintf(stderr, "usage: scuff %s %s [--game DIR]...\n", line->command->name, line->command->usage);
    else
        fputs("`scuff --help` lists the commands.\n", stderr);
    return STATUS_USAGE;
}

int main(int argc, char **argv) {
    os_ignore_closed_pipes();
    char **words = os_arguments(argv) + (argc > 0);
    const Command *named = *words ? find_command(*words) : NULL;
    terminal_start(!named || named == command_at(0));
    CommandLine line = {.options = {.seconds = -1, .seed = 1}};
    int status = run(&line, words);
    ARRAY_FREE(line.options.games);
    ARRAY_FREE(line.options.arguments);
    errno = 0;
    if (fflush(stdout) != 0 || ferror(stdout)) {
        report_error(diagnostic_printer(stderr), "write-failed", place_in(NULL),
                     "cannot write to standard output: %s",
                     errno && !OS_IS_WINDOWS ? os_error() : "the disk is full or the pipe was closed");
        status = STATUS_FAILED;
    }
    if (status != STATUS_DONE)
        terminal_show_failure();
    return status;
}
