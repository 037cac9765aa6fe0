#include "engine/render/paint.h"

#include "engine/render/lighting.h"
#include "engine/render/liquid.h"
#include "engine/render/motion.h"
#include "engine/render/sky.h"
#include "lib/core/report.h"

#include <stdio.h>

enum { MISSING_NAMES_SHOWN = 6 };

typedef struct Painter {
    Paints *paints;
    MaterialLibrary *materials;
    uint32_t clear_liquids; /* the contents that may be seen into */
    Vec3 daylight;
    NameMap missing;
    char missing_names[512];
} Painter;

static void note_missing(Painter *painter, const char *name) {
    if (name_map_get(&painter->missing, str_of(name)) != NOT_FOUND)
        return;
    name_map_set(&painter->missing, str_of(name), 0);
    size_t used = strlen(painter->missing_names), count = painter->missing.count;
    if (count <= MISSING_NAMES_SHOWN + 1)
        snprintf(painter->missing_names + used, sizeof painter->missing_names - used, "%s%.64s",
                 used ? ", " : "", count <= MISSING_NAMES_SHOWN ? name : "...");
}

static void report_missing(const Painter *painter) {
    const Paints *paints = painter->paints;
    const char *wads = paints->pictures.missing_wads;
    size_t count = painter->missing.count;
    if (count > 0)
        report_warning(paints->cache.content->diagnostics, "missing-texture",
                       place_in(paints->world->map.file),
                       "%zu %s missing, and drawn with a stand-in: %s%s%s%s", count,
                       count == 1 ? "texture is" : "textures are", painter->missing_names,
                       *wads ? "; put " : "", wads, *wads ? " in a game folder" : "");
}

/* A material names its images from the game folder, or from textures/. */
static const Texture *named_picture(Paints *paints, const char *name) {
    const Texture *texture = texture_cache_file(&paints->cache, name);
    if (texture->name || str_starts_with(str_of(name), "textures/"))
        return texture;
    return texture_cache_file(&paints->cache, arena_format(&paints->arena, "textures/%s", name));
}

/* A file of the user's replaces the picture that a map brings; a bundled one only fills a gap. */
static const Texture *own_picture(Paints *paints, uint32_t index) {
    const Map *map = &paints->world->map;
    const Content *content = paints->cache.content;
    if (map->family == MAP_QUAKE3)
        return named_picture(paints, map->textures[index].name);
    const Texture *brought = &map_pictures_get(&paints->pictures, index)->texture;
    char *name = arena_string(&paints->arena, str_of(map->textures[index].name));
    if (name[0] == '*') /* which not every file system allows */
        name[0] = '#';
    const char *paths[] = {arena_format(&paints->arena, "textures/%s/%s", map->name, name),
                           arena_format(&paints->arena, "textures/%s", name)};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        ImagePath found;
        if (!image_find(content, paths[i], &found) ||
            (brought->name && content->exists(content->context, found.text, CONTENT_BUNDLED)))
            continue;
        const Texture *texture = texture_cache_file(&paints->cache, paths[i]);
        if (texture->name)
            return texture;
    }
    return brought;
}

Vec3 liquid_stand_in_colour(uint32_t contents) {
    if (contents & CONTENTS_LAVA)
        return v3(0.9F, 0.3F, 0.05F);
    return contents & CONTENTS_SLIME ? v3(0.25F, 0.45F, 0.1F) : v3(0.2F, 0.38F, 0.48F);
}

static const Texture *use_stand_in(const Paints *paints, const MapTexture *texture, Stage *stage) {
    const Stock *stock = paints->stock;
    /* Quake 3's light doubles a picture, which would turn the usual grey white. */
    if (paints->world->map.family == MAP_QUAKE3)
        stage->colour = v3_splat(0.6F);
    if (texture->contents & MASK_LIQUID)
        stage->colour =
            v3_scale(liquid_stand_in_colour(texture->contents), 1 / stock->stand_in.mean_colour.x);
    bool has_holes = stage->test != KEEP_ALL || blending_is(stage->blending, BLENDING_ALPHA);
    return has_holes ? &stock->stand_in_grate : &stock->stand_in;
}

/* False if the stage is better left out: a stand-in would do for a wall, but not for a glow or a cloud. */
static bool find_frames(Painter *painter, uint32_t index, Stage *stage, StageFrames *frames,
                        bool may_stand_in) {
    Paints *paints = painter->paints;
    const MapTexture *texture = &paints->world->map.textures[index];
    for (int i = 0; i < stage->image_count; i++) {
        const char *name = stage->images[i];
        const Texture *picture = name ? named_picture(paints, name) : own_picture(paints, index);
        if (!picture->name && may_stand_in)
            picture = own_picture(paints, index);
        if (!picture->name)
            note_missing(painter, name ? name : texture->name);
        if (!picture->name && !may_stand_in)
            return false;
        frames->textures[i] = picture->name ? picture : use_stand_in(paints, texture, stage);
    }
    return true;
}

static void find_stage_pictures(Painter *painter, uint32_t index, Paint *paint) {
    Look *look = &paint->look;
    paint->frames = ARENA_NEW(&painter->paints->arena, StageFrames, look->stage_count);
    int kept = 0;
    for (int i = 0; i < look->stage_count; i++) {
        Stage stage = look->stages[i];
        bool covers =
            blending_is(stage.blending, BLENDING_OPAQUE) || blending_is(stage.blending, BLENDING_ALPHA);
        if (find_frames(painter, index, &stage, &paint->frames[kept], i == 0 && covers && !look->is_sky))
            look->stages[kept++] = stage;
    }
    look->stage_count = kept;
    if (kept > 0 && look->stages[0].image_count > 0)
        paint->mean_colour = v3_mul(paint->frames[0].textures[0]->mean_colour, look->stages[0].colour);
}

static const char *worldspawn_sky(const World *world) {
    static const char *const keys[] = {"skyname", "sky", "_sky"};
    for (size_t i = 0; i < COUNT_OF(keys) && world->map.family != MAP_QUAKE3; i++) {
        const char *name = entity_keys_text(&world->worldspawn, keys[i]);
        if (*name)
            return name;
    }
    return "";
}

/* Clouds that hide all need nothing behind them. Otherwise: the box, else Quake's layers, else a stand-in. */
static void find_sky(Painter *painter, uint32_t index, Paint *paint) {
    Paints *paints = painter->paints;
    const Look *look = &paint->look;
    if (look_is_opaque(look))
        return;
    const char *name = look->sky_box ? look->sky_box : worldspawn_sky(paints->world);
    bool has_box = sky_has_box(paints->cache.content, name);
    if (*name && !has_box)
        note_missing(painter, arena_format(&paints->arena, "the sky '%s'", name));
    const MapPicture *layers = map_pictures_get(&paints->pictures, index);
    paint->sky_colour = has_box ? v3_splat(1) : painter->daylight;
    if (!has_box && layers->far_layer.name)
        paint->sky_layers = layers;
    else if (*name || look->stage_count == 0)
        paint->sky_box = texture_cache_sky_box(&paints->cache, has_box ? name : "");
}

/* In Quake and GoldSrc, a texture's name says what a material would. */
static void read_name(const Painter *painter, uint32_t index, Paint *paint) {
    const World *world = painter->paints->world;
    const MapTexture *texture = &world->map.textures[index];
    Stage *stage = paint->look.stages;
    paint->texel_width = maxf((float)world->images[index].width, 1);
    paint->is_conveyor = str_starts_with(str_of(texture->name), "scroll");
    if (paint->look.stage_count != 1 || !look_is_opaque(&paint->look) || stage->motion_count > 0)
        return;
    if (texture->name[0] == '{')
        stage->test = KEEP_FROM_HALF;
    paint->is_warped = texture->contents & MASK_LIQUID;
    if (paint->is_warped)
        paint->alpha = liquid_alpha(world, texture, painter->clear_liquids);
}

static Look read_look(const Painter *painter, const char *name) {
    Paints *paints = painter->paints;
    return look_read(&paints->arena, material_find(painter->materials, name),
                     paints->cache.content->diagnostics);
}

static void make_paint(Painter *painter, uint32_t index) {
    Paints *paints = painter->paints;
    const MapTexture *texture = &paints->world->map.textures[index];
    Paint *paint = &paints->paints[index];
    bool is_sky = texture->contents == CONTENTS_SKY;
    paint->alpha = 1;
    if (texture->hidden && !is_sky)
        return;
    paint->look = read_look(painter, texture->name);
    if (is_sky && !paint->look.is_sky && paint->look.stage_count > 0)
        paint->look = (Look){.is_sky = true};
    if (paints->world->map.family != MAP_QUAKE3)
        read_name(painter, index, paint);
    find_stage_pictures(painter, index, paint);
    if (paint->look.is_sky)
        find_sky(painter, index, paint);
}

/* Of a name such as +3button: 0 to 9 for the first sequence, 10 to 19 for the other, else -1. */
static int frame_number(const char *name) {
    char mark = ascii_lower(name[0] == '+' ? name[1] : '\0');
    if (ascii_is_digit(mark))
        return mark - '0';
    return mark >= 'a' && mark < 'a' + SEQUENCE_FRAMES ? SEQUENCE_FRAMES + mark - 'a' : -1;
}

static void link_sequences(Paints *paints) {
    const Map *map = &paints->world->map;
    NameMap first_of_name = {0};
    Sequence **pairs = NEW_ARRAY(Sequence *, map->texture_count);
    for (int number = 0; number < 2 * SEQUENCE_FRAMES; number++)
        for (uint32_t i = 0; i < map->texture_count; i++) {
            if (frame_number(map->textures[i].name) != number)
                continue;
            uint32_t *first = name_map_slot(&first_of_name, str_of(map->textures[i].name + 2));
            if (*first == NOT_FOUND)
                pairs[ *first = i] = ARENA_NEW(&paints->arena, Sequence, 2);
            int side = number / SEQUENCE_FRAMES;
            Sequence *own = &pairs[*first][side];
            if (own->count < SEQUENCE_FRAMES)
                own->textures[own->count++] = i;
            paints->paints[i].sequences[0] = own;
            paints->paints[i].sequences[1] = &pairs[*first][!side];
        }
    free(pairs);
    name_map_free(&first_of_name);
}

/* Compilers list textures that no face has, such as those of clip brushes; they are not looked for. */
static bool *find_used_textures(const World *world) {
    bool *is_used = NEW_ARRAY(bool, world->map.texture_count);
    for (size_t i = 0; i < world->face_count; i++)
        is_used[world->faces[i].texture] |= world->faces[i].index_count > 0;
    for (size_t i = 0; i < world->map.texture_count; i++)
        is_used[i] |= frame_number(world->map.textures[i].name) >= 0;
    return is_used;
}

void paints_load(Paints *paints, RenderProgress progress) {
    size_t count = paints->world->map.texture_count;
    texture_cache_refresh(&paints->cache);
    map_pictures_refresh(&paints->pictures);
    arena_free(&paints->arena);
    paints->paints = ARENA_NEW(&paints->arena, Paint, count);
    Painter painter = {.paints = paints,
                       .materials = material_library_open(paints->cache.content),
                       .clear_liquids = liquids_seen_through(paints->world),
                       .daylight = light_under_sky(paints->world)};
    bool *is_used = find_used_textures(paints->world);
    for (uint32_t i = 0; i < count; i++) {
        if (progress.report && i % (count / 32 + 1) == 0)
            progress.report(progress.context, "loading textures", (float)i / (float)count);
        if (is_used[i])
            make_paint(&painter, i);
    }
    free(is_used);
    paints->fogs = ARENA_NEW(&paints->arena, Look, paints->world->fog_count);
    for (size_t i = 0; i < paints->world->fog_count; i++)
        paints->fogs[i] = read_look(&painter, paints->world->fogs[i].material);
    link_sequences(paints);
    report_missing(&painter);
    name_map_free(&painter.missing);
    material_library_close(painter.materials);
}

void paints_open(Paints *paints, const World *world, const Gpu *gpu, const Content *content,
                 const Stock *stock) {
    *paints = (Paints){.world = world, .stock = stock, .cache = {.gpu = gpu, .content = content}};
    map_pictures_open(&paints->pictures, world, &paints->cache);
}

void paints_close(Paints *paints) {
    map_pictures_close(&paints->pictures);
    texture_cache_free(&paints->cache);
    arena_free(&paints->arena);
}

const Paint *paint_at(const Paints *paints, uint32_t texture, double time, bool alternate) {
    const Paint *paint = &paints->paints[texture];
    if (!paint->sequences[0])
        return paint;
    const Sequence *sequence = paint->sequences[alternate && paint->sequences[1]->count > 0];
    float frames_per_second = paints->world->map.family == MAP_GOLDSRC ? 10 : 5;
    return &paints->paints[sequence->textures[frame_at(time, frames_per_second, sequence->count)]];
}
