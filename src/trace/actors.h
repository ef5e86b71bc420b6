/* Brings a run's first thread, its workers and the children that are rondo into one trace. */
#ifndef RONDO_TRACE_ACTORS_H
#define RONDO_TRACE_ACTORS_H

#include "channel.h"

/* Both before runtime_run, and after a schedule has been set up. The second is for any process, and
 * does nothing unless a traced one has started it. */
void traced_actor_start(trace_channel *given, const trace_settings *settings);
void traced_actor_join(void);

const trace_settings *traced_actor_settings(void);

/* An IPC channel is known at both ends by the launch of its child. 0 stands for none. */
uint32_t traced_actor_own_launch(void);
uint32_t traced_actor_last_launch(void);
/* The key of a channel's message, by its number among those that go the same way. */
uint64_t channel_message_key(uint32_t launch, bool is_to_child, uint32_t number);

#endif
