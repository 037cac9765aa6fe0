/* What the player does in a menu. Modules and the libraries share these types. */
#include "../../lib/ui/menu_input.h"
