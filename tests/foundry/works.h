/* Plays maps/foundry in a lab. Points and yaws are in a room's own frame, which has its door at the origin
 * and runs along +Y. */
#ifndef SCUFF_TESTS_WORKS_H
#define SCUFF_TESTS_WORKS_H

#include "tests/game/lab.h"

typedef enum Shop { YARD, LIFT, EAR, DOCK, ICE, CHAIN, BARS, BRIDGE, SEESAW, END, SHOP_COUNT } Shop;

typedef struct Visit {
    Lab *lab;
    Shop shop;
} Visit;

/* Starts the map, and puts the player where that room's script begins. */
Visit visit_open(Shop shop, uint64_t seed);
/* Fails the test if the game has reported anything. */
void visit_close(Visit visit);

Vec3 visit_where(Visit visit, const char *entity);
void visit_move(Visit visit, const char *prop, Vec3 origin);
void visit_stand(Visit visit, Vec3 feet, float yaw);
void visit_run(Visit visit, Vec3 feet, float yaw, float seconds);
/* Aims at the point, and taps `use` or `attack`. */
void visit_tap(Visit visit, const char *button, Vec3 point);

/* Whether the player has left by the room's far end. */
bool visit_is_through(Visit visit);
/* Runs scripts/foundry/NAME.cfg from where the player is, and fails the test unless it leads through. NULL is
 * the room's own. */
void visit_follow(Visit visit, const char *name);
/* Goes back to where the room's script begins. */
void visit_return(Visit visit);
/* Presses the room's red button, and then solves it. */
void visit_start_again(Visit visit);

#endif
