/* Binds, and the config that keeps them and the settings. */
#include "engine/platform/os.h"
#include "engine/play/config.h"
#include "engine/play/config_text.h"
#include "engine/play/settings.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

typedef struct Player {
    Scratch *scratch;
    Console *console;
    Settings settings;
    Binds binds;
    Config config;
    const char *ran; /* Keys have run these commands. */
} Player;

static void type(Player *player, const char *text) {
    Lexer lexer =
        console_lexer(text_decode(&player->scratch->arena, text, strlen(text), "typed"), (DiagnosticSink){0});
    while (console_run_next(player->console, &lexer))
        continue;
}

static void note_run(void *context, const char *text) {
    Player *player = context;
    player->ran = arena_format(&player->scratch->arena, "%s[%s]", player->ran, text);
}

static const char *saved_text(Player *player) {
    ContentFile file;
    if (!files_read_path(player->config.path, (DiagnosticSink){0}, &file))
        return "";
    Text text = text_decode(&player->scratch->arena, file.bytes, file.size, "config");
    files_release(&file);
    return text.characters;
}

static void start(Player *player, Scratch *scratch) {
    DiagnosticSink log = diagnostic_log_sink(&scratch->log);
    *player = (Player){scratch, console_create(log, (ConsoleOutput){0}), .ran = ""};
    settings_init(&player->settings, player->console, log);
    binds_init(&player->binds, &(BindsDef){console_import(player->console), log, player, note_run});
    config_init(&player->config, memory_copy_string(scratch_path(scratch, "user")), player->console,
                &player->binds, log);
    type(player, saved_text(player));
    config_notice_changes(&player->config, false);
}

static void change_and_save(Player *player, const char *text) {
    type(player, text);
    config_notice_changes(&player->config, true);
    config_save(&player->config);
}

static void stop(Player *player) {
    config_free(&player->config);
    binds_free(&player->binds);
    console_destroy(player->console);
}

static void finish(Player *player) {
    stop(player);
    scratch_destroy(player->scratch);
}

TEST(a_hold_ends_with_the_last_key_that_holds_it) {
    Player player;
    start(&player, scratch_create());
    binds_press(&player.binds, "w");
    binds_press(&player.binds, "uparrow");
    binds_release(&player.binds, "w");
    assert_string_equal(player.ran, "[+forward][+forward]");
    type(&player, "bind uparrow noclip"); /* The key is rebound while it is down. */
    binds_release(&player.binds, "uparrow");
    assert_string_equal(player.ran, "[+forward][+forward][-forward]");

    player.ran = "";
    type(&player, "bind MOUSE2 \"+jump; echo +x; +duck\"");
    binds_press(&player.binds, "mouse2");
    binds_release_all(&player.binds);
    binds_release(&player.binds, "mouse2");
    assert_string_equal(player.ran, "[+jump; echo +x; +duck][-jump][-duck]");
    finish(&player);
}

TEST(an_unknown_key_comes_with_the_nearest) {
    Player player;
    start(&player, scratch_create());
    type(&player, "bind spcae +jump");
    assert_contains(scratch_expect(player.scratch, "unknown-key")->message, "'space'");
    finish(&player);
}

TEST(every_key_and_setting_comes_back_after_a_restart) {
    Player player;
    start(&player, scratch_create());
    for (size_t i = 0; i < player.binds.keys.count; i++)
        type(&player, arena_format(&player.scratch->arena, "bind %s \"echo %zu; +jump\"",
                                   player.binds.keys.items[i].key, i));
    change_and_save(
        &player,
        "sensitivity 1.25; toggle vid_vsync; show_controls 1; unbind w; bind g ent_set a velocity \"0 0 9\"");
    assert_contains(saved_text(&player), "config_version 1\n");
    Player again;
    start(&again, player.scratch);
    assert_near(setting_value(&again.settings, SETTING_SENSITIVITY), 1.25, 0);
    assert_false(setting_is_on(&again.settings, SETTING_VSYNC));
    assert_false(setting_is_on(&again.settings, SETTING_SHOW_CONTROLS));
    assert_string_equal(binds_command(&again.binds, "g"), "ent_set a velocity \"0 0 9\"");
    for (size_t i = 0; i < player.binds.keys.count; i++) {
        const char *key = player.binds.keys.items[i].key;
        assert_string_equal(binds_command(&again.binds, key), binds_command(&player.binds, key));
    }
    stop(&again);
    finish(&player);
}

TEST(the_users_own_lines_stay_even_if_written_while_playing) {
    Scratch *scratch = scratch_create();
    scratch_write(scratch, "user/config.cfg", "config_version 7\nsensitivity 2 // mine\nhologram on\n");
    Player player;
    start(&player, scratch);
    assert_contains(scratch_expect(scratch, "newer-config")->message, "version 7");
    scratch_write(scratch, "user/config.cfg",
                  "config_version 7\nsensitivity 2 // mine\nhologram on\nfps_max 77");
    change_and_save(&player, "sensitivity 4; m_invert 1");
    assert_string_equal(saved_text(&player),
                        "config_version 7\nsensitivity 4 // mine\nhologram on\nfps_max 77\nm_invert 1\n");
    finish(&player);
}

TEST(what_a_script_changes_is_not_saved) {
    Player player;
    start(&player, scratch_create());
    type(&player, "fps_max 30; bind k quit");
    assert_false(config_notice_changes(&player.config, false));
    change_and_save(&player, "echo");
    assert_int_equal(os_status(player.config.folder).kind, OS_MISSING);
    finish(&player);
}

TEST(a_failed_save_says_so_and_is_tried_again) {
    Scratch *scratch = scratch_create();
    scratch_write(scratch, "user", "a file is in the folder's place");
    Player player;
    start(&player, scratch);
    change_and_save(&player, "sensitivity 4");
    scratch_expect(scratch, "cannot-write");
    assert_true(os_remove(scratch_path(scratch, "user")));
    config_save(&player.config);
    assert_contains(saved_text(&player), "sensitivity 4\n");
    finish(&player);
}

TEST(only_the_command_with_the_last_word_is_replaced) {
    static const char *const cases[][3] = {
        {"fov 80\nFOV \"85\" ; volume 1\n", "fov 99", "fov 80\nfov 99 ; volume 1\n"},
        {"fov \xE2\x80\x9C"
         "85\xE2\x80\x9D // x",
         "fov 99", "fov 99 // x"},
        {"// fov 80\n/* fov 70 */\nbind f \"fov 60\"\n", "fov 99",
         "// fov 80\n/* fov 70 */\nbind f \"fov 60\"\nfov 99\n"},
        {"fov 80\nexec mine.cfg\n", "fov 99", "fov 80\nexec mine.cfg\nfov 99\n"},
        {"bind a x\nbind \"B\" y z\n", "unbind b", "bind a x\nunbind b\n"},
        {"bind a x\nunbindall\n", "bind a y", "bind a x\nunbindall\nbind a y\n"},
        {"/* never closed", "fov 99", "/* never closed\n*/\nfov 99\n"},
    };
    Arena arena = {0};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(config_text_set(&arena, cases[i][0], cases[i][1]), cases[i][2]);
    arena_free(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hold_ends_with_the_last_key_that_holds_it),
        cmocka_unit_test(an_unknown_key_comes_with_the_nearest),
        cmocka_unit_test(every_key_and_setting_comes_back_after_a_restart),
        cmocka_unit_test(the_users_own_lines_stay_even_if_written_while_playing),
        cmocka_unit_test(what_a_script_changes_is_not_saved),
        cmocka_unit_test(a_failed_save_says_so_and_is_tried_again),
        cmocka_unit_test(only_the_command_with_the_last_word_is_replaced),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
