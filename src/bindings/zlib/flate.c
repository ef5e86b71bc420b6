/* Deflate in its three wrappings, by zlib. */
#include "codec.h"

#include "bindings/shared_library.h"

#include <stdlib.h>
#include <zlib.h>

enum { GZIP_ONLY_BITS = 16, DETECT_HEADER_BITS = 32, GZIP_FIRST_BYTE = 0x1f };

/* clang-format off */
#define FUNCTIONS(X) \
    X(crc32_z) X(deflate) X(deflateEnd) X(deflateInit2_) X(deflateParams) \
    X(deflateSetDictionary) X(inflate) X(inflateEnd) X(inflateInit2_) X(inflateReset) \
    X(inflateSetDictionary)
/* clang-format on */

static SHARED_LIBRARY_TABLE(FUNCTIONS) z;
SHARED_LIBRARY(zlib_library, "libz.so.1", z, FUNCTIONS);

typedef struct {
    z_stream stream;
    codec_mode mode;
    js_bytes dictionary;
    bool has_new_level;
    int level, strategy;
} flate;

static bool load(void)
{
    return shared_library_open(&zlib_library);
}

static bool compresses(codec_mode mode)
{
    return mode == CODEC_DEFLATE || mode == CODEC_GZIP || mode == CODEC_DEFLATE_RAW;
}

/* zlib takes the wrapping as part of the window's size. */
static int wrapped_window_bits(codec_mode mode, int bits)
{
    if (mode == CODEC_GZIP || mode == CODEC_GUNZIP)
        return bits + GZIP_ONLY_BITS;
    if (mode == CODEC_UNZIP)
        return bits + DETECT_HEADER_BITS;
    return mode == CODEC_DEFLATE_RAW || mode == CODEC_INFLATE_RAW ? -bits : bits;
}

static int set_dictionary(flate *self)
{
    return (compresses(self->mode) ? z.deflateSetDictionary : z.inflateSetDictionary)(
        &self->stream, self->dictionary.data, self->dictionary.size);
}

static void close_flate(void *codec)
{
    flate *self = codec;
    (compresses(self->mode) ? z.deflateEnd : z.inflateEnd)(&self->stream);
    free(self);
}

static void *open_flate(const codec_options *options)
{
    flate *self = calloc(1, sizeof *self);
    if (!self)
        return NULL;
    codec_mode mode = self->mode = options->mode;
    self->dictionary = options->dictionary;
    const int64_t *settings = options->settings;
    int bits = wrapped_window_bits(mode, (int16_t)settings[CODEC_WINDOW_BITS]);
    int status =
        compresses(mode)
            ? z.deflateInit2_(&self->stream, (int)settings[CODEC_LEVEL], Z_DEFLATED, bits,
                              (int)settings[CODEC_MEM_LEVEL], (int)settings[CODEC_STRATEGY],
                              ZLIB_VERSION, sizeof(z_stream))
            : z.inflateInit2_(&self->stream, bits, ZLIB_VERSION, sizeof(z_stream));
    /* Gzip has no dictionary, and a zlib header asks for one when it is read. */
    bool needs_it_now =
        mode == CODEC_DEFLATE || mode == CODEC_DEFLATE_RAW || mode == CODEC_INFLATE_RAW;
    if (status == Z_OK && needs_it_now && self->dictionary.size > 0)
        status = set_dictionary(self);
    if (status == Z_OK)
        return self;
    close_flate(self);
    return NULL;
}

static int compress_some(flate *self, int flush)
{
    z_stream *stream = &self->stream;
    if (self->has_new_level) {
        /* zlib would compress any input in sight at the old level. */
        uInt waiting = stream->avail_in;
        stream->avail_in = 0;
        self->has_new_level = z.deflateParams(stream, self->level, self->strategy) == Z_BUF_ERROR;
        stream->avail_in = waiting;
    }
    return z.deflate(stream, flush);
}

static int expand_some(flate *self, int flush)
{
    z_stream *stream = &self->stream;
    if (self->mode == CODEC_UNZIP && stream->avail_in > 0)
        self->mode = *stream->next_in == GZIP_FIRST_BYTE ? CODEC_GUNZIP : CODEC_INFLATE;
    int status = z.inflate(stream, flush);
    if (status == Z_NEED_DICT && self->dictionary.size > 0 && set_dictionary(self) == Z_OK)
        status = z.inflate(stream, flush);
    /* A gzip file may hold several members, and be padded with zeros after the last. */
    while (status == Z_STREAM_END && self->mode == CODEC_GUNZIP && stream->avail_in > 0 &&
           *stream->next_in != 0 && z.inflateReset(stream) == Z_OK)
        status = z.inflate(stream, flush);
    return status;
}

static void judge(const flate *self, codec_pass *pass)
{
    if (pass->status == Z_OK || pass->status == Z_BUF_ERROR) {
        if (pass->flush == Z_FINISH && pass->out.size > 0)
            pass->message = "unexpected end of file";
    } else if (pass->status == Z_NEED_DICT) {
        pass->message = self->dictionary.size > 0 ? "Bad dictionary" : "Missing dictionary";
    } else if (pass->status != Z_STREAM_END) {
        pass->message = self->stream.msg ? self->stream.msg : "zlib error";
    }
}

static void run_flate(void *codec, codec_pass *pass)
{
    flate *self = codec;
    z_stream *stream = &self->stream;
    stream->next_in = pass->in.data;
    stream->avail_in = pass->in.size;
    stream->next_out = pass->out.data;
    stream->avail_out = pass->out.size;
    pass->status = (compresses(self->mode) ? compress_some : expand_some)(self, pass->flush);
    pass->in = (js_bytes){stream->next_in, stream->avail_in};
    pass->out = (js_bytes){stream->next_out, stream->avail_out};
    judge(self, pass);
}

void flate_set_level(void *codec, int level, int strategy)
{
    flate *self = codec;
    self->has_new_level = true;
    self->level = level;
    self->strategy = strategy;
}

uint32_t flate_crc32(uint32_t so_far, js_bytes bytes)
{
    /* To zlib, no bytes at all mean "start again". */
    return bytes.size > 0 ? z.crc32_z(so_far, bytes.data, bytes.size) : so_far;
}

const codec_kind flate_codec = {load, open_flate, run_flate, close_flate};
