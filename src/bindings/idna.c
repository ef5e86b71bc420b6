/* International domain names (UTS #46), with the options that the URL Standard sets. */
#include "runtime/binding.h"

#include <stdlib.h>
#include <unicode/uidna.h>

#define OPTIONS                                                                                    \
    (UIDNA_CHECK_BIDI | UIDNA_CHECK_CONTEXTJ | UIDNA_NONTRANSITIONAL_TO_ASCII |                    \
     UIDNA_NONTRANSITIONAL_TO_UNICODE)

/* ICU always checks hyphens and lengths, which a URL does not. */
#define TOLERATED                                                                                  \
    (UIDNA_ERROR_HYPHEN_3_4 | UIDNA_ERROR_LEADING_HYPHEN | UIDNA_ERROR_TRAILING_HYPHEN |           \
     UIDNA_ERROR_EMPTY_LABEL | UIDNA_ERROR_LABEL_TOO_LONG | UIDNA_ERROR_DOMAIN_NAME_TOO_LONG)

typedef int32_t conversion(const UIDNA *idna, const char *name, int32_t size, char *out,
                           int32_t capacity, UIDNAInfo *info, UErrorCode *status);

static js_value convert_with(const UIDNA *idna, conversion *run, const char *name, int32_t size)
{
    UIDNAInfo info = UIDNA_INFO_INITIALIZER;
    UErrorCode status = U_ZERO_ERROR;
    int32_t needed = run(idna, name, size, NULL, 0, &info, &status);
    char *out = malloc((size_t)needed + 1);
    if (!out)
        return js_throw_out_of_memory();
    status = U_ZERO_ERROR;
    run(idna, name, size, out, needed, &info, &status);
    bool valid = U_SUCCESS(status) && !(info.errors & ~(uint32_t)TOLERATED);
    js_value result = valid ? js_string_from_utf8(out, (size_t)needed) : js_null();
    free(out);
    return result;
}

static js_value convert(js_value domain, conversion *run)
{
    size_t size;
    char *name = js_to_c_string(domain, &size);
    if (!name)
        return NULL;
    UErrorCode status = U_ZERO_ERROR;
    UIDNA *idna = uidna_openUTS46(OPTIONS, &status);
    js_value result = js_null();
    if (U_FAILURE(status))
        result =
            js_throw_error("Error", "ICU cannot convert domain names: %s", u_errorName(status));
    else if (size <= INT32_MAX)
        result = convert_with(idna, run, name, (int32_t)size);
    uidna_close(idna);
    free(name);
    return result;
}

static js_value to_ascii(js_args args)
{
    return convert(js_arg(args, 0), uidna_nameToASCII_UTF8);
}

static js_value to_unicode(js_args args)
{
    return convert(js_arg(args, 0), uidna_nameToUnicodeUTF8);
}

static const binding_function functions[] = {
    {"toASCII", to_ascii},
    {"toUnicode", to_unicode},
    {0},
};

BINDING("idna", functions, NULL);
