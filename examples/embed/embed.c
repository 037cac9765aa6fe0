/* Drops and slides a few things in an ODE world of its own, and writes what they sound like as a WAV.
 * libscuff gives the friction, the bounce and the sound. Lengths are in inches. docs/embedding.md walks
 * through it. */
#include <dirent.h>
#include <libscuff/contacts.h>
#include <libscuff/synth.h>
#include <ode/ode.h>
#include <sndfile.h>

#ifndef CONTENT
#define CONTENT "." /* The Makefile gives the folder of Scuff's installed scripts. */
#endif

enum { STEPS_PER_SECOND = 240, FRAMES = SCUFF_SYNTH_RATE / STEPS_PER_SECOND, SECONDS = 12, POINTS = 4 };
#define GRAVITY 800.0
#define CUBIC_METRES (0.0254 * 0.0254 * 0.0254)
#define VEC(v) ((ScuffVec3){(float)(v)[0], (float)(v)[1], (float)(v)[2]})

typedef struct Thing {
    const char *surface;
    uint32_t shape;
    ScuffVec3 size;
    int second;          /* It is let go then, */
    float height, speed; /* this far above the floor, and this fast along it. */
    dBodyID body;
    ScuffSide side;
    bool is_touching;
} Thing;

static Thing things[] = {{"concrete", SCUFF_SHAPE_BRUSH, .second = -1}, /* This is the floor. */
                         {"wood", SCUFF_SHAPE_BOX, {20, 10, 4}, .second = 0, .height = 36},
                         {"solidmetal", SCUFF_SHAPE_BOX, {14, 2, 0.5F}, .second = 1, .height = 36},
                         {"rubber", SCUFF_SHAPE_SPHERE, {6, 6, 6}, .second = 2, .height = 36},
                         {"wood", SCUFF_SHAPE_BOX, {20, 10, 4}, .second = 4, .speed = 400},
                         {"ice", SCUFF_SHAPE_BOX, {20, 10, 4}, .second = 6, .speed = 400},
                         {"rock", SCUFF_SHAPE_SPHERE, {8, 8, 8}, .second = 9, .speed = 120}};
enum { THING_COUNT = sizeof things / sizeof *things };

static ScuffSurfaces *surfaces;
static ScuffSounds *sounds;
static ScuffContactAudio *audio;
static ScuffSynth *synth;
static dWorldID world;
static dJointGroupID joints;

static void check(ScuffResult result) {
    if (result == SCUFF_OK)
        return;
    fprintf(stderr, "embed: %s\n", scuff_result_text(result));
    exit(1);
}

/* The library opens no file. It asks these two, which copy their answers to it. */
static ScuffResult read_file(void *folder, const char *path, ScuffReply *reply) {
    static char whole[4096], bytes[1 << 20];
    snprintf(whole, sizeof whole, "%s/%s", (const char *)folder, path);
    FILE *file = fopen(whole, "rb");
    if (!file)
        return SCUFF_OK;
    ScuffFile read = {sizeof read, bytes, fread(bytes, 1, sizeof bytes, file), whole, .is_stock = true};
    bool is_whole = feof(file);
    fclose(file);
    return is_whole ? scuff_reply_file(reply, &read) : SCUFF_ERROR_FILE;
}

static ScuffResult list_files(void *folder, const char *path, const char *pattern, ScuffReply *reply) {
    (void)pattern;
    char whole[4096];
    snprintf(whole, sizeof whole, "%s/%s", (const char *)folder, path);
    DIR *entries = opendir(whole);
    for (const struct dirent *entry; entries && (entry = readdir(entries));)
        scuff_reply_name(reply, entry->d_name);
    return !entries || closedir(entries) == 0 ? SCUFF_OK : SCUFF_ERROR_FILE;
}

static void add_thing(dSpaceID space, Thing *thing) {
    ScuffSurfaceId id = scuff_surfaces_find(surfaces, thing->surface);
    SCUFF_INIT(ScuffSurface, surface);
    if (scuff_surfaces_get(surfaces, id, &surface) != SCUFF_OK) {
        fprintf(stderr, "embed: the scripts in %s have no surface '%s'\n", CONTENT, thing->surface);
        exit(1);
    }
    ScuffVec3 size = thing->size;
    ScuffOwner owner = {(uint32_t)(thing - things), 0};
    thing->side = (ScuffSide){{owner, SCUFF_BODY_MODEL, id, thing->shape, .size = size}, .surface = id};
    if (thing == things) {
        dGeomSetData(dCreatePlane(space, 0, 0, 1, 0), thing);
        return;
    }
    dMass mass;
    bool is_ball = thing->shape == SCUFF_SHAPE_SPHERE;
    if (is_ball)
        dMassSetSphere(&mass, surface.density * CUBIC_METRES, size.x / 2);
    else
        dMassSetBox(&mass, surface.density * CUBIC_METRES, size.x, size.y, size.z);
    dGeomID geom = is_ball ? dCreateSphere(space, size.x / 2) : dCreateBox(space, size.x, size.y, size.z);
    thing->body = dBodyCreate(world);
    dGeomSetBody(geom, thing->body);
    dGeomSetData(geom, thing);
    dBodySetMass(thing->body, &mass);
    dBodySetPosition(thing->body, 0, 30.0 * owner.index, thing->height + size.z / 2);
    dBodySetLinearVel(thing->body, thing->speed, 0, 0);
    thing->side.body.kind = SCUFF_BODY_DYNAMIC;
    thing->side.body.mass = (float)mass.mass;
}

static ScuffMotion motion_of(dBodyID body) {
    return body ? (ScuffMotion){VEC(dBodyGetPosition(body)), VEC(dBodyGetLinearVel(body)),
                                VEC(dBodyGetAngularVel(body))}
                : (ScuffMotion){0};
}

/* The pair's values go to ODE, and the points go to the library. */
static void collide(void *unused, dGeomID first, dGeomID second) {
    (void)unused;
    Thing *a = dGeomGetData(first), *b = dGeomGetData(second);
    dContact contacts[POINTS] = {0};
    ScuffVec3 points[POINTS];
    int count = dCollide(first, second, POINTS, &contacts->geom, sizeof *contacts);
    if (!count)
        return;
    SCUFF_INIT(ScuffPair, pair);
    check(scuff_surfaces_pair(surfaces, a->side.surface, b->side.surface, 0, &pair));
    /* This arm slows a solid ball by the pair's share of gravity. */
    const Thing *ball = a->shape == SCUFF_SHAPE_SPHERE ? a : b->shape == SCUFF_SHAPE_SPHERE ? b : NULL;
    dReal arm = ball ? 1.4 * pair.rolling_friction * ball->size.x / 2 : 0;
    for (int i = 0; i < count; i++) {
        contacts[i].surface = (dSurfaceParameters){.mode = dContactApprox1 | dContactBounce | dContactRolling,
                                                   .mu = pair.friction,
                                                   .rho = arm,
                                                   .bounce = pair.restitution,
                                                   .bounce_vel = 40};
        dJointAttach(dJointCreateContact(world, joints, &contacts[i]), a->body, b->body);
        points[i] = VEC(contacts[i].geom.pos);
    }
    ScuffManifold manifold = {.size = sizeof manifold,
                              .point_count = (uint32_t)count,
                              .points = points,
                              .sides = {a->side, b->side},
                              .motions = {motion_of(a->body), motion_of(b->body)},
                              .normal = VEC(contacts->geom.normal)};
    check(scuff_contact_audio_add(audio, &manifold));
    a->is_touching = b->is_touching = true;
}

static void play(const ScuffCue *cue, double time) {
    SCUFF_INIT(ScuffSound, sound);
    if (scuff_sounds_get(sounds, cue->sound, &sound) != SCUFF_OK)
        return;
    static const char *const verbs[] = {"play", "start", [SCUFF_CUE_STOP] = "stop"};
    if (cue->phase <= SCUFF_CUE_STOP && verbs[cue->phase])
        printf("%6.3f s  x %5.1f  %-5s %s\n", time, cue->origin.x, verbs[cue->phase], sound.name);
    if (!cue->contact || !sound.material)
        return;
    const Thing *thing = &things[cue->contact->sides[cue->side].body.owner.index];
    ScuffPiece piece = {sizeof piece, thing->shape, .extents = thing->size};
    if (thing->body) {
        ScuffVec3 at = cue->origin, normal = cue->contact->normal;
        dReal point[4], push[4], sign = cue->side ? -1 : 1;
        dBodyGetPosRelPoint(thing->body, at.x, at.y, at.z, point);
        dBodyVectorFromWorld(thing->body, sign * normal.x, sign * normal.y, sign * normal.z, push);
        piece.point = VEC(point);
        piece.direction = VEC(push);
    }
    SCUFF_INIT(ScuffTouch, touch);
    check(scuff_contact_audio_touch(audio, cue, thing->body ? &piece : NULL, &touch));
    if (thing->body && cue->kind == SCUFF_CUE_IMPACT)
        touch.support.damping = 0; /* It may bounce, and `place` sees where it comes to lie. */
    float gain = cue->gain * (sound.volume_low + sound.volume_high) / 2;
    ScuffPlay played = {sizeof played, cue->voice, &touch, sound.material, gain, .loudness = sound.loudness};
    check(scuff_synth_play(synth, &played, NULL));
}

/* A game would pan and fade each body here. This only stills one that lies on the floor. */
static void place(void *unused, ScuffPlacement *placement) {
    (void)unused;
    if (placement->body > 1 && things[placement->body - 1].is_touching)
        placement->support.damping = 24;
}

static void step(dSpaceID space, int number, float *samples) {
    for (Thing *thing = things + 1; thing < things + THING_COUNT; thing++) {
        if (number == thing->second * STEPS_PER_SECOND)
            add_thing(space, thing);
        thing->is_touching = false;
    }
    double time = (double)number / STEPS_PER_SECOND;
    dSpaceCollide(space, NULL, collide);
    check(scuff_contact_audio_step(audio, NULL, 0, 0, time));
    for (size_t i = 0; scuff_contact_audio_cue(audio, i); i++)
        play(scuff_contact_audio_cue(audio, i), time);
    check(scuff_synth_update(synth, place, NULL));
    check(scuff_synth_render(synth, &samples, FRAMES, NULL));
    dWorldStep(world, 1.0 / STEPS_PER_SECOND);
    dJointGroupEmpty(joints);
}

int main(int count, char **words) {
    SF_INFO format = {
        .samplerate = SCUFF_SYNTH_RATE, .channels = 1, .format = SF_FORMAT_WAV | SF_FORMAT_PCM_16};
    SNDFILE *wav = count == 2 ? sf_open(words[1], SFM_WRITE, &format) : NULL;
    if (!wav) {
        fprintf(stderr, "%s\n", count == 2 ? sf_strerror(NULL) : "usage: embed OUT.wav");
        return count == 2 ? 1 : 2;
    }
    static char folder[] = CONTENT;
    ScuffFiles files = {sizeof files, folder, read_file, .list = list_files};
    ScuffEnvironment environment = {sizeof environment, .files = &files};
    check(scuff_surfaces_load(&environment, &surfaces));
    check(scuff_sounds_load(&environment, &sounds));
    check(scuff_surfaces_resolve_sounds(surfaces, scuff_sounds_resolver, sounds));
    ScuffContactSettings settings = {sizeof settings, STEPS_PER_SECOND, .surfaces = surfaces};
    check(scuff_contact_audio_create(&environment, &settings, &audio));
    check(scuff_synth_create(&environment, 1, &synth));

    dInitODE();
    world = dWorldCreate();
    dWorldSetGravity(world, 0, 0, -GRAVITY);
    dWorldSetContactSurfaceLayer(world, 0.01);
    joints = dJointGroupCreate(0);
    dSpaceID space = dSimpleSpaceCreate(NULL);
    add_thing(space, things);
    static float samples[SECONDS * SCUFF_SYNTH_RATE];
    for (int i = 0; i < SECONDS * STEPS_PER_SECOND; i++)
        step(space, i, samples + (size_t)i * FRAMES);

    dSpaceDestroy(space);
    dJointGroupDestroy(joints);
    dWorldDestroy(world);
    dCloseODE();
    scuff_synth_destroy(synth);
    scuff_contact_audio_destroy(audio);
    scuff_sounds_destroy(sounds);
    scuff_surfaces_destroy(surfaces);
    sf_count_t frames = sizeof samples / sizeof *samples;
    sf_command(wav, SFC_SET_CLIPPING, NULL, SF_TRUE);
    if (sf_write_float(wav, samples, frames) != frames || sf_close(wav) != 0)
        check(SCUFF_ERROR_FILE);
    return 0;
}
