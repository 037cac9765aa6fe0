#include "engine/render/animation.h"

float period_share(double periods) {
    return (float)(periods - floor(periods));
}

int frame_at(double time, float frames_per_second, int count) {
    if (count < 2)
        return 0;
    return (int)clampf(period_share(time * frames_per_second / count) * (float)count, 0, (float)count - 1);
}

static float wave_share_at(const Wave *wave, double time) {
    return period_share(wave->phase + time * wave->frequency);
}

float wave_angle_at(const Wave *wave, double time) {
    return 2 * PI * wave_share_at(wave, time);
}

float wave_at(const Wave *wave, double time) {
    float share = wave_share_at(wave, time), value = 0;
    switch (wave->shape) {
    case WAVE_NONE:
        return 1;
    case WAVE_SINE:
        value = sinf(2 * PI * share);
        break;
    case WAVE_TRIANGLE:
        value = 1 - 4 * fabsf(period_share(share + 0.25) - 0.5F);
        break;
    case WAVE_SQUARE:
        value = share < 0.5F ? 1 : -1;
        break;
    case WAVE_SAWTOOTH:
        value = share;
        break;
    case WAVE_INVERSE_SAWTOOTH:
        value = 1 - share;
        break;
    }
    return wave->base + wave->amplitude * value;
}

/* Turns and scales about the middle of the image. */
static UvTransform about_middle(float cosine, float sine) {
    return (UvTransform){{cosine, -sine, (1 - cosine + sine) / 2}, {sine, cosine, (1 - cosine - sine) / 2}};
}

static UvTransform tcmod_at(const TcMod *tcmod, double time) {
    const float *values = tcmod->values;
    switch (tcmod->kind) {
    case TCMOD_SCROLL:
        return (UvTransform){{1, 0, period_share(values[0] * time)}, {0, 1, period_share(values[1] * time)}};
    case TCMOD_SCALE:
        return (UvTransform){{values[0], 0, 0}, {0, values[1], 0}};
    case TCMOD_ROTATE: {
        float turn = -2 * PI * period_share(values[0] * time / 360);
        return about_middle(cosf(turn), sinf(turn));
    }
    case TCMOD_STRETCH: {
        float size = wave_at(&tcmod->wave, time);
        return about_middle(fabsf(size) > 1e-3F ? 1 / size : 1e3F, 0);
    }
    case TCMOD_TRANSFORM:
        break;
    }
    return (UvTransform){{values[0], values[2], values[4]}, {values[1], values[3], values[5]}};
}

UvTransform stage_transform_at(const Stage *stage, double time) {
    UvTransform sum = {{1, 0, 0}, {0, 1, 0}};
    for (int i = 0; i < stage->tcmod_count; i++) {
        UvTransform next = tcmod_at(&stage->tcmods[i], time);
        Axes rows = {sum.u, sum.v, {0, 0, 1}};
        sum = (UvTransform){axes_rotate(&rows, next.u), axes_rotate(&rows, next.v)};
    }
    return sum;
}
