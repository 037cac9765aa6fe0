/* The inside of a libscuff call that makes an object: the caller's files and messages, as a Content. */
#ifndef SCUFF_CORE_ENVIRONMENT_H
#define SCUFF_CORE_ENVIRONMENT_H

#include "lib/core/content.h"
#include "lib/core/heap.h"

/* The content lasts until the work returns. It reads only text, lists no ** pattern, and has no `stamp`. Its
 * CONTENT_BUNDLED is the caller's stock files. */
typedef void EnvironmentWork(const Content *content, void *argument);

/* This is heap_build, with the environment's allocator. `environment` is the caller's struct, of any size. */
ScuffResult environment_build(const ScuffEnvironment *environment, EnvironmentWork *work, void *argument);

#endif
