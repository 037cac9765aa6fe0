/* The card that F1 shows: what the keys do, as they are bound now. */
#ifndef SCUFF_PLAY_CONTROLS_CARD_H
#define SCUFF_PLAY_CONTROLS_CARD_H

#include "engine/play/binds.h"
#include "lib/ui/canvas.h"

void controls_card_draw(const Canvas *canvas, const Binds *binds);

#endif
