#include "game/mods/class_set.h"

#include "game/core/keys.h"
#include "game/mods/call.h"
#include "game/mods/dispatch.h"
#include "game/mods/import.h"
#include "game/mods/point.h"
#include "lib/core/report.h"

/* Each of these has a `spawn` and a `link`, has name_keys as its first list, and has a list of outputs to
 * spare. It is a prop, or its state begins with a Follower. Nothing knows it by its name or its address. */
static const char *const bases[] = {"prop_physics", "func_physbox", "prop_dynamic",
                                    "func_wall",    "func_brush",   "trigger_multiple"};

/* Modules that are built must go on loading, so these never grow. */
static const char *const kept_classes[] = {"worldspawn", "world", "player"};
static const char *const kept_inputs[] = {"Trigger",   "Use",       "Kill",      "SetSurface", "AddOutput",
                                          "FireUser1", "FireUser2", "FireUser3", "FireUser4"};

static bool is_among(const char *name, const char *const *names, size_t count) {
    while (count && !text_equal(names[count - 1], name))
        count--;
    return count > 0;
}

static const char *fault_of_key(Arena *arena, const KeyInfo *key) {
    Str initial = str_of(key->initial);
    if (initial.length && ((key->type == KEY_NUMBER && !str_to_float(initial, &(float){0})) ||
                           (key->type == KEY_VECTOR && !str_to_vec3(initial, &(Vec3){0}))))
        return arena_format(arena, "gives %s the default '%.*s', which is not %s", key->name,
                            STR_ARGS(initial), key->type == KEY_NUMBER ? "a number" : "three numbers");
    if ((key->type == KEY_FLAGS) != text_equal(key->name, "spawnflags"))
        return arena_format(arena, "has the key %s; spawnflags, and no other, is of KEY_FLAGS", key->name);
    if ((key->type == KEY_FLAGS || key->type == KEY_CHOICE) && !key->choices)
        return arena_format(arena, "gives %s no choices", key->name);
    return NULL;
}

/* Returns NULL if there is none. */
static const char *fault_of_class(Arena *arena, const ModClass *def) {
    if (is_among(def->name, kept_classes, COUNT_OF(kept_classes)))
        return "is the game's own, and cannot be replaced";
    if (def->base && !is_among(def->base, bases, COUNT_OF(bases))) {
        const char *list = "NULL";
        for (size_t i = 0; i < COUNT_OF(bases); i++)
            list = arena_format(arena, "%s, %s", list, bases[i]);
        return arena_format(arena, "has the base '%.*s', and this Scuff offers only %s",
                            STR_ARGS(str_of(def->base)), list);
    }
    if (!def->base && (def->touch || def->impact || def->use))
        return "is a point, which nothing can touch, strike or use; give it a base";
    for (const ModInput *input = def->inputs; input->name; input++)
        if (is_among(input->name, kept_inputs, COUNT_OF(kept_inputs)))
            return arena_format(arena,
                                "lists the input %s, which every class has; `trigger` takes Trigger and Use",
                                input->name);
    const char *fault = NULL;
    for (const KeyInfo *key = def->keys; key->name && !fault; key++)
        fault = fault_of_key(arena, key);
    return fault;
}

static uint32_t flags_of(const KeyInfo *keys) {
    uint32_t flags = 0;
    for (; keys->name; keys++) {
        double flag;
        for (Str rest = str_of(keys->type == KEY_FLAGS ? keys->choices : ""), choice, value;
             str_split(&rest, "|", &choice);)
            if (str_split(&choice, "=", &value) && str_to_double(value, &flag) && flag > 0 &&
                flag < UINT32_MAX)
                flags |= (uint32_t)flag;
    }
    return flags;
}

/* The class's own keys come before the base's, so that its default and its help are the ones that count. */
static void merge_keys(Arena *arena, EntityClass *type, const KeyInfo *own) {
    size_t count = 0;
    while (own[count].name)
        count++;
    KeyInfo *keys = ARENA_NEW(arena, KeyInfo, count + 2);
    keys[0] = name_keys[0];
    memcpy(keys + 1, own, count * sizeof *own);
    type->info.keys[0] = keys;
    type->default_keys = own;
}

/* An input of its own takes the place of the base's of that name. */
static void merge_inputs(Arena *arena, EntityClass *type, const ModInput *own) {
    ARRAY(InputDef) inputs = {0};
    for (; own->name; own++)
        ARRAY_PUSH(inputs, (InputDef){own->name, own->parameter, mod_input, own->help});
    size_t own_count = inputs.count;
    for (size_t list = 0; list < CLASS_PORT_LISTS; list++) {
        for (const InputDef *input = type->inputs[list]; input && input->name; input++) {
            size_t same = 0;
            while (same < own_count && !text_equal(inputs.items[same].name, input->name))
                same++;
            if (same == own_count)
                ARRAY_PUSH(inputs, *input);
        }
        type->inputs[list] = NULL;
    }
    ARRAY_PUSH(inputs, (InputDef){0});
    type->inputs[0] = arena_copy(arena, inputs.items, inputs.count, sizeof(InputDef));
    ARRAY_FREE(inputs);
}

/* The base fires its outputs by their addresses, so one of the same name is shared with it. */
static void merge_outputs(Arena *arena, EntityClass *type, const PortInfo *own) {
    ARRAY(OutputDef) outputs = {0};
    for (; own->name; own++)
        if (!class_find_output(type, own->name))
            ARRAY_PUSH(outputs, (OutputDef){own->name, own->parameter, own->help});
    ARRAY_PUSH(outputs, (OutputDef){0});
    memmove(type->outputs + 1, type->outputs, (CLASS_PORT_LISTS - 1) * sizeof(const OutputDef *));
    type->outputs[0] = arena_copy(arena, outputs.items, outputs.count, sizeof(OutputDef));
    ARRAY_FREE(outputs);
}

static EntityClass derive(Arena *arena, const HandedClass *handed, const EntityClass *base) {
    const ModClass *def = &handed->def;
    ModImport import = {0};
    mod_import_add_readers(&import);
    mod_import_add_queries(&import);
    mod_import_add_actions(&import);
    ModType *mod = ARENA_NEW(arena, ModType, 1);
    *mod = (ModType){.def = def,
                     .records = handed->records,
                     .import = mod_records_copy(arena, handed->records, RECORD_MOD_IMPORT, &import, 1),
                     .base = base,
                     .own_flags = flags_of(def->keys),
                     .state_offset = (base->state_size / sizeof(max_align_t) + 1) * sizeof(max_align_t)};
    EntityClass type = *base;
    type.mod = mod;
    type.info.name = def->name;
    type.info.help = def->help;
    type.state_size = mod->state_offset + sizeof(ModState) + def->state_size;
    merge_keys(arena, &type, def->keys);
    merge_inputs(arena, &type, def->inputs);
    merge_outputs(arena, &type, def->outputs);
    mod_class_take_over(&type);
    return type;
}

static void list_classes(ClassSet *set, const EntityClass *added, ClassLists bundled) {
    size_t count = 0;
    while (bundled[count])
        count++;
    const EntityClass **lists = ARENA_NEW(&set->arena, const EntityClass *, count + 2);
    lists[0] = added;
    memcpy(lists + 1, bundled, count * sizeof(const EntityClass *));
    set->lists = lists;
    const EntityClass *type;
    for (size_t i = 0; (type = class_at(bundled, i)); i++)
        if (class_find(lists, type->info.name) == type)
            ARRAY_PUSH(set->visible, type);
    for (type = added; type->info.name; type++)
        ARRAY_PUSH(set->visible, type);
}

ClassSet *class_set_open(ClassLists bundled, const HandedClass *classes, size_t count,
                         DiagnosticSink diagnostics) {
    ClassSet *set = NEW(ClassSet);
    EntityClass *added = ARENA_NEW(&set->arena, EntityClass, count + 1);
    for (size_t i = 0; i < count; i++) {
        const ModClass *def = &classes[i].def;
        const char *fault = fault_of_class(&set->arena, def);
        if (fault) {
            report_error(diagnostics, "bad-module", place_in(classes[i].file), "%s %s", def->name, fault);
            class_set_close(set);
            return NULL;
        }
        /* One that is based on its namesake means to extend that. */
        if (class_find(bundled, def->name) && !(def->base && text_equal(def->base, def->name)))
            report_warning(diagnostics, "hidden-class", place_in(classes[i].file),
                           "this module's %s hides the bundled class of that name", def->name);
        added[i] = derive(&set->arena, &classes[i], def->base ? class_find(bundled, def->base) : &point_base);
    }
    list_classes(set, added, bundled);
    return set;
}

void class_set_close(ClassSet *set) {
    ARRAY_FREE(set->visible);
    arena_free(&set->arena);
    free(set);
}
