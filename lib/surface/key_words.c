#include "lib/surface/key_words.h"

#include "lib/core/report.h"

/* After this many different keys, they are unlikely to be typos, and the search for hints stops. */
enum { TYPO_SEARCH_LIMIT = 10000 };

static uint32_t add_word(KeyWords *words, KeyWord word) {
    uint32_t index = (uint32_t)words->list.count;
    name_map_set(&words->indices, str_of(word.name), index);
    ARRAY_PUSH(words->list, word);
    return index;
}

void key_words_begin(KeyWords *words, Arena *arena) {
    *words = (KeyWords){.arena = arena};
    add_word(words, (KeyWord){.name = "base", .role = ROLE_BASE});
    add_word(words, (KeyWord){.name = "against", .role = ROLE_AGAINST});
    for (SurfaceKey key = 0; key < SURFACE_KEY_COUNT; key++) {
        const SurfaceKeyInfo *info = surface_key_info(key);
        add_word(words, (KeyWord){.name = info->name, .first = key, .last = key});
        uint32_t shared = info->alias ? name_map_get(&words->indices, str_of(info->alias)) : NOT_FOUND;
        if (shared != NOT_FOUND)
            words->list.items[shared].last = key;
        else if (info->alias)
            add_word(words, (KeyWord){.name = info->alias, .first = key, .last = key});
    }
    words->known_count = words->list.count;
}

static uint32_t find_or_add_word(KeyWords *words, Str name) {
    uint32_t known = name_map_get(&words->indices, name);
    if (known != NOT_FOUND)
        return known;
    Suggestion suggestion = suggestion_for(name);
    suggestion.distance = 3; /* Nothing further off counts as close, and this cuts each comparison short. */
    for (size_t i = 0; words->list.count < TYPO_SEARCH_LIMIT && i < words->known_count; i++)
        suggestion_offer(&suggestion, str_of(words->list.items[i].name));
    return add_word(words,
                    (KeyWord){.name = arena_lower(words->arena, name),
                              .role = ROLE_UNKNOWN,
                              .meant = suggestion_is_close(&suggestion) ? suggestion.best.text : NULL});
}

const KeyWord *key_words_look_up(KeyWords *words, Str name) {
    if (!name.length || name.length > sizeof words->recent->spelling) {
        uint32_t index = find_or_add_word(words, name);
        return &words->list.items[index];
    }
    size_t hash = name.length * 13 + (size_t)(name.text[0] + 3 * name.text[name.length - 1]);
    RecentWord *recent = &words->recent[hash % COUNT_OF(words->recent)];
    if (recent->length != name.length || memcmp(recent->spelling, name.text, name.length) != 0) {
        recent->index = find_or_add_word(words, name);
        recent->length = (uint8_t)name.length;
        memcpy(recent->spelling, name.text, name.length);
    }
    return &words->list.items[recent->index];
}

bool key_words_know(const KeyWords *words, Str name) {
    return name_map_get(&words->indices, name) < words->known_count;
}

void key_words_free(KeyWords *words) {
    ARRAY_FREE(words->list);
    name_map_free(&words->indices);
}
