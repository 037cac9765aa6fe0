#include "game/classes.h"

#include "game/breakable.h"
#include "game/constraint.h"
#include "game/level.h"
#include "game/map_classes.h"
#include "game/prop.h"

/* Each list ends with a class that has no name. */
static const EntityClass *const lists[] = {
    level_classes,     prop_classes,   breakable_classes, constraint_classes, fixture_classes,
    door_classes,      button_classes, plat_classes,      train_classes,      trigger_classes,
    transport_classes, relay_classes,  speaker_classes,   light_classes};

const EntityClass *class_at(size_t index) {
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        for (const EntityClass *type = lists[i]; type->info.name; type++)
            if (index-- == 0)
                return type;
    return NULL;
}

const EntityClass *class_find(const char *name) {
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        for (const EntityClass *type = lists[i]; type->info.name; type++)
            if (text_equal(type->info.name, name))
                return type;
    return NULL;
}
