/* Events as JSON Lines. docs/events.md lists the fields. */
#ifndef SCUFF_HOST_EVENT_JSON_H
#define SCUFF_HOST_EVENT_JSON_H

#include "engine/host/session.h"

#include <stdio.h>

void event_write_json(FILE *out, const Session *session, const Event *event);

#endif
