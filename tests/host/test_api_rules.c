/* The module headers keep to the rules by which they may change. */
#include "tests/support/scratch.h"
#include "tests/support/test.h"

/* Returns the breaches in a copy of the headers, after a sed script has been run on them. */
static const char *breaches(Scratch *scratch, const char *variant, const char *edit) {
    Ran ran = scratch_run(scratch,
                          "sh tests/host/modules/edit-headers.sh %s \"$GAME\" && "
                          "sed -i '%s' \"$GAME\"/*/*/*.h && "
                          "sh tests/host/modules/check-growth.sh \"$GAME\"",
                          variant, edit);
    require(ran.status == 0, "%s", ran.err);
    return ran.out;
}

TEST(the_headers_have_only_grown_since_version_1) {
    Scratch *scratch = scratch_create();
    assert_string_equal(breaches(scratch, "same", ""), "");
    assert_string_equal(breaches(scratch, "longer", ""), "");
    scratch_destroy(scratch);
}

TEST(a_breach_of_the_rules_is_found) {
    Scratch *scratch = scratch_create();
    assert_string_equal(breaches(scratch, "same", "s/^} Trace;/int more; &/"), "Trace is frozen\n");
    assert_string_equal(breaches(scratch, "same", "s/^    NameId skin;/int more; &/"),
                        "Visual may grow only at its end\n");
    assert_string_equal(breaches(scratch, "same", "s/BUTTON_USE = 8/BUTTON_USE = 32/"),
                        "BUTTON_USE is frozen\n");
    assert_string_equal(breaches(scratch, "same", "s/^} Event;/bool more; &/"),
                        "layout.h leaves out Event.more\n");
    scratch_destroy(scratch);
}

TEST(the_headers_of_version_1_are_as_released) {
    Scratch *scratch = scratch_create();
    assert_contains(scratch_run(scratch, "LC_ALL=C sh -c 'cat engine/api1/*' | sha256sum").out,
                    "f169d61d6240d287b8013a3143ffb902a670015a95c9dc70d17dfb098b2c04c5");
    scratch_destroy(scratch);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_headers_have_only_grown_since_version_1),
                                       cmocka_unit_test(a_breach_of_the_rules_is_found),
                                       cmocka_unit_test(the_headers_of_version_1_are_as_released)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
