#include "client/spawn_menu.h"

#include <stdio.h>

enum { CHOICE_SHAPE, CHOICE_SIZE, CHOICE_COMMAND };

typedef struct SpawnChoice {
    const char *label;
    const char *values[8]; /* They form a ring, which starts at the usual one. */
    size_t count;
} SpawnChoice;

static const SpawnChoice choices[SPAWN_CHOICE_COUNT] = {
    {"Shape", {"box", "sphere", "cylinder", "capsule"}, 4},
    {"Size", {"24", "32", "48", "64", "4", "8", "12", "16"}, 8},
    {"Action", {"drop", "throw"}, 2},
};

static const char *value_of(const SpawnMenu *spawn, size_t choice) {
    return choices[choice].values[spawn->chosen[choice]];
}

static MenuItem item_at(const void *context, size_t index) {
    const SpawnMenu *spawn = context;
    if (index >= SPAWN_CHOICE_COUNT) {
        const char *surface = spawn->surfaces.items[index - SPAWN_CHOICE_COUNT];
        return (MenuItem){ITEM_BUTTON, surface, .is_current = surface == spawn->last_spawned};
    }
    MenuItem item = {ITEM_CHOICE, .label = choices[index].label};
    snprintf(item.value, sizeof item.value, "%s", value_of(spawn, index));
    return item;
}

/* The page is at the side, so that what is dropped can be seen. */
static MenuPage page_of(const SpawnMenu *spawn) {
    return (MenuPage){"Spawn a prop",     "Click or Enter spawns; Esc closes",
                      SPAWN_CHOICE_COUNT, spawn->surfaces.count,
                      .columns = 2,       .width = 42,
                      .context = spawn,   .item = item_at};
}

static int by_name(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

void spawn_menu_draw(SpawnMenu *spawn, const Canvas *canvas, const NameImport *names,
                     const Snapshot *snapshot) {
    if (!spawn->surfaces.count || spawn->scripts_serial != snapshot->scripts_serial) {
        spawn->scripts_serial = snapshot->scripts_serial;
        spawn->surfaces.count = 0;
        for (size_t i = 0; i < snapshot->surface_count; i++)
            ARRAY_PUSH(spawn->surfaces, names->text(names->context, snapshot->surfaces[i].name));
        ARRAY_SORT(spawn->surfaces, by_name);
    }
    spawn->canvas = *canvas;
    MenuPage page = page_of(spawn);
    menu_draw(&spawn->menu, &page, canvas);
}

void spawn_menu_handle(SpawnMenu *spawn, const ConsoleImport *console, MenuInput input) {
    if (input.action == MENU_BACK)
        spawn->is_open = false;
    if (!spawn->is_open || !spawn->surfaces.count)
        return;
    MenuPage page = page_of(spawn);
    MenuResult result = menu_handle(&spawn->menu, &page, &spawn->canvas, input);
    size_t index = spawn->menu.selected;
    if (result.outcome == OUTCOME_STEPPED && index < SPAWN_CHOICE_COUNT) {
        size_t count = choices[index].count;
        spawn->chosen[index] = (spawn->chosen[index] + (result.amount > 0 ? 1 : count - 1)) % count;
    } else if (result.outcome == OUTCOME_PRESSED) {
        spawn->last_spawned = spawn->surfaces.items[index - SPAWN_CHOICE_COUNT];
        const char *words[] = {value_of(spawn, CHOICE_COMMAND), spawn->last_spawned,
                               value_of(spawn, CHOICE_SHAPE), value_of(spawn, CHOICE_SIZE)};
        console->run(console->context, &(CommandCall){COUNT_OF(words), .words = words});
    }
}

void spawn_menu_reset(SpawnMenu *spawn) {
    spawn->is_open = false;
    ARRAY_FREE(spawn->surfaces);
}
