/* Classes that build against shorter and longer headers too. Each list has two items, so that a wrong stride
 * shows. NAME is the second class's, and LONGER is defined for the longer headers. */
#include "engine/api/classes.h"
#include "engine/api/layout.h"

#include <stdio.h>

#ifndef NAME
#define NAME "info_second"
#endif

static void report(ModSelf *self, const ModMessage *message) {
    const ModImport *game = self->game;
    size_t count;
    ModEntity chair = game->find(self, message->parameter, &count)[0];
    const ModBody *body = game->body(self, chair);
    const ModPart *parts = game->parts(self, chair, &count);
    const ModHit *hit = game->trace(self, v3(100, -1000, 10), v3(100, -1000, -10));
    char text[256];
    snprintf(text, sizeof text, "%s has %zu parts, %s and %s; %s lies at %.0f; b is %g", body->surface, count,
             parts[0].surface, parts[1].surface, game->key_of(self, hit->entity, "classname"), hit->point.z,
             game->number(self, "b"));
#ifdef LONGER
    if (game->added != 0 || body->added != 0 || parts[1].added != 0 || hit->added != 0 || message->added != 0)
        return;
#endif
    game->message(self, text);
    game->fire(self, "OnSecond", message->activator, 0);
}

static void status(ModSelf *self, ModStatus *shown) {
    (void)self;
    snprintf(shown->text, sizeof shown->text, "shown");
    shown->range = 12;
#ifdef LONGER
    shown->added = 1;
#endif
}

static const KeyInfo keys[] = {{.name = "a"}, {.name = "b", .type = KEY_NUMBER, .initial = "2"}, {0}};
static const ModInput inputs[] = {
    {.name = "First", .run = report}, {.name = "Second", .parameter = "NAME", .run = report}, {0}};
static const PortInfo outputs[] = {{.name = "OnFirst"}, {.name = "OnSecond"}, {0}};
static const ModClass classes[] = {
    {.name = "info_first"},
    {.name = NAME, .keys = keys, .inputs = inputs, .outputs = outputs, .status = status},
    {0}};

const ModExport *scuff_game_classes(uint32_t engine_version) {
    static const ModExport table = {.version = GAME_API_VERSION, .layout = &api_layout, .classes = classes};
    return engine_version == GAME_API_VERSION ? &table : NULL;
}
