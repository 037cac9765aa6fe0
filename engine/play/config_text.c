#include "engine/play/config_text.h"

#include "engine/console/console.h"

typedef struct Statement {
    Str span;      /* It runs from the first word to the end of the last. */
    Str name, key; /* For `bind` and `unbind`, the name is empty and the key is not. */
    bool is_whole; /* The span covers the whole statement. */
} Statement;

static Lexer begin(const char *text) {
    return console_lexer((Text){.characters = (char *)text, .length = strlen(text)}, (DiagnosticSink){0});
}

static const char *end_of(const Token *token) {
    const char *end = token->text.text + token->text.length;
    uint32_t quote;
    if (token->kind == TOKEN_STRING && *end && *end != '\n')
        end += utf8_read(end, 4, &quote);
    return end;
}

static bool next_statement(Lexer *lexer, Statement *statement) {
    while (lexer_accept(lexer, TOKEN_SEMICOLON))
        continue;
    if (lexer_peek(lexer)->kind == TOKEN_END)
        return false;
    Token first = lexer_take(lexer), last = first;
    bool is_bind = str_is(first.text, "bind") || str_is(first.text, "unbind");
    *statement = (Statement){.name = first.text, .key = str_of(""), .is_whole = first.kind == TOKEN_WORD};
    for (bool is_second = true; token_is_text(lexer_peek(lexer)) && !lexer_peek(lexer)->starts_line;
         is_second = false) {
        last = lexer_take(lexer);
        if (is_bind && is_second) {
            statement->name.length = 0;
            statement->key = last.text;
        }
    }
    statement->span = (Str){first.text.text, (size_t)(end_of(&last) - first.text.text)};
    return true;
}

static Statement first_statement(const char *text) {
    Lexer lexer = begin(text);
    Statement statement = {str_of(""), str_of(""), str_of(""), false};
    next_statement(&lexer, &statement);
    return statement;
}

static bool same_setting(const Statement *a, const Statement *b) {
    return str_equal(a->name, b->name) && str_equal(a->key, b->key);
}

/* Returns the last statement about the same setting as `command`. The result is empty if there is none, or if
 * a later statement might undo it. */
static Str last_word_on(const char *text, const char *command) {
    Statement wanted = first_statement(command), statement;
    Str found = {text, 0};
    for (Lexer lexer = begin(text); next_statement(&lexer, &statement);) {
        if (same_setting(&statement, &wanted))
            found = (Str){statement.span.text, statement.is_whole ? statement.span.length : 0};
        else if (str_is(statement.name, "exec") || (wanted.key.length && str_is(statement.name, "unbindall")))
            found.length = 0;
    }
    return found;
}

bool config_text_mentions(const char *text, const char *command) {
    Statement wanted = first_statement(command), statement;
    for (Lexer lexer = begin(text); next_statement(&lexer, &statement);)
        if (same_setting(&statement, &wanted))
            return true;
    return false;
}

const char *config_text_set(Arena *arena, const char *text, const char *command) {
    Str old = last_word_on(text, command);
    if (old.length) {
        const char *rest = old.text + old.length;
        /* A comment right after a closing quote would become part of a value that has no quotes. */
        return arena_format(arena, "%.*s%s%s%s", (int)(old.text - text), text, command,
                            *rest == '/' ? " " : "", rest);
    }
    const char *line_end = !*text || str_ends_with(str_of(text), "\n") ? "" : "\n";
    const char *added = arena_format(arena, "%s%s%s\n", text, line_end, command);
    /* A block comment that was never closed would swallow it. */
    return last_word_on(added, command).length ? added
                                               : arena_format(arena, "%s%s*/\n%s\n", text, line_end, command);
}
