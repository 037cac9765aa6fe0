#include "tools/commands/entity_defs.h"

#include "engine/host/modules.h"
#include "lib/surface/values.h"
#include "tools/commands/compiler_classes.h"
#include "tools/commands/entity_ports.h"
#include "tools/commands/output.h"
#include "tools/commands/tools.h"

enum { FLAG_BITS = 24 };

/* TrenchBroom turns glTF and OBJ as Scuff does, but takes a metre for a unit. The last three letters of the
 * path choose the scale. They are looked up rather than compared, since it refuses to compare a part of an
 * unset key. */
#define TRENCHBROOM_MODEL                                                                                    \
    "\n\tmodel({ \"path\": model, \"skin\": skin, \"scale\":\n"                                              \
    "\t\t[ {{ modelscale > 0 -> modelscale * 1, 1 }}, {{ modelscale > 0 -> modelscale * 39.37, 39.37 }} ]\n" \
    "\t\t[ {{ { \"glb\": 1, \"ltf\": 1, \"obj\": 1, \"GLB\": 1, \"LTF\": 1, \"OBJ\": 1 }[model[-3..-1]], 0 " \
    "}} ] })"

typedef struct KeyChoice {
    Str value, label;
} KeyChoice;

/* This merges a class's key lists, with each name once and all its flags together. */
typedef struct Class {
    const ClassInfo *info;
    ARRAY(const KeyInfo *) keys;
    Str flags[FLAG_BITS];
    int flag_count;
    bool has_surfdata, has_model;
    bool is_wired;    /* It has the inputs and outputs that all the game's classes share. */
    ClassPorts ports; /* its others */
} Class;

static bool next_choice(Str *rest, KeyChoice *choice) {
    if (!str_split(rest, "|", &choice->label))
        return false;
    Str whole = choice->label;
    str_split(&choice->label, "=", &choice->value);
    choice->label = choice->value.length < whole.length ? str_after(whole, choice->value.length + 1) : whole;
    return true;
}

static Str text_or_empty(const char *text) {
    return str_of(text ? text : "");
}

static void add_flags(Class *class, const KeyInfo *key) {
    KeyChoice choice;
    for (Str rest = text_or_empty(key->choices); next_choice(&rest, &choice);) {
        double value = 0;
        str_to_double(choice.value, &value);
        for (int bit = 0; bit < FLAG_BITS; bit++) {
            if (value == 1 << bit && !class->flags[bit].length) {
                class->flags[bit] = choice.label;
                class->flag_count = bit < class->flag_count ? class->flag_count : bit + 1;
            }
        }
    }
}

static Class gather(const ClassInfo *info) {
    Class class = {.info = info};
    NameMap seen = {0};
    const ClassInfo *parts[] = {info, compiler_class_named(info->name)};
    for (int list = 0; list < (parts[1] ? 2 : 1) * CLASS_KEY_LISTS; list++) {
        for (const KeyInfo *key = parts[list / CLASS_KEY_LISTS]->keys[list % CLASS_KEY_LISTS];
             key && key->name; key++) {
            if (key->type == KEY_FLAGS)
                add_flags(&class, key);
            else if (text_equal(key->name, "surfdata"))
                class.has_surfdata = true;
            /* An editor keeps `origin` itself. */
            else if (name_map_get(&seen, str_of(key->name)) == NOT_FOUND && !text_equal(key->name, "origin"))
                ARRAY_PUSH(class.keys, key);
            class.has_model |= key->type == KEY_MODEL && text_equal(key->name, "model");
            name_map_set(&seen, str_of(key->name), 0);
        }
    }
    name_map_free(&seen);
    return class;
}

/* Neither format has escapes that all editors know, so what could end a string, or start or end a comment, is
 * changed. */
static char safe_character(Str text, size_t index) {
    char c = text.text[index];
    bool is_comment =
        str_starts_with(str_after(text, index), "*/") || str_starts_with(str_after(text, index), "/*");
    return c == '"' ? '\'' : c == '\\' || is_comment || (unsigned char)c < ' ' ? '?' : c;
}

static void print_text(FILE *out, const char *before, Str text, const char *after) {
    fputs(before, out);
    for (size_t i = 0; i < text.length; i++)
        fputc(safe_character(text, i), out);
    fputs(after, out);
}

/* A name is offered only if it needs no such change, or an editor would write a wrong name into the map. */
static bool is_offered(Str name) {
    for (size_t i = 0; i < name.length; i++)
        if (safe_character(name, i) != name.text[i])
            return false;
    return true;
}

static int compare_names(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* Lists the mod's own surfaces first, since its maps want those most. Each part is sorted by name. */
static Words surface_names(const SurfaceTable *table) {
    Words names = {0};
    for (int bundled = 0; bundled < 2; bundled++) {
        size_t start = names.count;
        for (SurfaceId id = 0; id < table->listed_count; id++)
            if (surface_is_bundled(table, id) == bundled && is_offered(str_of(surface_at(table, id)->name)))
                ARRAY_PUSH(names, surface_at(table, id)->name);
        if (names.count > start)
            qsort(names.items + start, names.count - start, sizeof *names.items, compare_names);
    }
    return names;
}

static const char *class_colour(const Class *class, DefsFormat format) {
    static const char *const colours[][2] = {{"230 150 60", "0.9 0.6 0.25"}, {"90 160 230", "0.35 0.6 0.9"}};
    return colours[!class->has_surfdata][format == DEFS_DEF];
}

/* Returns half the size of a point entity's box. A player start is as large as the GoldSrc player, whose maps
 * the profiles compile, and a prop is as large as its default `size`. */
static Vec3 half_size(const Class *class) {
    Vec3 size = str_starts_with(str_of(class->info->name), "info_player_") ? v3(32, 32, 72) : v3_splat(16);
    for (size_t i = 0; i < class->keys.count; i++)
        if (text_equal(class->keys.items[i]->name, "size"))
            str_to_vec3(text_or_empty(class->keys.items[i]->initial), &size);
    return v3_scale(size, 0.5F);
}

static void print_box(FILE *out, const Class *class, const char *before, const char *between) {
    Vec3 half = half_size(class);
    fprintf(out, "%s%g %g %g%s%g %g %g)", before, -half.x, -half.y, -half.z, between, half.x, half.y, half.z);
}

static void print_fgd_value(FILE *out, Str value) {
    bool is_whole = value.length > 0 && strspn(value.text, "-0123456789") >= value.length;
    print_text(out, is_whole ? "" : "\"", value, is_whole ? "" : "\"");
}

static void print_fgd_key(FILE *out, const KeyInfo *key, DefsFormat format) {
    const char *type = key->type == KEY_NUMBER                           ? "float"
                       : key->type == KEY_NAME                           ? "target_source"
                       : key->type == KEY_TARGET                         ? "target_destination"
                       : key->type == KEY_CHOICE                         ? "choices"
                       : key->type == KEY_MODEL && format == DEFS_SOURCE ? "studio"
                                                                         : "string";
    Str initial = text_or_empty(key->initial);
    fprintf(out, "\t%s(%s) : \"%s\" : ", key->name, type, key->name);
    if (key->type == KEY_CHOICE && initial.length)
        print_fgd_value(out, initial);
    else if (initial.length)
        print_text(out, "\"", initial, "\"");
    print_text(out, " : \"", text_or_empty(key->help), key->type == KEY_CHOICE ? "\" =\n\t[\n" : "\"\n");
    if (key->type != KEY_CHOICE)
        return;
    KeyChoice choice;
    for (Str rest = text_or_empty(key->choices); next_choice(&rest, &choice);) {
        fputs("\t\t", out);
        print_fgd_value(out, choice.value);
        print_text(out, " : \"", choice.label, "\"\n");
    }
    fputs("\t]\n", out);
}

static void print_port(FILE *out, const char *before, const PortInfo *port, const char *between,
                       const char *after) {
    print_text(out, before, str_of(port->name), between);
    print_text(out, "", text_or_empty(port->help), "");
    if (port->parameter)
        print_text(out, " (", str_of(port->parameter), ")");
    fputs(after, out);
}

/* TrenchBroom 2024 refuses `input` and `output` lines. So for it, an output is a key, and an input a comment.
 */
static void print_fgd_ports(FILE *out, const ClassPorts *ports, DefsFormat format) {
    for (size_t i = 0; i < ports->inputs.count; i++) {
        const PortInfo *port = &ports->inputs.items[i];
        print_port(out, format == DEFS_SOURCE ? "\tinput " : "\t// input ", port,
                   port->parameter ? "(string) : \"" : "(void) : \"", "\"\n");
    }
    for (size_t i = 0; i < ports->outputs.count; i++) {
        const PortInfo *port = &ports->outputs.items[i];
        if (format == DEFS_SOURCE) {
            print_port(out, "\toutput ", port, port->parameter ? "(float) : \"" : "(void) : \"", "\"\n");
        } else {
            print_text(out, "\t", str_of(port->name), "(string) : ");
            print_port(out, "\"", port, "\" : : \"", ". An output: target,input,parameter,delay,times\"\n");
        }
    }
}

static void print_fgd_class(FILE *out, const Class *class, DefsFormat format) {
    static const char *const bases[] = {"", "base(Surface) ", "base(Wired) ", "base(Surface, Wired) "};
    const ClassInfo *info = class->info;
    fprintf(out, "\n@%sClass %scolor(%s)", info->is_brush ? "Solid" : "Point",
            bases[class->has_surfdata + 2 * class->is_wired], class_colour(class, DEFS_FGD));
    if (!info->is_brush)
        print_box(out, class, " size(", ", ");
    if (!info->is_brush && class->has_model)
        fputs(format == DEFS_SOURCE ? " studio()" : TRENCHBROOM_MODEL, out);
    fprintf(out, " = %s", info->name);
    print_text(out, " : \"", text_or_empty(info->help), "");
    for (size_t i = 0; format == DEFS_FGD && i < class->ports.inputs.count; i++)
        print_text(out, i ? ", " : ". Inputs: ", str_of(class->ports.inputs.items[i].name), "");
    fputs("\"\n[\n", out);
    for (size_t i = 0; i < class->keys.count; i++)
        print_fgd_key(out, class->keys.items[i], format);
    fputs(class->flag_count ? "\tspawnflags(flags) =\n\t[\n" : "", out);
    for (int bit = 0; bit < class->flag_count; bit++) {
        if (class->flags[bit].length) {
            fprintf(out, "\t\t%d", 1 << bit);
            print_text(out, " : \"", class->flags[bit], "\" : 0\n");
        }
    }
    fputs(class->flag_count ? "\t]\n" : "", out);
    print_fgd_ports(out, &class->ports, format);
    fputs("]\n", out);
}

static void print_fgd_surfaces(FILE *out, const SurfaceTable *table, const Words *names) {
    fputs("\n@BaseClass = Surface\n[\n\tsurfdata(choices) : \"Surface\" : : \"What it is made of: this gives "
          "its "
          "mass, grip, bounce and sounds\" =\n\t[\n\t\t\"\" : \"(not set)\"\n",
          out);
    for (size_t i = 0; i < names->count; i++) {
        const Surface *surface = surface_at(table, scuff_surfaces_find(table, names->items[i]));
        fprintf(out, "\t\t\"%s\" : \"%s (%g kg/m3, friction %g, bounce %g)\"\n", surface->name, surface->name,
                surface->density, surface->friction, surface->elasticity);
    }
    fputs("\t]\n]\n", out);
}

static void print_def_class(FILE *out, const Class *class, const Words *surfaces) {
    const ClassInfo *info = class->info;
    fprintf(out, "\n/*QUAKED %s (%s) ", info->name, class_colour(class, DEFS_DEF));
    if (info->is_brush)
        fputc('?', out);
    else
        print_box(out, class, "(", ") (");
    for (int bit = 0; bit < class->flag_count; bit++) {
        Str label = class->flags[bit];
        fputs(label.length ? " " : " -", out);
        for (size_t i = 0; i < label.length; i++) {
            char c = ascii_upper(label.text[i]);
            fputc((c >= 'A' && c <= 'Z') || ascii_is_digit(c) ? c : '_', out);
        }
    }
    print_text(out, "\n", text_or_empty(info->help), "\n-------- KEYS --------\n");
    for (size_t i = 0; i < class->keys.count; i++) {
        const KeyInfo *key = class->keys.items[i];
        print_text(out, "", str_of(key->name), " : ");
        print_text(out, "", text_or_empty(key->help), "");
        if (text_or_empty(key->initial).length)
            print_text(out, " (default ", str_of(key->initial), ")");
        KeyChoice choice;
        for (Str rest = text_or_empty(key->choices); next_choice(&rest, &choice);) {
            print_text(out, "\n    ", choice.value, "");
            print_text(out, " = ", choice.label, "");
        }
        fputc('\n', out);
    }
    for (size_t i = 0; class->has_surfdata && i < surfaces->count; i++)
        fprintf(out, "%s%s%s", i ? "" : "surfdata : What it is made of, one of:", i % 6 ? ", " : "\n    ",
                surfaces->items[i]);
    fputs(class->has_surfdata ? "\n" : "", out);
    for (size_t i = 0; i < class->ports.inputs.count; i++)
        print_port(out, i ? "" : "-------- INPUTS --------\n", &class->ports.inputs.items[i], " : ", "\n");
    for (size_t i = 0; i < class->ports.outputs.count; i++)
        print_port(out, i ? "" : "-------- OUTPUTS (target,input,parameter,delay,times) --------\n",
                   &class->ports.outputs.items[i], " : ", "\n");
    fputs("*/\n", out);
}

static void print_classes(FILE *out, DefsFormat format, GameModule *game, const SurfaceTable *table) {
    Words surfaces = surface_names(table);
    fprintf(out, "// Scuff's entities. `scuff fgd%s` writes this file again, with any new surfaces.\n",
            format == DEFS_DEF      ? " --format def"
            : format == DEFS_SOURCE ? " --format source"
                                    : "");
    if (format != DEFS_DEF)
        print_fgd_surfaces(out, table, &surfaces);
    size_t game_count = 0;
    while (game_module_class(game, game_count))
        game_count++;
    ClassPorts common = class_ports_common(game);
    bool has_common = common.inputs.count || common.outputs.count;
    if (format != DEFS_DEF && has_common) {
        fputs("\n@BaseClass = Wired\n[\n", out);
        print_fgd_ports(out, &common, format);
        fputs("]\n", out);
    }
    NameMap printed = {0};
    for (size_t i = 0; i < game_count || compiler_class_at(i - game_count); i++) {
        const ClassInfo *info =
            i < game_count ? game_module_class(game, i) : compiler_class_at(i - game_count);
        if (name_map_get(&printed, str_of(info->name)) != NOT_FOUND)
            continue;
        name_map_set(&printed, str_of(info->name), 0);
        Class class = gather(info);
        if (i < game_count && !text_equal(info->name, "worldspawn")) {
            class.is_wired = has_common;
            class.ports = class_ports_own(game, i, &common);
        }
        if (format != DEFS_DEF)
            print_fgd_class(out, &class, format);
        else
            print_def_class(out, &class, &surfaces);
        ARRAY_FREE(class.keys);
        class_ports_free(&class.ports);
    }
    class_ports_free(&common);
    name_map_free(&printed);
    ARRAY_FREE(surfaces);
}

bool entity_defs_write(FILE *out, DefsFormat format, const Workspace *workspace, bool allow_native) {
    Modules modules = {0};
    bool loaded = modules_load(&modules, workspace->files, allow_native);
    if (loaded && format == DEFS_MARKDOWN)
        class_ports_print_markdown(out, &modules.game);
    else if (loaded)
        print_classes(out, format, &modules.game, workspace->surfaces->table);
    modules_unload(&modules);
    return loaded;
}

int tool_fgd(const Options *options) {
    static const char *const names[] = {
        [DEFS_FGD] = "fgd", [DEFS_DEF] = "def", [DEFS_SOURCE] = "source", [DEFS_MARKDOWN] = "markdown"};
    DefsFormat format = DEFS_FGD;
    while (options->format && format < COUNT_OF(names) && !text_equal(options->format, names[format]))
        format++;
    if (format == COUNT_OF(names))
        return usage_error("--format is fgd, def, source or markdown, not '%s'", options->format);
    Workspace workspace;
    bool done = workspace_open(&workspace, options, NULL) &&
                entity_defs_write(stdout, format, &workspace, options->allow_native);
    return workspace_close(&workspace, done);
}
