/* The one lexer, for every text format. It copies nothing: tokens point into the text. */
#ifndef SCUFF_CORE_LEXER_H
#define SCUFF_CORE_LEXER_H

#include "lib/core/diagnostics.h"
#include "lib/core/text.h"

typedef enum TokenKind {
    TOKEN_END,
    TOKEN_WORD,
    TOKEN_STRING, /* It was in straight or curly double quotes, which `text` leaves out. */
    TOKEN_OPEN,
    TOKEN_CLOSE,
    TOKEN_SEMICOLON
} TokenKind;

typedef struct Token {
    Str text;
    TokenKind kind;
    int line, column;
    bool starts_line; /* No token stands before it on its line. This is also true of TOKEN_END. */
} Token;

/* By default braces and comments end a word, and a string ends with its line. */
enum {
    /* Braces are letters, and a block comment starts only between words. This is for names such as {grate and
     * textures/(star)wood. */
    LEX_BRACES_ARE_LETTERS = 1,
    /* This is for Quake 3's scripts. Comments of both kinds start only between words, and a brace inside a
     * path is a letter. */
    LEX_PATH_WORDS = 2,
    LEX_SEMICOLONS = 4,
    LEX_LONG_STRINGS = 8 /* This is for entity text, where a string may span lines and hold \". */
};

typedef struct Lexer {
    Text text;
    DiagnosticSink diagnostics; /* Unclosed strings and comments are reported here. */
    unsigned flags;
    const char *at;
    /* It is advanced by the extra bytes of multi-byte characters, so that columns count characters. */
    const char *line_start;
    int line, line_of_last_token;
    Token next;
} Lexer;

/* The text must outlast the lexer and its tokens. A lexer may be copied, to look further ahead. */
Lexer lexer_begin(Text text, unsigned flags, DiagnosticSink diagnostics);
Token lexer_take(Lexer *lexer);

static inline const Token *lexer_peek(const Lexer *lexer) {
    return &lexer->next;
}
static inline bool token_is_text(const Token *token) {
    return token->kind == TOKEN_WORD || token->kind == TOKEN_STRING;
}
static inline Place lexer_place(const Lexer *lexer, const Token *token) {
    return (Place){lexer->text.file, token->line, token->column};
}

/* Takes the next token if it is of that kind. */
bool lexer_accept(Lexer *lexer, TokenKind kind);
/* Takes the words and strings that are left on the line, stopping at any other token. Stores up to
 * `capacity` of them, and returns how many there were. */
size_t lexer_take_line(Lexer *lexer, Token *words, size_t capacity);
/* After a {, passes over everything up to and including its }. Returns false if the text ends first. */
bool lexer_skip_block(Lexer *lexer);

#endif
