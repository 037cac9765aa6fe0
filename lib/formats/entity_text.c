#include "lib/formats/entity_text.h"

#include "lib/core/memory.h"
#include "lib/core/report.h"

typedef ARRAY(EntityKey) KeyArray;

bool entity_text_take_key(Arena *arena, Lexer *lexer, EntityKey *key) {
    Token name = lexer_take(lexer);
    if (!token_is_text(lexer_peek(lexer)) || lexer_peek(lexer)->starts_line) {
        report_error(lexer->diagnostics, "missing-value", lexer_place(lexer, &name),
                     "the key '%.*s' has no value", STR_ARGS(name.text));
        return false;
    }
    Token value = lexer_take(lexer);
    /* Without quotes, a value such as `0 0 24` runs to the end of the line. */
    bool is_bare_number = value.kind == TOKEN_WORD && str_to_double(value.text, &(double){0});
    while (is_bare_number && !lexer_peek(lexer)->starts_line && lexer_peek(lexer)->kind == TOKEN_WORD &&
           str_to_double(lexer_peek(lexer)->text, &(double){0})) {
        Str more = lexer_take(lexer).text;
        value.text.length = (size_t)(more.text - value.text.text) + more.length;
    }
    *key = (EntityKey){arena_string(arena, str_trim(name.text)), arena_string(arena, value.text),
                       lexer_place(lexer, &value)};
    return true;
}

/* Reads from after the { to after the }. */
static void read_keys(Arena *arena, Lexer *lexer, Place start, KeyArray *keys) {
    keys->count = 0;
    for (EntityKey key; token_is_text(lexer_peek(lexer));) {
        if (!entity_text_take_key(arena, lexer, &key))
            continue;
        if (keys->count == ENTITY_KEY_LIMIT)
            report_error(lexer->diagnostics, "limit", start, "this entity has more than the limit of %d keys",
                         ENTITY_KEY_LIMIT);
        else
            ARRAY_PUSH(*keys, key);
    }
    if (!lexer_accept(lexer, TOKEN_CLOSE))
        report_error(lexer->diagnostics, "missing-brace", start, "this entity has no closing }");
}

EntityList entity_text_parse(Arena *arena, const char *text, const char *file, size_t most,
                             DiagnosticSink diagnostics) {
    /* The lexer only reads the characters. */
    Text whole = {
        .characters = (char *)text, .length = strlen(text), .file = arena_string(arena, str_of(file))};
    Lexer lexer = lexer_begin(whole, LEX_LONG_STRINGS, diagnostics);
    ARRAY(EntityKeys) entities = {0};
    KeyArray keys = {0};
    for (Token token; entities.count < most && (token = lexer_take(&lexer)).kind != TOKEN_END;) {
        Place place = lexer_place(&lexer, &token);
        if (token.kind != TOKEN_OPEN) {
            report_error(diagnostics, "stray-text", place, "expected the { of an entity, not '%.*s'",
                         STR_ARGS(token.text));
            lexer_take_line(&lexer, NULL, 0);
        } else if (entities.count == ENTITY_LIMIT) {
            report_error(diagnostics, "limit", place, "the map has more than the limit of %d entities",
                         ENTITY_LIMIT);
            break;
        } else {
            read_keys(arena, &lexer, place, &keys);
            ARRAY_PUSH(entities, (EntityKeys){arena_copy(arena, keys.items, keys.count, sizeof(EntityKey)),
                                              keys.count, place});
        }
    }
    EntityList list = {arena_copy(arena, entities.items, entities.count, sizeof(EntityKeys)), entities.count};
    ARRAY_FREE(entities);
    ARRAY_FREE(keys);
    return list;
}

const EntityKey *entity_keys_find(const EntityKeys *entity, const char *name) {
    for (size_t i = entity->count; i-- > 0;)
        if (text_equal(entity->keys[i].name, name))
            return &entity->keys[i];
    return NULL;
}

const char *entity_keys_text(const EntityKeys *entity, const char *name) {
    const EntityKey *key = entity_keys_find(entity, name);
    return key ? key->value : "";
}

EntityKeys entity_keys_copy(Arena *arena, const EntityKeys *keys) {
    EntityKey *copies = arena_copy(arena, keys->keys, keys->count, sizeof *copies);
    for (size_t i = 0; i < keys->count; i++) {
        copies[i].name = arena_string(arena, str_of(copies[i].name));
        copies[i].value = arena_string(arena, str_trim(str_of(copies[i].value)));
    }
    return (EntityKeys){copies, keys->count, keys->place};
}
