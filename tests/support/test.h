/* cmocka with the headers that it needs, and a few assertions of our own. */
#ifndef SCUFF_TESTS_TEST_H
#define SCUFF_TESTS_TEST_H

#include "tests/support/system.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#define TEST(name) static void name(void **state __attribute__((unused)))

/* Fails with a message. The abort is never reached; it tells analysers that the test ends here. */
#define require(condition, ...)                                                                              \
    do {                                                                                                     \
        if (!(condition)) {                                                                                  \
            fprintf(stderr, __VA_ARGS__);                                                                    \
            fputc('\n', stderr);                                                                             \
            fail();                                                                                          \
            abort();                                                                                         \
        }                                                                                                    \
    } while (0)

/* Leaves the test out. make/run-tests.sh shows the reason, and counts a skip that has none as a failure. */
#define skip_if(condition, reason)                                                                           \
    do {                                                                                                     \
        if (condition) {                                                                                     \
            print_message("[  REASON  ] %s\n", reason);                                                      \
            skip();                                                                                          \
        }                                                                                                    \
    } while (0)

/* For main: it leaves out every test, and runs no setup. */
int skip_all(const struct CMUnitTest *tests, size_t count, const char *reason);

#define assert_near(got, want, tolerance)                                                                    \
    do {                                                                                                     \
        double got_ = (got), want_ = (want);                                                                 \
        require(fabs(got_ - want_) <= (tolerance), "%s is %g, not %g +- %g", #got, got_, want_,              \
                (double)(tolerance));                                                                        \
    } while (0)

#define assert_contains(text, part) require(strstr(text, part), "\"%s\" is not in: %s", part, text)

#endif
