#include "phrases.h"

#include <glib.h>
#include <string.h>

#define NO_OBJECT "Cannot convert undefined or null to object"

/* A star stands for any text, which the second form may take over. */
static const struct {
    const char *engine, *v8;
} phrases[] = {
    {"Can't find variable: *", "* is not defined"},
    {"Cannot access '*' before initialization.", "Cannot access '*' before initialization"},
    {"Maximum call stack size exceeded.", "Maximum call stack size exceeded"},
    {"Array length must be a positive integer of safe magnitude.", "Invalid array length"},
    {"Array size is not a small enough positive integer.", "Invalid array length"},
    {"reduce of empty array with no initial value", "Reduce of empty array with no initial value"},
    {"Right side of assignment cannot be destructured",
     "Cannot destructure a value as it is undefined or null."},
    {"Spread syntax requires ...iterable not be null or undefined",
     "The value to spread is not iterable, as it is undefined or null"},

    {"Object.* requires that input parameter not be null or undefined", NO_OBJECT},
    {"Cannot access property of undefined or null", "Cannot read properties of undefined or null"},
    {"Array length is not writable",
     "Cannot assign to read only property 'length' of object '[object Array]'"},
    {"No default value", "Cannot convert object to primitive value"},
    {"Cannot convert a symbol to a *", "Cannot convert a Symbol value to a *"},
    {"cyclic __proto__ value", "Cyclic __proto__ value"},
    {"Reflect.* requires the first argument be an object", "Reflect.* called on non-object"},
    {"A Proxy's '*' should be an Object",
     "Cannot create proxy with a non-object as target or handler"},
    {"Right hand side of instanceof is not an object",
     "Right-hand side of 'instanceof' is not an object"},

    {"calling * constructor without new is invalid", "Constructor * requires 'new'"},
    {"Cannot call a class constructor without |new|",
     "Class constructor cannot be invoked without 'new'"},
    {"Cannot call a class constructor * without |new|",
     "Class constructor * cannot be invoked without 'new'"},
    {"'super()' must be called in derived constructor before accessing |this|*",
     "Must call super constructor in derived class before accessing 'this' or returning from "
     "derived constructor"},
    {"'super()' can't be called more than once in a constructor.",
     "Super constructor may only be called once"},
    {"Generator is executing", "Generator is already running"},
    {"WeakMap keys must be objects or non-registered symbols",
     "Invalid value used as weak map key"},
    {"WeakSet values must be objects or non-registered symbols", "Invalid value used in weak set"},

    {"Invalid mix of BigInt and other type in *",
     "Cannot mix BigInt and other types, use explicit conversions"},
    {"Conversion from 'BigInt' to 'number' is not allowed.",
     "Cannot convert a BigInt value to a number"},
    {"BigInt does not support >>> operator",
     "BigInts have no unsigned right shift, use >> instead"},
    {"0 is an invalid divisor value.", "Division by zero"},
    {"Negative exponent is not allowed", "Exponent must be positive"},

    {"JSON.stringify cannot serialize BigInt.", "Do not know how to serialize a BigInt"},
    {"JSON.stringify cannot serialize cyclic structures.", "Converting circular structure to JSON"},
    {"toFixed() argument must be between 0 and 100",
     "toFixed() digits argument must be between 0 and 100"},
    {"Invalid Date", "Invalid time value"},
    {"URI error", "URI malformed"},
    {"String contained an illegal UTF-16 sequence.", "URI malformed"},
    {"String.prototype.* argument must not be a non-global regular expression",
     "String.prototype.* called with a non-global RegExp argument"},
};

/* `model` with its star, if it has one, replaced. */
static char *filled(const char *model, const char *text, size_t length)
{
    const char *star = strchr(model, '*');
    if (!star)
        return g_strdup(model);
    return g_strdup_printf("%.*s%.*s%s", (int)(star - model), model, (int)length, text, star + 1);
}

char *phrase_for(const char *message)
{
    for (size_t i = 0; i < G_N_ELEMENTS(phrases); i++) {
        const char *pattern = phrases[i].engine;
        size_t at = 0;
        while (pattern[at] && pattern[at] != '*' && pattern[at] == message[at])
            at++;
        if (!pattern[at] && !message[at])
            return g_strdup(phrases[i].v8);
        if (pattern[at] == '*' && g_str_has_suffix(message + at, pattern + at + 1))
            return filled(phrases[i].v8, message + at,
                          strlen(message + at) - strlen(pattern + at + 1));
    }
    return NULL;
}
