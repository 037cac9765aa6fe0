#include "lib/synth/live_rehearsal.h"

#include "lib/synth/live_crack.h"
#include "lib/synth/live_level.h"
#include "lib/synth/measure.h"

enum { WINDOW_FRAMES = LIVE_RATE / 10 };

#define LONGEST_CHANCY 0.025F /* seconds for which its first power would have to last */
#define FAINT 0.1F            /* of the RMS that is due */
#define MOST_CORRECTION 3.0F

void live_rehearse(LiveBlow *blow, const LiveBody *body, Support support, const LiveBank *bank) {
    float rms = sqrtf(blow->due);
    if (!(blow->power * LONGEST_CHANCY > (blow->due - live_crack_power(blow)) * LIVE_LOUDNESS_SECONDS))
        return;
    LiveVoice voice;
    live_voice_start(&voice, &body->tuning, 0);
    live_voice_support(&voice, support);
    live_voice_floor(&voice, FAINT * rms);
    live_voice_strike(&voice, blow, 0);
    float samples[WINDOW_FRAMES];
    Signal sound = {samples, 0, LIVE_RATE, false};
    for (; sound.count < WINDOW_FRAMES && !live_voice_is_silent(&voice); sound.count += LIVE_FRAMES)
        live_voice_render(&voice, bank, NULL, 0, samples + sound.count);
    float gain = rms / gain_from_decibels(measure_loudness(sound));
    gain = clampf(gain, 1 / MOST_CORRECTION, MOST_CORRECTION);
    live_blow_scale(blow, gain, gain);
}
