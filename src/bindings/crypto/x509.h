/* What the bindings that handle X.509 certificates share. */
#ifndef RONDO_X509_H
#define RONDO_X509_H

#include "bindings/crypto/libcrypto.h"

#include <openssl/pkcs12.h>
#include <openssl/x509v3.h>

/* clang-format off */
#define LIBX509_FUNCTIONS(X) \
    X(BIO_s_mem) X(BIO_ctrl) X(CRYPTO_free) X(OPENSSL_sk_num) X(OPENSSL_sk_value) \
    X(OPENSSL_sk_shift) X(OPENSSL_sk_free) X(OBJ_obj2nid) X(OBJ_obj2txt) X(OBJ_nid2ln) \
    X(PEM_read_bio_X509_AUX) X(PEM_write_bio_X509) X(PEM_write_bio_PUBKEY) X(d2i_X509_bio) \
    X(PEM_write_bio_PrivateKey) X(d2i_PUBKEY_bio) X(i2d_X509) X(i2d_X509_PUBKEY) X(X509_free) \
    X(X509_up_ref) X(X509_get_subject_name) X(X509_get_issuer_name) X(X509_NAME_entry_count) \
    X(X509_NAME_get_entry) X(X509_NAME_ENTRY_get_object) X(X509_NAME_ENTRY_get_data) \
    X(X509_NAME_print_ex) X(X509_get_ext_d2i) X(X509_get0_notBefore) X(X509_get0_notAfter) \
    X(X509_get0_serialNumber) X(X509_get0_pubkey) X(X509_get_X509_PUBKEY) \
    X(X509_get0_pubkey_bitstr) X(X509_get0_signature) X(X509_check_ca) X(X509_check_host) \
    X(X509_check_email) X(X509_check_ip_asc) X(X509_check_issued) X(X509_verify) \
    X(GENERAL_NAMES_free) X(AUTHORITY_INFO_ACCESS_free) X(EXTENDED_KEY_USAGE_free) \
    X(ASN1_STRING_to_UTF8) X(ASN1_TIME_print) X(ASN1_TIME_to_tm) X(ASN1_INTEGER_to_BN) \
    X(BN_bn2hex) X(BN_free) X(EVP_PKEY_get_bn_param) X(EVP_PKEY_get_group_name) X(EVP_PKEY_is_a) \
    X(OBJ_sn2nid) X(EC_curve_nid2nist) X(d2i_PKCS12_bio) X(PKCS12_parse) X(PKCS12_free) \
    X(NETSCAPE_SPKI_b64_decode) X(NETSCAPE_SPKI_free) X(NETSCAPE_SPKI_get_pubkey) \
    X(NETSCAPE_SPKI_verify)
/* clang-format on */

typedef SHARED_LIBRARY_TABLE(LIBX509_FUNCTIONS) libx509_table;
extern libx509_table libx509;

/* Fills the table, and libcrypto's. Call it before anything else here. */
bool libx509_open(js_value exports);

/* Takes a reference of its own. NULL gives undefined. */
js_value x509_box(X509 *certificate);
/* The CertificateFields of lib/types/bindings/x509.d.ts. */
js_value x509_describe(X509 *certificate);

/* Memory for OpenSSL to print into, or NULL. */
BIO *x509_sink(void);
/* Frees the sink, and gives its text. If the printing failed, it throws OpenSSL's error. */
js_value x509_take_text(BIO *sink, bool is_printed);

#endif
