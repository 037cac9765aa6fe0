/* MODULE_ENTRY marks the one function that a module lets the engine find. */
#ifndef SCUFF_API_ENTRY_H
#define SCUFF_API_ENTRY_H

#ifdef _WIN32
#define MODULE_ENTRY __declspec(dllexport)
#else
#define MODULE_ENTRY __attribute__((visibility("default")))
#endif

#endif
