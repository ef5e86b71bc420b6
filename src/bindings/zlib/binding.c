/* Compression. Each pass over a stream's input is one request on the pool, as in Node. */
#include "codec.h"

#include "bindings/pool_call.h"
#include "runtime/binding.h"

#include <stdlib.h>

enum { TYPICAL_CODEC_SIZE = 256 * 1024 };

typedef struct {
    const codec_kind *kind;
    codec_options options;
    void *codec;
    bool is_busy, is_abandoned;
} context;

static const char *const mode_names[] = {
    [CODEC_DEFLATE] = "zlib.deflate",
    [CODEC_INFLATE] = "zlib.inflate",
    [CODEC_GZIP] = "zlib.gzip",
    [CODEC_GUNZIP] = "zlib.gunzip",
    [CODEC_DEFLATE_RAW] = "zlib.deflateRaw",
    [CODEC_INFLATE_RAW] = "zlib.inflateRaw",
    [CODEC_UNZIP] = "zlib.unzip",
    [CODEC_BROTLI_DECODE] = "zlib.brotliDecompress",
    [CODEC_BROTLI_ENCODE] = "zlib.brotliCompress",
    [CODEC_ZSTD_COMPRESS] = "zlib.zstdCompress",
    [CODEC_ZSTD_DECOMPRESS] = "zlib.zstdDecompress",
};

static void close_context(void *data)
{
    context *self = data;
    self->is_abandoned = true;
    if (self->is_busy)
        return;
    if (self->codec)
        self->kind->close(self->codec);
    free(self->options.dictionary.data);
    free(self);
}

static const js_box_class context_class = {"Codec", close_context, TYPICAL_CODEC_SIZE};

static const codec_kind *kind_of(codec_mode mode)
{
    if (mode >= CODEC_ZSTD_COMPRESS)
        return mode == CODEC_ZSTD_COMPRESS ? &zstd_encoder : &zstd_decoder;
    if (mode == CODEC_BROTLI_ENCODE)
        return &brotli_encoder;
    return mode == CODEC_BROTLI_DECODE ? &brotli_decoder : &flate_codec;
}

static js_value open_context(js_args args)
{
    codec_options options = {.mode = js_to_int(js_arg(args, 0))};
    if (options.mode < CODEC_DEFLATE || options.mode > CODEC_ZSTD_DECOMPRESS)
        return js_throw_error("RangeError", "There is no mode %d of compression", options.mode);
    const codec_kind *kind = kind_of(options.mode);
    if (!kind->load())
        return NULL;
    uint32_t count = js_length(js_arg(args, 1));
    for (uint32_t i = 0; i < CODEC_MAX_SETTINGS; i++) {
        js_value setting = i < count ? js_get_index(js_arg(args, 1), i) : js_undefined();
        if (!setting)
            return NULL;
        options.settings[i] = js_is_number(setting) ? js_to_int64(setting) : -1;
    }
    context *self = malloc(sizeof *self);
    if (!self)
        return js_throw_out_of_memory();
    *self = (context){.kind = kind, .options = options};
    js_bytes *dictionary = &self->options.dictionary;
    if (js_is_object(js_arg(args, 2)) &&
        !(dictionary->data = (uint8_t *)js_to_c_string(js_arg(args, 2), &dictionary->size))) {
        free(self);
        return NULL;
    }
    self->codec = kind->open(&self->options);
    if (self->codec)
        return js_box(&context_class, self);
    close_context(self);
    return js_undefined();
}

typedef struct {
    pool_call call;
    context *owner; /* NULL once the pass is over */
    codec_pass pass;
} pass_call;

static bool run_pass(pool_call *call)
{
    pass_call *self = (pass_call *)call;
    self->owner->kind->run(self->owner->codec, &self->pass);
    return false;
}

static void let_go(pass_call *self)
{
    context *owner = self->owner;
    if (!owner)
        return;
    self->owner = NULL;
    owner->is_busy = false;
    if (owner->is_abandoned)
        close_context(owner);
}

static js_value pass_result(pool_call *call)
{
    pass_call *self = (pass_call *)call;
    const codec_pass *pass = &self->pass;
    let_go(self);
    js_value items[5] = {js_number((double)pass->out.size), js_number((double)pass->in.size)};
    if (!pass->message)
        return js_array(items, 2);
    items[2] = js_string(pass->message);
    items[3] = js_int(pass->status);
    items[4] = pass->code ? js_string(pass->code) : js_undefined();
    return items[2] && items[4] ? js_array(items, 5) : NULL;
}

static void release_pass(pool_call *call)
{
    let_go((pass_call *)call);
    free(call);
}

static const pool_call_kind pass_kind = {run_pass, pass_result, release_pass};

static context *idle_context(js_value box)
{
    context *self = js_unbox(box, &context_class);
    if (self && !self->is_busy)
        return self;
    js_throw_error("Error", self ? "zlib is in the middle of a write" : "zlib binding closed");
    return NULL;
}

static js_value process(js_args args)
{
    context *owner = idle_context(js_arg(args, 0));
    js_value in = js_arg(args, 2), out = js_arg(args, 3), callback = js_arg(args, 4);
    bool is_async = !js_is_undefined(callback);
    js_value kept = is_async ? js_array((js_value[]){in, out}, 2) : js_undefined();
    if (!owner || !kept)
        return NULL;
    js_bytes (*bytes_of)(js_value) = is_async ? js_pin_bytes : js_bytes_of;
    codec_pass pass = {bytes_of(in), bytes_of(out), .flush = js_to_int(js_arg(args, 1))};
    if (pass.in.size > UINT32_MAX || pass.out.size > UINT32_MAX)
        return js_throw_error("RangeError", "zlib takes less than 4 GiB at once");
    pass_call *self = malloc(sizeof *self);
    if (!self)
        return js_throw_out_of_memory();
    *self = (pass_call){{.kind = &pass_kind,
                         .name = mode_names[owner->options.mode],
                         .callback = callback,
                         .kept = kept},
                        owner,
                        pass};
    owner->is_busy = true;
    if (pool_call_is_watched(&self->call))
        self->call.touches = (source_resource){.type = RESOURCE_BYTES, .number = pass.in.size};
    return pool_call_run(&self->call);
}

static js_value set_level(js_args args)
{
    context *self = idle_context(js_arg(args, 0));
    if (!self)
        return NULL;
    if (self->kind == &flate_codec)
        flate_set_level(self->codec, js_to_int(js_arg(args, 1)), js_to_int(js_arg(args, 2)));
    return js_undefined();
}

static js_value close_box(js_args args)
{
    context *self = js_unbox(js_arg(args, 0), &context_class);
    if (self) {
        js_empty_box(js_arg(args, 0));
        close_context(self);
    }
    return js_undefined();
}

static js_value checksum(js_args args)
{
    if (!flate_codec.load())
        return NULL;
    return js_number(flate_crc32(js_to_int64(js_arg(args, 1)), js_bytes_of(js_arg(args, 0))));
}

static js_value load_brotli_dictionaries(js_args args)
{
    (void)args;
    return brotli_load_dictionaries() ? js_undefined() : NULL;
}

static const binding_function functions[] = {{"loadBrotliDictionaries", load_brotli_dictionaries},
                                             {"open", open_context},
                                             {"process", process},
                                             {"setLevel", set_level},
                                             {"close", close_box},
                                             {"crc32", checksum},
                                             {0}};

BINDING("zlib", functions, NULL);
