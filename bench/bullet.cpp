// Bullet at its default settings, on one thread, in metres.
#include "bench/simulator.h"

#include <btBulletDynamicsCommon.h>

#include <cmath>
#include <memory>
#include <vector>

namespace {

struct World {
    btTriangleMesh mesh;
    std::vector<std::unique_ptr<btCollisionShape>> shapes;
    std::vector<std::unique_ptr<btRigidBody>> bodies; // the ground, then the props
    std::vector<std::unique_ptr<btTypedConstraint>> joints;
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broad_phase;
    btSequentialImpulseConstraintSolver solver;
    btDiscreteDynamicsWorld dynamics{&dispatcher, &broad_phase, &solver, &configuration};
};

btVector3 metres(const float *units) {
    return btVector3(units[0], units[1], units[2]) * METRES_PER_UNIT;
}

template <typename Shape, typename... Arguments> Shape *add_shape(World &world, Arguments... arguments) {
    world.shapes.push_back(std::make_unique<Shape>(arguments...));
    return static_cast<Shape *>(world.shapes.back().get());
}

btCollisionShape *shape_of(World &world, const BenchProp &prop) {
    if (prop.shape == BENCH_BOX)
        return add_shape<btBoxShape>(world, metres(prop.size) / 2);
    if (prop.shape == BENCH_SPHERE)
        return add_shape<btSphereShape>(world, metres(prop.size).x() / 2);
    auto *compound = add_shape<btCompoundShape>(world);
    for (size_t i = 0; i < prop.piece_count; i++) {
        auto *hull = add_shape<btConvexHullShape>(world);
        hull->setMargin(0.005F); // a hull's margin adds to its size
        for (size_t point = 0; point < prop.pieces[i].count; point++)
            hull->addPoint(metres(prop.pieces[i].points + 3 * point));
        compound->addChildShape(btTransform::getIdentity(), hull);
    }
    return compound;
}

void add_body(World &world, const BenchScene &scene, btCollisionShape *shape, const BenchProp &prop) {
    btVector3 size = metres(prop.size), inertia(0, 0, 0);
    btScalar mass = prop.fixed ? 0
                               : BENCH_DENSITY * size.x() * size.y() * size.z() *
                                     (prop.shape == BENCH_SPHERE ? SIMD_PI / 6 : 1);
    if (!prop.fixed)
        shape->calculateLocalInertia(mass, inertia);
    btRigidBody::btRigidBodyConstructionInfo info(mass, nullptr, shape, inertia);
    info.m_startWorldTransform = btTransform(btQuaternion(btVector3(0, 0, 1), btRadians(prop.yaw)) *
                                                 btQuaternion(btVector3(0, 1, 0), btRadians(prop.pitch)),
                                             metres(prop.origin));
    info.m_friction = std::sqrt(scene.friction); // Bullet multiplies the two sides' values
    info.m_restitution = std::sqrt(BENCH_RESTITUTION);
    world.bodies.push_back(std::make_unique<btRigidBody>(info));
    btRigidBody *body = world.bodies.back().get();
    body->setLinearVelocity(metres(prop.velocity));
    world.dynamics.addRigidBody(body);
    if (!prop.fixed)
        body->setActivationState(prop.asleep       ? ISLAND_SLEEPING
                                 : scene.may_sleep ? ACTIVE_TAG
                                                   : DISABLE_DEACTIVATION);
}

void add_joint(World &world, const BenchJoint &joint) {
    btRigidBody &holder = *world.bodies[joint.holder == BENCH_WORLD ? 0 : joint.holder + 1];
    btRigidBody &held = *world.bodies[joint.held + 1];
    btVector3 anchor = metres(joint.anchor);
    world.joints.push_back(
        std::make_unique<btPoint2PointConstraint>(holder, held, holder.getWorldTransform().invXform(anchor),
                                                  held.getWorldTransform().invXform(anchor)));
    world.dynamics.addConstraint(world.joints.back().get(), joint.holder != BENCH_WORLD);
}

void *open_world(const BenchScene *scene) {
    auto *world = new World;
    world->dynamics.setGravity(btVector3(0, 0, -BENCH_GRAVITY * METRES_PER_UNIT));
    world->dynamics.setForceUpdateAllAabbs(false);
    for (const float *at = scene->triangles; at < scene->triangles + 9 * scene->triangle_count; at += 9)
        world->mesh.addTriangle(metres(at), metres(at + 3), metres(at + 6));
    BenchProp ground{};
    ground.fixed = true;
    add_body(*world, *scene, add_shape<btBvhTriangleMeshShape>(*world, &world->mesh, true), ground);
    for (size_t i = 0; i < scene->prop_count; i++)
        add_body(*world, *scene, shape_of(*world, scene->props[i]), scene->props[i]);
    for (size_t i = 0; i < scene->joint_count; i++)
        add_joint(*world, scene->joints[i]);
    return world;
}

void step(void *opened) {
    static_cast<World *>(opened)->dynamics.stepSimulation(BENCH_STEP, 0);
}

BenchPose pose(void *opened, size_t prop) {
    const btTransform &place = static_cast<World *>(opened)->bodies[prop + 1]->getWorldTransform();
    btVector3 origin = place.getOrigin() / METRES_PER_UNIT;
    btQuaternion turn = place.getRotation();
    return {{origin.x(), origin.y(), origin.z()}, {turn.x(), turn.y(), turn.z(), turn.w()}};
}

void close_world(void *opened) {
    auto *world = static_cast<World *>(opened);
    for (const auto &joint : world->joints)
        world->dynamics.removeConstraint(joint.get());
    delete world;
}

} // namespace

const Simulator bullet_simulator = {"Bullet", open_world, step, nullptr, pose, close_world};
