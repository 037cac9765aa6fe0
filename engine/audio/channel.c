#include "engine/audio/channel.h"

#include <string.h>

#define GLIDE 0.3F      /* of the way to go, each block: a time constant of 9 ms, which hides the ticks */
#define INAUDIBLE 1e-5F /* a gain under which full scale does not move a 16-bit sample */

enum { FADE_BLOCKS = 16 }; /* in which a glide to nothing falls by 50 dB */

/* The frames that repeat, from `start` up to `end`. Without a loop, silence follows `end`. */
typedef struct Span {
    int64_t start, end;
    bool repeats;
} Span;

static Span span_of(const ChannelPlan *plan) {
    const PcmFormat *format = &plan->pcm->format;
    if (plan->mode == PLAY_LOOP && format->loop_end)
        return (Span){format->loop_start, format->loop_end, true};
    return (Span){0, format->frames, plan->mode == PLAY_LOOP && format->frames};
}

Channel channel_start(const ChannelPlan *plan) {
    Channel channel = {
        .serial = plan->serial, .place = ((int64_t)plan->first_frame - 1) * PLACE_ONE, .step = plan->step};
    /* A ramp would blunt the attack that makes an impact what it is. A sample whose loop starts later has
     * one. */
    bool has_attack =
        plan->mode == PLAY_ONCE || (plan->mode == PLAY_ONCE_FADED && plan->pcm->format.loop_start);
    if (has_attack && !plan->is_stopping)
        memcpy(channel.gains, plan->gains, sizeof channel.gains);
    return channel;
}

/* The sample's own memory if the frames lie in one piece there; else a copy, with the loop laid out flat and
 * silence past the ends. */
static const int16_t *frames_from(const int16_t *data, Span span, int64_t at, int64_t count,
                                  int16_t *window) {
    if (at >= 0 && at + count <= span.end)
        return data + at;
    for (int64_t done = 0, run; done < count; done += run, at += run) {
        if (at >= span.end && span.repeats)
            at = span.start;
        run = at < 0 ? -at : at < span.end ? span.end - at : count;
        run = run < count - done ? run : count - done;
        if (at >= 0 && at < span.end)
            memcpy(window + done, data + at, (size_t)run * sizeof *data);
        else
            memset(window + done, 0, (size_t)run * sizeof *data);
    }
    return window;
}

static void resample(const Channel *channel, const Pcm *pcm, Span span, Desk *desk) {
    uint32_t fraction = (uint32_t)(channel->place & (PLACE_ONE - 1));
    int64_t first = (channel->place - fraction) / PLACE_ONE;
    int64_t count =
        (fraction + (BLOCK_FRAMES - 1) * channel->step) / PLACE_ONE + CUBIC_TAPS + KERNEL_OVERREAD;
    bool is_stereo = pcm->format.channels == 2;
    for (int side = 0; side < pcm->format.channels; side++)
        desk->kernels->resample(is_stereo ? desk->sides[side] : desk->middle,
                                frames_from(pcm->channels[side], span, first, count, desk->window), fraction,
                                channel->step);
    if (is_stereo)
        for (int i = 0; i < BLOCK_FRAMES; i++)
            desk->middle[i] = 0.5F * (desk->sides[0][i] + desk->sides[1][i]);
}

static void advance(Channel *channel, uint32_t wanted_step, Span span) {
    channel->place += (int64_t)channel->step * BLOCK_FRAMES;
    int64_t past = channel->place - span.end * PLACE_ONE;
    if (span.repeats && past >= 0)
        channel->place = span.start * PLACE_ONE + past % ((span.end - span.start) * PLACE_ONE);
    int32_t change = (int32_t)((float)((int32_t)wanted_step - (int32_t)channel->step) * GLIDE);
    channel->step = change ? channel->step + (uint32_t)change : wanted_step;
}

static bool is_fading_out(const Channel *channel, const ChannelPlan *plan, Span span) {
    int64_t end = span.end * PLACE_ONE, fade = (int64_t)channel->step * BLOCK_FRAMES * FADE_BLOCKS;
    return plan->is_stopping ||
           (plan->mode == PLAY_ONCE_FADED && end - channel->place < (fade < end / 2 ? fade : end / 2));
}

bool channel_mix(Channel *channel, const ChannelPlan *plan, Desk *desk) {
    Span span = span_of(plan);
    bool is_fading = is_fading_out(channel, plan, span), is_audible = false;
    bool is_wide = plan->is_wide && plan->pcm->format.channels == 2;
    for (int bus = 0; bus < BUS_COUNT; bus++) {
        float from = channel->gains[bus], wanted = is_fading ? 0 : plan->gains[bus];
        float to = fabsf(wanted - from) < INAUDIBLE ? wanted : lerpf(from, wanted, GLIDE);
        channel->gains[bus] = to;
        if (maxf(from, to) < INAUDIBLE)
            continue;
        if (!is_audible)
            resample(channel, plan->pcm, span, desk);
        is_audible = desk->is_used[bus] = true;
        int side = bus % BUS_MUFFLED;
        desk->kernels->accumulate(
            desk->buses[bus], is_wide && side != BUS_REVERB ? desk->sides[side] : desk->middle,
            from * (1.0F / RESAMPLED_SCALE), (to - from) * (1.0F / RESAMPLED_SCALE / BLOCK_FRAMES));
    }
    advance(channel, plan->step, span);
    return (is_audible || !is_fading) && (span.repeats || channel->place < span.end * PLACE_ONE);
}
