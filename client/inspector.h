/* The panel that describes what is under the crosshair. The game words it. */
#ifndef SCUFF_CLIENT_INSPECTOR_H
#define SCUFF_CLIENT_INSPECTOR_H

#include "engine/api/client.h"
#include "lib/ui/canvas.h"

void inspector_draw(const Canvas *canvas, const Snapshot *snapshot, const ClientFrame *frame);

#endif
