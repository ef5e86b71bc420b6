/* OpenSSL reads the system's clock. In virtual time, certificates and sessions age by the
 * program's. */
#include "bindings/tls/session.h"
#include "record/steer.h"

#include <string.h>

static int64_t date_s(void)
{
    return steer_current()->date_ns() / 1000000000;
}

void tls_set_date(SSL *ssl)
{
    /* Never an earlier one: a certificate that another program has just made must be valid. */
    if (steer_current())
        libssl.X509_VERIFY_PARAM_set_time(libssl.SSL_get0_param(ssl),
                                          MAX(date_s(), g_get_real_time() / G_USEC_PER_SEC));
}

bool tls_date_session(SSL_SESSION *session)
{
    if (!steer_current())
        return true;
    int64_t now_s = date_s();
    return libssl.SSL_SESSION_set1_ticket_appdata(session, &now_s, sizeof now_s);
}

bool tls_has_expired(SSL_SESSION *session)
{
    void *data;
    size_t size;
    int64_t made_s;
    if (!steer_current() || !libssl.SSL_SESSION_get0_ticket_appdata(session, &data, &size) ||
        size != sizeof made_s)
        return false;
    memcpy(&made_s, data, size);
    return made_s < date_s() - libssl.SSL_SESSION_get_timeout(session);
}

static int on_new_ticket(SSL *ssl, void *unused)
{
    (void)unused;
    return tls_date_session(libssl.SSL_get_session(ssl));
}

static SSL_TICKET_RETURN on_ticket(SSL *ssl, SSL_SESSION *session, const uint8_t *key_name,
                                   size_t key_name_size, SSL_TICKET_STATUS status, void *unused)
{
    (void)ssl, (void)key_name, (void)key_name_size, (void)unused;
    bool is_readable = status == SSL_TICKET_SUCCESS || status == SSL_TICKET_SUCCESS_RENEW;
    if (!is_readable || tls_has_expired(session))
        return SSL_TICKET_RETURN_IGNORE_RENEW;
    return status == SSL_TICKET_SUCCESS ? SSL_TICKET_RETURN_USE : SSL_TICKET_RETURN_USE_RENEW;
}

void tls_date_tickets(SSL_CTX *context)
{
    if (steer_current())
        (void)libssl.SSL_CTX_set_session_ticket_cb(context, on_new_ticket, on_ticket, NULL);
}
