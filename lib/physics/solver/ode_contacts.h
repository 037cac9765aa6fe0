/* Hands ODE every contact that is new, bounces or slides, as a contact joint with its pair's friction and its
 * rebound. ODE starts from where the sweeps left the bodies, and its share is added to each point's forces.
 */
#ifndef SCUFF_SOLVER_ODE_CONTACTS_H
#define SCUFF_SOLVER_ODE_CONTACTS_H

#include "lib/physics/internal.h"

typedef struct OdeContacts OdeContacts;

/* ODE must have been started. */
OdeContacts *ode_contacts_create(uint64_t seed);
void ode_contacts_destroy(OdeContacts *ode);
/* The work may wait for more islands, until ode_contacts_finish. */
void ode_contacts_add(OdeContacts *ode, Physics *physics, const Island *island);
void ode_contacts_finish(OdeContacts *ode);

#endif
