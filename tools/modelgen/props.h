/* This lists everything that `make models` makes. */
#ifndef SCUFF_MODELGEN_PROPS_H
#define SCUFF_MODELGEN_PROPS_H

#include "tools/modelgen/workpiece.h"

/* A builder stands its prop on the floor, about the origin, facing X. */
typedef void PropBuilder(Workpiece *work);

typedef struct PropRecipe {
    const char *folder, *name; /* It is FOLDER/NAME.glb. */
    PropBuilder *build;
    int picture_size; /* Each side has this many pixels. */
} PropRecipe;

extern const PropRecipe prop_recipes[];
extern const size_t prop_recipe_count;

/* Returns the workpiece, laid out. The caller frees it. */
Workpiece prop_recipe_form(const PropRecipe *recipe);

/* These are in balls.c. */
PropBuilder build_ball_cork, build_ball_plastic, build_ball_rubber, build_ball_sponge, build_ball_steel,
    build_ball_wood, build_melon;
/* These are in blocks.c. */
PropBuilder build_bar_bronze, build_bar_glass, build_bar_steel, build_bar_wood, build_beam, build_brick,
    build_cobble, build_ice_block, build_puck, build_rubber_block, build_steel_block;
/* These are in casks.c. */
PropBuilder build_barrel, build_oil_drum, build_explosive_drum;
/* These are in furniture.c. */
PropBuilder build_chair, build_table, build_stool;
/* These are in hardware.c. */
PropBuilder build_bucket, build_bell;
/* These are in joinery.c. */
PropBuilder build_crate, build_pallet, build_plank;
/* These are in kitchen.c. */
PropBuilder build_bottle, build_can, build_mug, build_pan, build_milk_crate;
/* These are in sundries.c. */
PropBuilder build_carton, build_link, build_jar, build_mallet, build_monitor, build_skittle, build_toolbox;
/* These are in yard.c. */
PropBuilder build_tyre, build_cinder_block, build_traffic_cone;

#endif
