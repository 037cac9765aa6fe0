#include "engine/host/command_queue.h"

#include "engine/api/snapshot.h"
#include "engine/platform/os.h"
#include "lib/core/memory.h"
#include "lib/core/report.h"

#define LONGEST_SLEEP 1e9 /* seconds */

typedef struct Script Script;
struct Script {
    Arena arena;
    Lexer lexer;
    int depth; /* It is nested in this many `exec` commands. */
    Script *next;
};

/* The scripts of a lane run one after the other. A sleep holds up only its own lane. */
typedef struct Lane Lane;
struct Lane {
    Script *first;
    uint64_t sleep_ticks;
    bool abandon_exec; /* The nesting ran away. */
    Lane *next;
};

struct CommandQueue {
    CommandQueueDef def;
    Lane main; /* The lanes of typed commands follow this one. */
    Lane *running;
    int typed_lines;
};

/* Takes over the arena, which holds the text. */
static Script *new_script(const CommandQueue *queue, Arena arena, Text text) {
    Script *script = NEW(Script);
    *script = (Script){.arena = arena, .lexer = console_lexer(text, queue->def.content->diagnostics)};
    return script;
}

static Script *script_of_bytes(const CommandQueue *queue, const void *bytes, size_t size, const char *file,
                               int line) {
    Arena arena = {0};
    Text text = text_decode(&arena, bytes, size, file);
    text.first_line = line;
    return new_script(queue, arena, text);
}

static Script *load_script(const CommandQueue *queue, const char *path, Place asked_at) {
    const Content *content = queue->def.content;
    bool is_real = os_status(path).kind != OS_MISSING;
    if (!is_real && !content->exists(content->context, path, CONTENT_ALL)) {
        report_error(content->diagnostics, "missing-script", asked_at,
                     "cannot find the script '%s', here or in the game folders", path);
        return NULL;
    }
    ContentFile file;
    if (is_real ? !files_read_path(path, content->diagnostics, &file)
                : !content->read(content->context, path, CONTENT_ALL, &file))
        return NULL;
    Arena arena = {0};
    Text text;
    bool fits = text_decode_file(&arena, &file, content->diagnostics, &text);
    files_release(&file);
    return fits ? new_script(queue, arena, text) : NULL;
}

static void drop_first(Lane *lane) {
    Script *script = lane->first;
    lane->first = script->next;
    arena_free(&script->arena);
    free(script);
}

static void append(Lane *lane, Script *script) {
    Script **end = &lane->first;
    while (*end)
        end = &(*end)->next;
    *end = script;
}

static void run_sleep(void *user, const CommandCall *call) {
    CommandQueue *queue = user;
    double seconds;
    if (!str_to_double(str_of(call->words[1]), &seconds) || seconds < 0)
        report_error(queue->def.content->diagnostics, "bad-number", call->place,
                     "sleep needs a number of seconds, not '%s'", call->words[1]);
    else if (queue->running && seconds > 0)
        queue->running->sleep_ticks =
            (uint64_t)fmax(1, round(fmin(seconds, LONGEST_SLEEP) * TICKS_PER_SECOND));
}

static void run_exec(void *user, const CommandCall *call) {
    CommandQueue *queue = user;
    Lane *lane = queue->running ? queue->running : &queue->main;
    int depth = queue->running ? lane->first->depth + 1 : 1;
    if (depth > EXEC_DEPTH_LIMIT) {
        report_error(queue->def.content->diagnostics, "limit", call->place,
                     "exec is nested deeper than the limit of %d", EXEC_DEPTH_LIMIT);
        lane->abandon_exec = true;
        return;
    }
    Script *script = load_script(queue, call->words[1], call->place);
    if (script) {
        script->depth = depth;
        script->next = lane->first;
        lane->first = script;
    }
}

CommandQueue *command_queue_create(const CommandQueueDef *def) {
    static const CommandDef commands[] = {
        {"sleep", "SECONDS", "Lets game time pass before the next command", 1, 1, run_sleep},
        {"exec", "FILE", "Runs a script: a real file, or one in the game folders", 1, 1, run_exec}};
    CommandQueue *queue = NEW(CommandQueue);
    queue->def = *def;
    const ConsoleImport *console = console_import(def->console);
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        console->add_command(console->context, &commands[i], queue);
    return queue;
}

static bool is_busy(const Lane *lane) {
    return lane->first || lane->sleep_ticks;
}

static void drop_idle_lanes(CommandQueue *queue) {
    for (Lane **link = &queue->main.next; *link;) {
        Lane *lane = *link;
        if (is_busy(lane)) {
            link = &lane->next;
        } else {
            *link = lane->next;
            free(lane);
        }
    }
}

void command_queue_destroy(CommandQueue *queue) {
    if (!queue)
        return;
    for (Lane *lane = &queue->main, *next; lane; lane = next) {
        next = lane->next;
        while (lane->first)
            drop_first(lane);
        if (lane != &queue->main)
            free(lane);
    }
    free(queue);
}

void command_queue_add(CommandQueue *queue, const void *bytes, size_t size, const char *file, int line) {
    append(&queue->main, script_of_bytes(queue, bytes, size, file, line));
}

bool command_queue_add_file(CommandQueue *queue, const char *path) {
    Script *script = load_script(queue, path, place_in(NULL));
    append(&queue->main, script);
    return script;
}

static bool run_lane(CommandQueue *queue, Lane *lane) {
    Lane *outer = queue->running;
    queue->running = lane;
    bool go_on = true;
    while (go_on && lane->first && !lane->sleep_ticks) {
        lane->abandon_exec &= lane->first->depth > 0;
        if (!lane->abandon_exec && console_run_next(queue->def.console, &lane->first->lexer))
            go_on = queue->def.after_command(queue->def.context);
        else
            drop_first(lane);
    }
    queue->running = outer;
    return go_on;
}

void command_queue_run_now(CommandQueue *queue, const char *text) {
    Lane *lane = NEW(Lane);
    lane->first = script_of_bytes(queue, text, strlen(text), "console", ++queue->typed_lines);
    run_lane(queue, lane);
    lane->next = queue->main.next;
    queue->main.next = lane;
    if (!queue->running)
        drop_idle_lanes(queue);
}

bool command_queue_run(CommandQueue *queue) {
    bool go_on = run_lane(queue, &queue->main);
    for (Lane *lane = queue->main.next; lane && go_on; lane = lane->next)
        go_on = run_lane(queue, lane);
    drop_idle_lanes(queue);
    return is_busy(&queue->main) || queue->main.next;
}

void command_queue_tick(CommandQueue *queue) {
    for (Lane *lane = &queue->main; lane; lane = lane->next)
        lane->sleep_ticks -= lane->sleep_ticks > 0;
}
