/* OpenSSL's libcrypto, which is opened on first use, and how its results reach JavaScript. */
#ifndef RONDO_LIBCRYPTO_H
#define RONDO_LIBCRYPTO_H

#include "bindings/shared_library.h"
#include "engine/engine.h"

#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/kdf.h>
#include <openssl/pem.h>

/* clang-format off */
#define LIBCRYPTO_FUNCTIONS(X) \
    X(CRYPTO_memcmp) X(ERR_clear_error) X(ERR_error_string_n) X(ERR_lib_error_string) \
    X(ERR_peek_error) X(ERR_reason_error_string) X(OBJ_NAME_do_all_sorted) X(OPENSSL_init_crypto) \
    X(EVP_DigestFinalXOF) X(EVP_DigestFinal_ex) X(EVP_DigestInit_ex) X(EVP_DigestUpdate) \
    X(EVP_MD_CTX_copy_ex) X(EVP_MD_CTX_free) X(EVP_MD_CTX_new) X(EVP_MD_fetch) X(EVP_MD_free) \
    X(EVP_MD_get0_name) X(EVP_MD_get_flags) X(EVP_MD_get_size) X(EVP_get_digestbyname) \
    X(EVP_MAC_CTX_free) X(EVP_MAC_CTX_new) X(EVP_MAC_fetch) X(EVP_MAC_final) X(EVP_MAC_free) \
    X(EVP_MAC_init) X(EVP_MAC_update) \
    X(EVP_KDF_CTX_free) X(EVP_KDF_CTX_new) X(EVP_KDF_derive) X(EVP_KDF_fetch) X(EVP_KDF_free) \
    X(EVP_Digest) X(EVP_CIPHER_fetch) X(EVP_CIPHER_free) X(EVP_CIPHER_get0_name) \
    X(EVP_PBE_scrypt) X(PKCS5_PBKDF2_HMAC) \
    X(EVP_CIPHER_CTX_ctrl) X(EVP_CIPHER_CTX_free) X(EVP_CIPHER_CTX_new) \
    X(EVP_CIPHER_CTX_set_padding) X(EVP_CIPHER_get_block_size) X(EVP_CIPHER_get_flags) \
    X(EVP_CIPHER_get_iv_length) X(EVP_CIPHER_get_key_length) X(EVP_CIPHER_get_mode) \
    X(EVP_CIPHER_get_nid) X(EVP_CipherFinal_ex) X(EVP_CipherInit_ex) X(EVP_CipherUpdate) \
    X(EVP_get_cipherbyname) X(OBJ_nid2sn) X(BIO_free) X(BIO_new) X(BIO_new_mem_buf) \
    X(EVP_PKEY_free) X(EVP_PKEY_get_bits) X(PEM_read_bio_PrivateKey) X(i2d_PUBKEY)
/* clang-format on */

typedef SHARED_LIBRARY_TABLE(LIBCRYPTO_FUNCTIONS) libcrypto_table;
extern libcrypto_table libcrypto;

/* The `extend` of every binding that uses the table. */
bool libcrypto_open(js_value exports);

/* Takes the thread's error queue, and gives the code of its first cause. */
unsigned long libcrypto_take_error(void);
/* Both make an Error with Node's `code`, `library` and `reason`. The second takes the queue. */
js_value libcrypto_throw_code(unsigned long error);
js_value libcrypto_throw(void);

/* Reads a value's bytes in place. The caller frees it before JavaScript next runs. May be NULL. */
BIO *libcrypto_reader(js_value bytes);

/* The digest in a box from the digest binding's `find`, or NULL. */
const EVP_MD *libcrypto_digest_of(js_value box);

#endif
