/* Brotli. Its two directions are two libraries, and a program loads only what it uses. */
#include "codec.h"

#include "bindings/shared_library.h"

#include <brotli/decode.h>
#include <brotli/encode.h>
#include <stdlib.h>
#include <zlib.h>

/* clang-format off */
#define ENCODER_FUNCTIONS(X) \
    X(BrotliEncoderCompressStream) X(BrotliEncoderCreateInstance) \
    X(BrotliEncoderDestroyInstance) X(BrotliEncoderSetParameter)
/* clang-format on */

/* clang-format off */
#define DECODER_FUNCTIONS(X) \
    X(BrotliDecoderCreateInstance) X(BrotliDecoderDecompressStream) \
    X(BrotliDecoderDestroyInstance) X(BrotliDecoderGetErrorCode) X(BrotliDecoderSetParameter)
/* clang-format on */

static SHARED_LIBRARY_TABLE(ENCODER_FUNCTIONS) encoder;
SHARED_LIBRARY(encoder_library, "libbrotlienc.so.1", encoder, ENCODER_FUNCTIONS);
static SHARED_LIBRARY_TABLE(DECODER_FUNCTIONS) decoder;
SHARED_LIBRARY(decoder_library, "libbrotlidec.so.1", decoder, DECODER_FUNCTIONS);

/* Dictionaries came with Brotli 1.1. The headers of the build may be older than the library of the
 * run, so the types are written here. */
enum { RAW_DICTIONARY = 0 };

static struct {
    void *(*prepare)(int type, size_t size, const uint8_t *data, int quality, brotli_alloc_func,
                     brotli_free_func, void *opaque);
    BROTLI_BOOL (*attach)(BrotliEncoderState *state, const void *prepared);
    void (*destroy)(void *prepared);
} encoder_dictionary;
#define ENCODER_DICTIONARY_FUNCTIONS(X)                                                            \
    X(BrotliEncoderPrepareDictionary)                                                              \
    X(BrotliEncoderAttachPreparedDictionary) X(BrotliEncoderDestroyPreparedDictionary)
SHARED_LIBRARY(encoder_dictionary_library, "libbrotlienc.so.1", encoder_dictionary,
               ENCODER_DICTIONARY_FUNCTIONS);

static struct {
    BROTLI_BOOL (*attach)(BrotliDecoderState *state, int type, size_t size, const uint8_t *data);
} decoder_dictionary;
#define DECODER_DICTIONARY_FUNCTIONS(X) X(BrotliDecoderAttachDictionary)
SHARED_LIBRARY(decoder_dictionary_library, "libbrotlidec.so.1", decoder_dictionary,
               DECODER_DICTIONARY_FUNCTIONS);

bool brotli_load_dictionaries(void)
{
    return shared_library_open(&encoder_dictionary_library) &&
           shared_library_open(&decoder_dictionary_library);
}

typedef struct {
    BrotliEncoderState *state;
    void *dictionary;
} compressor;

static bool load_encoder(void)
{
    return shared_library_open(&encoder_library);
}

static void close_encoder(void *data)
{
    compressor *self = data;
    encoder.BrotliEncoderDestroyInstance(self->state);
    if (self->dictionary)
        encoder_dictionary.destroy(self->dictionary);
    free(self);
}

static bool attach_to_encoder(compressor *self, js_bytes dictionary)
{
    if (!encoder_dictionary.destroy)
        return false;
    self->dictionary = encoder_dictionary.prepare(RAW_DICTIONARY, dictionary.size, dictionary.data,
                                                  BROTLI_MAX_QUALITY, NULL, NULL, NULL);
    return self->dictionary && encoder_dictionary.attach(self->state, self->dictionary);
}

static void *open_encoder(const codec_options *options)
{
    compressor *self = calloc(1, sizeof *self);
    if (!self)
        return NULL;
    bool is_set = (self->state = encoder.BrotliEncoderCreateInstance(NULL, NULL, NULL)) != NULL;
    for (int key = 0; is_set && key < CODEC_MAX_SETTINGS; key++) {
        int64_t value = options->settings[key];
        is_set = value < 0 || encoder.BrotliEncoderSetParameter(self->state, key, value);
    }
    if (is_set && (options->dictionary.size == 0 || attach_to_encoder(self, options->dictionary)))
        return self;
    close_encoder(self);
    return NULL;
}

static void encode(void *data, codec_pass *pass)
{
    const compressor *self = data;
    if (encoder.BrotliEncoderCompressStream(self->state, pass->flush, &pass->in.size,
                                            (const uint8_t **)&pass->in.data, &pass->out.size,
                                            &pass->out.data, NULL))
        return;
    pass->status = Z_ERRNO;
    pass->message = "Compression failed";
    pass->code = "ERR_BROTLI_COMPRESSION_FAILED";
}

static bool load_decoder(void)
{
    return shared_library_open(&decoder_library);
}

static void close_decoder(void *state)
{
    decoder.BrotliDecoderDestroyInstance(state);
}

static void *open_decoder(const codec_options *options)
{
    BrotliDecoderState *state = decoder.BrotliDecoderCreateInstance(NULL, NULL, NULL);
    bool is_set = state != NULL;
    for (int key = 0; is_set && key < CODEC_MAX_SETTINGS; key++) {
        int64_t value = options->settings[key];
        is_set = value < 0 || decoder.BrotliDecoderSetParameter(state, key, value);
    }
    js_bytes dictionary = options->dictionary;
    if (is_set && dictionary.size > 0)
        is_set = decoder_dictionary.attach &&
                 decoder_dictionary.attach(state, RAW_DICTIONARY, dictionary.size, dictionary.data);
    if (is_set)
        return state;
    close_decoder(state);
    return NULL;
}

/* Node's code for a failure is made of its name in Brotli's header. */
static const char *code_of(BrotliDecoderErrorCode error)
{
#define CODE_CASE(prefix, name, number)                                                            \
    case number:                                                                                   \
        return "ERR_" #prefix #name;
    switch (error) {
        BROTLI_DECODER_ERROR_CODES_LIST(CODE_CASE, )
    }
    return "ERR_BROTLI_DECOMPRESSION_FAILED";
}

static void decode(void *state, codec_pass *pass)
{
    BrotliDecoderResult result = decoder.BrotliDecoderDecompressStream(
        state, &pass->in.size, (const uint8_t **)&pass->in.data, &pass->out.size, &pass->out.data,
        NULL);
    if (result == BROTLI_DECODER_RESULT_ERROR) {
        pass->status = decoder.BrotliDecoderGetErrorCode(state);
        pass->message = "Decompression failed";
        pass->code = code_of(pass->status);
    } else if (result == BROTLI_DECODER_RESULT_NEEDS_MORE_INPUT &&
               pass->flush == BROTLI_OPERATION_FINISH && pass->out.size > 0) {
        pass->status = Z_BUF_ERROR;
        pass->message = "unexpected end of file";
    }
}

const codec_kind brotli_encoder = {load_encoder, open_encoder, encode, close_encoder};
const codec_kind brotli_decoder = {load_decoder, open_decoder, decode, close_decoder};
