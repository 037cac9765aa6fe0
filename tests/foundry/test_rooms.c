/* Each room is got wrong, started again and then solved, with a seed that the walk-through does not use. */
#include "engine/audio/audio.h"
#include "tests/foundry/works.h"

static size_t messages(Visit visit, const char *entity) {
    return lab_count(visit.lab, EVENT_MESSAGE, entity);
}

TEST(the_yard_needs_a_crate_and_broken_ones_come_back) {
    Visit visit = visit_open(YARD, 2);
    visit_stand(visit, v3(116, 524, 4), 90);
    lab_run(visit.lab, "sleep 1; setang 0 124; +forward; sleep 0.65; setang 0 90; sleep 1; -forward");
    assert_false(visit_is_through(visit));
    visit_stand(visit, v3(160, 200, 0), 90);
    for (int shot = 0; shot < 2; shot++)
        visit_tap(visit, "attack", v3(160, 300, 16));
    assert_int_equal(lab_count(visit.lab, EVENT_BREAK, "yard_crate1"), 1);
    lab_run(visit.lab, "sleep 6"); /* Its pieces fade. */
    visit_start_again(visit);
    visit_close(visit);
}

static void fill_tub(Visit visit, const char *stuff, int count) {
    for (int i = 1; i <= count; i++)
        visit_move(visit, arena_format(&visit.lab->scratch->arena, "lift_%s%d", stuff, i),
                   v3(88 + 16 * (float)i, stuff[0] == 'c' ? 492 : 530, 4));
}

TEST(cork_is_too_light_for_the_lift_and_iron_too_heavy_to_carry) {
    Visit visit = visit_open(LIFT, 3);
    fill_tub(visit, "cork", 4);
    visit_run(visit, v3(-64, 440, 0), 90, 4);
    lab_run(visit.lab, "+jump; sleep 0.1; -jump; sleep 2");
    assert_true(visit_where(visit, "player").z < 8);
    assert_int_equal(messages(visit, "lift_hint"), 1);

    Vec3 iron = visit_where(visit, "lift_iron2");
    visit_stand(visit, v3(iron.x, iron.y - 50, 0), 90);
    visit_tap(visit, "use", iron);
    lab_run(visit.lab, "+back; sleep 0.2; -back");
    assert_near(v3_distance(visit_where(visit, "lift_iron2"), iron), 0, 0.5);
    visit_close(visit);
}

TEST(a_lift_that_is_left_at_the_top_comes_back) {
    Visit visit = visit_open(LIFT, 4);
    fill_tub(visit, "brick", 4);
    visit_run(visit, v3(-64, 440, 0), 90, 0.3F);
    lab_run(visit.lab, "sleep 0.9; +back; sleep 0.35; -back; sleep 1.5");
    assert_int_equal(messages(visit, "lift_left_behind"), 1); /* It says so even part of the way up. */
    visit_stand(visit, v3(-64, 524, visit_where(visit, "lift_cage").z - 50), 90);
    lab_run(visit.lab, "sleep 4");
    assert_near(visit_where(visit, "player").z, 192, 8);
    lab_run(visit.lab, "+back; sleep 0.3; -back; sleep 1.5");
    assert_near(visit_where(visit, "player").z, 0, 1);

    /* The tub's pit has a ladder. */
    visit_stand(visit, v3(128, 534, -100), 90);
    lab_run(visit.lab, "+forward; sleep 2.5; -forward");
    assert_near(visit_where(visit, "player").z, 0, 1);

    /* The bricks come back even from another room. */
    for (int i = 1; i <= 3; i++)
        visit_move((Visit){visit.lab, EAR}, arena_format(&visit.lab->scratch->arena, "lift_brick%d", i),
                   v3(20 * (float)i, 100, 4));
    visit_start_again(visit);
    visit_close(visit);
}

TEST(the_gate_hears_running_hopping_and_shooting) {
    Visit visit = visit_open(EAR, 5);
    visit_run(visit, v3(0, -60, 0), 90, 8);
    assert_false(visit_is_through(visit));
    assert_true(messages(visit, "ear_hint") > 0);

    /* The carpet at the door opens it again. */
    for (int shoots = 0; shoots < 2; shoots++) {
        visit_stand(visit, v3(0, 100, 0), 90);
        lab_run(visit.lab, "sleep 2");
        assert_true(lab_state(visit.lab, "ear_gate").event.origin.z > 100);
        if (shoots) {
            visit_stand(visit, v3(0, 904, 0), 90);
            visit_tap(visit, "attack", v3(100, 960, 64));
        }
        lab_run(visit.lab, "+forward");
        for (int hop = 0; hop < 6; hop++)
            lab_run(visit.lab, "sleep 0.3; +jump; sleep 0.3; -jump");
        lab_run(visit.lab, "-forward");
        assert_false(visit_is_through(visit));
    }
    visit_start_again(visit);
    visit_close(visit);
}

TEST(a_bottle_in_the_bin_deafens_the_gate_for_a_while) {
    Visit visit = visit_open(EAR, 6);
    visit_follow(visit, "ear_by_bottle");
    assert_int_equal(messages(visit, "ear_hint"), 0);

    visit_stand(visit, v3(0, 100, 0), 90);
    visit_move(visit, "ear_bottle1", v3(-540, 120, 120));
    lab_run(visit.lab, "sleep 12");
    assert_int_equal(messages(visit, "ear_go"), 2);
    visit_run(visit, v3(0, 100, 0), 90, 3.5F);
    assert_false(visit_is_through(visit));
    visit_close(visit);
}

TEST(one_drum_does_not_lift_the_ramp_and_a_swimmer_gets_out) {
    Visit visit = visit_open(DOCK, 7);
    visit_stand(visit, v3(110, 110, 0), 90);
    visit_tap(visit, "use", v3(110, 158, 46));
    lab_run(visit.lab, "sleep 8");
    assert_true(visit_where(visit, "dock_drum2").z > -40);
    assert_int_equal(messages(visit, "dock_hint"), 1);
    visit_run(visit, v3(0, 120, 0), 90, 1.3F);
    lab_run(visit.lab, "+forward; +jump; sleep 0.2; +duck; sleep 1; -duck; -jump; -forward");
    assert_near(visit_where(visit, "player").z, 0, 4);

    visit_stand(visit, v3(-328, 560, -180), 270);
    lab_run(visit.lab, "+forward; +jump; sleep 3; -jump; -forward; sleep 1");
    assert_true(visit_where(visit, "player").y < 192);
    visit_start_again(visit);
    visit_close(visit);
}

TEST(the_block_sticks_on_stone_and_sinks_in_water) {
    Visit visit = visit_open(ICE, 8);
    visit_move(visit, "ice_block", v3(0, 100, 14.1F));
    visit_run(visit, v3(0, 40, 0), 90, 2);
    assert_near(visit_where(visit, "ice_block").y, 100, 1);

    visit_move(visit, "ice_block", v3(0, 250, 14.1F));
    visit_run(visit, v3(0, 160, 0), 90, 3);
    lab_run(visit.lab, "sleep 2");
    assert_true(visit_where(visit, "ice_block").z < -60);
    assert_int_equal(messages(visit, "ice_hint"), 1);

    /* The player is too light for the plate, and is not left under the ice. */
    visit_stand(visit, v3(0, 690, 0), 90);
    lab_run(visit.lab, "+jump; sleep 0.1; -jump; sleep 1.5");
    assert_int_equal(lab_count(visit.lab, EVENT_OUTPUT, "ice_plate"), 0);
    visit_stand(visit, v3(-230, 634, 0), 90);
    visit_tap(visit, "use", v3(-230, 676, 46));
    visit_stand(visit, v3(240, 480, -80), 90);
    lab_run(visit.lab, "sleep 2");
    assert_near(visit_where(visit, "player").z, 0, 1);
    visit_start_again(visit);
    visit_close(visit);
}

TEST(shots_break_neither_chain_nor_boards_and_both_come_back) {
    Visit visit = visit_open(CHAIN, 9);
    static const float heights[] = {-290, -30, 116};
    visit_stand(visit, v3(-150, 560, -288), 0);
    for (size_t i = 0; i < COUNT_OF(heights); i++) {
        visit_tap(visit, "attack", v3(0, 384, heights[i]));
        lab_run(visit.lab, "+attack; sleep 2; -attack");
    }
    assert_true(lab_count(visit.lab, EVENT_BULLET, "chain_ladle") > 10);
    assert_int_equal(lab_count(visit.lab, EVENT_BREAK, NULL), 0);

    /* Whoever stands under it when it falls begins again at the room's door. */
    visit_stand(visit, v3(0, -288, 0), 90);
    visit_stand(visit, v3(0, 384, -288), 90);
    lab_run(visit.lab, "ent_fire chain_weak_pin Break; sleep 3");
    assert_near(v3_distance(visit_where(visit, "player"), v3(0, -288, 0)), 0, 2);
    visit_start_again(visit);
    visit_close(visit);
}

static void strike(Visit visit, const char *notes) {
    visit_stand(visit, v3(0, 300, 0), 90);
    for (; *notes; notes++)
        visit_tap(visit, "attack", v3(*notes == 'L' ? 48 : *notes == 'M' ? -48 : 0, 440, 74));
}

TEST(the_wrong_notes_leave_the_lock_shut) {
    Visit visit = visit_open(BARS, 10);
    static const char *const tunes[] = {"HML", "HLH", "MHL", "HMLH", "MH", "LMLH"};
    for (size_t i = 0; i < COUNT_OF(tunes); i++)
        strike(visit, tunes[i]);
    assert_true(messages(visit, "bars_hint") > 0);
    visit_run(visit, v3(0, 560, 0), 90, 2);
    assert_false(visit_is_through(visit));
    strike(visit, "LM");
    visit_start_again(visit);
    visit_close(visit);
}

TEST(the_red_button_forgets_a_tune_and_a_mallet_plays_one) {
    Visit visit = visit_open(BARS, 11);
    strike(visit, "LM");
    lab_run(visit.lab, "ent_fire restore_bars; sleep 0.1");
    strike(visit, "H");
    assert_int_equal(messages(visit, "bars_hint"), 1);
    static const float bars[] = {48, -48, 0};
    for (size_t i = 0; i < COUNT_OF(bars); i++) {
        visit_stand(visit, v3(bars[i], 350, 0), 90);
        visit_move(visit, "bars_mallet1", v3(bars[i], 390, 4));
        visit_tap(visit, "use", v3(bars[i], 390, 3));
        lab_run(visit.lab, "setang -20 90; sleep 0.5; +attack; sleep 0.1; -attack; sleep 1");
    }
    visit_run(visit, v3(0, 560, 0), 90, 1.5F);
    assert_true(visit_is_through(visit));
    visit_close(visit);
}

/* The strongest frequency from 200 to 1,100 Hz, to within 2. */
static double pitch_of(const float *samples, size_t count) {
    double best = 0, best_power = 0;
    for (int hertz = 200; hertz <= 1100; hertz += 2) {
        double twice_cosine = 2 * cos(2.0 * PI * hertz / AUDIO_RATE), last = 0, before = 0;
        for (size_t i = 0; i < count; i++) { /* This is Goertzel's filter. */
            double next = samples[i] + twice_cosine * last - before;
            before = last;
            last = next;
        }
        double power = last * last + before * before - twice_cosine * last * before;
        best = power > best_power ? hertz : best;
        best_power = fmax(power, best_power);
    }
    return best;
}

TEST(the_notes_follow_from_the_lengths) {
    static const struct {
        const char *note;
        double length;
    } bars[] = {{"H", 22.5}, {"M", 28}, {"L", 34.5}}; /* In this order the gate stays quiet. */
    Visit visit = visit_open(BARS, 12);
    Lab *lab = visit.lab;
    for (size_t i = 0; i < COUNT_OF(bars); i++) {
        strike(visit, bars[i].note);
        lab->left.count = 0;
        lab->listens = true;
        lab_run(lab, "sleep 0.25");
        lab->listens = false;
        lab_run(lab, "sleep 3");
        /* This is a thin bar of bronze, 4 units deep. Shear puts a thick one a little lower. */
        double thin = 1.028 * sqrt(105e9 / 8700) * 4 / 0.0254 / (bars[i].length * bars[i].length);
        double pitch = pitch_of(lab->left.items, lab->left.count);
        print_message("%s: %g Hz\n", bars[i].note, pitch);
        assert_near(pitch / thin, 0.93, 0.06);
    }
    visit_close(visit);
}

TEST(the_melt_cannot_be_jumped_and_sends_the_player_back) {
    Visit visit = visit_open(BRIDGE, 13);
    visit_stand(visit, v3(0, -352, 0), 90);
    lab_run(visit.lab, "ent_fire bridge_rope7* Break; ent_fire bridge_hanger* Break; sleep 1");
    visit_run(visit, v3(0, 20, 0), 90, 0.62F);
    lab_run(visit.lab, "+forward; +jump; sleep 0.1; +duck; sleep 0.8; -duck; -jump; -forward; sleep 1.5");
    assert_int_equal(messages(visit, "melt_hint"), 1);
    assert_near(v3_distance(visit_where(visit, "player"), v3(0, -352, 0)), 0, 2);
    visit_start_again(visit);
    visit_close(visit);
}

static void drop_hammer(Visit visit) {
    visit_stand(visit, v3(-160, 764, 96), 90);
    visit_tap(visit, "use", v3(-223, 794, 148));
}

TEST(the_see_saw_throws_from_all_of_its_stripes) {
    Visit visit = visit_open(SEESAW, 14);
    static const Vec3 places[] = {{-160, 836, 100}, {-180, 812, 100}, {-140, 862, 100}};
    for (size_t i = 0; i < COUNT_OF(places); i++) { /* The first is on the tyre. */
        drop_hammer(visit);
        visit_stand(visit, places[i], 90);
        lab_run(visit.lab, "sleep 6.5");
        Vec3 feet = visit_where(visit, "player");
        require(feet.z > 190 && feet.y > 1160, "from place %zu, the player lands at %g %g", i, feet.y,
                feet.z);
    }
    assert_int_equal(messages(visit, "seesaw_short"), 0);
    drop_hammer(visit);
    visit_stand(visit, v3(-160, 920, 72), 90);
    lab_run(visit.lab, "sleep 6.5");
    assert_int_equal(messages(visit, "seesaw_short"), 1);
    drop_hammer(visit);
    lab_run(visit.lab, "sleep 1.5");
    visit_start_again(visit);
    visit_close(visit);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_yard_needs_a_crate_and_broken_ones_come_back),
        cmocka_unit_test(cork_is_too_light_for_the_lift_and_iron_too_heavy_to_carry),
        cmocka_unit_test(a_lift_that_is_left_at_the_top_comes_back),
        cmocka_unit_test(the_gate_hears_running_hopping_and_shooting),
        cmocka_unit_test(a_bottle_in_the_bin_deafens_the_gate_for_a_while),
        cmocka_unit_test(one_drum_does_not_lift_the_ramp_and_a_swimmer_gets_out),
        cmocka_unit_test(the_block_sticks_on_stone_and_sinks_in_water),
        cmocka_unit_test(shots_break_neither_chain_nor_boards_and_both_come_back),
        cmocka_unit_test(the_wrong_notes_leave_the_lock_shut),
        cmocka_unit_test(the_red_button_forgets_a_tune_and_a_mallet_plays_one),
        cmocka_unit_test(the_notes_follow_from_the_lengths),
        cmocka_unit_test(the_melt_cannot_be_jumped_and_sends_the_player_back),
        cmocka_unit_test(the_see_saw_throws_from_all_of_its_stripes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
