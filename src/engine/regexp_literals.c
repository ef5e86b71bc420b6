/* The parser checks a literal by itself, where the words of regexp_respell.c do not reach it. */
#include "internals.h"

bool js_misjudges_regexp(js_value literal, js_value pattern, js_value flags)
{
    if (js_check_syntax(literal, "", 1))
        return false;
    js_take_exception();
    return JSObjectMakeRegExp(engine.context, 2, (js_value[]){pattern, flags}, NULL) != NULL;
}
