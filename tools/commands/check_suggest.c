#include "tools/commands/check_suggest.h"

#include "tools/commands/output.h"
#include "tools/commands/workspace.h"

Suggester suggester_begin(const Content *content, const SurfaceSet *set) {
    return (Suggester){.guesser = guesser_begin(content, set)};
}

void suggester_end(Suggester *suggester) {
    guesser_end(&suggester->guesser);
    name_map_free(&suggester->printed);
    arena_free(&suggester->arena);
}

/* A quote cannot be escaped, so it becomes ?, which matches it in a pattern. */
static void print_word(Suggester *suggester, Str word) {
    print_plain(stdout, str_of(texture_rule_word(&suggester->arena, word)));
}

void suggester_print(Suggester *suggester, SurfaceId surface, Str name) {
    if (name_map_get(&suggester->printed, name) != NOT_FOUND)
        return;
    name_map_set(&suggester->printed, str_of(arena_string(&suggester->arena, name)), 0);
    if (surface == NO_SURFACE)
        fputs("// ?", stdout);
    else
        print_word(suggester, str_of(surface_at(suggester->guesser.set->table, surface)->name));
    putchar(' ');
    print_word(suggester, name);
    putchar('\n');
}

void suggest_texture_rules(Suggester *suggester, const Map *map) {
    fputs("// For maps/", stdout);
    print_plain(stdout, str_of(map->name));
    puts("_materials.txt, most floor first. These are guesses from the names; ? is no guess.");
    uint32_t *order = textures_by_floor_area(map);
    for (size_t i = 0; i < map->texture_count; i++) {
        const char *texture = map->textures[order[i]].name;
        if (texture_lacks_rule(map, suggester->guesser.set, order[i]))
            suggester_print(suggester, guess_surface(&suggester->guesser, texture),
                            texture_plain_name(str_of(texture)));
    }
    free(order);
}
