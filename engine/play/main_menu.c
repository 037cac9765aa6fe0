#include "engine/play/main_menu.h"

#include "engine/play/settings.h"
#include "lib/core/map_path.h"

#include <stdio.h>

typedef struct TopRow {
    const char *label;
    MainMenuPage page;   /* The row leads to this page; PAGE_TOP closes the menu. */
    const char *command; /* The row runs this command, unless it is NULL. */
} TopRow;

static const TopRow top_rows[] = {
    {"Resume", PAGE_TOP, NULL},
    {"Maps", PAGE_MAPS, NULL},
    {"Settings", PAGE_SETTINGS, NULL},
    {"Views", PAGE_VIEWS, NULL},
    {"Controls", PAGE_TOP, "show_controls 1"},
    {"Console", PAGE_TOP, "toggleconsole"},
    {"Quit", PAGE_TOP, "quit"},
};

typedef struct FeaturedMap {
    const char *name, *title, *blurb;
} FeaturedMap;

static const FeaturedMap featured_maps[] = {
    {"showcase", "The Scuff Works", "showcase: what surfaces do"},
    {"foundry", "The Foundry", "foundry: a short game"},
};

typedef struct SettingRow {
    const char *label, *cvar;
    float low, high, step; /* These describe a slider. A step of 0 makes a switch instead. */
    float shown_times;     /* The value is shown times this, so 100 shows a percentage. */
} SettingRow;

static const SettingRow setting_rows[] = {
    {"Volume", "volume", 0, 1, 0.05F, 100},
    {"Footstep volume", "volume_steps", 0, 1, 0.05F, 100},
    {"Physics volume", "volume_physics", 0, 1, 0.05F, 100},
    {"Ambience volume", "volume_ambience", 0, 1, 0.05F, 100},
    {"Mouse sensitivity", "sensitivity", 0.2F, 10, 0.2F, 1},
    {"Stick turning speed", "joy_speed", 60, 480, 20, 1},
    {"Invert up and down", .cvar = "m_invert"},
    {"Field of view", "fov", 60, 120, 5, 1},
    {"Full screen", .cvar = "vid_fullscreen"},
    {"Vertical sync", .cvar = "vid_vsync"},
    {"Show frame rate", .cvar = "show_fps"},
    {"Reload saved files", .cvar = "live_reload"},
    {"Guess unmapped surfaces", .cvar = "sv_materials_guess"},
};

static const SettingRow view_rows[] = {
    {"Inspector", .cvar = "inspector"},
    {"Surfaces", .cvar = "show_surfaces"},
    {"Contacts and sounds", .cvar = "show_contacts"},
    {"Triggers and links", .cvar = "show_links"},
    {"Pieces and centres of mass", .cvar = "show_pieces"},
};

static const SettingRow *setting_at(const MainMenu *menu, size_t index) {
    return menu->page == PAGE_VIEWS ? &view_rows[index] : &setting_rows[index];
}

static MenuItem top_item(const void *context, size_t index) {
    const MainMenu *menu = context;
    MenuItem item = {ITEM_BUTTON, .label = top_rows[index].label};
    if (top_rows[index].page == PAGE_MAPS)
        snprintf(item.value, sizeof item.value, "%s", session_map(menu->session)->name);
    return item;
}

/* Returns NULL for any other map. */
static const FeaturedMap *find_featured(const char *name) {
    for (size_t i = 0; i < COUNT_OF(featured_maps); i++)
        if (text_equal(featured_maps[i].name, name))
            return &featured_maps[i];
    return NULL;
}

static MenuItem map_item(const void *context, size_t index) {
    const MainMenu *menu = context;
    const char *name = menu->maps.items[index];
    const FeaturedMap *featured = find_featured(name);
    MenuItem item = {ITEM_BUTTON, featured ? featured->title : name,
                     .is_current = text_equal(name, session_map(menu->session)->name)};
    if (featured)
        snprintf(item.value, sizeof item.value, "%s", featured->blurb);
    return item;
}

/* Returns the row's variable, or NULL if a mod's own client lacks it. */
static const Cvar *cvar_of(const MainMenu *menu, const SettingRow *row) {
    return console_find_cvar(session_console(menu->session), row->cvar);
}

static MenuItem setting_item(const void *context, size_t index) {
    const SettingRow *row = setting_at(context, index);
    const Cvar *cvar = cvar_of(context, row);
    if (!cvar)
        return (MenuItem){ITEM_BUTTON, row->label, .value = "not in this game"};
    MenuItem item = {row->step > 0 ? ITEM_SLIDER : ITEM_CHOICE, .label = row->label};
    if (item.kind == ITEM_SLIDER) {
        item.share = (cvar->value - row->low) / (row->high - row->low);
        snprintf(item.value, sizeof item.value, "%.3g%s", cvar->value * row->shown_times,
                 row->shown_times > 1 ? "%" : "");
    } else {
        snprintf(item.value, sizeof item.value, "%s", cvar->value != 0 ? "on" : "off");
    }
    return item;
}

static MenuPage page_of(const MainMenu *menu) {
    MenuPage page = {.width = 56, .anchor = 0.5F, .context = menu};
    if (menu->page == PAGE_MAPS) {
        page.title = "Maps";
        page.footer = "--game DIR adds the maps of a folder. Esc goes back";
        page.row_count = menu->featured_count;
        page.cell_count = menu->maps.count - menu->featured_count;
        page.columns = page.cell_count > 12 ? 3 : 1;
        page.width = page.columns > 1 ? 78 : 64;
        page.item = map_item;
    } else if (menu->page == PAGE_SETTINGS) {
        page.title = "Settings";
        page.footer = "Changes are kept. Esc goes back";
        page.row_count = COUNT_OF(setting_rows);
        page.item = setting_item;
    } else if (menu->page == PAGE_VIEWS) {
        page.title = "Views";
        page.footer = "Controls lists their keys. Esc goes back";
        page.row_count = COUNT_OF(view_rows);
        page.item = setting_item;
    } else {
        page.title = "Scuff";
        page.footer = "Esc goes back to the game";
        page.row_count = COUNT_OF(top_rows);
        page.width = 36;
        page.item = top_item;
    }
    return page;
}

static void add_map(MainMenu *menu, const char *name) {
    const Map *map = session_map(menu->session);
    /* A source is listed after its build. */
    if (text_equal(name, map->name) || str_is(str_file_name(str_of(map->file)), name))
        menu->menus[PAGE_MAPS].selected = menu->maps.count;
    ARRAY_PUSH(menu->maps, arena_string(&menu->map_names, str_of(name)));
}

static void add_other_map(void *user, const char *name) {
    if (!find_featured(name))
        add_map(user, name);
}

static void list_maps(MainMenu *menu) {
    main_menu_free(menu);
    const Content *content = files_content(session_files(menu->session));
    for (size_t i = 0; i < COUNT_OF(featured_maps); i++)
        if (map_path_find(&menu->map_names, content, featured_maps[i].name))
            add_map(menu, featured_maps[i].name);
    menu->featured_count = menu->maps.count;
    map_path_list(content, add_other_map, menu);
}

static void choose_top_row(MainMenu *menu, const TopRow *row) {
    menu->page = row->page;
    menu->is_open = row->page != PAGE_TOP;
    if (row->page == PAGE_MAPS)
        list_maps(menu);
    if (row->command)
        session_command(menu->session, row->command);
}

static void change_setting(MainMenu *menu, const SettingRow *row, MenuResult result) {
    const Cvar *cvar = cvar_of(menu, row);
    if (!cvar)
        return;
    float value = cvar->value == 0 ? 1 : 0;
    if (row->step > 0) {
        value = result.outcome == OUTCOME_SLID ? lerpf(row->low, row->high, result.amount)
                                               : cvar->value + result.amount * row->step;
        value = clampf(roundf(value / row->step) * row->step, row->low, row->high);
    }
    cvar_set(session_console(menu->session), cvar, value);
}

void main_menu_open(MainMenu *menu) {
    menu->is_open = true;
    menu->page = PAGE_TOP;
    menu->menus[PAGE_TOP] = (Menu){0};
}

void main_menu_handle(MainMenu *menu, const Canvas *canvas, MenuInput input) {
    MenuPage page = page_of(menu);
    MenuResult result = menu_handle(&menu->menus[menu->page], &page, canvas, input);
    size_t index = menu->menus[menu->page].selected;
    if (result.outcome == OUTCOME_NONE)
        return;
    if (result.outcome == OUTCOME_LEFT) {
        menu->is_open = menu->page != PAGE_TOP;
        menu->page = PAGE_TOP;
    } else if (menu->page == PAGE_TOP) {
        choose_top_row(menu, &top_rows[index]);
    } else if (menu->page == PAGE_MAPS) {
        menu->is_open = !session_load_map(menu->session, menu->maps.items[index]);
    } else {
        change_setting(menu, setting_at(menu, index), result);
    }
}

void main_menu_draw(MainMenu *menu, const Canvas *canvas) {
    MenuPage page = page_of(menu);
    canvas_fill(canvas, (Rect){0, 0, canvas->width, canvas->height}, (Colour){0, 0, 0, 0.35F});
    menu_draw(&menu->menus[menu->page], &page, canvas);
}

void main_menu_free(MainMenu *menu) {
    ARRAY_FREE(menu->maps);
    arena_free(&menu->map_names);
}
