/* Brotli. Its two directions are two libraries, and a program loads only what it uses. */
#include "codec.h"

#include "bindings/shared_library.h"

#include <brotli/decode.h>
#include <brotli/encode.h>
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

static bool load_encoder(void)
{
    return shared_library_open(&encoder_library);
}

static void close_encoder(void *state)
{
    encoder.BrotliEncoderDestroyInstance(state);
}

static void *open_encoder(const codec_options *options)
{
    BrotliEncoderState *state = encoder.BrotliEncoderCreateInstance(NULL, NULL, NULL);
    for (int key = 0; state && key < CODEC_MAX_SETTINGS; key++) {
        int64_t value = options->settings[key];
        if (value >= 0 && !encoder.BrotliEncoderSetParameter(state, key, value)) {
            close_encoder(state);
            return NULL;
        }
    }
    return state;
}

static void encode(void *state, codec_pass *pass)
{
    if (encoder.BrotliEncoderCompressStream(state, pass->flush, &pass->in.size,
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
    for (int key = 0; state && key < CODEC_MAX_SETTINGS; key++) {
        int64_t value = options->settings[key];
        if (value >= 0 && !decoder.BrotliDecoderSetParameter(state, key, value)) {
            close_decoder(state);
            return NULL;
        }
    }
    return state;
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
