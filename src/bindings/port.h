/* A port is a channel's end on this thread's loop. JavaScript knows it as an Endpoint. */
#ifndef RONDO_BINDING_PORT_H
#define RONDO_BINDING_PORT_H

#include "channel.h"

/* Returns the endpoint. It owns `end`, also on failure. */
js_value port_open(channel_end *end);
/* Closes the port, and returns its end still open. NULL if it is no open port. */
channel_end *port_detach(js_value box);

#endif
