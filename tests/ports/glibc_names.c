/*
 * Debian builds cmocka only for glibc. These are the few names it uses that musl lacks, so that it
 * loads into a test whose only C library is musl.
 */
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,misc-unused-parameters) */
#define RETURN_FORMATTED(call)                                                                     \
    va_list arguments;                                                                             \
    va_start(arguments, format);                                                                   \
    int length = call;                                                                             \
    va_end(arguments);                                                                             \
    return length

int __vsnprintf_chk(char *to, size_t size, int flag, size_t room, const char *format, va_list list)
{
    return vsnprintf(to, size, format, list);
}

int __snprintf_chk(char *to, size_t size, int flag, size_t room, const char *format, ...)
{
    RETURN_FORMATTED(vsnprintf(to, size, format, arguments));
}

int __fprintf_chk(FILE *file, int flag, const char *format, ...)
{
    RETURN_FORMATTED(vfprintf(file, format, arguments));
}

int __printf_chk(int flag, const char *format, ...)
{
    RETURN_FORMATTED(vprintf(format, arguments));
}

void __longjmp_chk(sigjmp_buf place, int value)
{
    siglongjmp(place, value);
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,misc-unused-parameters) */
