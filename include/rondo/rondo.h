/* rondo's event loop. Its manual is c-library.md, among rondo's documents. */
#ifndef RONDO_H
#define RONDO_H

#include <rondo/child.h>
#include <rondo/file_watcher.h>
#include <rondo/hook.h>
#include <rondo/lookup.h>
#include <rondo/loop.h>
#include <rondo/seams.h>
#include <rondo/signal.h>
#include <rondo/stream.h>
#include <rondo/timer.h>
#include <rondo/udp.h>
#include <rondo/wakeup.h>
#include <rondo/watcher.h>
#include <rondo/work.h>

#endif
