#include "lib/core/memory.h"
#include "tests/support/test.h"

static void skip_for_reason(void **reason) {
    skip_if(true, (const char *)*reason);
}

int skip_all(const struct CMUnitTest *tests, size_t count, const char *reason) {
    struct CMUnitTest *skips = NEW_ARRAY(struct CMUnitTest, count);
    for (size_t i = 0; i < count; i++)
        skips[i] = (struct CMUnitTest){tests[i].name, skip_for_reason, .initial_state = (void *)reason};
    int failures = _cmocka_run_group_tests("skipped", skips, count, NULL, NULL);
    free(skips);
    return failures;
}
