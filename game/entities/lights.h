/* Light styles. The compiler bakes each style's light apart; the game gives each its brightness. */
#ifndef SCUFF_GAME_ENTITIES_LIGHTS_H
#define SCUFF_GAME_ENTITIES_LIGHTS_H

#include "game/core/entity.h"

/* Flickers and pulses the light styles that every map has. */
void lights_tick(Level *level);

#endif
