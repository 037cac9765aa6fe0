/* These are all the painters. Unless one says otherwise, `base` is the main colour and `accent` the
 * second. */
#ifndef SCUFF_TEXGEN_PAINTERS_H
#define SCUFF_TEXGEN_PAINTERS_H

#include "tools/texgen/paint.h"

/* These are in masonry.c. Where there are units, `columns` and `rows` count them and `accent` is the
 * joint. */
Painter paint_concrete, paint_plaster, paint_bricks, paint_ashlar, paint_cobbles, paint_rock, paint_tiles,
    paint_marble, paint_chequer, paint_roof, paint_glass_blocks, paint_window, paint_climbing_wall;

/* These are in ground.c. */
Painter paint_gravel, paint_dirt, paint_mud, paint_puddles, paint_sand, paint_grass, paint_leaves,
    paint_flowers, paint_snow, paint_ice, paint_water, paint_veins;

/* These are in timber.c. */
Painter paint_wood, paint_planks, paint_parquet, paint_panelling, paint_crate, paint_bookshelf;
/* Paints grain that runs along `u`. Each `board` is cut from another place in the log. */
Texel paint_board(float u, float v, int board, Style style);

/* These are in metalwork.c. */
Painter paint_steel, paint_plates, paint_tread, paint_grate, paint_vent, paint_chainlink, paint_drum,
    paint_computer, paint_hazard;

/* These are in foundry.c. */
Painter paint_sooty_bricks, paint_corrugated, paint_embers, paint_hot_grate, paint_grille, paint_ladder,
    paint_works_window;

/* These are in goods.c. */
Painter paint_carpet, paint_fabric, paint_stripes, paint_cardboard, paint_paper, paint_studs, paint_pores,
    paint_gloss, paint_banded, paint_can;

/* These are in marks.c. Their pictures stand alone, and do not repeat. */
Painter paint_rings, paint_button, paint_lamp, paint_hole, paint_splintered_hole, paint_cracked_hole;

#endif
