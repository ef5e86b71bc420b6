/* A fuzz target: libFuzzer calls it in `make fuzz`, and replay.c in the tests. */
#ifndef RONDO_TEST_FUZZ_TARGET_H
#define RONDO_TEST_FUZZ_TARGET_H

#include <glib.h>
#include <stdint.h>

/* Aborts if the bytes break a promise of their reader. */
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

#endif
