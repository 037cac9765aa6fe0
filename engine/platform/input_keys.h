/* Keys, mouse buttons and controller buttons have names. A key is named by what a US keyboard has in its
 * place, so that W, A, S and D lie together in every layout. */
#ifndef SCUFF_PLATFORM_INPUT_KEYS_H
#define SCUFF_PLATFORM_INPUT_KEYS_H

#include <stddef.h>

#define PAD_KEY_PREFIX "pad_"

/* Returns a name such as "w", "space", "mouse1" or "pad_a", and NULL after the last. */
const char *input_key_name(size_t index);
/* Gives what is printed on the key in the user's layout, such as "Z" for "w" in France. */
void input_key_label(const char *key, char *label, size_t size);

/* The platform layer uses what follows to name one of SDL's codes. A code with no name gives NULL. */

typedef enum KeyDevice { DEVICE_KEYBOARD, DEVICE_MOUSE, DEVICE_WHEEL, DEVICE_PAD, DEVICE_PAD_AXIS } KeyDevice;

/* The wheel's codes are 1 and -1. An axis's are twice its number, plus one for the positive side. */
const char *input_key_of_code(KeyDevice device, int code);

#endif
