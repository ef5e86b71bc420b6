/* c-ares, which is opened on first use. */
#ifndef RONDO_ARES_LIBRARY_H
#define RONDO_ARES_LIBRARY_H

#include "bindings/shared_library.h"

#include <sys/select.h>

/* Later releases have new names for these functions, which Debian 12's does not. */
#define CARES_NO_DEPRECATED
#include <ares.h>

/* clang-format off */
#define ARES_FUNCTIONS(X) \
    X(ares_destroy) X(ares_expand_name) X(ares_free_data) X(ares_free_string) \
    X(ares_get_servers_ports) X(ares_gethostbyaddr) X(ares_init_options) X(ares_process_fd) \
    X(ares_query) X(ares_set_local_ip4) X(ares_set_local_ip6) X(ares_set_servers_ports_csv)
/* clang-format on */

typedef SHARED_LIBRARY_TABLE(ARES_FUNCTIONS) ares_table;
extern ares_table cares;

#endif
