/* News of garbage collections, for this thread's engine. */
#ifndef RONDO_ENGINE_COLLECTIONS_H
#define RONDO_ENGINE_COLLECTIONS_H

#include <stdbool.h>

/* It is called as a collection ends, when the engine may not be used. */
typedef void js_collection_listener(bool is_full, double duration_ms);
/* NULL stops the news. False if this engine cannot give it. */
bool js_watch_collections(js_collection_listener *listener);

/* For the rest of the engine's life, and on any engine. The engine may not be used from it. */
void js_after_each_collection(void (*chore)(void));

#endif
