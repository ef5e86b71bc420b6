/* The fields of a certificate, as the CertificateFields of lib/types/bindings/x509.d.ts. */
#include "bindings/crypto/x509.h"

#include <openssl/core_names.h>
#include <time.h>

enum { NAME_SIZE = 256, MS_PER_S = 1000 };

static const unsigned long ONE_PART_A_LINE = ASN1_STRFLGS_ESC_2253 | ASN1_STRFLGS_ESC_CTRL |
                                             ASN1_STRFLGS_UTF8_CONVERT | XN_FLAG_SEP_MULTILINE;
/* JavaScript escapes what this leaves. */
static const unsigned long ONE_LINE =
    XN_FLAG_RFC2253 & ~(unsigned long)(ASN1_STRFLGS_ESC_MSB | ASN1_STRFLGS_ESC_CTRL);

static js_value pair(js_value key, js_value value)
{
    return key && value ? js_array((js_value[]){key, value}, 2) : NULL;
}

static js_value bytes_of(const ASN1_STRING *string)
{
    return js_buffer_copy(string->length ? (char *)string->data : "", (size_t)string->length);
}

static js_value text_of(const ASN1_STRING *string)
{
    unsigned char *utf8 = NULL;
    int size = libx509.ASN1_STRING_to_UTF8(&utf8, string);
    js_value text = js_string_from_utf8(size < 0 ? "" : (char *)utf8, size < 0 ? 0 : (size_t)size);
    libx509.CRYPTO_free(utf8, __FILE__, __LINE__);
    return text;
}

static js_value optional_text(const char *text)
{
    return text ? js_string(text) : js_undefined();
}

static js_value dotted(const ASN1_OBJECT *id)
{
    char text[NAME_SIZE] = "";
    libx509.OBJ_obj2txt(text, sizeof text, id, 1);
    return js_string(text);
}

static js_value name_or_dotted(const ASN1_OBJECT *id, const char *(*name_of)(int nid))
{
    int nid = libx509.OBJ_obj2nid(id);
    return nid == NID_undef ? dotted(id) : js_string(name_of(nid));
}

/* Frees the number. */
static js_value take_hex(BIGNUM *number)
{
    char *digits = number ? libx509.BN_bn2hex(number) : NULL;
    js_value text = optional_text(digits);
    libx509.CRYPTO_free(digits, __FILE__, __LINE__);
    libx509.BN_free(number);
    return text;
}

/* Takes what one of OpenSSL's i2d functions made. */
static js_value take_der(int size, unsigned char **der)
{
    js_value bytes = size > 0 ? js_buffer_copy(*der, (size_t)size) : libcrypto_throw();
    libx509.CRYPTO_free(*der, __FILE__, __LINE__);
    *der = NULL;
    return bytes;
}

static js_value name_parts(const X509_NAME *name)
{
    js_value parts = js_array(NULL, 0);
    for (int i = 0; parts && i < libx509.X509_NAME_entry_count(name); i++) {
        const X509_NAME_ENTRY *entry = libx509.X509_NAME_get_entry(name, i);
        js_value key =
            name_or_dotted(libx509.X509_NAME_ENTRY_get_object(entry), libcrypto.OBJ_nid2sn);
        js_value part = pair(key, text_of(libx509.X509_NAME_ENTRY_get_data(entry)));
        if (!js_set_index(parts, (uint32_t)i, part))
            return NULL;
    }
    return parts;
}

static js_value name_text(const X509_NAME *name, unsigned long style)
{
    BIO *sink = x509_sink();
    if (!sink)
        return js_throw_out_of_memory();
    libx509.X509_NAME_print_ex(sink, name, 0, style); /* it stops at a part that is not text */
    return x509_take_text(sink, true);
}

static js_value other_name(const OTHERNAME *name)
{
    int nid = libx509.OBJ_obj2nid(name->type_id);
    static const struct {
        int nid, type;
        const char *label;
    } kinds[] = {
        {NID_XmppAddr, V_ASN1_UTF8STRING, "XmppAddr"},
        {NID_SRVName, V_ASN1_IA5STRING, "SRVName"},
        {NID_ms_upn, V_ASN1_UTF8STRING, "UPN"},
        {NID_id_on_SmtpUTF8Mailbox, V_ASN1_UTF8STRING, "SmtpUTF8Mailbox"},
        {NID_NAIRealm, V_ASN1_UTF8STRING, "NAIRealm"},
    };
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++) {
        if (kinds[i].nid == nid && kinds[i].type == name->value->type)
            return pair(js_string(kinds[i].label), text_of(name->value->value.asn1_string));
    }
    return js_undefined();
}

static js_value general_name(const GENERAL_NAME *name)
{
    js_value kind = js_int(name->type);
    switch (name->type) {
    case GEN_EMAIL:
    case GEN_DNS:
    case GEN_URI:
    case GEN_IPADD:
        return pair(kind, bytes_of(name->d.ia5));
    case GEN_DIRNAME:
        return pair(kind, name_text(name->d.dirn, ONE_LINE));
    case GEN_RID:
        return pair(kind, dotted(name->d.rid));
    case GEN_OTHERNAME:
        return pair(kind, other_name(name->d.otherName));
    default:
        return pair(kind, js_undefined());
    }
}

static js_value access_item(const void *item)
{
    const ACCESS_DESCRIPTION *access = item;
    js_value method = name_or_dotted(access->method, libx509.OBJ_nid2ln);
    return method ? pair(method, general_name(access->location)) : NULL;
}

static js_value name_item(const void *item)
{
    return general_name(item);
}

static js_value usage_item(const void *item)
{
    return dotted(item);
}

/* Undefined for an extension that is not there. */
static js_value list_of(const void *stack, js_value (*describe)(const void *item))
{
    js_value list = stack ? js_array(NULL, 0) : js_undefined();
    for (int i = 0; list && i < libx509.OPENSSL_sk_num(stack); i++) {
        if (!js_set_index(list, (uint32_t)i, describe(libx509.OPENSSL_sk_value(stack, i))))
            return NULL;
    }
    return list;
}

static bool add_extensions(js_value fields, const X509 *certificate)
{
    void *names = libx509.X509_get_ext_d2i(certificate, NID_subject_alt_name, NULL, NULL);
    void *access = libx509.X509_get_ext_d2i(certificate, NID_info_access, NULL, NULL);
    void *usages = libx509.X509_get_ext_d2i(certificate, NID_ext_key_usage, NULL, NULL);
    bool is_made = js_set(fields, "altNames", list_of(names, name_item)) &&
                   js_set(fields, "access", list_of(access, access_item)) &&
                   js_set(fields, "usages", list_of(usages, usage_item));
    libx509.GENERAL_NAMES_free(names);
    libx509.AUTHORITY_INFO_ACCESS_free(access);
    libx509.EXTENDED_KEY_USAGE_free(usages);
    return is_made;
}

static js_value moment(const ASN1_TIME *time)
{
    BIO *sink = x509_sink();
    if (!sink)
        return js_throw_out_of_memory();
    libx509.ASN1_TIME_print(sink, time); /* of a malformed time, it prints that it is */
    struct tm parts;
    bool is_valid = libx509.ASN1_TIME_to_tm(time, &parts);
    return pair(x509_take_text(sink, true),
                is_valid ? js_number((double)timegm(&parts) * MS_PER_S) : js_undefined());
}

static js_value key_number(const EVP_PKEY *key, const char *name)
{
    BIGNUM *number = NULL;
    libx509.EVP_PKEY_get_bn_param(key, name, &number);
    return take_hex(number);
}

static bool add_key(js_value fields, const X509 *certificate)
{
    const EVP_PKEY *key = libx509.X509_get0_pubkey(certificate);
    if (!key)
        return true;
    if (libx509.EVP_PKEY_is_a(key, "RSA") || libx509.EVP_PKEY_is_a(key, "RSA-PSS"))
        return js_set(fields, "bits", js_int(libcrypto.EVP_PKEY_get_bits(key))) &&
               js_set(fields, "modulus", key_number(key, OSSL_PKEY_PARAM_RSA_N)) &&
               js_set(fields, "exponent", key_number(key, OSSL_PKEY_PARAM_RSA_E));
    if (!libx509.EVP_PKEY_is_a(key, "EC"))
        return true;
    char curve[NAME_SIZE];
    bool is_named = libx509.EVP_PKEY_get_group_name(key, curve, sizeof curve, NULL);
    const char *nist = is_named ? libx509.EC_curve_nid2nist(libx509.OBJ_sn2nid(curve)) : NULL;
    return js_set(fields, "bits", js_int(libcrypto.EVP_PKEY_get_bits(key))) &&
           js_set(fields, "point", bytes_of(libx509.X509_get0_pubkey_bitstr(certificate))) &&
           js_set(fields, "curve", optional_text(is_named ? curve : NULL)) &&
           js_set(fields, "nistCurve", optional_text(nist));
}

static bool add_signature(js_value fields, const X509 *certificate)
{
    const X509_ALGOR *signature;
    libx509.X509_get0_signature(NULL, &signature, certificate);
    int nid = libx509.OBJ_obj2nid(signature->algorithm);
    return js_set(fields, "signature", optional_text(nid ? libx509.OBJ_nid2ln(nid) : NULL)) &&
           js_set(fields, "signatureId", dotted(signature->algorithm));
}

js_value x509_describe(X509 *certificate)
{
    js_value fields = js_object();
    const X509_NAME *subject = libx509.X509_get_subject_name(certificate);
    const X509_NAME *issuer = libx509.X509_get_issuer_name(certificate);
    const ASN1_INTEGER *serial = libx509.X509_get0_serialNumber(certificate);
    const X509_PUBKEY *key = libx509.X509_get_X509_PUBKEY(certificate);
    unsigned char *der = NULL;
    bool is_made =
        js_set(fields, "subject", name_parts(subject)) &&
        js_set(fields, "issuer", name_parts(issuer)) &&
        js_set(fields, "subjectText", name_text(subject, ONE_PART_A_LINE)) &&
        js_set(fields, "issuerText", name_text(issuer, ONE_PART_A_LINE)) &&
        js_set(fields, "isAuthority", js_boolean(libx509.X509_check_ca(certificate) == 1)) &&
        js_set(fields, "validFrom", moment(libx509.X509_get0_notBefore(certificate))) &&
        js_set(fields, "validTo", moment(libx509.X509_get0_notAfter(certificate))) &&
        js_set(fields, "serial", take_hex(libx509.ASN1_INTEGER_to_BN(serial, NULL))) &&
        js_set(fields, "publicKey", take_der(libx509.i2d_X509_PUBKEY(key, &der), &der)) &&
        js_set(fields, "raw", take_der(libx509.i2d_X509(certificate, &der), &der)) &&
        add_extensions(fields, certificate) && add_key(fields, certificate) &&
        add_signature(fields, certificate);
    return is_made ? fields : NULL;
}
