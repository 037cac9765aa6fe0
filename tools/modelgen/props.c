#include "tools/modelgen/props.h"

#define PROPS "models/props"

const PropRecipe prop_recipes[] = {
    {PROPS, "ball_cork", build_ball_cork, 256},
    {PROPS, "ball_plastic", build_ball_plastic, 128},
    {PROPS, "ball_rubber", build_ball_rubber, 256},
    {PROPS, "ball_sponge", build_ball_sponge, 256},
    {PROPS, "ball_steel", build_ball_steel, 128},
    {PROPS, "ball_wood", build_ball_wood, 256},
    {PROPS, "bar_bronze", build_bar_bronze, 256},
    {PROPS, "bar_glass", build_bar_glass, 256},
    {PROPS, "bar_steel", build_bar_steel, 256},
    {PROPS, "bar_wood", build_bar_wood, 256},
    {PROPS, "barrel", build_barrel, 512},
    {PROPS, "beam", build_beam, 256},
    {PROPS, "bell", build_bell, 512},
    {PROPS, "bottle", build_bottle, 256},
    {PROPS, "brick", build_brick, 256},
    {PROPS, "bucket", build_bucket, 512},
    {PROPS, "can", build_can, 256},
    {PROPS, "carton", build_carton, 512},
    {PROPS, "chair", build_chair, 512},
    {PROPS, "cinder_block", build_cinder_block, 512},
    {PROPS, "cobble", build_cobble, 128},
    {PROPS, "crate", build_crate, 512},
    {PROPS, "explosive_drum", build_explosive_drum, 512},
    {PROPS, "ice_block", build_ice_block, 256},
    {PROPS, "jar", build_jar, 256},
    {PROPS, "link", build_link, 128},
    {PROPS, "mallet", build_mallet, 128},
    {PROPS, "melon", build_melon, 256},
    {PROPS, "milk_crate", build_milk_crate, 256},
    {PROPS, "monitor", build_monitor, 512},
    {PROPS, "mug", build_mug, 256},
    {PROPS, "oil_drum", build_oil_drum, 512},
    {PROPS, "pallet", build_pallet, 512},
    {PROPS, "pan", build_pan, 256},
    {PROPS, "plank", build_plank, 512},
    {PROPS, "puck", build_puck, 128},
    {PROPS, "rubber_block", build_rubber_block, 256},
    {PROPS, "skittle", build_skittle, 128},
    {PROPS, "steel_block", build_steel_block, 256},
    {PROPS, "table", build_table, 512},
    {PROPS, "toolbox", build_toolbox, 256},
    {PROPS, "traffic_cone", build_traffic_cone, 256},
    {PROPS, "tyre", build_tyre, 512},
    {"tools/templates/new_mod/art", "stool", build_stool, 128},
};
const size_t prop_recipe_count = COUNT_OF(prop_recipes);

Workpiece prop_recipe_form(const PropRecipe *recipe) {
    Workpiece work = {0};
    recipe->build(&work);
    work_lay_out(&work, recipe->picture_size);
    return work;
}
