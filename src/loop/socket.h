/* What stream and datagram sockets have in common. */
#ifndef RONDO_LOOP_SOCKET_H
#define RONDO_LOOP_SOCKET_H

#include <sys/socket.h>

int socket_bind(int fd, const struct sockaddr *address, socklen_t size, int flags);

#endif
