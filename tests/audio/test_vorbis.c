/* Ogg Vorbis: chains, damage, and files whose checksums are good but whose contents lie. */
#include "engine/audio/ogg_links.h"
#include "lib/core/bytes.h"
#include "tests/audio/sound_files.h"
#include "tests/support/test.h"

#include <ogg/ogg.h>

static Bytes ogg_of(Tone tone) {
    Bytes ogg = {0};
    ogg_add_stream(&ogg, tone, NULL);
    return ogg;
}

static void append(Bytes *to, Bytes more) {
    bytes_add(to, more.items, more.count);
    ARRAY_FREE(more);
}

/* Returns where a page of the first link starts, or its last page if it has too few. */
static ogg_page page_of(Bytes ogg, size_t number) {
    OggSpan link;
    assert_true(ogg_take_link(&(OggSpan){.at = ogg.items, .end = ogg.items + ogg.count}, &link));
    ogg_page found = {0};
    OggPage page;
    for (size_t i = 0; i <= number && ogg_take_page(&link, &page); i++)
        found = (ogg_page){ogg.items + (page.bytes - ogg.items), (long)(page.body - page.bytes),
                           ogg.items + (page.body - ogg.items), (long)(page.bytes + page.size - page.body)};
    require(found.header, "there is no page");
    return found;
}

TEST(vorbis_is_read_to_its_last_frame) {
    Tone tone = {440, 0.5, 0.5, 32000, 2};
    Bytes ogg = {0};
    ogg_add_stream(&ogg, tone, NULL);
    expect_tone(ogg, tone, 0.1);
}

TEST(a_chained_ogg_is_joined_at_one_rate) {
    Bytes ogg = {0};
    ogg_add_stream(&ogg, tone_of(440, 0.2), NULL);
    ogg_add_stream(&ogg, (Tone){200, 0.2, 0.5, 22050, 2}, NULL);
    Pcm *pcm = expect_decoded(ogg);
    assert_int_equal(pcm->format.channels, 2);
    assert_near(pcm->format.frames, 0.4 * 44100, 1);
    assert_near(worst_error(pcm, 0, tone_of(440, 0.2), 500), 0, 0.05);
    assert_near(worst_error(pcm, 8820, (Tone){200, 0.2, 0.5, 44100, 2}, 500), 0, 0.08);
    pcm_free(pcm);
}

TEST(vorbis_goes_on_after_a_damaged_page) {
    Bytes ogg = {0};
    ogg_add_stream(&ogg, tone_of(440, 4), NULL);
    ogg.items[ogg.count * 2 / 3] ^= 0xFF;
    Pcm *pcm = expect_decoded(ogg);
    assert_in_range(pcm->format.frames, 3 * 44100, 4 * 44100 - 1);
    pcm_free(pcm);
}

TEST(files_that_were_simply_joined_share_a_serial_number_and_all_play) {
    Bytes ogg = ogg_of(tone_of(440, 0.2));
    append(&ogg, ogg_of((Tone){200, 0.1, 0.5, 44100, 2}));
    bytes_add(&ogg, "TAG and so on", 13);
    Pcm *pcm = expect_decoded(ogg);
    assert_int_equal(pcm->format.frames, 8820 + 4410);
    assert_near(worst_error(pcm, 8820, (Tone){200, 0.1, 0.5, 44100, 2}, 500), 0, 0.08);
    pcm_free(pcm);
}

TEST(a_chain_that_is_cut_in_later_headers_plays_up_to_there) {
    Bytes ogg = ogg_of(tone_of(440, 0.2));
    size_t first = ogg.count;
    ogg_add_stream(&ogg, tone_of(200, 0.2), NULL);
    ogg.count = first + 1000;
    expect_tone(ogg, tone_of(440, 0.2), 0.1);
}

TEST(a_wrong_length_on_the_last_page_loses_no_more_than_a_packet) {
    static const uint32_t positions[][2] = {{0, 0}, {100, 0}, {0, 1}, {UINT32_MAX, UINT32_MAX}};
    for (size_t i = 0; i < COUNT_OF(positions); i++) {
        Bytes ogg = ogg_of(tone_of(440, 2));
        ogg_page last = page_of(ogg, SIZE_MAX);
        write_u32(last.header + 6, positions[i][0]);
        write_u32(last.header + 10, positions[i][1]);
        ogg_page_checksum_set(&last);
        Pcm *pcm = expect_decoded(ogg);
        assert_near(pcm->format.frames, 88200, 1024);
        pcm_free(pcm);
    }
}

TEST(surround_sound_is_mixed_down_with_every_channel) {
    Tone tone = {100, 0.2, 0.5, 44100, 5};
    Pcm *pcm = expect_decoded(ogg_of(tone));
    assert_int_equal(pcm->format.channels, 1);
    for (size_t i = 2000; i < 3000; i++)
        assert_near(pcm->channels[0][i] / 32768.0, (4 * tone_at(tone, i, 0) + tone_at(tone, i, 1)) / 5, 0.03);
    pcm_free(pcm);
}

/* Adds a page to the stream that ogg_of makes. */
static void add_page(Bytes *ogg, uint32_t sequence, const uint8_t *segment_sizes, int count,
                     const void *body) {
    uint8_t header[27 + 255] = "OggS";
    write_u32(header + 14, 1);
    write_u32(header + 18, sequence);
    header[26] = (uint8_t)count;
    size_t size = 0, start = ogg->count;
    for (int i = 0; i < count; i++)
        size += header[27 + i] = segment_sizes[i];
    bytes_add(ogg, header, 27 + (size_t)count);
    bytes_add(ogg, body, size);
    ogg_page_checksum_set(
        &(ogg_page){ogg->items + start, 27 + count, ogg->items + start + 27 + count, (long)size});
}

TEST(a_small_file_cannot_ask_for_huge_codebooks) {
    static const char comments[] = "\3vorbis\0\0\0\0\0\0\0\0\1";
    /* The header claims 256 codebooks, the first with one dimension and 4,194,304 entries. */
    static const char setup[] = "\5vorbis\377BCV\1\0\0\0\100\53\0\0\20";
    Bytes ogg = ogg_of(tone_of(440, 0.01));
    ogg.count = (size_t)(page_of(ogg, 1).header - ogg.items);
    add_page(&ogg, 1, &(uint8_t){sizeof comments - 1}, 1, comments);
    add_page(&ogg, 2, &(uint8_t){sizeof setup}, 1, setup);
    expect_refusal(ogg, "524288 values in codebooks");
}

TEST(a_small_file_cannot_ask_for_endless_decoding) {
    Bytes ogg = ogg_of((Tone){440, 0.01, 0.5, 44100, 64});
    uint8_t sizes[255], long_silences[255];
    memset(sizes, 1, sizeof sizes);
    memset(long_silences, 0x0E, sizeof long_silences);
    for (uint32_t page = 0; page < 20; page++)
        add_page(&ogg, 100 + page, sizes, 255, long_silences);
    expect_refusal(ogg, "limit of 268435456 samples");
}

TEST(false_pages_and_other_streams_are_kept_from_the_decoder) {
    Bytes ogg = ogg_of(tone_of(440, 0.1));
    size_t size = ogg.count, found = 0;
    for (int i = 0; i < 1000; i++)
        bytes_add(&ogg, "OggS\0\377\377", 7);
    bytes_add(&ogg, (uint8_t[27]){"OggS"}, 27);
    OggSpan link;
    assert_true(ogg_take_link(&(OggSpan){.at = ogg.items, .end = ogg.items + ogg.count}, &link));
    for (OggPage page; ogg_take_page(&link, &page);)
        found += page.size;
    assert_int_equal(found, size);
    expect_tone(ogg, tone_of(440, 0.1), 0.1);
}

TEST(damage_to_the_only_page_of_sound_is_found_by_the_probe) {
    Bytes ogg = ogg_of(tone_of(440, 0.01));
    ARRAY_LAST(ogg) ^= 1;
    PcmFault fault;
    assert_false(pcm_probe(ogg.items, ogg.count, &(PcmFormat){0}, &fault));
    assert_contains(fault.text, "damaged");
    ARRAY_FREE(ogg);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(vorbis_is_read_to_its_last_frame),
        cmocka_unit_test(a_chained_ogg_is_joined_at_one_rate),
        cmocka_unit_test(vorbis_goes_on_after_a_damaged_page),
        cmocka_unit_test(files_that_were_simply_joined_share_a_serial_number_and_all_play),
        cmocka_unit_test(a_chain_that_is_cut_in_later_headers_plays_up_to_there),
        cmocka_unit_test(a_wrong_length_on_the_last_page_loses_no_more_than_a_packet),
        cmocka_unit_test(surround_sound_is_mixed_down_with_every_channel),
        cmocka_unit_test(a_small_file_cannot_ask_for_huge_codebooks),
        cmocka_unit_test(a_small_file_cannot_ask_for_endless_decoding),
        cmocka_unit_test(false_pages_and_other_streams_are_kept_from_the_decoder),
        cmocka_unit_test(damage_to_the_only_page_of_sound_is_found_by_the_probe),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
