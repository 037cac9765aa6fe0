/* The bundled map on which the tools run the game when the user names none. Its source is beside it. */
#ifndef SCUFF_COMMANDS_STAGE_H
#define SCUFF_COMMANDS_STAGE_H

/* The map has a long level floor, the func_wall `floor`, whose top is at height 0. Beside its start is a pool
 * that is full to the same height. */
#define STAGE_MAP "tools/stage"

#endif
