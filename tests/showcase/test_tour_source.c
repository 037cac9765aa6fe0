/* The showcase's source, played with no compiler, against its build. */
#include "tests/support/scratch.h"
#include "tests/support/test.h"

/* Each tour leaves the surfaces of its steps, with a line for each change of surface. They run side by side.
 */
#define TOURS                                                                                                \
    "cd \"$GAME\"; for form in map bsp; do\n"                                                                \
    "  (\"$SCUFF\" sim showcase.$form --exec scripts/tour.cfg 2>$form.err || echo failed >>$form.err) |\n"   \
    "    sed -n '/\"event\": \"step\"/s/.*\"surface\": \"\\([^\"]*\\)\".*/\\1/p' | uniq >$form.steps &\n"    \
    "done; wait"

static const char *text_of(Scratch *scratch, const char *name) {
    return scratch_run(scratch, "cat \"$GAME/%s\"", name).out;
}

TEST(the_source_steps_on_the_surfaces_that_its_build_does) {
    Scratch *scratch = scratch_create();
    scratch_run(scratch, "%s", TOURS);
    assert_true(strtol(scratch_run(scratch, "sort -u \"$GAME/bsp.steps\" | wc -l").out, NULL, 10) >= 24);
    assert_string_equal(text_of(scratch, "map.steps"), text_of(scratch, "bsp.steps"));
    assert_string_equal(text_of(scratch, "map.err"), text_of(scratch, "bsp.err"));
    assert_null(strstr(text_of(scratch, "map.err"), "failed"));
    scratch_destroy(scratch);
}

TEST(the_source_is_as_quiet_as_its_build) {
    Scratch *scratch = scratch_create();
    Ran check = scratch_run(scratch, "\"$SCUFF\" check showcase.map --strict");
    require(check.status == 0, "%s", check.err);
    scratch_destroy(scratch);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_source_steps_on_the_surfaces_that_its_build_does),
        cmocka_unit_test(the_source_is_as_quiet_as_its_build),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
