#include "client/effect_keys.h"
#include "client/particles.h"
#include "tests/client/client_rig.h"

#include <stdio.h>

#define PLAIN "type normal\ncount 1\nscale 8\nscalefactor 1\ndie 10\nrotationstart 0\n"
#define FOUR(text) text text text text

static ClientRig *rig_with(const char *keys) {
    char text[1024];
    snprintf(text, sizeof text, "r_part a\n{\n" PLAIN "%s\n}\n", keys);
    return client_rig_create(text, true);
}

/* From 100 units above the floor, in front of the eye, pointing up. */
static void shoot(ClientRig *rig, const char *effect) {
    client_rig_send(rig, (Event){.kind = EVENT_BULLET,
                                 .origin = {100, -1000, 99.75F},
                                 .normal = {0, 0, 1},
                                 .surface = client_rig_name(rig, "oak"),
                                 .effect = client_rig_name(rig, effect)});
}

static Sprite after_a_second(const char *keys) {
    ClientRig *rig = rig_with(keys);
    shoot(rig, "test.a");
    client_rig_wait(rig, TICKS_PER_SECOND - 1);
    const Scene *scene = client_rig_draw(rig, 1);
    scratch_expect_clean(rig->scratch);
    require(scene->sprite_count == 1, "%zu sprites", scene->sprite_count);
    Sprite sprite = scene->sprites[0];
    client_rig_destroy(rig);
    return sprite;
}

TEST(motion_follows_the_closed_forms) {
    assert_near(after_a_second("veladd 50").origin.z, 150, 0.01);
    assert_near(after_a_second("gravity 100").origin.z, 50, 1);
    assert_near(after_a_second("veladd 100\nfriction 2").origin.z, 100 + 50 * (1 - exp(-2)), 0.5);
    assert_near(after_a_second("randomvel 0 30 30").origin.z, 130, 0.01);
}

TEST(looks_change_at_their_rates) {
    Sprite sprite = after_a_second("scaledelta 4\nalpha 0.5\nrgb 255 0 51\nrgbdelta -51 102 0\nblend add");
    assert_near(v3_length(sprite.right), 12 / 4.0, 0.01);
    assert_near(sprite.colour.a, 0.45, 0.001);
    assert_near(sprite.colour.r, 0.8, 0.001);
    assert_near(sprite.colour.g, 0.4, 0.001);
    assert_int_equal(sprite.blend, BLEND_ADD);
    assert_false(sprite.lit);
    assert_near(after_a_second("alphadelta -0.75").colour.a, 0.25, 0.001);
}

TEST(only_clipped_particles_meet_the_floor) {
    assert_near(after_a_second("veladd -200").origin.z, -100, 0.01);
    assert_near(after_a_second("veladd -200\nclipbounce 0.5").origin.z, 50, 2);
    assert_near(after_a_second("veladd -200\ncliptype a\nclipbounce 1.5").origin.z, 50, 2);
    assert_near(after_a_second("gravity 800\nclipbounce 0").origin.z, 0, 0.5);
}

static uint64_t look_of(const char *keys) {
    char all[512];
    snprintf(all, sizeof all, "count 4\nveladd -300\ntexture dot\n%s", keys);
    ClientRig *rig = rig_with(all);
    shoot(rig, "test.a");
    client_rig_wait(rig, 30);
    const Scene *scene = client_rig_draw(rig, 1);
    scratch_expect_clean(rig->scratch);
    Random hash = {0};
    for (size_t i = 0; i < scene->sprite_count; i++) {
        const Sprite *s = &scene->sprites[i];
        const float numbers[] = {s->origin.x, s->origin.z, s->right.y,      s->right.z,
                                 s->colour.r, s->colour.a, (float)s->image, (float)s->blend};
        for (size_t j = 0; j < COUNT_OF(numbers); j++)
            hash.state = random_next(&hash) ^ (uint64_t)llroundf(numbers[j] * 1000);
    }
    client_rig_destroy(rig);
    return hash.state;
}

TEST(every_key_changes_what_is_drawn_and_is_documented) {
    static const char *const special[][2] = {{"type", "decal"},     {"texture", "ball"},    {"blend", "add"},
                                             {"spawnmode", "ball"}, {"scalefactor", "0.5"}, {"alpha", "0.5"},
                                             {"alphadelta", "-1"},  {"alpharand", "-0.5"}};
    ContentFile page;
    assert_true(files_read_path("docs/particles.md", diagnostic_printer(stderr), &page));
    for (size_t i = 0; effect_key_name(i); i++) {
        const char *key = effect_key_name(i), *value = "3";
        for (size_t j = 0; j < COUNT_OF(special); j++)
            value = text_equal(key, special[j][0]) ? special[j][1] : value;
        const char *base = text_equal(key, "stretchfactor") ? "type texturedspark" : "spawnorg 9";
        char text[128];
        snprintf(text, sizeof text, "%s\n%s %s", base, key, value);
        require(look_of(text) != look_of(base), "%s changes nothing", key);
        snprintf(text, sizeof text, "`%s", key);
        require(strstr((const char *)page.bytes, text), "docs/particles.md lacks %s", key);
    }
    files_release(&page);
}

static size_t sprites_of(ClientRig *rig, const char *effect) {
    client_rig_wait(rig, 11 * TICKS_PER_SECOND);
    assert_int_equal(client_rig_draw(rig, 1)->sprite_count, 0);
    shoot(rig, effect);
    return client_rig_draw(rig, 1)->sprite_count;
}

TEST(a_plus_adds_a_layer_and_a_bare_name_starts_again) {
    ClientRig *rig = client_rig_create("r_part a { count 100; die 1 }\nr_part A { count 2; die 1 }\n"
                                       "r_part b { count 50; die 1 }\nr_part +a { count 3; die 1 }\n"
                                       "r_part other.c { count 7; die 1 }",
                                       true);
    assert_int_equal(sprites_of(rig, "TEST.a"), 5);
    assert_int_equal(sprites_of(rig, "other.c"), 7);
    scratch_expect_clean(rig->scratch);
    client_rig_destroy(rig);
}

TEST(foreign_keys_and_commands_are_passed_over) {
    ClientRig *rig =
        client_rig_create("hud 0\nr_trail progs/gib.mdl a\nr_part a\n{\n count 2\n die 1\n lightradius 5\n"
                          " scale 4\n red 3\n shader x\n {\n { map y }\n count 9\n }\n texture spark\n}\n",
                          true);
    assert_int_equal(sprites_of(rig, "test.a"), 2);
    assert_string_equal(rig->recorder.last_image, "particles/spark");
    assert_near(console_find_cvar(rig->console, "hud")->value, 1, 0);
    scratch_expect_clean(rig->scratch);
    client_rig_destroy(rig);
}

TEST(mistakes_name_their_line) {
    static const struct {
        const char *text, *code, *says;
        int line;
    } cases[] = {
        {"r_part a\n{\n gravity lots\n}", "bad-number", "'lots'", 3},
        {"r_part a\n{\n\n gravty 3\n}", "unknown-key", "'gravity'", 4},
        {"r_part a\n{\n blend ad\n}", "bad-value", "'add'", 3},
        {"r_part a\n{\n die\n}", "syntax", "needs a value", 3},
        {"\nr_part a\n{\n die 1\nr_part b { }", "syntax", "closing }", 2},
        {"r_part\n{\n}", "syntax", "needs a name", 1},
        {"r_part a { }\n}", "syntax", "closes nothing", 2},
        {"\nr_part namespace " FOUR(FOUR(FOUR(FOUR("n")))), "limit", "255 bytes", 2},
        {"r_part a\n{\n count 5000\n}", "limit", "1024", 1},
        {"r_part a\n{\n veladd 1e30\n}", "limit", "1000000", 3},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ClientRig *rig = client_rig_create(cases[i].text, false);
        const Diagnostic *diagnostic = scratch_expect(rig->scratch, cases[i].code);
        assert_contains(diagnostic->message, cases[i].says);
        assert_int_equal(diagnostic->place.line, cases[i].line);
        assert_int_equal(rig->scratch->log.entries.count, 1);
        client_rig_destroy(rig);
    }
}

TEST(a_missing_effect_warns_once_and_a_bundled_one_plays) {
    for (int has_window = 0; has_window < 2; has_window++) {
        ClientRig *rig = client_rig_create(NULL, has_window);
        shoot(rig, "fx_impact.water");
        shoot(rig, "fx_impact.water");
        assert_contains(scratch_expect(rig->scratch, "missing-effect")->message, "'impact.water' stands in");
        assert_int_equal(rig->scratch->log.warnings, 1);
        if (has_window)
            assert_true(sprites_of(rig, "no.such") > 0);
        client_rig_destroy(rig);
    }
}

TEST(each_bundled_effect_shows_and_ends) {
    ClientRig *rig = client_rig_create(NULL, true);
    Str rest = str_of(
        "default concrete wood metal glass dirt sand snow tile foliage flesh alienflesh computer water soft");
    for (Str name; str_split(&rest, " ", &name);)
        assert_in_range(sprites_of(rig, arena_format(&rig->scratch->arena, "impact.%.*s", STR_ARGS(name))), 5,
                        60);
    for (int i = 0; i < 2; i++) {
        assert_int_equal(sprites_of(rig, ""), 0);
        client_rig_send(rig, (Event){.kind = i ? EVENT_BREAK : EVENT_SPLASH,
                                     .origin = {0, -1000, 50},
                                     .extent = {32, 32, 32},
                                     .speed = 300});
        assert_true(client_rig_draw(rig, 1)->sprite_count > 5);
    }
    scratch_expect_clean(rig->scratch);
    client_rig_destroy(rig);
}

TEST(a_reload_is_used_only_if_it_is_kept) {
    ClientRig *rig = rig_with("");
    scratch_write(rig->scratch, "particles/test.cfg", "r_part a { count 9; die 1 }");
    for (int keep = 0; keep < 2; keep++) {
        shoot(rig, "test.a");
        rig->module->stage_scripts(rig->client);
        rig->module->settle_scripts(rig->client, keep);
        assert_int_equal(sprites_of(rig, "test.a"), keep ? 9 : 1);
    }
    client_rig_destroy(rig);
}

TEST(wild_values_stay_finite_and_within_the_limit) {
    ClientRig *rig =
        rig_with("count 1000\nfriction -1000000\nrandomvel 1000000\nscaledelta 1000000\nclipbounce 1000000");
    for (int i = 0; i < 20; i++)
        shoot(rig, "test.a");
    const Scene *scene = client_rig_draw(rig, 0.5F);
    assert_in_range(scene->sprite_count, PARTICLE_LIMIT / 2, PARTICLE_LIMIT);
    for (size_t i = 0; i < scene->sprite_count; i++)
        assert_true(v3_is_finite(scene->sprites[i].origin) && v3_is_finite(scene->sprites[i].right));
    client_rig_destroy(rig);
}

TEST(a_tick_makes_no_more_particles_than_can_live) {
    ClientRig *rig = client_rig_create(FOUR("r_part +a { count 1024; die 9 }\nr_part +a { count 1024; die 9 "
                                            "}\n") "r_part +a { count 1; die 9; rgb 255 }",
                                       true);
    shoot(rig, "test.a");
    const Scene *scene = client_rig_draw(rig, 1);
    assert_int_equal(scene->sprite_count, PARTICLE_LIMIT);
    for (size_t i = 0; i < scene->sprite_count; i++)
        assert_near(scene->sprites[i].colour.r, 0, 0);
    client_rig_destroy(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(motion_follows_the_closed_forms),
        cmocka_unit_test(looks_change_at_their_rates),
        cmocka_unit_test(only_clipped_particles_meet_the_floor),
        cmocka_unit_test(every_key_changes_what_is_drawn_and_is_documented),
        cmocka_unit_test(a_plus_adds_a_layer_and_a_bare_name_starts_again),
        cmocka_unit_test(foreign_keys_and_commands_are_passed_over),
        cmocka_unit_test(mistakes_name_their_line),
        cmocka_unit_test(a_missing_effect_warns_once_and_a_bundled_one_plays),
        cmocka_unit_test(each_bundled_effect_shows_and_ends),
        cmocka_unit_test(a_reload_is_used_only_if_it_is_kept),
        cmocka_unit_test(wild_values_stay_finite_and_within_the_limit),
        cmocka_unit_test(a_tick_makes_no_more_particles_than_can_live),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
