/* The store, its cache and its child process. */
#include "engine/host/install.h"
#include "engine/model/cache.h"
#include "engine/model/packed.h"
#include "engine/model/store.h"
#include "engine/platform/os.h"
#include "engine/platform/process.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

#define WEDGE "models/wedge.obj"
/* With this variable set, the program is an importer that has that fault. */
#define FAULT "SCUFF_TEST_FAULT"

typedef struct Fixture {
    Scratch *scratch;
    ModelStore *store;
    size_t memory;
    int imports; /* The child has been run this often. */
} Fixture;

static void count_import(void *fixture, const char *path) {
    assert_contains(path, "models");
    ((Fixture *)fixture)->imports++;
}

/* With no importer, it has the real one. */
static void open_store(Fixture *f, const char *importer, double seconds) {
    char *real = install_module_path("scuff-import" PROGRAM_EXTENSION);
    model_store_destroy(f->store);
    f->imports = 0;
    f->store = model_store_create(&(ModelStoreDef){.content = scratch_content(f->scratch, false),
                                                   .importer = importer ? importer : real,
                                                   .cache_folder = scratch_path(f->scratch, "cache"),
                                                   .seconds = seconds,
                                                   .memory = f->memory,
                                                   .context = f,
                                                   .importing = count_import});
    free(real);
}

static void write_wedge(Fixture *f, double height) {
    scratch_write(f->scratch, WEDGE,
                  arena_format(&f->scratch->arena,
                               "mtllib wedge.mtl\nusemtl oak\nv 0 0 0\nv 1 0 0\nv 0 %g 0\nv 0 0 1\n"
                               "f 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n",
                               height));
}

static int set_up(void **state) {
    Fixture *f = *state = NEW(Fixture);
    f->scratch = scratch_create();
    write_wedge(f, 1);
    scratch_write(f->scratch, "models/wedge.mtl", "newmtl oak\nKd 1 0 0\n");
    open_store(f, NULL, 0);
    return 0;
}

static int tear_down(void **state) {
    Fixture *f = *state;
    model_store_destroy(f->store);
    scratch_destroy(f->scratch);
    free(f);
    return 0;
}

static MeshId load(const Fixture *f, const char *path) {
    const ModelImport *models = model_store_import(f->store);
    return models->load(models->context, &(ModelRequest){.path = path, .place = {"a.map", 7, 1}});
}

static const Model *wedge(const Fixture *f) {
    const Model *model = model_store_find(f->store, load(f, WEDGE));
    require(model, "the wedge did not load");
    return model;
}

static Digest digest_of_wedge(const Fixture *f) {
    Packer packer = {0};
    model_pack(wedge(f), &packer);
    Digest digest = digest_of(packer.items, packer.count);
    ARRAY_FREE(packer);
    return digest;
}

static void begin_reload(Fixture *f) {
    files_poll_changes(f->scratch->files);
    model_store_begin_reload(f->store);
}

TEST(the_cache_gives_the_same_model_without_the_child) {
    Fixture *f = *state;
    Digest fresh = digest_of_wedge(f);
    assert_int_equal(f->imports, 1);
    assert_int_equal(load(f, "MODELS\\Wedge.obj"), load(f, WEDGE));
    open_store(f, NULL, 0);
    assert_true(digest_is_same(digest_of_wedge(f), fresh));
    assert_int_equal(f->imports, 0);
    scratch_expect_clean(f->scratch);
}

TEST(the_cache_goes_by_the_contents_of_every_file) {
    Fixture *f = *state;
    assert_near(wedge(f)->looks[0].colour.g, 0, 0.01);
    write_wedge(f, 1);
    open_store(f, NULL, 0);
    wedge(f);
    assert_int_equal(f->imports, 0);

    scratch_write(f->scratch, "models/wedge.mtl", "newmtl oak\nKd 0 1 0\n");
    open_store(f, NULL, 0);
    assert_near(wedge(f)->looks[0].colour.g, 1, 0.01);
    write_wedge(f, 2);
    open_store(f, NULL, 0);
    assert_near(wedge(f)->mesh.bounds.max.z, 78.74, 0.01);
}

TEST(a_cached_model_warns_as_a_fresh_one_does_until_it_is_mended) {
    Fixture *f = *state;
    scratch_run(f->scratch, "rm \"$GAME/models/wedge.mtl\"");
    for (int imports = 1; imports >= 0; imports--) {
        open_store(f, NULL, 0);
        wedge(f);
        assert_int_equal(f->imports, imports);
        assert_int_equal(f->scratch->log.warnings, 1);
        assert_contains(f->scratch->log.entries.items[0].message, "wedge.mtl");
        assert_string_equal(f->scratch->log.entries.items[0].place.file, scratch_path(f->scratch, WEDGE));
    }
    scratch_write(f->scratch, "models/wedge.mtl", "newmtl oak\n");
    open_store(f, NULL, 0);
    wedge(f);
    scratch_expect_clean(f->scratch);
}

TEST(a_damaged_deleted_or_unwritable_cache_only_costs_time) {
    static const char *const harms[] = {"truncate -s 100 cache/*", "truncate -s 0 cache/*", "rm -r cache",
                                        "rm -r cache && touch cache",
                                        "printf x | dd bs=1 seek=400 conv=notrunc of=\"$(ls cache/*)\""};
    Fixture *f = *state;
    for (size_t i = 0; i < COUNT_OF(harms); i++) {
        scratch_run(f->scratch, "rm -rf \"$GAME/cache\"");
        open_store(f, NULL, 0);
        Digest fresh = digest_of_wedge(f);
        assert_int_equal(scratch_run(f->scratch, "cd \"$GAME\" && %s", harms[i]).status, 0);
        open_store(f, NULL, 0);
        assert_true(digest_is_same(digest_of_wedge(f), fresh));
        assert_int_equal(f->imports, 1);
        scratch_expect_clean(f->scratch);
    }
}

TEST(a_full_cache_loses_its_oldest_models_and_nothing_else) {
    Scratch *scratch = ((Fixture *)*state)->scratch;
    scratch_run(scratch,
                "mkdir \"$GAME/cache\" && cd \"$GAME/cache\" && for name in 3.mesh 1.mesh 2.mesh 0.txt; do "
                "truncate -s 100 $name; touch -t 200${name%%.*}01010000 $name; done");
    cache_trim(scratch_path(scratch, "cache"), 300);
    assert_string_equal(scratch_run(scratch, "ls \"$GAME/cache\"").out, "0.txt\n1.mesh\n2.mesh\n3.mesh\n");
    cache_trim(scratch_path(scratch, "cache"), 299);
    assert_string_equal(scratch_run(scratch, "ls \"$GAME/cache\"").out, "0.txt\n3.mesh\n");
}

TEST(a_saved_model_gets_a_new_id_and_the_old_lasts_out_the_map) {
    Fixture *f = *state;
    MeshId first = load(f, WEDGE);
    write_wedge(f, 1);
    begin_reload(f);
    assert_int_equal(load(f, WEDGE), first);
    write_wedge(f, 0.5);
    begin_reload(f);
    MeshId second = load(f, WEDGE), shards[SHARD_LIMIT];
    assert_true(second != first && second != NO_MESH && model_store_find(f->store, first));
    const ModelImport *models = model_store_import(f->store);
    assert_true(models->shards(models->context, second, 3, NULL, shards) > 0);

    model_store_begin_map(f->store);
    assert_int_equal(load(f, WEDGE), second);
    model_store_drop_unused(f->store);
    assert_true(!model_store_find(f->store, first) && model_store_find(f->store, shards[0]));
    model_store_begin_map(f->store);
    model_store_drop_unused(f->store);
    assert_true(!model_store_find(f->store, second) && !model_store_find(f->store, shards[0]));
    assert_true(load(f, WEDGE) > shards[0]);
}

TEST(a_model_that_stops_loading_stays_until_the_next_map) {
    Fixture *f = *state;
    MeshId id = load(f, WEDGE);
    scratch_write(f->scratch, WEDGE, "");
    begin_reload(f);
    assert_int_equal(load(f, WEDGE), id);
    assert_int_equal(f->scratch->log.warnings, 1);
    model_store_begin_map(f->store);
    assert_int_equal(load(f, WEDGE), NO_MESH);
    assert_int_equal(f->imports, 2);
}

TEST(a_missing_model_is_reported_where_it_is_named_and_loads_once_it_is_there) {
    Fixture *f = *state;
    assert_int_equal(load(f, "models/new.obj"), NO_MESH);
    assert_int_equal(scratch_expect(f->scratch, "missing-model")->place.line, 7);
    assert_int_equal(f->imports, 0);
    scratch_copy(f->scratch, "models/new.obj", scratch_path(f->scratch, WEDGE));
    begin_reload(f);
    assert_int_not_equal(load(f, "models/new.obj"), NO_MESH);
}

TEST(models_past_the_limit_on_memory_are_left_out_until_there_is_room) {
    Fixture *f = *state;
    Packer packer = {0};
    model_pack(wedge(f), &packer);
    f->memory = packer.count * 3 / 2;
    ARRAY_FREE(packer);
    scratch_copy(f->scratch, "models/other.obj", scratch_path(f->scratch, WEDGE));
    open_store(f, NULL, 0);
    wedge(f);
    assert_int_equal(load(f, "models/other.obj"), NO_MESH);
    assert_contains(scratch_expect(f->scratch, "bad-model")->message, "all models together");
    model_store_begin_map(f->store);
    model_store_drop_unused(f->store);
    assert_int_not_equal(load(f, "models/other.obj"), NO_MESH);
}

static int act_as_importer(const char *fault) {
    static const char bad_model[] = "\5\0\0\0\10\0\0\0no model";
    Process *parent = process_join_parent(1 << 30, 600);
    if (!strcmp(fault, "crash"))
        abort();
    if (!strcmp(fault, "hang"))
        os_sleep(600);
    Str sent = strcmp(fault, "bad model") ? str_of("not a message") : (Str){bad_model, sizeof bad_model - 1};
    process_send(parent, sent.text, sent.length);
    process_end(parent);
    return 0;
}

TEST(a_child_that_goes_wrong_gives_one_warning) {
    static const struct {
        const char *fault, *message;
        double seconds;
    } cases[] = {
        {"crash", "it is damaged", 0},        {"hang", "limit of 0.2 seconds", 0.2},
        {"bad message", "it is damaged", 0},  {"bad model", "numbers that no shape can have", 0},
        {NULL, "cannot run scuff-import", 0},
    };
    Fixture *f = *state;
    char *self = os_program_path();
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        if (cases[i].fault)
            system_set_variable(FAULT, cases[i].fault);
        open_store(f, cases[i].fault ? self : scratch_path(f->scratch, "absent"), cases[i].seconds);
        assert_int_equal(load(f, WEDGE), NO_MESH);
        begin_reload(f);
        assert_int_equal(load(f, WEDGE), NO_MESH);
        assert_int_equal(f->imports, 1);
        assert_int_equal(f->scratch->log.entries.count, 1);
        assert_contains(scratch_expect(f->scratch, "bad-model")->message, cases[i].message);
    }
    free(self);
}

TEST(a_model_reaches_no_file_outside_the_game_folders) {
    Fixture *f = *state;
    Scratch *outside = scratch_create();
    scratch_write(outside, "other.mtl", "newmtl oak\nKd 0 0 1\n");
    const char *path = scratch_path(outside, "other.mtl");
    const char *names[] = {path, arena_format(&outside->arena, "../../%s/other.mtl",
                                              str_file_name(str_of(outside->folder)).text)};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        scratch_run(f->scratch, "sed -i 's|^mtllib.*|mtllib %s|' \"$GAME/" WEDGE "\"", names[i]);
        open_store(f, NULL, 0);
        assert_true(wedge(f)->looks[0].colour.r > 0.1F);
        assert_int_equal(f->imports, 1);
    }
    scratch_destroy(outside);
}

int main(void) {
    const char *fault = getenv(FAULT);
    if (fault)
        return act_as_importer(fault);
#define WITH_FIXTURE(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)
    const struct CMUnitTest tests[] = {
        WITH_FIXTURE(the_cache_gives_the_same_model_without_the_child),
        WITH_FIXTURE(the_cache_goes_by_the_contents_of_every_file),
        WITH_FIXTURE(a_cached_model_warns_as_a_fresh_one_does_until_it_is_mended),
        WITH_FIXTURE(a_damaged_deleted_or_unwritable_cache_only_costs_time),
        WITH_FIXTURE(a_full_cache_loses_its_oldest_models_and_nothing_else),
        WITH_FIXTURE(a_saved_model_gets_a_new_id_and_the_old_lasts_out_the_map),
        WITH_FIXTURE(a_model_that_stops_loading_stays_until_the_next_map),
        WITH_FIXTURE(a_missing_model_is_reported_where_it_is_named_and_loads_once_it_is_there),
        WITH_FIXTURE(models_past_the_limit_on_memory_are_left_out_until_there_is_room),
        WITH_FIXTURE(a_child_that_goes_wrong_gives_one_warning),
        WITH_FIXTURE(a_model_reaches_no_file_outside_the_game_folders),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
