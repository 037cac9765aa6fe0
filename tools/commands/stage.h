/* The bundled map on which the tools run the game when the user names none. Its source is beside it. */
#ifndef SCUFF_COMMANDS_STAGE_H
#define SCUFF_COMMANDS_STAGE_H

/* A long level floor, the func_wall `floor`, with its top at height 0, and beside its start a pool that is
 * full to the same height. */
#define STAGE_MAP "tools/stage"

#endif
