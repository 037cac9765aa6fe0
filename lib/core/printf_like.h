/* Has the compiler check a function's format and arguments as it does those of printf. */
#ifndef SCUFF_CORE_PRINTF_LIKE_H
#define SCUFF_CORE_PRINTF_LIKE_H

/* To MinGW's GCC, plain printf means Microsoft's old one, which lacks %zu. */
#if defined(__MINGW32__) && !defined(__clang__)
#define PRINTF_LIKE(text, first) __attribute__((format(gnu_printf, text, first)))
#else
#define PRINTF_LIKE(text, first) __attribute__((format(printf, text, first)))
#endif

#endif
