/* A compressor or decompressor. One thread at a time may use it, and it never touches the engine.
 */
#ifndef RONDO_CODEC_H
#define RONDO_CODEC_H

#include "engine/engine.h"

/* Numbered as in zlib.constants. */
typedef enum {
    CODEC_DEFLATE = 1,
    CODEC_INFLATE,
    CODEC_GZIP,
    CODEC_GUNZIP,
    CODEC_DEFLATE_RAW,
    CODEC_INFLATE_RAW,
    CODEC_UNZIP,
    CODEC_BROTLI_DECODE,
    CODEC_BROTLI_ENCODE,
    CODEC_ZSTD_COMPRESS,
    CODEC_ZSTD_DECOMPRESS,
} codec_mode;

/* The places of zlib's settings. Brotli's are at their parameter's number, and -1 where unset. */
enum { CODEC_WINDOW_BITS, CODEC_LEVEL, CODEC_MEM_LEVEL, CODEC_STRATEGY, CODEC_MAX_SETTINGS = 41 };

typedef struct {
    codec_mode mode;
    int64_t settings[CODEC_MAX_SETTINGS];
    js_bytes dictionary; /* outlives the codec */
} codec_options;

/* A pass moves `in` and `out` past what it used. It has failed if it sets `message`. */
typedef struct {
    js_bytes in, out;
    int flush;
    int status;
    const char *message, *code; /* static; with no `code`, `status` is one of zlib's */
} codec_pass;

typedef struct {
    /* On the engine's thread, before the rest. False if it threw. */
    bool (*load)(void);
    /* NULL if the options are refused or memory is short. The options outlive the codec. */
    void *(*open)(const codec_options *options);
    void (*run)(void *codec, codec_pass *pass);
    void (*close)(void *codec);
} codec_kind;

extern const codec_kind flate_codec, brotli_encoder, brotli_decoder, zstd_encoder, zstd_decoder;

/* Before a Brotli codec is opened with a dictionary. False if it threw. */
bool brotli_load_dictionaries(void);

/* Of a flate_codec alone. It takes effect with the next pass. */
void flate_set_level(void *codec, int level, int strategy);
uint32_t flate_crc32(uint32_t so_far, js_bytes bytes);

#endif
