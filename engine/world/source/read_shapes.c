/* Within a brush or a patch, braces are letters to the lexer, since a texture's name may start with one. */
#include "engine/world/source/reader.h"

#include <stdarg.h>
#include <stdio.h>

enum {
    TEXTURE_NAME_LIMIT = 255, /* bytes */
    SPLIT_WORD_LIMIT = 256,   /* A bracket is split off a word of up to this many bytes. */
    SPAN_WEIGHT = 4096, /* For the loader's limits, each 3 x 3 points of a patch count as this many bytes. */
    PATCH_HEADER_NUMBERS = 7,
    CONTROL_NUMBERS = 9 /* A patch's point has a place, two texture coordinates and, in Nuclide, a colour. */
};

#define NUMBER_LIMIT 1e12

/* Notes the first fault of the brush or patch. Returns false. */
PRINTF_LIKE(2, 3) static bool fault(Reader *reader, const char *format, ...) {
    if (reader->fault[0])
        return false;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reader->fault, sizeof reader->fault, format, arguments);
    va_end(arguments);
    reader->fault_place = lexer_place(&reader->lexer, lexer_peek(&reader->lexer));
    return false;
}

static bool fault_expected(Reader *reader, const char *what) {
    return fault(reader, "expected %s, not '%.*s'", what, STR_ARGS(lexer_peek(&reader->lexer)->text));
}

/* Takes the first bytes of the next word, and leaves the rest as a word of its own. */
static void take_part(Lexer *lexer, size_t length) {
    Str rest = str_after(lexer->next.text, length);
    for (size_t i = 0; i < rest.length; i++)
        lexer->line_start -= (rest.text[i] & 0xC0) == 0x80; /* The lexer will count these bytes again. */
    lexer->at -= rest.length;
    lexer_take(lexer);
}

static bool is_mark(const Token *token, char mark) {
    return token->kind == TOKEN_WORD && token->text.text[0] == mark && token->text.length <= SPLIT_WORD_LIMIT;
}

static bool accept(Reader *reader, char mark) {
    if (!is_mark(reader_peek(reader), mark))
        return false;
    reader->depth += (mark == '{') - (mark == '}');
    if (!reader->depth)
        reader->lexer.flags = LEX_LONG_STRINGS;
    take_part(&reader->lexer, 1);
    return true;
}

static bool expect(Reader *reader, char mark) {
    return accept(reader, mark) || fault_expected(reader, (char[]){mark, '\0'});
}

static bool accept_number(Reader *reader, double *number) {
    const Token *token = lexer_peek(&reader->lexer);
    size_t length = 0;
    while (length < token->text.length && token->text.text[length] != ')' &&
           token->text.text[length] != ']' && token->text.text[length] != '}')
        length++;
    if (token->kind != TOKEN_WORD || !str_to_double((Str){token->text.text, length}, number) ||
        fabs(*number) > NUMBER_LIMIT)
        return false;
    take_part(&reader->lexer, length);
    return true;
}

static bool take_numbers(Reader *reader, double *numbers, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!accept_number(reader, &numbers[i]))
            return fault_expected(reader, "a number");
    return true;
}

/* Takes at least `least` numbers in brackets, and stores up to `most`. */
static bool take_list(Reader *reader, const char *brackets, double *numbers, size_t least, size_t most) {
    if (!expect(reader, brackets[0]) || !take_numbers(reader, numbers, least))
        return false;
    for (size_t i = least; i < most && accept_number(reader, &numbers[i]);)
        i++;
    return expect(reader, brackets[1]);
}

static bool take_texture(Reader *reader, uint32_t *texture) {
    const Token *token = reader_peek(reader);
    if (token->kind == TOKEN_END || (token->starts_line && is_mark(token, '}')))
        return fault_expected(reader, "a texture's name");
    if (token->text.length > TEXTURE_NAME_LIMIT)
        return fault(reader, "a texture's name passes the limit of %d bytes", TEXTURE_NAME_LIMIT);
    *texture = source_texture(reader->source, lexer_take(&reader->lexer).text);
    return true;
}

/* ---- Brushes ---- */

static bool take_plane_points(Reader *reader, Precise *points) {
    for (int i = 0; i < 3; i++) {
        double at[3];
        if (!take_list(reader, "()", at, 3, 3))
            return false;
        points[i] = (Precise){at[0], at[1], at[2]};
    }
    return true;
}

static bool take_primitive_texture(Reader *reader, SourceSide *side) {
    double matrix[6];
    if (!expect(reader, '(') || !take_list(reader, "()", matrix, 3, 3) ||
        !take_list(reader, "()", matrix + 3, 3, 3) || !expect(reader, ')'))
        return false;
    side->projection = projection_primitive(side->normal, matrix);
    return take_texture(reader, &side->texture);
}

static bool take_named_texture(Reader *reader, SourceSide *side) {
    double numbers[11];
    if (!take_texture(reader, &side->texture))
        return false;
    bool is_valve = is_mark(lexer_peek(&reader->lexer), '[');
    if (is_valve ? !take_list(reader, "[]", numbers, 4, 4) || !take_list(reader, "[]", numbers + 4, 4, 4) ||
                       !take_numbers(reader, numbers + 8, 3)
                 : !take_numbers(reader, numbers, 5))
        return false;
    side->projection =
        is_valve ? projection_valve(side->normal, numbers) : projection_quake(side->normal, numbers);
    reader->source->has_valve_axes |= is_valve;
    return true;
}

/* Quake 2 and Quake 3 end a side with three numbers, Hexen 2 with one, and other games with more. */
static void take_flags(Reader *reader, SourceBrush *brush) {
    double numbers[2] = {0}, number;
    size_t count = 0;
    for (; !lexer_peek(&reader->lexer)->starts_line && accept_number(reader, &number); count++)
        if (count < COUNT_OF(numbers))
            numbers[count] = number;
    reader->source->has_flags |= count >= 3;
    if (count >= 3 && !brush->side_count) {
        brush->contents = (uint32_t)(int64_t)numbers[0];
        brush->flags = (uint32_t)(int64_t)numbers[1];
    }
}

/* QuArK ends a side's line with //TX1 or //TX2 if its three points place the texture. */
static void apply_quark_comment(Str line, const Precise *points, SourceSide *side) {
    line = str_trim(line);
    bool is_second = str_ends_with(line, "//TX2");
    if (is_second || str_ends_with(line, "//TX1"))
        side->projection = projection_quark(points[0], points[2 - is_second], points[1 + is_second]);
}

static bool take_side(Reader *reader, SourceBrush *brush, bool is_primitive) {
    Token first = *lexer_peek(&reader->lexer);
    Precise points[3];
    if (brush->side_count == SOLID_SIDE_LIMIT)
        return fault(reader, "it passes the limit of %d sides", SOLID_SIDE_LIMIT);
    if (!take_plane_points(reader, points))
        return false;
    Precise across = precise_cross(precise_sub(points[0], points[1]), precise_sub(points[2], points[1]));
    SourceSide side = {precise_length(across) > 1e-9 ? precise_unit(across) : (Precise){0},
                       .point = points[1]};
    if (!(is_primitive ? take_primitive_texture : take_named_texture)(reader, &side))
        return false;
    take_flags(reader, brush);
    const char *next = lexer_peek(&reader->lexer)->text.text;
    apply_quark_comment((Str){first.text.text, (size_t)(next - first.text.text)}, points, &side);
    ARRAY_PUSH(reader->source->sides, side);
    brush->side_count++;
    return true;
}

/* Radiant may keep keys of its own in a brush primitive or a patch. */
static void skip_keys(Reader *reader) {
    while (reader_peek(reader)->kind == TOKEN_STRING)
        lexer_take(&reader->lexer);
}

static void take_brush(Reader *reader, Place place, bool is_primitive) {
    Source *source = reader->source;
    SourceBrush brush = {place, (uint32_t)source->entities.count,
                         .first_side = (uint32_t)source->sides.count};
    if (is_primitive && !expect(reader, '{'))
        return;
    while (!accept(reader, '}')) {
        if (is_primitive)
            skip_keys(reader);
        if (!is_mark(reader_peek(reader), '}') && !take_side(reader, &brush, is_primitive))
            return;
    }
    if (!is_primitive || expect(reader, '}'))
        ARRAY_PUSH(source->brushes, brush);
}

/* ---- Patches ---- */

static bool take_control(Reader *reader, WorldVertex *control) {
    double numbers[CONTROL_NUMBERS] = {[5] = 1, 1, 1, 1};
    if (!take_list(reader, "()", numbers, 5, CONTROL_NUMBERS))
        return false;
    Vec3 at = v3((float)numbers[0], (float)numbers[1], (float)numbers[2]), size = v3_abs(at);
    if (maxf(size.x, maxf(size.y, size.z)) > COORDINATE_LIMIT)
        return fault(reader, "it passes the limit of %d units from the origin", COORDINATE_LIMIT);
    uint8_t alpha = (uint8_t)(clampf((float)numbers[8], 0, 1) * 255 + 0.5F);
    *control = (WorldVertex){at, .texture = {(float)numbers[3], (float)numbers[4]},
                             .colour = {255, 255, 255, alpha}};
    return true;
}

static bool take_patch_size(Reader *reader, SourcePatch *patch) {
    double header[PATCH_HEADER_NUMBERS];
    if (!take_list(reader, "()", header, 2, PATCH_HEADER_NUMBERS))
        return false;
    for (int i = 0; i < 2; i++) {
        if (header[i] < 3 || header[i] > PATCH_SIDE_LIMIT || fmod(header[i], 2) != 1)
            return fault(reader, "it is %g by %g points; each side must be odd, from 3 to %d", header[0],
                         header[1], PATCH_SIDE_LIMIT);
        patch->size[i] = (uint32_t)header[i];
    }
    return true;
}

/* The file has a line for each column. */
static void take_patch(Reader *reader) {
    Source *source = reader->source;
    SourcePatch patch = {.entity = (uint32_t)source->entities.count};
    if (!expect(reader, '{') || !take_texture(reader, &patch.texture) || !take_patch_size(reader, &patch) ||
        !expect(reader, '('))
        return;
    size_t count = (size_t)patch.size[0] * patch.size[1];
    source->loader->temporary_bytes += count * sizeof(WorldVertex);
    if (!loader_spend(source->loader, count))
        return;
    patch.controls = ARENA_NEW(&source->loader->scratch, WorldVertex, count);
    for (uint32_t column = 0; column < patch.size[0]; column++) {
        bool is_good = expect(reader, '(');
        for (uint32_t row = 0; row < patch.size[1] && is_good; row++)
            is_good = take_control(reader, &patch.controls[row * patch.size[0] + column]);
        if (!is_good || !expect(reader, ')'))
            return;
    }
    if (!expect(reader, ')'))
        return;
    skip_keys(reader);
    while (reader->depth)
        if (!expect(reader, '}'))
            return;
    ARRAY_PUSH(source->patches, patch);
    source->loader->extra_bytes += (size_t)SPAN_WEIGHT * (patch.size[0] / 2) * (patch.size[1] / 2);
}

/* ---- Either ---- */

/* Passes over the rest of a bad brush or patch. A brace counts only as a word of its own. */
static void skip_rest(Reader *reader) {
    for (const Token *next; reader->depth && (next = reader_peek(reader))->kind != TOKEN_END;)
        if (next->text.length != 1 || !(accept(reader, '{') || accept(reader, '}')))
            lexer_take(&reader->lexer);
}

void reader_take_shape(Reader *reader) {
    Lexer *lexer = &reader->lexer;
    Place place = lexer_place(lexer, lexer_peek(lexer));
    reader->fault[0] = '\0';
    reader->depth = 1;
    lexer_take(lexer);
    Str form = reader_peek(reader)->text;
    bool is_patch = str_starts_with(form, "patchDef"), is_primitive = str_is(form, "brushDef");
    if (str_is(form, "brushDef2") || str_is(form, "brushDef3"))
        reader_refuse(reader, "unknown-map-format", place,
                      "this is Doom 3's %.*s; save the map in Quake's, Valve 220 or Quake 3's form",
                      STR_ARGS(form));
    lexer->flags = LEX_LONG_STRINGS | LEX_BRACES_ARE_LETTERS;
    if (lexer->next.kind == TOKEN_OPEN || lexer->next.kind == TOKEN_CLOSE)
        lexer->next.kind = TOKEN_WORD;
    if (is_patch || is_primitive)
        lexer_take(lexer);
    reader->source->has_quake3_forms |= is_patch || is_primitive;
    if (is_patch)
        take_patch(reader);
    else
        take_brush(reader, place, is_primitive);
    skip_rest(reader);
    if (reader->depth)
        reader_refuse(reader, "unfinished-map", place,
                      "the file is cut short, or a } is missing: it ends within this %s",
                      is_patch ? "patch" : "brush");
    else if (reader->fault[0])
        source_warn(reader->source, is_patch ? "bad-patch" : "bad-brush", reader->fault_place,
                    "this %s is left out: %s", is_patch ? "patch" : "brush", reader->fault);
}
