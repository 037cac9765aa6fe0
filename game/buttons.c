/* Buttons, levers and wheels. */
#include "game/mover.h"

enum { STAYS_PUT = 1, TOGGLES = 32, BY_TOUCH = 256 };

typedef struct Button {
    Shuttle shuttle;
    SoundId sound;
    bool toggles;
    bool fires_at_once; /* not when it has moved */
} Button;

static void push(Game *game, Entity *self) {
    Button *button = self->state;
    ShuttleState state = button->shuttle.state;
    if (state != SHUTTLE_HOME && !(button->toggles && state == SHUTTLE_AWAY))
        return;
    emit_entity_sound(game, self, button->sound);
    shuttle_send(game, self, &button->shuttle, state == SHUTTLE_HOME);
    if (button->fires_at_once)
        targets_fire(game, self);
}

static void think(Game *game, Entity *self) {
    Button *button = self->state;
    ShuttleNews news = shuttle_think(game, self, &button->shuttle);
    self->look.alternate = button->shuttle.state == SHUTTLE_AWAY;
    if (button->fires_at_once || !(news == SHUTTLE_ARRIVED || (news == SHUTTLE_CAME_HOME && button->toggles)))
        return;
    if (game->map->family == MAP_QUAKE)
        emit_message(game, self, entity_text(self, "message"));
    targets_fire(game, self);
}

static void touch(Game *game, Entity *self) {
    bool by_touch = game->map->family == MAP_GOLDSRC ? self->spawnflags & BY_TOUCH : self->health <= 0;
    if (by_touch && ((Button *)self->state)->shuttle.state == SHUTTLE_HOME)
        push(game, self);
}

static void damage(Game *game, Entity *self, const Damage *harm) {
    (void)harm;
    if (self->health > 0)
        push(game, self);
}

static Button *begin_button(Game *game, Entity *self) {
    Button *button = self->state;
    entity_set_solidity(game, self, SOLID_WALL);
    const char *sound = entity_text(self, "snd_pressed");
    if (!*sound && !(game->map->family == MAP_GOLDSRC && entity_number(game, self, "sounds", 1) == 0))
        sound = "Button.Press";
    button->sound = game_sound(game, sound, entity_key_place(self, "snd_pressed"));
    button->toggles |= has_flag(game, self, 0, TOGGLES, 0);
    button->shuttle.drive = drive_read(game, self, 40, 0, false);
    button->shuttle.wait = button->toggles ? -1 : entity_nonzero(game, self, "wait", 1);
    button->shuttle.crushes = true;
    return button;
}

static bool spawn_button(Game *game, Entity *self) {
    Shuttle *shuttle = &begin_button(game, self)->shuttle;
    shuttle_slide(game, self, shuttle, 4);
    if (has_flag(game, self, 0, STAYS_PUT, 0))
        shuttle->length = 0;
    return true;
}

static bool spawn_lever(Game *game, Entity *self) {
    shuttle_turn(game, self, &begin_button(game, self)->shuttle);
    return true;
}

static bool spawn_wheel(Game *game, Entity *self) {
    Button *button = self->state;
    button->toggles = button->fires_at_once = true;
    return spawn_lever(game, self);
}

static const KeyInfo button_keys[] = {
    {"speed", KEY_NUMBER, "40", "Units a second; degrees if it turns", NULL},
    {"wait", KEY_NUMBER, "1", "Seconds before it comes back; -1 is never", NULL},
    {"health", KEY_NUMBER, "0", "Above 0, a shot presses it", NULL},
    {"snd_pressed", KEY_SOUND, "", "Its sound; Button.Press if not set", NULL},
    {0}};
static const KeyInfo sliding_keys[] = {
    {"angles", KEY_VECTOR, "0 0 0", "The way that it moves; a yaw of -1 is up, and -2 down", NULL},
    {"lip", KEY_NUMBER, "4", "Units short of its own length that it travels", NULL},
    {"spawnflags", KEY_FLAGS, "0", "", "1=Does not move|32=Toggles|256=By touch too"},
    {0}};
static const KeyInfo turning_keys[] = {
    {"distance", KEY_NUMBER, "90", "Degrees that it turns about its origin brush", NULL},
    {"spawnflags", KEY_FLAGS, "0", "", "2=Reversed|32=Toggles|64=About X|128=About Y|256=By touch too"},
    {0}};

#define BUTTON(name, help, keys, spawner)                                                                    \
    .info = {name, help, true, {name_keys, target_keys, made_of_keys, button_keys, keys, render_keys}},      \
    .state_size = sizeof(Button), .spawn = (spawner), .think = think, .trigger = push, .press = push,        \
    .touch = touch, .damage = damage

const EntityClass button_classes[] = {
    {BUTTON("func_button", "Triggers its target when it is used", sliding_keys, spawn_button)},
    {BUTTON("func_rot_button", "A lever, which triggers its target when it has turned", turning_keys,
            spawn_lever)},
    {BUTTON("momentary_rot_button", "A wheel: one use turns it all the way, and the next back", turning_keys,
            spawn_wheel)},
    {.info.name = NULL}};
