/* The way through the foundry, from the start to the end. */
#include "tests/foundry/works.h"

static double time_of(const Lab *lab, EventKind kind, const char *entity) {
    return lab_first(lab, kind, entity)->event.time;
}

TEST(the_scripts_use_only_a_players_controls) {
    Scratch *scratch = scratch_create();
    Ran ran = scratch_run(scratch, "cat scripts/foundry/*.cfg | sed 's|//.*||' | tr ';' '\\n' | "
                                   "awk 'NF { print $1 }' | LC_ALL=C sort -u | xargs");
    assert_string_equal(ran.out, "+attack +back +forward +speed +use -attack -back -forward -speed -use "
                                 "setang sleep turn\n");
    scratch_destroy(scratch);
}

TEST(the_check_is_silent_on_the_map_and_on_its_source) {
    Scratch *scratch = scratch_create();
    for (int source = 0; source < 2; source++) {
        Ran ran = scratch_run(scratch, "$SCUFF check foundry%s --strict", source ? ".map" : "");
        require(ran.status == 0 && !*ran.err, "%s", ran.err);
    }
    scratch_destroy(scratch);
}

TEST(the_walk_through_reaches_the_end) {
    Visit visit = visit_open(YARD, 1);
    Lab *lab = visit.lab;
    lab_run(lab, "exec scripts/foundry.cfg");
    visit.shop = END;
    assert_true(visit_is_through(visit));
    assert_int_equal(lab_count(lab, EVENT_MESSAGE, "finish"), 1);
    assert_int_equal(lab_count(lab, EVENT_MESSAGE, NULL), 1); /* No room had to give a hint. */
    assert_true(lab_count(lab, EVENT_SCRAPE, "ice_block") > 0);
    double snap = time_of(lab, EVENT_BREAK, "chain_link4");
    assert_true(time_of(lab, EVENT_STRAIN, "chain_link4") < snap - 5);
    assert_near(time_of(lab, EVENT_BREAK, "chain_board1"), snap + 0.8, 0.4);
    assert_true(lab_count(lab, EVENT_BULLET, "end_bell") > 0);
    visit_close(visit);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_scripts_use_only_a_players_controls),
        cmocka_unit_test(the_check_is_silent_on_the_map_and_on_its_source),
        cmocka_unit_test(the_walk_through_reaches_the_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
