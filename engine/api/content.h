/* The files of the game folders. Modules and the libraries share these types. */
#include "../../lib/core/content.h"
