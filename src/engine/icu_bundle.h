/*
 * Makes a resource bundle for ICU in memory. A value is written before whatever holds it. Texts and
 * tables must be short, as they pass through the stack.
 */
#ifndef RONDO_ENGINE_ICU_BUNDLE_H
#define RONDO_ENGINE_ICU_BUNDLE_H

#include <glib.h>
#include <stdint.h>
#include <unicode/ures.h>

typedef GByteArray bundle_draft;
typedef uint32_t bundle_value;
typedef struct {
    const char *key;
    bundle_value value;
} bundle_field;

bundle_draft *bundle_begin(void);
/* Of 28 bits. */
bundle_value bundle_integer(int32_t value);
bundle_value bundle_ascii(bundle_draft *draft, const char *text);
bundle_value bundle_bytes(bundle_draft *draft, const uint8_t *bytes, size_t count);
bundle_value bundle_integers(bundle_draft *draft, const int32_t *values, size_t count);
bundle_value bundle_list(bundle_draft *draft, const bundle_value *values, size_t count);
/* The keys must be in order. */
bundle_value bundle_table(bundle_draft *draft, const bundle_field *fields, size_t count);
/* Hands the draft to ICU for good. NULL if it is refused. */
UResourceBundle *bundle_finish(bundle_draft *draft, bundle_value root);

#endif
