#include "answers.h"

#include "ares_library.h"

#include <arpa/inet.h>
#include <arpa/nameser.h>
#include <glib.h>

/*
 * A record's fields, a letter each: B, W and L are numbers of 1, 2 and 4 bytes; 4 and 6 addresses;
 * n a name; s a counted string; S such strings to the end; t the rest as text, and b as bytes.
 */
static const char *const layouts[] = {
    [ns_t_a] = "4",      [ns_t_ns] = "n",         [ns_t_cname] = "n",   [ns_t_soa] = "nnLLLLL",
    [ns_t_ptr] = "n",    [ns_t_mx] = "Wn",        [ns_t_txt] = "S",     [ns_t_aaaa] = "6",
    [ns_t_srv] = "WWWn", [ns_t_naptr] = "WWsssn", [ns_t_tlsa] = "BBBb", [ns_t_caa] = "Bst",
};

typedef struct {
    const uint8_t *message;
    size_t size, at, end; /* reading stops at `end`, but a name may point anywhere */
    bool is_damaged;
} reader;

/* NULL if there are not that many. */
static const uint8_t *take(reader *in, size_t count)
{
    in->is_damaged |= count > in->end - in->at;
    if (in->is_damaged)
        return NULL;
    in->at += count;
    return in->message + in->at - count;
}

static uint32_t take_number(reader *in, size_t size)
{
    const uint8_t *bytes = take(in, size);
    uint32_t number = 0;
    for (size_t i = 0; bytes && i < size; i++)
        number = number << 8 | bytes[i];
    return number;
}

static js_value take_text(reader *in, size_t size)
{
    const char *text = (const char *)take(in, size);
    return text ? js_string_from_latin1(text, size) : js_undefined();
}

static js_value take_address(reader *in, int family, size_t size)
{
    char text[INET6_ADDRSTRLEN];
    const uint8_t *bytes = take(in, size);
    return bytes && inet_ntop(family, bytes, text, sizeof text) ? js_string(text) : js_undefined();
}

static js_value take_name(reader *in)
{
    char *name;
    long size;
    in->is_damaged |= in->at == in->end;
    if (in->is_damaged || cares.ares_expand_name(in->message + in->at, in->message, (int)in->size,
                                                 &name, &size) != ARES_SUCCESS) {
        in->is_damaged = true;
        return js_undefined();
    }
    js_value text = take(in, size) ? js_string(name) : js_undefined();
    cares.ares_free_string(name);
    return text;
}

static js_value take_strings(reader *in)
{
    js_value list = js_array(NULL, 0);
    for (uint32_t i = 0; list && !in->is_damaged && in->at < in->end; i++)
        if (!js_set_index(list, i, take_text(in, take_number(in, 1))))
            return NULL;
    return list;
}

static js_value take_field(reader *in, char letter)
{
    size_t rest = in->end - in->at;
    switch (letter) {
    case 'B':
        return js_number(take_number(in, 1));
    case 'W':
        return js_number(take_number(in, 2));
    case 'L':
        return js_number(take_number(in, 4));
    case '4':
        return take_address(in, AF_INET, NS_INADDRSZ);
    case '6':
        return take_address(in, AF_INET6, NS_IN6ADDRSZ);
    case 'n':
        return take_name(in);
    case 's':
        return take_text(in, take_number(in, 1));
    case 'S':
        return take_strings(in);
    case 't':
        return take_text(in, rest);
    default:
        return js_buffer_copy(take(in, rest), rest);
    }
}

/* Undefined for one that is passed over. */
static js_value take_record(reader *in)
{
    if (!take_name(in))
        return NULL;
    uint32_t type = take_number(in, 2), class = take_number(in, 2), ttl = take_number(in, 4);
    size_t size = take_number(in, 2);
    reader data = {in->message, in->size, in->at, in->at + size, false};
    if (!take(in, size) || class != ns_c_in || type >= G_N_ELEMENTS(layouts) || !layouts[type])
        return js_undefined();
    js_value record = js_array((js_value[]){js_number(type), js_number(ttl)}, 2);
    for (uint32_t i = 0; record && layouts[type][i] && !data.is_damaged; i++)
        if (!js_set_index(record, 2 + i, take_field(&data, layouts[type][i])))
            return NULL;
    in->is_damaged = data.is_damaged;
    return record;
}

js_value dns_read_answers(const uint8_t *message, size_t size)
{
    reader in = {message, size, 0, size, false};
    take(&in, 4); /* the id and the flags */
    uint32_t questions = take_number(&in, 2), answers = take_number(&in, 2);
    take(&in, 4); /* the other sections' counts */
    for (; questions > 0 && !in.is_damaged; questions--) {
        if (!take_name(&in))
            return NULL;
        take(&in, NS_QFIXEDSZ);
    }
    js_value records = js_array(NULL, 0);
    for (uint32_t count = 0; records && answers > 0 && !in.is_damaged; answers--) {
        js_value record = take_record(&in);
        if (!record || (!js_is_undefined(record) && !js_set_index(records, count++, record)))
            return NULL;
    }
    return records && in.is_damaged ? js_undefined() : records;
}
