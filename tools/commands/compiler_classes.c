#include "tools/commands/compiler_classes.h"

#include "lib/core/memory.h"
#include "lib/core/str.h"

/* Some editors write every initial value into the map, and a map's keys say which compiler's light it has. So
 * the keys that would say so have none. */
static const KeyInfo world_keys[] = {
    {"_family", KEY_CHOICE, "",
     "Whose rules the .map is played by; if not set, its header, form or textures say",
     "quake=Quake|goldsrc=GoldSrc|quake3=Quake 3"},
    {"_minlight", KEY_NUMBER, "", "The least light on any face", NULL},
    {"_minlight_color", KEY_VECTOR, "", "Its red, green and blue", NULL},
    {"_sunlight", KEY_NUMBER, "", "Brightness of the sun, which shines through sky faces", NULL},
    {"_sunlight_color", KEY_VECTOR, "", "Its red, green and blue", NULL},
    {"_sunlight_mangle", KEY_VECTOR, "", "The way that it shines: yaw, pitch and 0. A pitch of -90 is down",
     NULL},
    {"_sunlight_penumbra", KEY_NUMBER, "", "Degrees by which its shadows are blurred", NULL},
    {"_sunlight2", KEY_NUMBER, "", "Brightness of the whole sky", NULL},
    {"_sunlight2_color", KEY_VECTOR, "", "Its red, green and blue", NULL},
    {"_bounce", KEY_CHOICE, "", "Whether lit faces light others", "0=No|1=Yes"},
    {"_dirt", KEY_CHOICE, "", "Whether corners are darkened", "0=No|1=Yes"},
    {0}};

static const KeyInfo lamp_keys[] = {
    {"light", KEY_NUMBER, "300", "Brightness", NULL},
    {"_color", KEY_VECTOR, "", "Red, green and blue; white if not set", NULL},
    {"delay", KEY_CHOICE, "", "How it fades with distance",
     "0=Evenly|1=As 1/x|2=As 1/x squared|3=Not at all|4=It is a least light|5=As 1/x squared, with no glare"},
    {"wait", KEY_NUMBER, "", "How fast it fades; 1 if not set", NULL},
    {"_deviance", KEY_NUMBER, "", "Its radius in units, which softens its shadows", NULL},
    {"mangle", KEY_VECTOR, "", "Makes it a spotlight that shines this way: yaw, pitch and 0", NULL},
    {"target", KEY_TARGET, "", "Makes it a spotlight that shines at this entity", NULL},
    {"angle", KEY_NUMBER, "", "A spotlight's width in degrees; 40 if not set", NULL},
    {"_surface", KEY_TEXT, "",
     "A texture: each face that has it shines like this, and the light itself does not", NULL},
    {0}};

static const KeyInfo goldsrc_keys[] = {
    {"_light", KEY_TEXT, "", "GoldSrc's red, green, blue and brightness, such as 255 255 128 200", NULL},
    {0}};

static const KeyInfo aim_keys[] = {
    {"angles", KEY_VECTOR, "", "The way that it shines: pitch, yaw and roll", NULL},
    {"pitch", KEY_NUMBER, "", "Overrules that pitch; -90 is down", NULL},
    {0}};

static const KeyInfo spot_keys[] = {
    {"_cone", KEY_NUMBER, "", "Degrees from its middle to the edge of its full light", NULL},
    {"_cone2", KEY_NUMBER, "", "Degrees from its middle to where its light ends", NULL},
    {"target", KEY_TARGET, "", "It shines at this entity", NULL},
    {0}};

static const KeyInfo sky_keys[] = {
    {"_diffuse_light", KEY_TEXT, "", "The rest of the sky's red, green, blue and brightness", NULL},
    {"_spread", KEY_NUMBER, "", "Degrees by which its shadows are blurred", NULL},
    {0}};

static const KeyInfo shading_keys[] = {
    {"_phong", KEY_CHOICE, "", "Whether its faces are lit as one smooth shape", "0=No|1=Yes"}, {0}};

static const KeyInfo caster_keys[] = {
    {"_shadow", KEY_CHOICE, "", "Whether it casts a shadow in the map's light", "0=No|1=Yes"}, {0}};

static const ClassInfo classes[] = {
    {"worldspawn", "The world", true, {world_keys}},
    {"light", "A light", false, {lamp_keys, goldsrc_keys}},
    {"light_spot", "GoldSrc's spotlight", false, {goldsrc_keys, aim_keys, spot_keys}},
    {"light_environment", "GoldSrc's sunlight", false, {goldsrc_keys, aim_keys, sky_keys}},
    {"func_wall", "Brushes that stand still", true, {caster_keys, shading_keys}},
    {"func_detail", "World brushes that do not divide visibility", true, {shading_keys}},
    {"func_detail_illusionary", "World brushes that are seen, and stop nothing", true, {shading_keys}},
    {"func_group", "World brushes, grouped in the editor", true, {shading_keys}},
    {.name = "info_null", .help = "A point for a spotlight to aim at"}};

const ClassInfo *compiler_class_at(size_t index) {
    return index < COUNT_OF(classes) ? &classes[index] : NULL;
}

const ClassInfo *compiler_class_named(const char *name) {
    for (size_t i = 0; i < COUNT_OF(classes); i++)
        if (text_equal(classes[i].name, name))
            return &classes[i];
    return NULL;
}
