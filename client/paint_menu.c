#include "client/paint_menu.h"

#include <stdio.h>

enum { SCOPE_ROW, ROW_COUNT };

static const char *text_of(const PaintMenu *paint, NameId name) {
    return paint->import->names->text(paint->import->names->context, name);
}

static void run(const PaintMenu *paint, const char *const *words, int count) {
    paint->import->console->run(paint->import->console->context, &(CommandCall){count, .words = words});
}

static MenuItem item_at(const void *context, size_t index) {
    const PaintMenu *paint = context;
    MenuItem item = {ITEM_CHOICE, .label = "For"};
    const char *value = paint->for_all_maps ? "all maps" : "this map";
    if (index != SCOPE_ROW) {
        const PaintChoice *choice = &paint->shown.items[index - ROW_COUNT];
        item = (MenuItem){ITEM_BUTTON, text_of(paint, choice->surface),
                          .is_current = choice->surface == paint->surface};
        value = choice->reason ? text_of(paint, choice->reason) : "";
    }
    snprintf(item.value, sizeof item.value, "%s", value);
    return item;
}

/* The page is at the side, so that what is painted stays in view. */
static MenuPage page_of(const PaintMenu *paint) {
    return (MenuPage){paint->title, paint->footer, ROW_COUNT,        paint->shown.count,
                      .columns = 1, .width = 44,   .context = paint, .item = item_at};
}

static NameId selected_surface(const PaintMenu *paint) {
    size_t index = paint->menu.selected - ROW_COUNT;
    return index < paint->shown.count ? paint->shown.items[index].surface : NO_NAME;
}

/* A whole name comes first, so that typing it and Enter always gives that surface. Names that start so
 * follow. */
static void find_typed(PaintMenu *paint) {
    static const char *const before[] = {"", "", "*"}, *const after[] = {"", "*", "*"};
    bool *is_shown = NEW_ARRAY(bool, paint->choices.count);
    paint->shown.count = 0;
    for (size_t round = 0; round < COUNT_OF(before); round++) {
        char pattern[sizeof paint->typed + 2];
        snprintf(pattern, sizeof pattern, "%s%s%s", before[round], paint->typed, after[round]);
        for (size_t i = 0; i < paint->choices.count; i++) {
            if (!is_shown[i] &&
                str_matches(str_of(text_of(paint, paint->choices.items[i].surface)), str_of(pattern))) {
                is_shown[i] = true;
                ARRAY_PUSH(paint->shown, paint->choices.items[i]);
            }
        }
    }
    free(is_shown);
    paint->menu = (Menu){.selected = ROW_COUNT};
    paint->is_wheeled = false;
    if (*paint->typed)
        snprintf(paint->footer, sizeof paint->footer, "%s: %s_", paint->shown.count ? "Find" : "Not found",
                 paint->typed);
    else
        snprintf(paint->footer, sizeof paint->footer, "Type to find; click or Enter paints");
}

void paint_menu_open(PaintMenu *paint) {
    paint->is_open = true;
    paint->choices.count = paint->shown.count = 0;
    paint->typed[0] = '\0';
    paint->heard = NO_NAME;
    paint->pointer = (MenuInput){0};
    run(paint, (const char *[]){"paint_pick"}, 1);
}

static void take_choices(PaintMenu *paint, const Snapshot *snapshot) {
    for (size_t i = 0; i < snapshot->paint_choice_count; i++)
        ARRAY_PUSH(paint->choices, snapshot->paint_choices[i]);
    paint->target = snapshot->paint_target;
    paint->surface = snapshot->paint_surface;
    memcpy(paint->faults, snapshot->paint_faults, sizeof paint->faults);
    snprintf(paint->title, sizeof paint->title, "%s",
             str_file_name(str_of(text_of(paint, paint->target))).text);
    find_typed(paint);
}

static void draw_fault(const Canvas *canvas, Rect list, const char *fault) {
    char text[1024];
    snprintf(text, sizeof text, "You can listen, but not paint: %s", fault);
    float gap = canvas->gap, x = list.x + list.width + 2 * gap, room = canvas->width - x - 3 * gap;
    float height = (float)canvas_count_lines(canvas, str_of(text), room) * canvas->line;
    Rect panel = {x, roundf(canvas->height * 0.6F), room + 2 * gap, height + 2 * gap};
    canvas_panel(canvas, panel, COLOUR_WARNING);
    canvas_paragraph(canvas, x + gap, panel.y + gap, room, COLOUR_WARNING, str_of(text));
}

void paint_menu_draw(PaintMenu *paint, const Canvas *canvas, const Snapshot *snapshot) {
    paint->is_open = snapshot->paint_choice_count > 0;
    if (!paint->is_open)
        return;
    if (!paint->choices.count)
        take_choices(paint, snapshot);
    paint->canvas = *canvas;
    MenuPage page = page_of(paint);
    menu_draw(&paint->menu, &page, canvas);
    if (paint->faults[paint->for_all_maps])
        draw_fault(canvas, menu_list_rect(&page, canvas), text_of(paint, paint->faults[paint->for_all_maps]));
}

void paint_menu_sound(PaintMenu *paint) {
    NameId surface = paint->is_open ? selected_surface(paint) : NO_NAME;
    if (surface != NO_NAME && surface != paint->heard)
        run(paint, (const char *[]){"paint_hear", text_of(paint, surface)}, 2);
    paint->heard = surface;
}

/* With the pointer off the list, the wheel goes from one surface to the next, and a click takes that one. */
static MenuInput with_wheel(PaintMenu *paint, const MenuPage *page, MenuInput input) {
    if (input.action == MENU_POINT || input.action == MENU_CLICK)
        paint->pointer = input;
    bool is_on_list = rect_holds(menu_list_rect(page, &paint->canvas), paint->pointer.x, paint->pointer.y);
    bool is_wheel = input.action == MENU_SCROLL_UP || input.action == MENU_SCROLL_DOWN;
    if (is_on_list) {
        paint->is_wheeled = false;
    } else if (is_wheel) {
        paint->is_wheeled = true;
        input.action = input.action == MENU_SCROLL_UP ? MENU_UP : MENU_DOWN;
    } else if (input.action == MENU_CLICK && paint->is_wheeled) {
        input.action = MENU_ACCEPT;
    }
    return input;
}

void paint_menu_handle(PaintMenu *paint, MenuInput input) {
    if (input.action == MENU_BACK)
        paint->is_open = false;
    if (!paint->is_open || !paint->shown.count)
        return;
    MenuPage page = page_of(paint);
    MenuResult result = menu_handle(&paint->menu, &page, &paint->canvas, with_wheel(paint, &page, input));
    if (result.outcome == OUTCOME_STEPPED || input.action == MENU_LEFT || input.action == MENU_RIGHT) {
        paint->for_all_maps = !paint->for_all_maps;
    } else if (result.outcome == OUTCOME_PRESSED) {
        paint->is_open = false;
        run(paint,
            (const char *[]){"paint", text_of(paint, selected_surface(paint)),
                             paint->for_all_maps ? "all" : "map", text_of(paint, paint->target)},
            4);
    }
    paint_menu_sound(paint);
}

void paint_menu_type(PaintMenu *paint, const char *text) {
    size_t length = strlen(paint->typed);
    if (*text == '\b') {
        while (length && (paint->typed[--length] & 0xC0) == 0x80)
            continue;
        paint->typed[length] = '\0';
    } else if (length + strlen(text) < sizeof paint->typed) {
        snprintf(paint->typed + length, sizeof paint->typed - length, "%s", *text == ' ' ? "_" : text);
    }
    find_typed(paint);
    paint_menu_sound(paint);
}

void paint_menu_free(PaintMenu *paint) {
    ARRAY_FREE(paint->choices);
    ARRAY_FREE(paint->shown);
}
