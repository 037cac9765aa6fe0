#include "engine/host/sim.h"

#include "engine/audio/audio.h"
#include "engine/audio/wav_writer.h"
#include "engine/host/event_json.h"
#include "engine/platform/os.h"
#include "engine/platform/terminal.h"
#include "lib/core/diagnostic_log.h"

enum { LONGEST_LINE = 1 << 20 };
#define SECONDS_WITHOUT_A_SCRIPT 10.0

typedef struct Sim {
    Session *session;
    WavWriter *wav;
    double seconds; /* If this is negative, it runs until the script ends. */
    bool reads_input;
    int input_line;
    ARRAY(char) line;
} Sim;

static void print_line(void *context, const char *line) {
    (void)context;
    fprintf(stderr, "%s\n", line); /* Standard output is for events only. */
}

static void print_event(void *context, const Session *session, const Event *event) {
    (void)context;
    event_write_json(stdout, session, event);
}

static void queue_input_line(Sim *sim) {
    fflush(stdout);
    sim->line.count = 0;
    int c = 0;
    while (c != '\n' && sim->line.count < LONGEST_LINE && (c = terminal_read_byte()) != EOF)
        ARRAY_PUSH(sim->line, (char)c);
    sim->reads_input = c != EOF;
    if (sim->line.count && !os_interrupted())
        session_queue(sim->session, sim->line.items, sim->line.count, "stdin", ++sim->input_line);
}

/* The sound of a tick is mixed before the next is run, so an event at time t starts at t in the recording. */
static bool run(Sim *sim) {
    while (!os_interrupted() && !ferror(stdout)) {
        bool script_is_waiting = session_run_queue(sim->session);
        if (session_wants_quit(sim->session))
            break;
        if (!script_is_waiting && sim->reads_input) {
            queue_input_line(sim);
            continue;
        }
        if (sim->seconds < 0 ? !script_is_waiting
                             : session_time(sim->session) + TICK_SECONDS / 2 >= sim->seconds)
            break;
        float frames[2 * FRAMES_PER_TICK];
        audio_mix(session_audio(sim->session), frames, FRAMES_PER_TICK);
        if (sim->wav && !wav_writer_add(sim->wav, frames, FRAMES_PER_TICK))
            return false;
        session_tick(sim->session);
    }
    return !os_interrupted();
}

int sim_main(const Options *options) {
    DiagnosticSink printer = diagnostic_printer(stderr);
    Sim sim = {.seconds =
                   options->exec || options->seconds >= 0 ? options->seconds : SECONDS_WITHOUT_A_SCRIPT,
               .reads_input = options->exec && strcmp(options->exec, "-") == 0};
    os_catch_interrupts();
    sim.session = session_open(&(SessionDef){
        .options = options, .diagnostics = printer, .hooks = {.print = print_line, .event = print_event}});
    bool done = sim.session && session_load_map(sim.session, options->arguments.items[0]);
    if (done && options->exec && !sim.reads_input)
        done = session_queue_file(sim.session, options->exec);
    if (done && options->wav) {
        sim.wav = wav_writer_open(options->wav, printer);
        done = sim.wav;
    }
    done = done && run(&sim);
    if (sim.wav)
        done &= wav_writer_close(sim.wav);
    session_close(sim.session);
    ARRAY_FREE(sim.line);
    return done ? STATUS_DONE : STATUS_FAILED;
}
