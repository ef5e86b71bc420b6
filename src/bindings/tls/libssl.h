/* OpenSSL's libssl, which is opened on first use, and what the TLS bindings share. */
#ifndef RONDO_LIBSSL_H
#define RONDO_LIBSSL_H

#include "bindings/crypto/x509.h"

#include <openssl/pkcs12.h>
#include <openssl/rand.h>
#include <openssl/ssl.h>
#include <openssl/x509v3.h>

/* clang-format off */
#define LIBSSL_FUNCTIONS(X) \
    X(TLS_method) X(SSL_CTX_new) X(SSL_CTX_free) X(SSL_CTX_ctrl) X(SSL_CTX_set_options) \
    X(SSL_CTX_set_cipher_list) X(SSL_CTX_set_ciphersuites) X(SSL_CTX_use_certificate) \
    X(SSL_CTX_use_PrivateKey) X(SSL_CTX_set1_cert_store) X(SSL_CTX_add_client_CA) \
    X(SSL_CTX_set_client_hello_cb) \
    X(SSL_CTX_set_alpn_select_cb) X(SSL_new) X(SSL_free) X(SSL_ctrl) X(SSL_set_bio) \
    X(SSL_set_accept_state) X(SSL_set_connect_state) X(SSL_set_verify) X(SSL_set_ex_data) \
    X(SSL_get_ex_data) X(SSL_set_alpn_protos) X(SSL_client_hello_get0_ext) \
    X(SSL_do_handshake) X(SSL_get_error) X(SSL_read_ex) X(SSL_write_ex) X(SSL_shutdown) \
    X(SSL_get_version) X(SSL_get_current_cipher) X(SSL_CIPHER_get_name) \
    X(SSL_CIPHER_standard_name) X(SSL_CIPHER_get_version) X(SSL_get0_alpn_selected) \
    X(SSL_session_reused) X(SSL_get_verify_result) X(SSL_get0_peer_certificate) \
    X(SSL_get0_verified_chain) X(SSL_get_certificate) \
    X(SSL_certs_clear) X(SSL_use_cert_and_key) X(SSL_CTX_get0_certificate) \
    X(SSL_CTX_get0_privatekey) X(SSL_CTX_get_cert_store) X(SSL_CTX_get_client_CA_list) \
    X(SSL_dup_CA_list) X(SSL_set_client_CA_list) X(SSL_set_session_id_context) \
    X(SSL_CTX_set_timeout) \
    X(SSL_CTX_set0_tmp_dh_pkey) X(PEM_read_bio_Parameters) X(PEM_write_bio_X509) X(EVP_PKEY_is_a) \
    X(BIO_s_mem) X(BIO_write_ex) X(BIO_ctrl) X(CRYPTO_free) X(RAND_bytes) \
    X(OPENSSL_sk_num) X(OPENSSL_sk_value) X(OPENSSL_sk_shift) X(OPENSSL_sk_free) \
    X(PEM_read_bio_X509_AUX) X(PEM_read_bio_X509_CRL) X(X509_free) X(X509_CRL_free) \
    X(d2i_PKCS12_bio) X(PKCS12_parse) X(PKCS12_free) \
    X(X509_STORE_new) X(X509_STORE_free) X(X509_STORE_set_default_paths) X(X509_STORE_add_cert) \
    X(X509_STORE_add_crl) X(X509_STORE_set_flags) X(X509_verify_cert_error_string) \
    X(SSL_CTX_set_keylog_callback) X(SSL_CTX_sess_set_new_cb) X(SSL_is_server) \
    X(i2d_SSL_SESSION) X(SSL_SESSION_free) X(SSL_get_ciphers) \
    X(SSL_CTX_sess_set_get_cb) X(SSL_CTX_callback_ctrl) X(d2i_SSL_SESSION) X(SSL_SESSION_get_id) \
    X(SSL_client_hello_get0_session_id) X(CRYPTO_memdup) X(X509_check_issued) X(SSL_get_SSL_CTX) \
    X(X509_STORE_CTX_new) X(X509_STORE_CTX_init) X(X509_STORE_CTX_get1_issuer) \
    X(X509_STORE_CTX_free) X(SSL_set_psk_client_callback) X(SSL_set_psk_server_callback) \
    X(SSL_use_psk_identity_hint) X(SSL_CIPHER_get_auth_nid) X(SSL_renegotiate) \
    X(SSL_renegotiate_pending) X(SSL_set_info_callback) \
    X(SSL_get0_param) X(X509_VERIFY_PARAM_set_time) X(SSL_get_session) X(SSL_SESSION_get_timeout) \
    X(SSL_SESSION_set1_ticket_appdata) X(SSL_SESSION_get0_ticket_appdata) \
    X(SSL_CTX_set_session_ticket_cb) \
    X(X509_get_default_cert_file) X(X509_get_default_cert_dir) \
    X(X509_STORE_load_file) X(X509_STORE_load_path)
/* clang-format on */

typedef SHARED_LIBRARY_TABLE(LIBSSL_FUNCTIONS) libssl_table;
extern libssl_table libssl;

/* The `extend` of every binding that uses the table. It opens libcrypto too. */
bool libssl_open(js_value exports);

SSL_CTX *tls_context_of(js_value box); /* NULL for any other value */
SSL *tls_ssl_of(js_value box);
/* Lets JavaScript answer a client's hello, and hear of secrets and of sessions to resume. */
void tls_session_hook_into(SSL_CTX *context);
/* Takes a context's certificates and trust. Every other setting stays the server's. */
bool tls_adopt_identity(SSL *ssl, SSL_CTX *context);
js_value tls_session_bytes(const SSL_SESSION *session);

/* ---- virtual_time.c. In real time these do nothing. ---- */

/* The date at which the peer's certificate is checked. */
void tls_set_date(SSL *ssl);
/* Notes in a server's session when it was made. False if that failed. */
bool tls_date_session(SSL_SESSION *session);
bool tls_has_expired(SSL_SESSION *session);
/* Has those two called for each ticket. */
void tls_date_tickets(SSL_CTX *context);

#endif
