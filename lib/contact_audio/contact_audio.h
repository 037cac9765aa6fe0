/* Contact reports in, sound cues out. libscuff/contacts.h has the interface, and these are the few calls that
 * only the bundled game needs. crowd.h then chooses which cues are worth a voice. */
#ifndef SCUFF_CONTACT_AUDIO_CONTACT_AUDIO_H
#define SCUFF_CONTACT_AUDIO_CONTACT_AUDIO_H

#include "lib/core/contact_report.h"
#include "lib/surface/surface.h"

/* Among more loops than this, the ground's side of one would not be heard. */
enum { FEW_LOOPS = 8 };

/* Carries on with another table, in which `new_ids` has the ID for each old one, or NO_SURFACE. */
void contact_audio_renumber(ScuffContactAudio *audio, const SurfaceId *new_ids);
/* Forgets which surface the source was sliding on, for when its body is given new parts. */
void contact_audio_drop_ground(ScuffContactAudio *audio, OwnerId source);
/* The pitch of any sound of a body with that BodySummary.radius. */
float contact_audio_size_pitch(const ScuffContactAudio *audio, float radius);

#endif
