#include "lib/core/lexer.h"

#include "lib/core/bytes.h"
#include "lib/core/report.h"

enum { CURLY_QUOTE_SIZE = 3 }; /* U+201C, U+201D and U+201E each take this many bytes. */

/* Only these characters may end a word, so all others are taken without a further test. */
static const bool may_end_word[128] = {['"'] = true, ['/'] = true, [';'] = true, ['{'] = true, ['}'] = true};

static bool is_curly_quote(const char *at) {
    return at[0] == '\xE2' && at[1] == '\x80' && (at[2] == '\x9C' || at[2] == '\x9D' || at[2] == '\x9E');
}

static Place place_at(const Lexer *lexer, const char *at) {
    return (Place){lexer->text.file, lexer->line, (int)(at - lexer->line_start) + 1};
}

/* Steps over one byte of any kind, keeping count of lines and columns. */
static const char *step(Lexer *lexer, const char *at) {
    if (*at == '\n') {
        lexer->line++;
        lexer->line_start = at + 1;
    } else if ((*at & 0xC0) == 0x80) {
        lexer->line_start++;
    }
    return at + 1;
}

static const char *step_over_curly_quote(Lexer *lexer, const char *at) {
    lexer->line_start += CURLY_QUOTE_SIZE - 1;
    return at + CURLY_QUOTE_SIZE;
}

static const char *skip_block_comment(Lexer *lexer, const char *at) {
    Place start = place_at(lexer, at);
    for (at += 2; *at; at = step(lexer, at))
        if (at[0] == '*' && at[1] == '/')
            return at + 2;
    report_error(lexer->diagnostics, "unclosed-comment", start, "this comment has no closing */");
    return at;
}

static const char *end_of_line(const Lexer *lexer, const char *at) {
    const char *end = lexer->text.characters + lexer->text.length,
               *found = memchr(at, '\n', (size_t)(end - at));
    return found ? found : end;
}

static const char *skip_blanks(Lexer *lexer, const char *at) {
    for (;;) {
        while (*at == ' ' || *at == '\t')
            at++;
        if ((unsigned char)*at > '/' || *at == '"')
            return at;
        if ((unsigned char)*at <= ' ' && *at)
            at = step(lexer, at);
        else if (at[0] == '/' && at[1] == '/')
            at = end_of_line(lexer, at);
        else if (at[0] == '/' && at[1] == '*')
            at = skip_block_comment(lexer, at);
        else
            return at;
    }
}

/* In an entity, \" is a quote within the text, unless it ends a line, as a Windows folder's name would. */
static bool is_escaped_quote(const Lexer *lexer, const char *at) {
    if (!(lexer->flags & LEX_LONG_STRINGS) || at[0] != '\\' || at[1] != '"')
        return false;
    char after = at[2 + strspn(at + 2, " \t")];
    return after && after != '\n';
}

/* Skips ASCII characters above the double quote, other than a backslash. It tests eight at a time, so a short
 * string needs no loop and causes no mispredicted branch. */
static const char *skip_plain_characters(const Lexer *lexer, const char *at) {
    const uint64_t ones = 0x0101010101010101U;
    for (const char *end = lexer->text.characters + lexer->text.length; end - at >= 8; at += 8) {
        uint64_t word = read_u32((const uint8_t *)at) | (uint64_t)read_u32((const uint8_t *)at + 4) << 32;
        uint64_t stops = (word | (word - ones * ('"' + 1)) | ((word ^ ones * '\\') - ones)) & ones << 7;
        if (stops)
            return at + __builtin_ctzll(stops) / 8;
    }
    while ((signed char)*at > '"' && *at != '\\')
        at++;
    return at;
}

static const char *scan_string(Lexer *lexer, const char *at, Token *token) {
    Place start = place_at(lexer, at);
    bool long_strings = lexer->flags & LEX_LONG_STRINGS;
    /* Curly quotes pair up inside straight ones. A lone closing one ends the string: "750” is one typo. */
    bool opened_curly = *at != '"', inside_curly_pair = false;
    at = opened_curly ? step_over_curly_quote(lexer, at) : at + 1;
    token->kind = TOKEN_STRING;
    token->text.text = at;
    for (;;) {
        at = skip_plain_characters(lexer, at);
        token->text.length = (size_t)(at - token->text.text);
        if (*at == '"')
            return at + 1;
        if (!*at || (*at == '\n' && !long_strings))
            break;
        if (is_curly_quote(at)) {
            if (opened_curly || (!long_strings && !inside_curly_pair && at[2] == '\x9D'))
                return step_over_curly_quote(lexer, at);
            inside_curly_pair = !inside_curly_pair;
        }
        at = is_escaped_quote(lexer, at) ? at + 2 : step(lexer, at);
    }
    report_error(lexer->diagnostics, "unclosed-string", start, "this string has no closing quote");
    token->text = str_trim(token->text);
    return at;
}

static bool ends_word(const Lexer *lexer, const char *at, bool is_path) {
    bool plain_words = lexer->flags & (LEX_BRACES_ARE_LETTERS | LEX_PATH_WORDS);
    switch (*at) {
    case '/':
        return (at[1] == '/' && !(lexer->flags & LEX_PATH_WORDS)) || (at[1] == '*' && !plain_words);
    case ';':
        return lexer->flags & LEX_SEMICOLONS;
    case '{':
    case '}':
        /* textures/{grate is one word, but textures/grate{ is two. */
        return !plain_words || (lexer->flags & LEX_PATH_WORDS && !(is_path && (unsigned char)at[1] > ' '));
    default:
        return true;
    }
}

static const char *scan_word(Lexer *lexer, const char *at, Token *token) {
    const char *start = at;
    bool is_path = false;
    for (at = step(lexer, at); (unsigned char)*at > ' ';) {
        unsigned char c = (unsigned char)*at;
        if (c < 128 && !may_end_word[c]) {
            at++;
            continue;
        }
        if (c < 128 ? ends_word(lexer, at, is_path) : is_curly_quote(at))
            break;
        is_path |= c == '/';
        at = step(lexer, at);
    }
    token->kind = TOKEN_WORD;
    token->text = (Str){start, (size_t)(at - start)};
    return at;
}

static TokenKind punctuation_kind(const Lexer *lexer, char c) {
    if ((c == '{' || c == '}') && !(lexer->flags & LEX_BRACES_ARE_LETTERS))
        return c == '{' ? TOKEN_OPEN : TOKEN_CLOSE;
    return c == ';' && lexer->flags & LEX_SEMICOLONS ? TOKEN_SEMICOLON : TOKEN_END;
}

static void scan(Lexer *lexer) {
    const char *at = skip_blanks(lexer, lexer->at);
    Token *token = &lexer->next;
    *token = (Token){.text = {at, *at != 0},
                     .kind = punctuation_kind(lexer, *at),
                     .line = lexer->line,
                     .column = place_at(lexer, at).column,
                     .starts_line = !*at || lexer->line != lexer->line_of_last_token};
    if (!*at || token->kind != TOKEN_END)
        lexer->at = at + token->text.length;
    else if (*at == '"' || is_curly_quote(at))
        lexer->at = scan_string(lexer, at, token);
    else
        lexer->at = scan_word(lexer, at, token);
    lexer->line_of_last_token = lexer->line;
}

Lexer lexer_begin(Text text, unsigned flags, DiagnosticSink diagnostics) {
    Lexer lexer = {.text = text,
                   .diagnostics = diagnostics,
                   .flags = flags,
                   .at = text.characters,
                   .line_start = text.characters,
                   .line = text.first_line ? text.first_line : 1};
    scan(&lexer);
    return lexer;
}

Token lexer_take(Lexer *lexer) {
    Token token = lexer->next;
    scan(lexer);
    return token;
}

bool lexer_accept(Lexer *lexer, TokenKind kind) {
    if (lexer->next.kind != kind)
        return false;
    scan(lexer);
    return true;
}

size_t lexer_take_line(Lexer *lexer, Token *words, size_t capacity) {
    size_t count = 0;
    for (; token_is_text(&lexer->next) && !lexer->next.starts_line; count++) {
        Token word = lexer_take(lexer);
        if (count < capacity)
            words[count] = word;
    }
    return count;
}

bool lexer_skip_block(Lexer *lexer) {
    for (size_t depth = 1; depth > 0;) {
        TokenKind kind = lexer_take(lexer).kind;
        if (kind == TOKEN_END)
            return false;
        depth += (size_t)((kind == TOKEN_OPEN) - (kind == TOKEN_CLOSE));
    }
    return true;
}
