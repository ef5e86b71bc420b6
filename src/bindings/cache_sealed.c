/* An entry holds its bytes and then a trailer. */
#include "cache_sealed.h"

#include "cache.h"
#include "cache_bound.h"

#include <fcntl.h>
#include <glib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
    uint64_t function_count;
    js_code_key seal;
} trailer;

static uint64_t mix(uint64_t a, uint64_t b)
{
    __extension__ unsigned __int128 product = (unsigned __int128)a * b;
    return (uint64_t)product ^ (uint64_t)(product >> 64);
}

/* GLib's checksums would take back a third of what the cache saves. */
js_code_key sealed_hash(const uint8_t *bytes, size_t size, js_code_key seed)
{
    uint64_t a = seed.words[0] ^ size, b = seed.words[1];
    for (size_t at = 0; at <= size; at += 2 * sizeof a) {
        uint64_t words[2] = {0};
        if (size - at >= sizeof words)
            memcpy(words, bytes + at, sizeof words);
        else
            memcpy(words, bytes + at, size - at);
        uint64_t next = mix(a ^ words[0], 0x9e3779b97f4a7c15) + b;
        b = mix(b ^ words[1], 0xb7e151628aed2a6b) - a;
        a = next;
    }
    return (js_code_key){{a, b}};
}

static js_code_key seal_of(js_code_key key, js_kept_code code)
{
    key.words[1] ^= code.function_count;
    return sealed_hash(code.bytes, code.size, key);
}

/* The engine runs bytecode unchecked, so none is taken that another user could have written. */
static bool is_own_entry(const struct stat *status)
{
    return S_ISREG(status->st_mode) && status->st_uid == geteuid() &&
           !(status->st_mode & (S_IWGRP | S_IWOTH)) && status->st_size > (off_t)sizeof(trailer) &&
           status->st_size <= MAX_CACHE_SIZE;
}

static bool read_entry(int fd, size_t size, js_code_key key, js_kept_code *code)
{
    uint8_t *bytes = js_code_allocate(size);
    if (read(fd, bytes, size) == (ssize_t)size) {
        trailer end;
        memcpy(&end, bytes + size - sizeof end, sizeof end);
        *code = (js_kept_code){bytes, size - sizeof end, (uint32_t)end.function_count};
        js_code_key seal = seal_of(key, *code);
        if (memcmp(&seal, &end.seal, sizeof seal) == 0)
            return true;
    }
    js_code_free(bytes);
    return false;
}

bool sealed_load(const char *path, js_code_key key, js_kept_code *code)
{
    int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (fd < 0)
        return false;
    struct stat status;
    bool is_whole = fstat(fd, &status) == 0 && is_own_entry(&status) &&
                    read_entry(fd, (size_t)status.st_size, key, code);
    close(fd);
    return is_whole;
}

bool sealed_save(const char *path, js_code_key key, js_kept_code code)
{
    trailer end = {code.function_count, seal_of(key, code)};
    uint8_t *entry = g_try_malloc(code.size + sizeof end);
    if (!entry)
        return false;
    memcpy(entry, code.bytes, code.size);
    memcpy(entry + code.size, &end, sizeof end);
    bool is_written = cache_write(path, entry, code.size + sizeof end);
    g_free(entry);
    return is_written;
}
