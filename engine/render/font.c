#include "engine/render/font.h"

#include "lib/core/memory.h"
#include "lib/core/str.h"

/* A glyph is strokes with spaces between. A stroke is points of two digits: x from 0 to 8, then y from 0 (the
 * top of a capital) through 4 (of a small letter) and c (the baseline) to g. A point after ~ is not passed
 * through, but bends the line. A stroke of one point is a dot. */
#define RING "40~808488~8c4c~0c0804~0040"
#define BOWL "44~8488~8c4c~0c08~0444"
#define LEFT_BOWL "8444~0408~0c4c~7c8a"
#define RIGHT_BOWL "06~1444~8488~8c4c0c"
#define LETTER_P "0c0040~8083~874707"
#define LETTER_S "81~7040~0003~0546~8789~8c4c~1c0b"

// clang-format off
// NOLINTBEGIN(bugprone-suspicious-missing-comma): shared strokes are joined on purpose
static const char *const ascii[] = {
    "", "4048 4c", "2023 6063", "301c 705c 0484 0888", "82~7141~0104~0646~8688~8b4b~1b0a 404d",
    "0c80 10~3032~3414~0402~0010 78~888a~8c7c~5c5a~5878", "8c24~1030~6052~4426~0709~0c3c~7c86", "4043",
    "60~2327~2b6e", "20~6367~6b2e", "4149 1377 7317", "444c 0888", "4b4c~4e2f", "1878", "4c", "701d",
    RING " 4547", "1240 404c 1c8c", "02~1040~8083~85580c8c", "01~1040~8083~8646~8689~8c4c~1c0b 3646",
    "6c60 600989", "801005~2444~8488~8c4c~1c0b", "7050~0008~0c4c~8c88~8545~1507", "00803c",
    "46~0603~0040~8083~8646~8689~8c4c~0c09~0646", "1c3c~8c84~8040~0004~0747~7785", "45 4c", "45 4b4c~4e2f",
    "84088c", "0686 0a8a", "04880c", "12~2040~8083~8456~4748 4c", "7e4e~0e0906~0141~81858a6a~3a37~3585",
    "0c408c 1878", "0c0040~8083~8646~8689~8c4c0c 0646", "81~7050~000507~0c5c~7c8b", "0c0030~808587~8c3c0c",
    "80000c8c 0676", "80000c 0676", "81~7050~000507~0c5c~7c8b8656", "000c 808c 0686", "1070 404c 1c7c",
    "307078~7c3c~1c0b", "000c 8007 358c", "000c8c", "0c0047808c", "0c008c80", RING, LETTER_P, RING " 5a8f",
    LETTER_P " 478c", LETTER_S, "0080 404c", "0008~0c4c~8c8880", "004c80", "001c457c80", "008c 800c",
    "004780 474c", "00800c8c", "60303e6e", "107d", "20505e2e", "144074", "0f8f",
    "3052", "1444~84878c 8838~080a~0c3c~7c89", "000c " RIGHT_BOWL, "85~7454~0408~0c5c~7c8b", "808c " LEFT_BOWL,
    "0888~8444~0408~0c4c~7c8b", "8060~30333c 0484", "848c~8g4g1g 8444~0408~0b4b~7b89", "000c 07~1444~84878c",
    "14444c 0c8c 40", "24646d~6g3g1g 60", "101c 7419 388c", "104049~4c6c8c",
    "0c04 05~1424~44464c 46~5464~84868c", "040c 07~1444~84878c", BOWL, "040g " RIGHT_BOWL, "848g " LEFT_BOWL,
    "141c 18~2454~7485", "7444~0406~0848~888a~8c4c0c", "3139~3c6c8c 0484", "0409~0c4c~7c89 848c", "044c84",
    "042c466c84", "048c 840c", "044c 844c~3g1g", "04840c8c",
    "70~404245~4717~47494c~4e7e", "404f", "10~404245~4777~47494c~4e1e", "08~2547~6986",
};
// NOLINTEND(bugprone-suspicious-missing-comma)

#define GRAVE "3052"
#define ACUTE "5032"
#define CIRCUMFLEX "224062"
#define TILDE "12~2041~6270"
#define DIAERESIS "21 61"
#define SMALL_RING "40~6061~6343~2321~2040"

/* With a letter, the strokes are added to it. */
static const struct {
    uint32_t code_point;
    char letter;
    const char *strokes;
} others[] = {
    {0, 0, "00808c0c00"}, {0xA1, 0, "44 484g"}, {0xB0, 0, "40~6062~6444~2422~2040"},
    {0xB1, 0, "4249 0686 0c8c"}, {0xB2, 0, "21~3040~6062~63442666"}, {0xB3, 0, "2040~6143~7546 4626"},
    {0xB5, 'u', "040g"}, {0xB7, 0, "47"}, {0xBF, 0, "44 48~493a~0b0d~0g4g~6g7e"}, {0xD7, 0, "157b 751b"},
    {0xDF, 0, "0c03~0040~7073~7546~8789~8c5c3c"}, {0xC6, 0, "0c4080 404c8c 4686 1848"},
    {0xE6, 0, "14~44464a~4c8c 28~080a~0c2c~4c4a 2888~8464~4446"},
    {0xE0, 'a', GRAVE}, {0xE1, 'a', ACUTE}, {0xE2, 'a', CIRCUMFLEX}, {0xE3, 'a', TILDE},
    {0xE4, 'a', DIAERESIS}, {0xE5, 'a', SMALL_RING}, {0xE7, 'c', "5c~7f3g"}, {0xE8, 'e', GRAVE},
    {0xE9, 'e', ACUTE}, {0xEA, 'e', CIRCUMFLEX}, {0xEB, 'e', DIAERESIS}, {0xEC, 'i', GRAVE}, {0xED, 'i', ACUTE},
    {0xEE, 'i', CIRCUMFLEX}, {0xEF, 'i', DIAERESIS}, {0xF1, 'n', TILDE}, {0xF2, 'o', GRAVE}, {0xF3, 'o', ACUTE},
    {0xF4, 'o', CIRCUMFLEX}, {0xF5, 'o', TILDE}, {0xF6, 'o', DIAERESIS}, {0xF8, 'o', "830d"}, {0xF9, 'u', GRAVE},
    {0xFA, 'u', ACUTE}, {0xFB, 'u', CIRCUMFLEX}, {0xFC, 'u', DIAERESIS}, {0xFD, 'y', ACUTE},
    {0xFF, 'y', DIAERESIS}, {0x2013, 0, "0888"}, {0x2014, 0, "0888"}, {0x2018, 0, "5033"}, {0x2019, 0, "4042~4334"},
    {0x201C, '"', ""}, {0x201D, '"', ""}, {0x2022, 0, "46~6668~6a4a~2a28~2646 48"}, {0x2026, 0, "1c 4c 7c"},
    {0x2190, 0, "0888 35083b"}, {0x2191, 0, "424c 154275"}, {0x2192, 0, "0888 55885b"},
    {0x2193, 0, "424c 194c79"}, {0x221A, 0, "07273c7080"},
};
// clang-format on

/* The cells: ASCII, the others, and then Latin-1's capitals, which are made from its small letters. */
enum {
    FIRST_OTHER = COUNT_OF(ascii),
    FIRST_CAPITAL = FIRST_OTHER + COUNT_OF(others),
    LATIN_CAPITALS = 0xC0,
    LATIN_SMALLS = 0xE0,
    CURVE_STEPS = 6
};
_Static_assert(FIRST_CAPITAL + LATIN_SMALLS - LATIN_CAPITALS <= FONT_COLUMNS * FONT_ROWS,
               "the sheet is full");

/* Draws in one cell of the sheet. Lengths are in pixels. */
typedef struct Pen {
    Pixel *cell;
    int width, height, stride;
    float radius;
    bool makes_room; /* the glyph is squeezed down, under an accent */
} Pen;

int font_width(int line_height) {
    return (line_height * 11 + 10) / 20;
}

static int find_other(uint32_t code_point) {
    for (size_t i = 0; i < COUNT_OF(others); i++)
        if (others[i].code_point == code_point)
            return (int)i;
    return 0;
}

int font_cell(uint32_t code_point) {
    if (code_point < ' ' + COUNT_OF(ascii))
        return code_point < ' ' ? 0 : (int)code_point - ' ';
    int other = find_other(code_point);
    bool is_capital = code_point >= LATIN_CAPITALS && code_point < LATIN_SMALLS;
    if (!other && is_capital && others[find_other(code_point - LATIN_CAPITALS + LATIN_SMALLS)].letter)
        return FIRST_CAPITAL + (int)code_point - LATIN_CAPITALS;
    return FIRST_OTHER + other;
}

/* Points fall on whole pixels, which keeps level and upright strokes from blurring. */
static Vec3 read_point(const Pen *pen, const char *digits) {
    float x = (float)(digits[0] - '0'),
          y = (float)(digits[1] >= 'a' ? digits[1] - 'a' + 10 : digits[1] - '0');
    if (pen->makes_room)
        y = 3.5F + y * 8.5F / 12;
    float width = (float)pen->width, height = (float)pen->height;
    float middle = (int)roundf(2 * pen->radius) % 2 ? 0.5F : 0;
    return v3(floorf((width - 1) / 2 + 0.5F - middle) + middle + roundf((x - 4) / 4 * roundf(0.32F * width)),
              floorf(0.72F * height) + middle + roundf((y - 12) * height * 0.046F), 0);
}

static void draw_line(const Pen *pen, Vec3 from, Vec3 to, float radius) {
    Vec3 along = v3_sub(to, from), low = v3_min(from, to), high = v3_max(from, to);
    float length_squared = maxf(v3_length_squared(along), 1e-6F), reach = radius + 1;
    for (int y = (int)maxf(low.y - reach, 0); y < pen->height && (float)y < high.y + reach; y++)
        for (int x = (int)maxf(low.x - reach, 0); x < pen->width && (float)x < high.x + reach; x++) {
            Vec3 offset = v3_sub(v3((float)x + 0.5F, (float)y + 0.5F, 0), from);
            float share = clampf(v3_dot(offset, along) / length_squared, 0, 1);
            uint8_t ink = byte_of_share(radius + 0.5F - v3_length(v3_along(offset, along, -share)));
            Pixel *pixel = &pen->cell[y * pen->stride + x];
            pixel->a = ink > pixel->a ? ink : pixel->a;
        }
}

static void draw_curve(const Pen *pen, Vec3 from, Vec3 bend, Vec3 to) {
    Vec3 last = from;
    for (int step = 1; step <= CURVE_STEPS; step++) {
        float share = (float)step / CURVE_STEPS;
        Vec3 next = v3_lerp(v3_lerp(from, bend, share), v3_lerp(bend, to, share), share);
        draw_line(pen, last, next, pen->radius);
        last = next;
    }
}

static void draw_strokes(const Pen *pen, const char *text) {
    while (*text) {
        Vec3 at = read_point(pen, text);
        text += 2;
        if (*text <= ' ')
            draw_line(pen, at, at, 1.6F * pen->radius);
        while (*text > ' ') {
            bool bends = *text == '~';
            Vec3 bend = read_point(pen, text + bends);
            text += bends ? 3 : 0;
            Vec3 to = read_point(pen, text);
            text += 2;
            draw_curve(pen, at, bend, to);
            at = to;
        }
        text += *text == ' ';
    }
}

static void draw_other(Pen pen, int other, bool as_capital) {
    char letter = others[other].letter;
    draw_strokes(&pen, others[other].strokes);
    pen.makes_room = as_capital && letter != 'c';
    if (letter == 'i' && !as_capital)
        draw_strokes(&pen, "14444c 0c8c"); /* without its dot */
    else if (letter)
        draw_strokes(&pen, ascii[(as_capital ? ascii_upper(letter) : letter) - ' ']);
}

Image font_sheet(int line_height) {
    int width = font_width(line_height);
    Image sheet = image_new(FONT_COLUMNS * width, FONT_ROWS * line_height);
    for (int i = 0; i < sheet.width * sheet.height; i++)
        sheet.pixels[i] = (Pixel){255, 255, 255, 0};
    Pen pen = {NULL, width, line_height, sheet.width, maxf(0.58F, (float)line_height / 27), false};
    for (int cell = 0; cell < FIRST_CAPITAL + LATIN_SMALLS - LATIN_CAPITALS; cell++) {
        pen.cell =
            sheet.pixels + cell / FONT_COLUMNS * line_height * sheet.width + cell % FONT_COLUMNS * width;
        if (cell < FIRST_OTHER)
            draw_strokes(&pen, ascii[cell]);
        else if (cell < FIRST_CAPITAL)
            draw_other(pen, cell - FIRST_OTHER, false);
        else
            draw_other(pen, find_other((uint32_t)(cell - FIRST_CAPITAL + LATIN_SMALLS)), true);
    }
    return sheet;
}
