/* The fields of a certificate, as the CertificateFields of lib/types/bindings/tls.d.ts. */
#include "bindings/tls/libssl.h"

static js_value pair(js_value key, js_value value)
{
    return key && value ? js_array((js_value[]){key, value}, 2) : NULL;
}

static js_value bytes_of(const ASN1_STRING *string)
{
    return js_buffer_copy(string->data, (size_t)string->length);
}

static js_value text_of(const ASN1_STRING *string)
{
    unsigned char *utf8 = NULL;
    int size = libssl.ASN1_STRING_to_UTF8(&utf8, string);
    js_value text = js_string_from_utf8(size < 0 ? "" : (char *)utf8, size < 0 ? 0 : (size_t)size);
    libssl.CRYPTO_free(utf8, __FILE__, __LINE__);
    return text;
}

static js_value name_parts(const X509_NAME *name)
{
    js_value parts = js_array(NULL, 0);
    for (int i = 0; parts && i < libssl.X509_NAME_entry_count(name); i++) {
        const X509_NAME_ENTRY *entry = libssl.X509_NAME_get_entry(name, i);
        int nid = libssl.OBJ_obj2nid(libssl.X509_NAME_ENTRY_get_object(entry));
        js_value part = pair(js_string(libcrypto.OBJ_nid2sn(nid)),
                             text_of(libssl.X509_NAME_ENTRY_get_data(entry)));
        if (!js_set_index(parts, (uint32_t)i, part))
            return NULL;
    }
    return parts;
}

static js_value alternative_names(const X509 *certificate)
{
    static const char *const labels[GEN_RID + 1] = {
        [GEN_EMAIL] = "email", [GEN_DNS] = "DNS", [GEN_URI] = "URI", [GEN_IPADD] = "IP Address"};
    GENERAL_NAMES *names = libssl.X509_get_ext_d2i(certificate, NID_subject_alt_name, NULL, NULL);
    js_value list = js_array(NULL, 0);
    for (int i = 0; list && i < libssl.OPENSSL_sk_num((OPENSSL_STACK *)names); i++) {
        const GENERAL_NAME *name = libssl.OPENSSL_sk_value((OPENSSL_STACK *)names, i);
        const char *label = labels[name->type];
        if (label &&
            !js_set_index(list, js_length(list), pair(js_string(label), bytes_of(name->d.ia5))))
            list = NULL;
    }
    libssl.GENERAL_NAMES_free(names);
    return list;
}

static js_value time_text(const ASN1_TIME *time)
{
    BIO *sink = libcrypto.BIO_new(libssl.BIO_s_mem());
    if (!sink)
        return js_throw_out_of_memory();
    libssl.ASN1_TIME_print(sink, time); /* of a malformed time, it prints that it is */
    char *chars;
    long size = libssl.BIO_ctrl(sink, BIO_CTRL_INFO, 0, (void *)&chars);
    js_value text = js_string_from_latin1(chars, (size_t)size);
    libcrypto.BIO_free(sink);
    return text;
}

/* Takes what one of OpenSSL's i2d functions made. */
static js_value take_der(int size, unsigned char **der)
{
    js_value bytes = size > 0 ? js_buffer_copy(*der, (size_t)size) : js_undefined();
    libssl.CRYPTO_free(*der, __FILE__, __LINE__);
    *der = NULL;
    return bytes;
}

js_value tls_describe_certificate(X509 *certificate)
{
    js_value fields = js_object();
    const EVP_PKEY *key = libssl.X509_get0_pubkey(certificate);
    unsigned char *der = NULL;
    bool is_made =
        js_set(fields, "subject", name_parts(libssl.X509_get_subject_name(certificate))) &&
        js_set(fields, "issuer", name_parts(libssl.X509_get_issuer_name(certificate))) &&
        js_set(fields, "altNames", alternative_names(certificate)) &&
        js_set(fields, "isAuthority", js_boolean(libssl.X509_check_ca(certificate) == 1)) &&
        js_set(fields, "bits", js_int(libcrypto.EVP_PKEY_get_bits(key))) &&
        js_set(fields, "validFrom", time_text(libssl.X509_get0_notBefore(certificate))) &&
        js_set(fields, "validTo", time_text(libssl.X509_get0_notAfter(certificate))) &&
        js_set(fields, "serial", bytes_of(libssl.X509_get0_serialNumber(certificate))) &&
        js_set(fields, "publicKey", take_der(libcrypto.i2d_PUBKEY(key, &der), &der)) &&
        js_set(fields, "raw", take_der(libssl.i2d_X509(certificate, &der), &der));
    libcrypto.ERR_clear_error();
    return is_made ? fields : NULL;
}
