#include "game/entities/exits.h"

#include "game/entities/classes.h"
#include "game/entities/family.h"
#include "game/entities/volume.h"
#include "lib/core/map_path.h"

enum { ONLY_BY_TRIGGER = 2 };

#define MESSAGE_SECONDS 3.0

typedef struct Exit {
    Volume volume;
    double next_time;          /* at which it may act again */
    uint64_t started_in_until; /* The player has been in it from the map's start until this tick. */
} Exit;

static const Entity *find_landmark(const Level *level, const char *name) {
    const Entity *found = NULL;
    do
        found = entity_find(level, name, found);
    while (found && !text_equal(found->type->info.name, "info_landmark"));
    return found;
}

static void note_departure(Level *level, const Entity *self) {
    const Entity *landmark = find_landmark(level, entity_text(self, "landmark"));
    const Player *player = level_player(level);
    level->arrival = (Arrival){0};
    if (landmark)
        level->arrival = (Arrival){level_intern(level, entity_text(self, "map")),
                                   landmark->name,
                                   v3_sub(player->move.feet, landmark->origin),
                                   player->move.velocity,
                                   player->angles,
                                   player->move.ducked};
}

void exits_arrive(Level *level) {
    Arrival arrival = level->arrival;
    level->arrival = (Arrival){0};
    const Entity *landmark = find_landmark(level, level_name(level, arrival.landmark));
    if (!landmark || !str_is(map_path_name(level_name(level, arrival.map)), level->map->name))
        return;
    Player *player = level_player(level);
    player->move.ducked = arrival.is_ducked;
    player->eye_height = level->map->player.eye_height[arrival.is_ducked];
    player_look(player, arrival.angles);
    player_teleport(player, v3_add(landmark->origin, arrival.offset), arrival.velocity);
}

static void change_level(Level *level, Entity *self) {
    Exit *way_out = self->state;
    if (level->time < way_out->next_time)
        return;
    way_out->next_time = level->time + MESSAGE_SECONDS - TICK_SECONDS / 2;
    const char *name = entity_text(self, "map");
    const Content *content = level->import->content;
    Arena arena = {0};
    if (map_path_find(&arena, content, name)) {
        note_departure(level, self);
        level->import->change_map(level->import->host, name);
    } else {
        emit_message(level, self,
                     arena_format(&arena,
                                  "This way leads to the map '%.64s', which is not in the game folders",
                                  name));
    }
    arena_free(&arena);
}

static void trigger_exit(Level *level, Entity *self, const Input *input) {
    (void)input;
    change_level(level, self);
}

/* GoldSrc's maps lead back as well as on, and the player may start in the way back. */
static void touch_exit(Level *level, Entity *self) {
    Exit *way_out = self->state;
    if (level->tick <= way_out->started_in_until + 1)
        way_out->started_in_until = level->tick;
    else if (!has_flag(level, self, 0, ONLY_BY_TRIGGER, 0))
        change_level(level, self);
}

/* Props can fire its outputs, but only the player leaves by it. */
static bool spawn_exit(Level *level, Entity *self) {
    static const VolumeRules rules = {.touch_player = touch_exit};
    return volume_spawn(level, self, &rules, volume_kinds(level, self, 4 | 8 | 64));
}

static const InputDef exit_inputs[] = {{"ChangeLevel", NULL, trigger_exit, "Starts the next map"}, {0}};

static const KeyInfo exit_keys[] = {
    {"map", KEY_TEXT, "", "The next map's name", NULL},
    {"landmark", KEY_TARGET, "", "An info_landmark in both maps; without one, the player goes to the start",
     NULL},
    {"spawnflags", KEY_FLAGS, "0", "", "2=Only when triggered"},
    {0}};

const EntityClass exit_classes[] = {
    {.info = {"trigger_changelevel", "Leads to another map", true, {name_keys, exit_keys, volume_keys}},
     VOLUME_BASE,
     .inputs = {volume_inputs, exit_inputs},
     .outputs = {volume_outputs},
     .state_size = sizeof(Exit),
     .spawn = spawn_exit,
     .link = volume_link,
     .trigger = trigger_exit},
    {.info = {"info_landmark", "Marks one place in two maps, for a trigger_changelevel", false, {name_keys}}},
    {.info.name = NULL}};
