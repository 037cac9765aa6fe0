#include "tools/commands/surface_print.h"

#include "lib/formats/json.h"
#include "tools/commands/output.h"

typedef struct Printer {
    FILE *out;
    const char *other; /* The `against` block for this surface is open. */
} Printer;

const char *surface_value_text(Arena *arena, const SurfaceTable *table, SurfaceId id, SurfaceKey key) {
    const SurfaceKeyInfo *info = surface_key_info(key);
    SurfaceValue value = surface_value(table, id, key);
    if (info->kind == VALUE_NUMBER)
        return arena_format(arena, "%g%s%s", value.number, info->unit ? " " : "",
                            info->unit ? info->unit : "");
    return !value.text ? "(none)" : *value.text ? value.text : "(silence)";
}

const char *surface_source_text(Arena *arena, const SurfaceValue *value) {
    char words[256];
    surface_value_explain(value, words, sizeof words);
    return arena_string(arena, str_of(words));
}

static void print_json_value(FILE *out, const SurfaceValue *value, bool is_number) {
    if (is_number)
        json_number(out, value->number);
    else
        json_text(out, value->text);
}

static void print_json_extra(void *out, const char *other, const SurfaceValue *value) {
    (void)other;
    Arena arena = {0};
    bool is_taken = text_equal(value->key, "name") || text_equal(value->key, "id") ||
                    text_equal(value->key, "sources") || str_starts_with(str_of(value->key), "extra:");
    json_next_key(out, arena_format(&arena, "%s%s", is_taken ? "extra:" : "", value->key));
    json_text(out, value->text);
    arena_free(&arena);
}

static void print_json_against(void *user, const char *other, const SurfaceValue *value) {
    Printer *printer = user;
    fputs(other == printer->other ? ", " : printer->other ? "}, " : "", printer->out);
    if (other != printer->other) {
        json_text(printer->out, other);
        fputs(": {", printer->out);
    }
    printer->other = other;
    fprintf(printer->out, "\"%s\": ", value->key);
    print_json_value(printer->out, value, !value->text);
}

static void print_json_sources(FILE *out, const SurfaceTable *table, SurfaceId id) {
    Arena arena = {0};
    json_next_key(out, "sources");
    for (SurfaceKey key = 0; key < SURFACE_KEY_COUNT; key++) {
        SurfaceValue value = surface_value(table, id, key);
        fprintf(out, "%s\"%s\": {\"how\": ", key ? ", " : "{", value.key);
        json_text(out, surface_source_text(&arena, &value));
        json_place(out, value.place);
        fputc('}', out);
    }
    fputc('}', out);
    arena_free(&arena);
}

void surface_print_json(FILE *out, const SurfaceTable *table, SurfaceId id, bool with_sources) {
    SurfaceId base = surface_base(table, id);
    fputs("{\"name\": ", out);
    json_text(out, surface_at(table, id)->name);
    fprintf(out, ", \"id\": %u, \"base\": ", id);
    json_text(out, base == NO_SURFACE ? NULL : surface_at(table, base)->name);
    for (SurfaceKey key = 0; key < SURFACE_KEY_COUNT; key++) {
        SurfaceValue value = surface_value(table, id, key);
        json_next_key(out, value.key);
        print_json_value(out, &value, surface_key_info(key)->kind == VALUE_NUMBER);
    }
    surface_visit_extras(table, id, print_json_extra, out);
    Printer printer = {out, NULL};
    fputs(", \"against\": {", out);
    surface_visit_against(table, id, print_json_against, &printer);
    fputs(printer.other ? "}}" : "}", out);
    if (with_sources)
        print_json_sources(out, table, id);
    fputc('}', out);
}

/* No name or value from a script can hold a straight quote or a line end, so none needs escaping. */
static void print_quoted(FILE *out, const char *before, const char *text, const char *after) {
    fprintf(out, "%s\"", before);
    print_plain(out, str_of(text));
    fprintf(out, "\"%s", after);
}

static void print_script_value(void *user, const char *other, const SurfaceValue *value) {
    Printer *printer = user;
    if (value->source != FROM_OWN_ENTRY)
        return;
    if (other != printer->other)
        print_quoted(printer->out, printer->other ? "\t\t}\n\t\t" : "\t\"against\"\n\t{\n\t\t", other,
                     "\n\t\t{\n");
    printer->other = other;
    print_quoted(printer->out, other ? "\t\t\t" : "\t", value->key, " ");
    if (value->text) {
        print_quoted(printer->out, "", value->text, "\n");
    } else {
        fputc('"', printer->out);
        json_number(printer->out, value->number);
        fputs("\"\n", printer->out);
    }
}

void surface_print_script(FILE *out, const SurfaceTable *table, SurfaceId id) {
    Printer printer = {out, NULL};
    print_quoted(out, "", surface_at(table, id)->name, "\n{\n");
    if (surface_base(table, id) != NO_SURFACE)
        print_quoted(out, "\t\"base\" ", surface_at(table, surface_base(table, id))->name, "\n");
    for (SurfaceKey key = 0; key < SURFACE_KEY_COUNT; key++) {
        SurfaceValue value = surface_value(table, id, key);
        if (!surface_value_repeats_general(table, id, key))
            print_script_value(&printer, NULL, &value);
    }
    surface_visit_extras(table, id, print_script_value, &printer);
    surface_visit_against(table, id, print_script_value, &printer);
    fputs(printer.other ? "\t\t}\n\t}\n}\n" : "}\n", out);
}
