#include "lib/sound_defs/sound_survey.h"

#include "lib/sound_defs/sound_keys.h"
#include "lib/sound_defs/sound_values.h"

/* Nearly all of Quake 4's own soundDefs reach both of these, and nearly none of Doom 3's. */
enum { QUAKE4_MIN_DISTANCE = 39, QUAKE4_MAX_DISTANCE = 300 };

SoundSurvey sound_survey(Lexer lexer, const NameMap *key_indices) {
    lexer.diagnostics = (DiagnosticSink){0};
    SoundSurvey survey = {0};
    size_t with_distance = 0, far_off = 0;
    SoundRange distance = {0};
    for (Token token; (token = lexer_take(&lexer)).kind != TOKEN_END;) {
        survey.unclosed_blocks += token.kind == TOKEN_OPEN;
        if (token.kind == TOKEN_CLOSE && survey.unclosed_blocks) {
            survey.unclosed_blocks--;
            with_distance += distance.high > 0;
            far_off += distance.low >= QUAKE4_MIN_DISTANCE && distance.high >= QUAKE4_MAX_DISTANCE;
            distance = (SoundRange){0};
        }
        uint32_t index = survey.unclosed_blocks ? name_map_get(key_indices, token.text) : NOT_FOUND;
        if (index == NOT_FOUND)
            continue;
        const SoundKey *key = &sound_keys[index];
        survey.has_quake4_key |= key->marks_quake4 && token.kind == TOKEN_WORD;
        if (key->role == KEY_NUMBER && key->detail == VALUE_MIN_DISTANCE)
            str_to_float(lexer_peek(&lexer)->text, &distance.low);
        if (key->role == KEY_NUMBER && key->detail == VALUE_MAX_DISTANCE)
            str_to_float(lexer_peek(&lexer)->text, &distance.high);
    }
    survey.has_quake4_distances = 2 * far_off > with_distance;
    return survey;
}
