/* A controller, played by SDL's virtual joystick. */
#include "engine/platform/input.h"
#include "lib/core/arena.h"
#include "tests/support/test.h"

#include <SDL.h>

/* Returns "+KEY" for each press and "-KEY" for each release since the last call. */
static void expect_keys(Input *input, const char *wanted) {
    Arena arena = {0};
    const char *got = "";
    for (int pump = 0; pump < 2; pump++)
        for (InputEvent event; input_poll(input, &event);)
            if (event.key && !event.is_repeat)
                got = arena_format(&arena, "%s%c%s", got, event.kind == INPUT_PRESS ? '+' : '-', event.key);
    assert_string_equal(got, wanted);
    arena_free(&arena);
}

TEST(a_controller_is_taken_up_played_and_let_go) {
    Input *input = input_create();
    int index = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                          SDL_CONTROLLER_BUTTON_MAX, 0);
    SDL_Joystick *pad = SDL_JoystickOpen(index);
    require(pad, "%s", SDL_GetError());
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERLEFT, SDL_JOYSTICK_AXIS_MIN);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, SDL_JOYSTICK_AXIS_MIN);
    expect_keys(input, "");

    SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_A, 1);
    expect_keys(input, "+pad_a");
    SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_A, 0);
    expect_keys(input, "-pad_a");

    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 4000);
    expect_keys(input, "+pad_rt");
    /* The trigger trembles at about half way. */
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, -4000);
    expect_keys(input, "");

    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTY, SDL_JOYSTICK_AXIS_MIN);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_RIGHTX, SDL_JOYSTICK_AXIS_MAX / 2);
    expect_keys(input, "+pad_stick_up");
    Stick left, right;
    input_sticks(input, &left, &right);
    assert_near(left.y, -1, 0);
    assert_near(right.x, 0.5, 0.001);

    SDL_JoystickClose(pad);
    SDL_JoystickDetachVirtual(index);
    expect_keys(input, "-pad_stick_up-pad_rt");
    input_sticks(input, &left, &right);
    assert_near(right.x, 0, 0);
    input_destroy(input);
    SDL_Quit();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_controller_is_taken_up_played_and_let_go),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
