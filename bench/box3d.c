/* Box3D at its default settings, on one thread, in metres. */
#include "bench/simulator.h"
#include "lib/core/memory.h"

#include <box3d/box3d.h>

enum { SUB_STEPS = 4, MOST_HULL_VERTICES = 64 };
#define WELD_METRES 0.001F

typedef struct World {
    b3WorldId id;
    b3MeshData *mesh;
    b3BodyId ground, *bodies;
} World;

static b3Vec3 metres(const float *units) {
    return (b3Vec3){units[0] * METRES_PER_UNIT, units[1] * METRES_PER_UNIT, units[2] * METRES_PER_UNIT};
}

static b3Vec3 *points_in_metres(const float *units, size_t count) {
    b3Vec3 *points = NEW_ARRAY(b3Vec3, count);
    for (size_t i = 0; i < count; i++)
        points[i] = metres(units + 3 * i);
    return points;
}

static b3ShapeDef material_of(const BenchScene *scene) {
    b3ShapeDef def = b3DefaultShapeDef();
    def.density = BENCH_DENSITY;
    def.baseMaterial.friction = scene->friction;
    def.baseMaterial.restitution = BENCH_RESTITUTION;
    return def;
}

static void add_ground(World *world, const BenchScene *scene) {
    size_t count = 3 * scene->triangle_count;
    b3MeshDef mesh = {.vertices = points_in_metres(scene->triangles, count),
                      .indices = NEW_ARRAY(int32_t, count),
                      .weldTolerance = WELD_METRES,
                      .vertexCount = (int)count,
                      .triangleCount = (int)scene->triangle_count,
                      .weldVertices = true,
                      .identifyEdges = true};
    for (size_t i = 0; i < count; i++)
        mesh.indices[i] = (int32_t)i;
    world->mesh = b3CreateMesh(&mesh, NULL, 0);
    free(mesh.vertices);
    free(mesh.indices);
    b3BodyDef body = b3DefaultBodyDef();
    b3ShapeDef material = material_of(scene);
    world->ground = b3CreateBody(world->id, &body);
    b3CreateMeshShape(world->ground, &material, world->mesh, (b3Vec3){1, 1, 1});
}

static void add_shapes(b3BodyId body, const b3ShapeDef *material, const BenchProp *prop) {
    b3Vec3 size = metres(prop->size);
    if (prop->shape == BENCH_BOX) {
        b3BoxHull box = b3MakeBoxHull(size.x / 2, size.y / 2, size.z / 2);
        b3CreateHullShape(body, material, &box.base);
    } else if (prop->shape == BENCH_SPHERE) {
        b3CreateSphereShape(body, material, &(b3Sphere){.radius = size.x / 2});
    }
    for (size_t i = 0; i < prop->piece_count; i++) {
        b3Vec3 *points = points_in_metres(prop->pieces[i].points, prop->pieces[i].count);
        b3HullData *hull = b3CreateHull(points, (int)prop->pieces[i].count, MOST_HULL_VERTICES);
        if (hull) {
            b3CreateHullShape(body, material, hull);
            b3DestroyHull(hull);
        }
        free(points);
    }
}

static b3BodyId add_prop(const World *world, const BenchScene *scene, const BenchProp *prop) {
    b3BodyDef def = b3DefaultBodyDef();
    def.type = prop->fixed ? b3_staticBody : b3_dynamicBody;
    def.position = metres(prop->origin);
    def.rotation = b3MulQuat(b3MakeQuatFromAxisAngle((b3Vec3){0, 0, 1}, prop->yaw * B3_DEG_TO_RAD),
                             b3MakeQuatFromAxisAngle((b3Vec3){0, 1, 0}, prop->pitch * B3_DEG_TO_RAD));
    def.linearVelocity = metres(prop->velocity);
    def.isAwake = !prop->asleep;
    b3BodyId body = b3CreateBody(world->id, &def);
    b3ShapeDef material = material_of(scene);
    add_shapes(body, &material, prop);
    return body;
}

static void add_joint(const World *world, const BenchJoint *joint) {
    b3SphericalJointDef def = b3DefaultSphericalJointDef();
    def.base.bodyIdA = joint->holder == BENCH_WORLD ? world->ground : world->bodies[joint->holder];
    def.base.bodyIdB = world->bodies[joint->held];
    def.base.localFrameA.p = b3Body_GetLocalPoint(def.base.bodyIdA, metres(joint->anchor));
    def.base.localFrameB.p = b3Body_GetLocalPoint(def.base.bodyIdB, metres(joint->anchor));
    b3CreateSphericalJoint(world->id, &def);
}

static void *open_world(const BenchScene *scene) {
    b3WorldDef def = b3DefaultWorldDef();
    def.gravity = (b3Vec3){0, 0, -BENCH_GRAVITY * METRES_PER_UNIT};
    def.enableSleep = scene->may_sleep;
    World *world = NEW(World);
    world->id = b3CreateWorld(&def);
    world->bodies = NEW_ARRAY(b3BodyId, scene->prop_count);
    add_ground(world, scene);
    for (size_t i = 0; i < scene->prop_count; i++)
        world->bodies[i] = add_prop(world, scene, &scene->props[i]);
    for (size_t i = 0; i < scene->joint_count; i++)
        add_joint(world, &scene->joints[i]);
    return world;
}

static void step(void *world) {
    b3World_Step(((World *)world)->id, BENCH_STEP, SUB_STEPS);
}

static BenchPose pose(void *world, size_t prop) {
    b3BodyId body = ((World *)world)->bodies[prop];
    b3Pos at = b3Body_GetPosition(body);
    b3Quat turn = b3Body_GetRotation(body);
    return (BenchPose){{at.x / METRES_PER_UNIT, at.y / METRES_PER_UNIT, at.z / METRES_PER_UNIT},
                       {turn.v.x, turn.v.y, turn.v.z, turn.s}};
}

static void close_world(void *opened) {
    World *world = opened;
    b3DestroyWorld(world->id);
    b3DestroyMesh(world->mesh);
    free(world->bodies);
    free(world);
}

const Simulator box3d_simulator = {"Box3D", open_world, step, NULL, pose, close_world};
