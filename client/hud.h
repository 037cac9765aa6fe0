/* What is always on screen: the crosshair, the ground's surface, messages, health and hints. */
#ifndef SCUFF_CLIENT_HUD_H
#define SCUFF_CLIENT_HUD_H

#include "engine/api/client.h"
#include "lib/ui/canvas.h"

/* It starts as {0}. Times are the game's. */
typedef struct Hud {
    NameId message, ground;
    double message_until, ground_until, hurt_until;
    float health;
} Hud;

void hud_tick(Hud *hud, const Snapshot *snapshot);
void hud_show_message(Hud *hud, const NameImport *names, const Event *event, double now);
void hud_draw(const Hud *hud, const Canvas *canvas, const NameImport *names, const Snapshot *snapshot,
              const ClientFrame *frame);

#endif
