#include "lib/ui/menu.h"

#define VALUE_CHARACTERS 6 /* A slider's value has room for this many characters. */
#define WHEEL_LINES 3

typedef struct Layout {
    const MenuPage *page;
    const Canvas *canvas;
    Rect panel, list;
    float pitch;              /* This is the distance from one line to the next. */
    size_t count;             /* This counts the items. */
    size_t line_count, shown; /* These count all the lines, and those that show at once. */
} Layout;

static size_t line_of(const MenuPage *page, size_t index) {
    return index < page->row_count ? index : page->row_count + (index - page->row_count) / page->columns;
}

static size_t first_of_line(const MenuPage *page, size_t line) {
    return line < page->row_count ? line : page->row_count + (line - page->row_count) * page->columns;
}

static Layout lay_out(const MenuPage *page, const Canvas *canvas) {
    Layout layout = {page, canvas, .pitch = roundf(canvas->line * 1.5F)};
    layout.count = page->row_count + page->cell_count;
    layout.line_count = layout.count ? line_of(page, layout.count - 1) + 1 : 0;
    float gap = canvas->gap, head = 2 * gap + 1.5F * canvas->line, foot = 2 * gap + canvas->line;
    float room = canvas->height - 4 * gap - head - foot;
    layout.shown = (size_t)minf(maxf(room / layout.pitch, 1), (float)layout.line_count);
    float width = minf(page->width * canvas->character + 2 * gap, canvas->width - 2 * gap);
    float height = head + (float)layout.shown * layout.pitch + foot;
    layout.panel = (Rect){roundf(gap + (canvas->width - 2 * gap - width) * page->anchor),
                          roundf((canvas->height - height) / 2), width, height};
    layout.list = (Rect){layout.panel.x + gap, roundf(layout.panel.y + head), width - 2 * gap,
                         (float)layout.shown * layout.pitch};
    return layout;
}

/* Scrolls no further than it must to show the selection. */
static void keep_in_view(Menu *menu, const Layout *layout) {
    if (!layout->count) {
        *menu = (Menu){0};
        return;
    }
    if (menu->selected >= layout->count)
        menu->selected = layout->count - 1;
    size_t line = line_of(layout->page, menu->selected);
    if (menu->first_line > layout->line_count - layout->shown)
        menu->first_line = layout->line_count - layout->shown;
    if (line < menu->first_line)
        menu->first_line = line;
    if (line >= menu->first_line + layout->shown)
        menu->first_line = line + 1 - layout->shown;
}

static size_t end_of_view(const Menu *menu, const Layout *layout) {
    size_t end = first_of_line(layout->page, menu->first_line + layout->shown);
    return end < layout->count ? end : layout->count;
}

static Rect item_rect(const Menu *menu, const Layout *layout, size_t index) {
    const MenuPage *page = layout->page;
    Rect rect = layout->list;
    rect.y += (float)(line_of(page, index) - menu->first_line) * layout->pitch;
    rect.height = layout->pitch;
    if (index >= page->row_count) {
        rect.width /= (float)page->columns;
        rect.x += rect.width * (float)((index - page->row_count) % page->columns);
    }
    return rect;
}

/* Returns the right half of a row, which holds a slider or a choice. */
static Rect control_rect(const Canvas *canvas, Rect row) {
    return (Rect){row.x + row.width / 2, row.y, row.width / 2 - canvas->gap, row.height};
}

static Rect track_rect(const Canvas *canvas, Rect row) {
    Rect control = control_rect(canvas, row);
    float thickness = roundf(canvas->line / 4);
    return (Rect){control.x, row.y + (row.height - thickness) / 2,
                  maxf(control.width - VALUE_CHARACTERS * canvas->character, 1), thickness};
}

static void move_by_lines(Menu *menu, const Layout *layout, float lines) {
    const MenuPage *page = layout->page;
    size_t from = line_of(page, menu->selected), column = menu->selected - first_of_line(page, from);
    size_t to = (size_t)clampf((float)from + lines, 0, (float)layout->line_count - 1);
    menu->selected = first_of_line(page, to) + (to < page->row_count ? 0 : column);
}

/* The selection scrolls with the list, and so stays under the pointer. */
static void scroll(Menu *menu, const Layout *layout, float lines) {
    float first = (float)menu->first_line;
    float moved = clampf(first + lines, 0, (float)(layout->line_count - layout->shown));
    menu->first_line = (size_t)moved;
    move_by_lines(menu, layout, moved - first);
}

static MenuResult move_sideways(Menu *menu, const Layout *layout, int step) {
    const MenuPage *page = layout->page;
    if (page->item(page->context, menu->selected).kind != ITEM_BUTTON)
        return (MenuResult){OUTCOME_STEPPED, (float)step};
    size_t next = menu->selected + (size_t)step;
    if (next < layout->count && line_of(page, next) == line_of(page, menu->selected))
        menu->selected = next;
    return (MenuResult){0};
}

static MenuResult activate(const Menu *menu, const MenuPage *page) {
    MenuItemKind kind = page->item(page->context, menu->selected).kind;
    return (MenuResult){kind == ITEM_BUTTON   ? OUTCOME_PRESSED
                        : kind == ITEM_CHOICE ? OUTCOME_STEPPED
                                              : OUTCOME_NONE,
                        1};
}

static bool point_at(Menu *menu, const Layout *layout, MenuInput input) {
    for (size_t i = first_of_line(layout->page, menu->first_line); i < end_of_view(menu, layout); i++) {
        if (rect_holds(item_rect(menu, layout, i), input.x, input.y)) {
            menu->selected = i;
            return true;
        }
    }
    return false;
}

static MenuResult slide(const Menu *menu, const Layout *layout, float x) {
    Rect track = track_rect(layout->canvas, item_rect(menu, layout, menu->selected));
    return (MenuResult){OUTCOME_SLID, clampf((x - track.x) / track.width, 0, 1)};
}

static MenuResult click(Menu *menu, const Layout *layout, MenuInput input) {
    if (!point_at(menu, layout, input))
        return (MenuResult){0};
    MenuItemKind kind = layout->page->item(layout->page->context, menu->selected).kind;
    Rect control = control_rect(layout->canvas, item_rect(menu, layout, menu->selected));
    bool on_control = input.x >= control.x - layout->canvas->gap;
    menu->dragging = kind == ITEM_SLIDER && on_control;
    if (menu->dragging)
        return slide(menu, layout, input.x);
    if (kind == ITEM_CHOICE && on_control && input.x < control.x + control.width / 4)
        return (MenuResult){OUTCOME_STEPPED, -1};
    return activate(menu, layout->page);
}

static MenuResult apply(Menu *menu, const Layout *layout, MenuInput input) {
    switch (input.action) {
    case MENU_UP:
    case MENU_DOWN:
        move_by_lines(menu, layout, input.action == MENU_UP ? -1 : 1);
        break;
    case MENU_PAGE_UP:
    case MENU_PAGE_DOWN:
        move_by_lines(menu, layout, (input.action == MENU_PAGE_UP ? -1.0F : 1.0F) * (float)layout->shown);
        break;
    case MENU_SCROLL_UP:
    case MENU_SCROLL_DOWN:
        scroll(menu, layout, input.action == MENU_SCROLL_UP ? -WHEEL_LINES : WHEEL_LINES);
        break;
    case MENU_LEFT:
    case MENU_RIGHT:
        return move_sideways(menu, layout, input.action == MENU_LEFT ? -1 : 1);
    case MENU_ACCEPT:
        return activate(menu, layout->page);
    case MENU_CLICK:
        return click(menu, layout, input);
    case MENU_DRAG:
        return menu->dragging ? slide(menu, layout, input.x) : (MenuResult){0};
    case MENU_POINT:
        point_at(menu, layout, input);
        break;
    default:
        break;
    }
    return (MenuResult){0};
}

MenuResult menu_handle(Menu *menu, const MenuPage *page, const Canvas *canvas, MenuInput input) {
    menu->dragging = menu->dragging && input.action == MENU_DRAG;
    if (input.action == MENU_BACK)
        return (MenuResult){OUTCOME_LEFT, 0};
    Layout layout = lay_out(page, canvas);
    keep_in_view(menu, &layout);
    MenuResult result = layout.count ? apply(menu, &layout, input) : (MenuResult){0};
    keep_in_view(menu, &layout);
    return result;
}

Rect menu_list_rect(const MenuPage *page, const Canvas *canvas) {
    return lay_out(page, canvas).list;
}

static void draw_item(const Canvas *canvas, const MenuItem *item, Rect rect, bool is_selected) {
    if (is_selected) {
        canvas_fill(canvas, rect, colour_faded(COLOUR_ACCENT, 0.18F));
        canvas_fill(canvas, (Rect){rect.x, rect.y, canvas->line / 6, rect.height}, COLOUR_ACCENT);
    }
    Colour bright = is_selected ? COLOUR_ACCENT : COLOUR_DIM;
    Rect control = control_rect(canvas, rect);
    Str value = str_of(item->value);
    float y = rect.y + (rect.height - canvas->line) / 2, right = control.x + control.width;
    float value_width = minf(canvas_measure(canvas, value), rect.width * 0.6F), value_x = right - value_width;
    if (item->kind == ITEM_SLIDER) {
        canvas_bar(canvas, track_rect(canvas, rect), item->share, bright);
    } else if (item->kind == ITEM_CHOICE) {
        canvas_text(canvas, control.x, y, control.width, bright, str_of("<"));
        canvas_text(canvas, right - canvas->character, y, control.width, bright, str_of(">"));
        value_x = control.x + (control.width - value_width) / 2;
    }
    canvas_text(canvas, value_x, y, value_width, item->kind == ITEM_BUTTON ? COLOUR_DIM : COLOUR_TEXT, value);
    float x = rect.x + canvas->gap, room = (item->kind == ITEM_BUTTON ? value_x : control.x) - x;
    canvas_text(canvas, x, y, room, item->is_current ? COLOUR_ACCENT : COLOUR_TEXT, str_of(item->label));
}

static void draw_scroll_bar(const Menu *menu, const Layout *layout) {
    Rect list = layout->list;
    float gap = layout->canvas->gap, lines = (float)layout->line_count;
    Rect bar = {list.x + list.width + gap * 0.35F, list.y, gap * 0.3F, list.height};
    canvas_fill(layout->canvas, bar, COLOUR_TRACK);
    bar.y += list.height * (float)menu->first_line / lines;
    bar.height = maxf(list.height * (float)layout->shown / lines, bar.width);
    canvas_fill(layout->canvas, bar, COLOUR_DIM);
}

void menu_draw(Menu *menu, const MenuPage *page, const Canvas *canvas) {
    Layout layout = lay_out(page, canvas);
    keep_in_view(menu, &layout);
    canvas_panel(canvas, layout.panel, COLOUR_ACCENT);
    Canvas large = canvas_scaled(canvas, 1.5F);
    float x = layout.list.x + canvas->gap, room = layout.list.width - canvas->gap;
    canvas_text(&large, x, layout.panel.y + canvas->gap, room, COLOUR_TEXT, str_of(page->title));
    for (size_t i = first_of_line(page, menu->first_line); i < end_of_view(menu, &layout); i++) {
        MenuItem item = page->item(page->context, i);
        Rect rect = item_rect(menu, &layout, i);
        if (i > 0 && i == page->row_count)
            canvas_fill(canvas, (Rect){rect.x, rect.y, layout.list.width, 1}, COLOUR_TRACK);
        draw_item(canvas, &item, rect, i == menu->selected);
    }
    if (layout.shown < layout.line_count)
        draw_scroll_bar(menu, &layout);
    canvas_text(canvas, x, layout.list.y + layout.list.height + canvas->gap, room, COLOUR_DIM,
                str_of(page->footer));
}
