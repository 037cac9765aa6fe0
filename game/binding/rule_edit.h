/* Works out the one line that gives a texture or a model's material a surface, and changes nothing else. */
#ifndef SCUFF_GAME_BINDING_RULE_EDIT_H
#define SCUFF_GAME_BINDING_RULE_EDIT_H

#include "game/binding/mesh_binding.h"

typedef enum PaintScope { PAINT_THIS_MAP, PAINT_ALL_MAPS } PaintScope;

typedef struct RuleWish {
    const Content *content;
    const Map *map;
    const Mesh *const *meshes; /* These are in play. */
    size_t mesh_count;
    RuleSettings settings;
    const char *name; /* This is one of the map's textures, or MODEL:MATERIAL of one of the meshes. */
    const char *surface;
    PaintScope scope;
} RuleWish;

typedef struct RuleEdit {
    const char *fault; /* This says why there is no such line. It is NULL if the rest is set. */
    const char *path;
    Str bytes;        /* These are the whole file, which starts as a copy of any that it will hide. */
    bool is_needless; /* The file says so already. */
} RuleEdit;

/* Returns the file that takes new rules. */
const char *rule_edit_path(Arena *arena, const Map *map, PaintScope scope);
/* It reads the scripts afresh, and tries the edit on them. It writes nothing, and the result is in the arena.
 */
RuleEdit rule_edit_plan(Arena *arena, const RuleWish *wish);

#endif
