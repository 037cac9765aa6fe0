#include "engine/audio/channel.h"

#include <string.h>

#define ENDLESS (INT64_MAX / POSITION_ONE / 2) /* frames */

enum { FADE_BLOCKS = 16 }; /* In this many blocks, a glide to zero falls by 50 dB. */

/* A loop repeats the frames from `start` up to `end`. Without a loop, silence follows `end`. */
typedef struct PlayRegion {
    int64_t start, end;
    bool repeats;
    bool is_ring;
} PlayRegion;

static PlayRegion region_of(const ChannelPlan *plan) {
    const PcmFormat *format = &plan->pcm->format;
    if (plan->is_streamed)
        return (PlayRegion){.end = plan->stream_has_ended ? plan->streamed_frames : ENDLESS, .is_ring = true};
    if (plan->mode == PLAY_LOOP && format->loop_end)
        return (PlayRegion){format->loop_start, format->loop_end, .repeats = true};
    return (PlayRegion){.end = format->frames, .repeats = plan->mode == PLAY_LOOP && format->frames};
}

Channel channel_start(const ChannelPlan *plan) {
    Channel channel = {.serial = plan->serial,
                       .position = ((int64_t)plan->first_frame - 1) * POSITION_ONE,
                       .step = plan->step};
    if (plan->has_attack && !plan->is_stopping)
        memcpy(channel.gains, plan->gains, sizeof channel.gains);
    return channel;
}

/* Returns the sample's own memory if the frames are contiguous there. Otherwise it copies them into `window`,
 * with the loop unrolled and silence past the ends. */
static const int16_t *frames_from(const int16_t *data, PlayRegion region, int64_t at, int64_t count,
                                  int16_t *window) {
    int64_t index = region.is_ring ? at % STREAM_FRAMES : at;
    if (at >= 0 && at + count <= region.end && (!region.is_ring || index + count <= STREAM_FRAMES))
        return data + index;
    for (int64_t done = 0, run; done < count; done += run, at += run) {
        if (at >= region.end && region.repeats)
            at = region.start;
        run = at < 0 ? -at : at < region.end ? region.end - at : count;
        run = run < count - done ? run : count - done;
        index = region.is_ring ? at % STREAM_FRAMES : at;
        if (region.is_ring && index + run > STREAM_FRAMES)
            run = STREAM_FRAMES - index;
        if (at >= 0 && at < region.end)
            memcpy(window + done, data + index, (size_t)run * sizeof *data);
        else
            memset(window + done, 0, (size_t)run * sizeof *data);
    }
    return window;
}

static void resample(const Channel *channel, const Pcm *pcm, PlayRegion region, MixBuses *mix) {
    uint32_t fraction = (uint32_t)(channel->position & (POSITION_ONE - 1));
    int64_t first = (channel->position - fraction) / POSITION_ONE;
    int64_t count =
        (fraction + (BLOCK_FRAMES - 1) * channel->step) / POSITION_ONE + CUBIC_TAPS + KERNEL_OVERREAD;
    bool is_stereo = pcm->format.channels == 2;
    for (int side = 0; side < pcm->format.channels; side++)
        mix->kernels->resample(is_stereo ? mix->sides[side] : mix->mono,
                               frames_from(pcm->channels[side], region, first, count, mix->window), fraction,
                               channel->step);
    if (is_stereo)
        for (int i = 0; i < BLOCK_FRAMES; i++)
            mix->mono[i] = 0.5F * (mix->sides[0][i] + mix->sides[1][i]);
}

static void advance(Channel *channel, uint32_t wanted_step, PlayRegion region) {
    channel->position += (int64_t)channel->step * BLOCK_FRAMES;
    int64_t past = channel->position - region.end * POSITION_ONE;
    if (region.repeats && past >= 0)
        channel->position = region.start * POSITION_ONE + past % ((region.end - region.start) * POSITION_ONE);
    int32_t change = (int32_t)((float)((int32_t)wanted_step - (int32_t)channel->step) * GLIDE);
    channel->step = change ? channel->step + (uint32_t)change : wanted_step;
}

static bool is_fading_out(const Channel *channel, const ChannelPlan *plan, PlayRegion region) {
    int64_t end = region.end * POSITION_ONE, fade = (int64_t)channel->step * BLOCK_FRAMES * FADE_BLOCKS;
    return plan->is_stopping ||
           (plan->mode == PLAY_ONCE_FADED && end - channel->position < (fade < end / 2 ? fade : end / 2));
}

static bool is_starved(const Channel *channel, const ChannelPlan *plan) {
    return plan->is_streamed && !plan->stream_has_ended &&
           (channel->position + (int64_t)channel->step * BLOCK_FRAMES) / POSITION_ONE + CUBIC_TAPS +
                   KERNEL_OVERREAD >
               plan->streamed_frames;
}

bool channel_mix(Channel *channel, const ChannelPlan *plan, MixBuses *mix) {
    /* If the game stalls for so long that a stream runs dry, it holds its place, and then fades in again. */
    if (is_starved(channel, plan)) {
        memset(channel->gains, 0, sizeof channel->gains);
        return !plan->is_stopping;
    }
    PlayRegion region = region_of(plan);
    bool is_fading = is_fading_out(channel, plan, region), is_audible = false;
    bool keeps_stereo = plan->keeps_stereo && plan->pcm->format.channels == 2;
    for (int bus = 0; bus < BUS_COUNT; bus++) {
        float from = channel->gains[bus], wanted = is_fading ? 0 : plan->gains[bus];
        float to = glide_gain(from, wanted);
        channel->gains[bus] = to;
        if (maxf(from, to) < INAUDIBLE)
            continue;
        if (!is_audible)
            resample(channel, plan->pcm, region, mix);
        is_audible = mix->is_used[bus] = true;
        int side = bus % BUS_MUFFLED;
        mix->kernels->live->accumulate(
            mix->buses[bus], keeps_stereo && side != BUS_REVERB ? mix->sides[side] : mix->mono,
            from * (1.0F / RESAMPLED_SCALE), (to - from) * (1.0F / RESAMPLED_SCALE / BLOCK_FRAMES));
    }
    advance(channel, plan->step, region);
    return (is_audible || !is_fading) && (region.repeats || channel->position < region.end * POSITION_ONE);
}
