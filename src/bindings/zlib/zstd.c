/* Zstandard. Its settings are pairs: a parameter's number, and its value as 32 bits. */
#include "codec.h"

#include "bindings/shared_library.h"

#include <stdlib.h>
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

/* clang-format off */
#define FUNCTIONS(X) \
    X(ZSTD_CCtx_loadDictionary) X(ZSTD_CCtx_setParameter) X(ZSTD_CCtx_setPledgedSrcSize) \
    X(ZSTD_DCtx_loadDictionary) X(ZSTD_DCtx_setParameter) X(ZSTD_compressStream2) \
    X(ZSTD_createCCtx) X(ZSTD_createDCtx) X(ZSTD_decompressStream) X(ZSTD_freeCCtx) \
    X(ZSTD_freeDCtx) X(ZSTD_getErrorCode) X(ZSTD_getErrorName) X(ZSTD_isError)

#define ERRORS(X) \
    X(prefix_unknown) X(version_unsupported) X(frameParameter_unsupported) \
    X(frameParameter_windowTooLarge) X(corruption_detected) X(checksum_wrong) \
    X(dictionary_corrupted) X(dictionary_wrong) X(parameter_unsupported) X(parameter_outOfBound) \
    X(tableLog_tooLarge) X(maxSymbolValue_tooLarge) X(maxSymbolValue_tooSmall) X(stage_wrong) \
    X(memory_allocation) X(dstSize_tooSmall) X(srcSize_wrong)
/* clang-format on */

static SHARED_LIBRARY_TABLE(FUNCTIONS) zstd;
SHARED_LIBRARY(library, "libzstd.so.1", zstd, FUNCTIONS);

/* The first setting is the size that the input is promised to have. */
enum { PLEDGED_SIZE, FIRST_PAIR };

static bool load(void)
{
    return shared_library_open(&library);
}

static const char *code_of(ZSTD_ErrorCode error)
{
#define CODE_CASE(name)                                                                            \
    case ZSTD_error_##name:                                                                        \
        return "ZSTD_error_" #name;
    switch (error) {
        ERRORS(CODE_CASE)
    default:
        return "ZSTD_error_GENERIC";
    }
}

static void finish_pass(codec_pass *pass, size_t result, size_t taken, size_t made)
{
    pass->in = (js_bytes){pass->in.data + taken, pass->in.size - taken};
    pass->out = (js_bytes){pass->out.data + made, pass->out.size - made};
    if (!zstd.ZSTD_isError(result))
        return;
    pass->status = (int)zstd.ZSTD_getErrorCode(result);
    pass->message = zstd.ZSTD_getErrorName(result);
    pass->code = code_of(pass->status);
}

/* ---- Compressing ---- */

typedef struct {
    ZSTD_CCtx *state;
    bool has_ended; /* a frame, and nothing has come since */
} encoder;

static void close_encoder(void *data)
{
    encoder *self = data;
    zstd.ZSTD_freeCCtx(self->state);
    free(self);
}

static void *open_encoder(const codec_options *options)
{
    encoder *self = calloc(1, sizeof *self);
    if (!self)
        return NULL;
    const int64_t *settings = options->settings;
    js_bytes dictionary = options->dictionary;
    bool is_set = (self->state = zstd.ZSTD_createCCtx()) != NULL;
    for (int i = FIRST_PAIR; is_set && i + 1 < CODEC_MAX_SETTINGS && settings[i] >= 0; i += 2)
        is_set = !zstd.ZSTD_isError(
            zstd.ZSTD_CCtx_setParameter(self->state, settings[i], (int32_t)settings[i + 1]));
    if (is_set &&
        !zstd.ZSTD_isError(
            zstd.ZSTD_CCtx_loadDictionary(self->state, dictionary.data, dictionary.size)) &&
        !zstd.ZSTD_isError(zstd.ZSTD_CCtx_setPledgedSrcSize(self->state, settings[PLEDGED_SIZE])))
        return self;
    close_encoder(self);
    return NULL;
}

static void encode(void *data, codec_pass *pass)
{
    encoder *self = data;
    /* Ending again would write an empty frame. */
    if (self->has_ended && pass->in.size == 0)
        return;
    ZSTD_inBuffer in = {pass->in.data, pass->in.size, 0};
    ZSTD_outBuffer out = {pass->out.data, pass->out.size, 0};
    size_t left = zstd.ZSTD_compressStream2(self->state, &out, &in, pass->flush);
    self->has_ended = pass->flush == ZSTD_e_end && left == 0;
    finish_pass(pass, left, in.pos, out.pos);
}

/* ---- Decompressing ---- */

typedef struct {
    ZSTD_DCtx *state;
    bool is_in_frame;
} decoder;

static void close_decoder(void *data)
{
    decoder *self = data;
    zstd.ZSTD_freeDCtx(self->state);
    free(self);
}

static void *open_decoder(const codec_options *options)
{
    decoder *self = calloc(1, sizeof *self);
    if (!self)
        return NULL;
    const int64_t *settings = options->settings;
    js_bytes dictionary = options->dictionary;
    self->is_in_frame = true;
    bool is_set = (self->state = zstd.ZSTD_createDCtx()) != NULL;
    for (int i = FIRST_PAIR; is_set && i + 1 < CODEC_MAX_SETTINGS && settings[i] >= 0; i += 2)
        is_set = !zstd.ZSTD_isError(
            zstd.ZSTD_DCtx_setParameter(self->state, settings[i], (int32_t)settings[i + 1]));
    if (is_set && !zstd.ZSTD_isError(
                      zstd.ZSTD_DCtx_loadDictionary(self->state, dictionary.data, dictionary.size)))
        return self;
    close_decoder(self);
    return NULL;
}

/* The library stops at the end of each frame, and another may follow. */
static void decode(void *data, codec_pass *pass)
{
    decoder *self = data;
    while (!pass->message && pass->out.size > 0 && (self->is_in_frame || pass->in.size > 0)) {
        ZSTD_inBuffer in = {pass->in.data, pass->in.size, 0};
        ZSTD_outBuffer out = {pass->out.data, pass->out.size, 0};
        size_t wanted = zstd.ZSTD_decompressStream(self->state, &out, &in);
        self->is_in_frame = wanted != 0;
        finish_pass(pass, wanted, in.pos, out.pos);
        if (pass->in.size == 0)
            break;
    }
    if (!pass->message && self->is_in_frame && pass->flush == ZSTD_e_end && pass->out.size > 0) {
        pass->status = Z_BUF_ERROR;
        pass->message = "unexpected end of file";
    }
}

const codec_kind zstd_encoder = {load, open_encoder, encode, close_encoder};
const codec_kind zstd_decoder = {load, open_decoder, decode, close_decoder};
