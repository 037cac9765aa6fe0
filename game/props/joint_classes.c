#include "game/props/joint_classes.h"

#include "game/core/keys.h"
#include "game/core/level.h"
#include "game/props/constraint.h"
#include "lib/core/report.h"

enum {
    SLIDE_HAS_STOPS = 2,
    ROPE_IS_ROD = 2,
    SPRING_ONLY_PULLS = 1,
    MOTOR_STARTS_ON = 1,
    MOTOR_IS_HINGED = 4,
    UPRIGHT_STARTS_OFF = 1
};
#define RADIANS_PER_DEGREE (PI / 180)
#define LEAST_GEAR_RATIO 0.01F
#define MOST_GEAR_RATIO 100.0F

static Vec3 read_point(Level *level, const Entity *self, const char *key, Vec3 otherwise) {
    return v3_limit(entity_vector(level, self, key, otherwise), WORLD_LIMIT);
}

static Vec3 read_axis(Level *level, const Entity *self, const char *key) {
    Vec3 axis = v3_sub(entity_vector(level, self, key, v3_add(self->origin, v3(0, 0, 1))), self->origin);
    if (v3_length(axis) < 1e-3F)
        report_warning(level->diagnostics, "bad-joint", entity_key_place(self, key),
                       "%s is the joint's own origin, which gives no direction; the axis is upright", key);
    return v3_unit_or(axis, v3(0, 0, 1));
}

static float read_within(Level *level, const Entity *self, const char *key, float otherwise,
                         JointRange range) {
    float value = entity_number(level, self, key, otherwise), held = clampf(value, range.least, range.most);
    if (held != value)
        report_warning(level->diagnostics, "bad-joint", entity_key_place(self, key),
                       "%s cannot be %s than %g here; %g is taken as that", key,
                       value < held ? "less" : "more", held, value);
    return held;
}

static float read_amount(Level *level, const Entity *self, const char *key, float otherwise) {
    return read_within(level, self, key, otherwise, (JointRange){0, INFINITY});
}

/* A prop's centre of mass, or the middle of a brush entity. */
static Vec3 centre_of(const Level *level, BodyId body, Vec3 for_the_world) {
    if (!body_is_set(body))
        return for_the_world;
    BodyState state = physics_body_state(level->physics, body);
    return state.kind == BODY_MODEL ? bounds_centre(state.bounds) : state.position;
}

static void link_ball(Level *level, Entity *self) {
    JointDef def;
    if (constraint_begin(level, self, JOINT_BALL, &def))
        constraint_finish(level, self, &def);
}

static void link_weld(Level *level, Entity *self) {
    JointDef def;
    if (constraint_begin(level, self, JOINT_FIXED, &def))
        constraint_finish(level, self, &def);
}

static void link_hinge(Level *level, Entity *self) {
    JointDef def;
    if (!constraint_begin(level, self, JOINT_HINGE, &def))
        return;
    def.axis = read_axis(level, self, "hingeaxis");
    def.friction = read_amount(level, self, "hingefriction", 0) * POUND_WEIGHT;
    float least = entity_number(level, self, "min_rotation", 0);
    float most = read_within(level, self, "max_rotation", maxf(least, 0), (JointRange){least, INFINITY});
    def.has_stops = least != 0 || most != 0;
    def.range = (JointRange){least * RADIANS_PER_DEGREE, most * RADIANS_PER_DEGREE};
    constraint_finish(level, self, &def);
}

/* The stops are for the prop's centre. If that starts beyond one, the stop is moved out to it. */
static void link_slider(Level *level, Entity *self) {
    JointDef def;
    if (!constraint_begin(level, self, JOINT_SLIDER, &def))
        return;
    def.axis = read_axis(level, self, "slideaxis");
    def.friction = read_amount(level, self, "slidefriction", 0) * POUND_WEIGHT;
    def.has_stops = self->spawnflags & SLIDE_HAS_STOPS;
    Vec3 centre = centre_of(level, def.bodies[0], self->origin);
    Vec3 end = read_point(level, self, "slideaxis", self->origin);
    def.range = (JointRange){minf(v3_dot(v3_sub(self->origin, centre), def.axis), 0),
                             maxf(v3_dot(v3_sub(end, centre), def.axis), 0)};
    constraint_finish(level, self, &def);
}

static float read_length(Level *level, const Entity *self, float as_placed) {
    return as_placed + read_within(level, self, "addlength", 0, (JointRange){-as_placed, WORLD_LIMIT});
}

static void link_rope(Level *level, Entity *self) {
    JointDef def;
    if (!constraint_begin(level, self, JOINT_ROPE, &def))
        return;
    def.far_anchor = read_point(level, self, "attachpoint", centre_of(level, def.bodies[1], self->origin));
    float length = read_length(level, self, v3_distance(def.anchor, def.far_anchor));
    float least = read_within(level, self, "minlength", 0, (JointRange){0, length});
    def.range = (JointRange){self->spawnflags & ROPE_IS_ROD ? length : least, length};
    constraint_finish(level, self, &def);
}

static void link_spring(Level *level, Entity *self) {
    JointDef def;
    if (!constraint_begin(level, self, JOINT_SPRING, &def))
        return;
    def.far_anchor = read_point(level, self, "springaxis", centre_of(level, def.bodies[1], self->origin));
    float length = read_within(level, self, "length", 0, (JointRange){0, WORLD_LIMIT});
    def.spring.length = length > 0 ? length : v3_distance(def.anchor, def.far_anchor);
    def.spring.stiffness = read_amount(level, self, "constant", 50);
    def.spring.damping = read_amount(level, self, "damping", 2);
    def.spring.only_pulls = self->spawnflags & SPRING_ONLY_PULLS;
    constraint_finish(level, self, &def);
}

static void link_pulley(Level *level, Entity *self) {
    JointDef def;
    if (!constraint_begin(level, self, JOINT_PULLEY, &def))
        return;
    Vec3 *sheaves = def.pulley.sheaves;
    sheaves[0] = self->origin;
    sheaves[1] = read_point(level, self, "position2", self->origin);
    def.anchor = read_point(level, self, "attachpoint1", centre_of(level, def.bodies[0], sheaves[0]));
    def.far_anchor = read_point(level, self, "attachpoint2", centre_of(level, def.bodies[1], sheaves[1]));
    def.pulley.ratio =
        read_within(level, self, "gearratio", 1, (JointRange){LEAST_GEAR_RATIO, MOST_GEAR_RATIO});
    def.range.most = read_length(level, self,
                                 v3_distance(def.anchor, sheaves[0]) +
                                     def.pulley.ratio * v3_distance(def.far_anchor, sheaves[1]));
    constraint_finish(level, self, &def);
}

/* Its joint is always on, so that a hinged one still holds while it coasts. */
static void run_motor(Level *level, Entity *self, bool runs) {
    Constraint *motor = self->state;
    motor->motor_runs = runs;
    motor->motor_span = fabsf(motor->motor_speed - motor->motor_driven);
    if (!runs || motor->motor_spin_up == 0)
        motor->motor_driven = runs ? motor->motor_speed : 0;
    if (runs)
        physics_drive_joint(level->physics, motor->joint, motor->motor_driven);
    else
        physics_coast_joint(level->physics, motor->joint);
    self->next_think = 0;
}

static void think_motor(Level *level, Entity *self) {
    Constraint *motor = self->state;
    if (motor->motor_runs && motor->motor_driven != motor->motor_speed) {
        float step = motor->motor_span * TICK_SECONDS / motor->motor_spin_up;
        motor->motor_driven =
            clampf(motor->motor_speed, motor->motor_driven - step, motor->motor_driven + step);
        physics_drive_joint(level->physics, motor->joint, motor->motor_driven);
        self->next_think = 0;
    }
    if (motor->def.most_load > 0 || motor->def.most_torque > 0)
        constraint_bear_load(level, self);
}

static void link_motor(Level *level, Entity *self) {
    JointDef def;
    if (!constraint_begin(level, self, self->spawnflags & MOTOR_IS_HINGED ? JOINT_HINGE : JOINT_MOTOR, &def))
        return;
    def.axis = read_axis(level, self, "axis");
    def.starts_off = false;
    ((Constraint *)self->state)->motor_speed = entity_number(level, self, "speed", 100) * RADIANS_PER_DEGREE;
    ((Constraint *)self->state)->motor_spin_up = read_amount(level, self, "spinup", 0);
    if (constraint_finish(level, self, &def) && self->spawnflags & MOTOR_STARTS_ON)
        run_motor(level, self, true);
}

static void link_upright(Level *level, Entity *self) {
    JointDef def;
    if (!constraint_begin(level, self, JOINT_UPRIGHT, &def))
        return;
    def.anchor = centre_of(level, def.bodies[0], self->origin);
    def.starts_off = self->spawnflags & UPRIGHT_STARTS_OFF;
    def.righting_speed = read_amount(level, self, "angularlimit", 90) * RADIANS_PER_DEGREE;
    constraint_finish(level, self, &def);
}

static bool read_speed(Level *level, const Input *input, float *speed) {
    bool is_number = str_to_float(str_of(input->parameter), speed) && isfinite(*speed);
    if (!is_number)
        report_warning(level->diagnostics, "bad-joint", input->place,
                       "%s needs a number, and '%s' is not one", input->name, input->parameter);
    return is_number;
}

static void drive_hinge(Level *level, Entity *self, const Input *input) {
    float degrees;
    if (read_speed(level, input, &degrees))
        physics_drive_joint(level->physics, ((Constraint *)self->state)->joint, degrees * RADIANS_PER_DEGREE);
}

static void drive_slider(Level *level, Entity *self, const Input *input) {
    float speed;
    if (read_speed(level, input, &speed))
        physics_drive_joint(level->physics, ((Constraint *)self->state)->joint, speed);
}

static void coast(Level *level, Entity *self, const Input *input) {
    (void)input;
    physics_coast_joint(level->physics, ((Constraint *)self->state)->joint);
}

static void set_motor_speed(Level *level, Entity *self, const Input *input) {
    Constraint *motor = self->state;
    float degrees;
    if (!read_speed(level, input, &degrees))
        return;
    motor->motor_speed = degrees * RADIANS_PER_DEGREE;
    run_motor(level, self, motor->motor_runs);
}

static void start_motor(Level *level, Entity *self, const Input *input) {
    (void)input;
    run_motor(level, self, true);
}

static void stop_motor(Level *level, Entity *self, const Input *input) {
    (void)input;
    run_motor(level, self, false);
}

static const InputDef joint_inputs[] = {
    {"TurnOn", NULL, constraint_turn_on, "Makes it act"},
    {"TurnOff", NULL, constraint_turn_off, "Stops it acting, until it is turned on"},
    {"Break", NULL, constraint_break, "Breaks it"},
    {0}};
static const InputDef hinge_inputs[] = {
    {"TurnOn", NULL, constraint_turn_on, "Makes it act"},
    {"TurnOff", NULL, constraint_turn_off, "Stops it acting, until it is turned on"},
    {"Break", NULL, constraint_break, "Breaks it"},
    {"SetAngularVelocity", "DEGREES_A_SECOND", drive_hinge, "Drives it at that speed"},
    {"Coast", NULL, coast, "Ends its drive, so that it moves freely again"},
    {0}};
static const InputDef slide_inputs[] = {
    {"TurnOn", NULL, constraint_turn_on, "Makes it act"},
    {"TurnOff", NULL, constraint_turn_off, "Stops it acting, until it is turned on"},
    {"Break", NULL, constraint_break, "Breaks it"},
    {"SetVelocity", "UNITS_A_SECOND", drive_slider, "Drives it at that speed"},
    {"Coast", NULL, coast, "Ends its drive, so that it moves freely again"},
    {0}};
static const InputDef motor_inputs[] = {
    {"TurnOn", NULL, start_motor, "Makes it act"},
    {"TurnOff", NULL, stop_motor, "Stops it acting, until it is turned on"},
    {"Break", NULL, constraint_break, "Breaks it"},
    {"SetAngularVelocity", "DEGREES_A_SECOND", set_motor_speed, "Drives it at that speed"},
    {0}};

static const KeyInfo joint_keys[] = {
    {"attach1", KEY_TARGET, "", "The prop, door or train that it holds; with none, the world", NULL},
    {"attach2", KEY_TARGET, "", "The prop, door or train that it holds it to; with none, the world", NULL},
    {"forcelimit", KEY_NUMBER, "0",
     "The weight in pounds that breaks it; it creaks from 60% of that. With 0, no force does", NULL},
    {"torquelimit", KEY_NUMBER, "0", "The torque in pound-inches that breaks it. With 0, no torque does",
     NULL},
    {"breaksound", KEY_SOUND, "",
     "What it snaps with; with none, its surface's break sound, or else Joint.Snap", NULL},
    {0}};
static const KeyInfo plain_keys[] = {{"spawnflags", KEY_FLAGS, "0", "", "4=Starts off"}, {0}};
static const KeyInfo hinge_keys[] = {
    {"hingeaxis", KEY_VECTOR, "", "A second point on the axis; with none, it is upright", NULL},
    {"hingefriction", KEY_NUMBER, "0", "The torque in pound-inches that it takes to turn it", NULL},
    {"min_rotation", KEY_NUMBER, "0", "Degrees from the start to one stop; with both at 0, there are none",
     NULL},
    {"max_rotation", KEY_NUMBER, "0", "Degrees from the start to the other stop", NULL},
    {"spawnflags", KEY_FLAGS, "0", "", "4=Starts off"},
    {0}};
static const KeyInfo slide_keys[] = {
    {"slideaxis", KEY_VECTOR, "", "A second point on the line; with none, it is upright", NULL},
    {"slidefriction", KEY_NUMBER, "0", "The force in pounds that it takes to slide it", NULL},
    {"spawnflags", KEY_FLAGS, "0", "", "2=Stops at origin and slideaxis|4=Starts off"},
    {0}};
static const KeyInfo rope_keys[] = {
    {"attachpoint", KEY_VECTOR, "", "Its end on attach2; with none, the centre of that", NULL},
    {"addlength", KEY_NUMBER, "0", "Units by which it is longer than as placed", NULL},
    {"minlength", KEY_NUMBER, "0", "Units that its ends stay apart", NULL},
    {"spawnflags", KEY_FLAGS, "0", "", "2=A rod|4=Starts off"},
    {0}};
static const KeyInfo spring_keys[] = {
    {"springaxis", KEY_VECTOR, "", "Its end on attach2; with none, the centre of that", NULL},
    {"length", KEY_NUMBER, "0", "Units at rest; with 0, as placed", NULL},
    {"constant", KEY_NUMBER, "50", "Its stiffness, in kg per second squared", NULL},
    {"damping", KEY_NUMBER, "2", "In kg per second", NULL},
    {"spawnflags", KEY_FLAGS, "0", "", "1=Only pulls|4=Starts off"},
    {0}};
static const KeyInfo pulley_keys[] = {
    {"position2", KEY_VECTOR, "", "The point that attach2 hangs from; with none, the origin", NULL},
    {"attachpoint1", KEY_VECTOR, "", "Its end on attach1; with none, the centre of that", NULL},
    {"attachpoint2", KEY_VECTOR, "", "Its end on attach2; with none, the centre of that", NULL},
    {"addlength", KEY_NUMBER, "0", "Units by which the rope is longer than as placed", NULL},
    {"gearratio", KEY_NUMBER, "1", "Units that attach1 moves for each that attach2 does", NULL},
    {"spawnflags", KEY_FLAGS, "0", "", "4=Starts off"},
    {0}};
static const KeyInfo motor_keys[] = {
    {"axis", KEY_VECTOR, "", "A second point on the axis; with none, it is upright", NULL},
    {"speed", KEY_NUMBER, "100", "Degrees a second", NULL},
    {"spinup", KEY_NUMBER, "0", "Seconds that it takes to reach that", NULL},
    {"spawnflags", KEY_FLAGS, "0", "", "1=Starts on|4=Is a hinge too"},
    {0}};
static const KeyInfo upright_keys[] = {
    {"angularlimit", KEY_NUMBER, "90", "The most degrees a second at which it rights the prop", NULL},
    {"spawnflags", KEY_FLAGS, "0", "", "1=Starts off"},
    {0}};

#define JOINT_INFO(name, help, keys)                                                                         \
    .info = {name,                                                                                           \
             help ". Triggering it breaks it",                                                               \
             false,                                                                                          \
             {name_keys, joint_keys, keys, made_of_keys, target_keys}}
#define JOINT(name, help, keys, linker, input_list)                                                          \
    {                                                                                                        \
        JOINT_INFO(name, help, keys), CONSTRAINT_CLASS, .link = (linker), .inputs = { input_list }           \
    }

const EntityClass joint_classes[] = {
    JOINT("phys_ballsocket", "A joint that turns freely about its origin", plain_keys, link_ball,
          joint_inputs),
    JOINT("phys_hinge", "A joint that turns about one axis", hinge_keys, link_hinge, hinge_inputs),
    JOINT("phys_slideconstraint", "A joint that slides along one line", slide_keys, link_slider,
          slide_inputs),
    JOINT("phys_constraint", "A weld", plain_keys, link_weld, joint_inputs),
    JOINT("phys_lengthconstraint", "A rope or a rod, from its origin on attach1", rope_keys, link_rope,
          joint_inputs),
    JOINT("phys_spring", "A spring, from its origin on attach1", spring_keys, link_spring, joint_inputs),
    JOINT("phys_pulleyconstraint", "One rope from attach1, over its origin and position2, to attach2",
          pulley_keys, link_pulley, joint_inputs),
    {JOINT_INFO("phys_motor", "Turns attach1 about an axis", motor_keys), CONSTRAINT_BASE,
     .think = think_motor, .link = link_motor, .inputs = {motor_inputs}},
    JOINT("phys_keepupright", "Holds attach1 upright", upright_keys, link_upright, joint_inputs),
    {.info.name = NULL}};
