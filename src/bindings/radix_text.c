#include "radix_text.h"

#include <float.h>
#include <math.h>

/* In radix 2, on either side of the point. */
enum { MOST_DIGITS = DBL_MANT_DIG - DBL_MIN_EXP + 1 };

/* Writes the values of as many digits as tell `size` from its neighbours, and returns their count.
 * Rounding may carry into `whole`. */
static int write_fraction(char *digits, double size, int radix, double *whole)
{
    double rest = size - *whole;
    double tolerance = fmax((nextafter(size, INFINITY) - size) / 2, DBL_TRUE_MIN);
    int count = 0;
    bool rounds_up = false;
    while (rest >= tolerance && !rounds_up) {
        tolerance *= radix;
        rest *= radix;
        int digit = (int)rest;
        digits[count++] = (char)digit;
        rest -= digit;
        rounds_up = rest + tolerance > 1 && (rest > 0.5 || (rest == 0.5 && digit % 2));
    }
    if (!rounds_up)
        return count;
    while (count > 0 && digits[count - 1] == radix - 1)
        count--;
    if (count > 0)
        digits[count - 1]++;
    else
        ++*whole;
    return count;
}

/* Writes backwards from `end`, and returns the start. Places below the precision are zeros. */
static char *write_whole(char *end, double whole, int radix)
{
    while (whole / radix >= 0x1p53) {
        *--end = 0;
        whole /= radix;
    }
    do {
        double digit = fmod(whole, radix);
        *--end = (char)digit;
        whole = (whole - digit) / radix;
    } while (whole > 0);
    return end;
}

js_value radix_text(double value, int radix)
{
    char text[2 * MOST_DIGITS + 2], *point = text + MOST_DIGITS;
    double whole = floor(fabs(value));
    int count = write_fraction(point + 1, fabs(value), radix, &whole);
    char *start = write_whole(point, whole, radix), *end = count > 0 ? point + 1 + count : point;
    for (char *at = start; at < end; at++)
        *at = (char)(at == point ? '.' : *at < 10 ? '0' + *at : 'a' + *at - 10);
    if (value < 0)
        *--start = '-';
    return js_string_from_latin1(start, (size_t)(end - start));
}
