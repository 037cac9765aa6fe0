/* Vectors, rotations, planes and boxes. Modules and the libraries share these types. */
#include "../../lib/core/vec.h"
