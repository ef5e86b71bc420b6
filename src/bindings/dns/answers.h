/* Reads the records of a name server's reply. */
#ifndef RONDO_DNS_ANSWERS_H
#define RONDO_DNS_ANSWERS_H

#include "engine/engine.h"

/*
 * The answer section's records of the types that Node knows, each as [type, ttl, ...fields].
 * Undefined if the message is damaged or cut short; NULL if it threw.
 */
js_value dns_read_answers(const uint8_t *message, size_t size);

#endif
