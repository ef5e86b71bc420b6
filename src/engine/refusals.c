/*
 * Stand-ins for the engine's slow ways to change a property, which note the object and the key.
 * Cached and inlined writes do not come here, nor do some refusals. So a note may belong to another
 * operation than the one that failed, and is believed only when the facts agree with it.
 */
#include "refusals.h"

#include "method_tables.h"
#include "wtf_string.h"

enum { KEY_MESSAGE = 1, KEY_NAME, KEY_CONSTRUCTOR, KEY_TO_STRING, KEY_LENGTH, KEY_TAG, KEY_COUNT };
enum { PROPERTY_ACCESSOR = 1 << 4, WTF_STRING_IS_SYMBOL = 1 << 5 };

typedef struct {
    js_value object;
    wtf_string *key; /* NULL for an element */
    unsigned index;
    uint32_t shape;
    const put_slot *slot;         /* of a write by name */
    const descriptor *definition; /* NULL for a write */
} attempt;

static _Thread_local struct {
    const attempt *current;
    js_refusal deletion; /* its values are held while it has a site */
    const void *deletion_site;
    wtf_string *keys[KEY_COUNT];
    int error_type, function_type;
} refusals;

static bool is_ready(void)
{
    return refusals.keys[KEY_TAG] && !unofficial_missing(FEATURE_REFUSALS);
}

void refusals_start(js_value keys, int error_type, int function_type)
{
    for (unsigned i = KEY_MESSAGE; i < KEY_COUNT; i++)
        refusals.keys[i] = ((wtf_string *const *)js_hold(js_get_index(keys, i)))[1];
    refusals.error_type = error_type;
    refusals.function_type = function_type;
}

/* ---- Looking, with no code run ---- */

typedef struct {
    bool is_known;
    js_value holder; /* NULL if there is no such property */
    descriptor is;
} property;

/* A proxy, or a global, which may stand for a sandbox. */
static bool may_run_code(js_value object)
{
    return JSObjectGetProxyTarget((JSObjectRef)object) ||
           (js_value)JSObjectGetGlobalContext((JSObjectRef)object) == object;
}

static js_value prototype_of(js_value object)
{
    return JSObjectGetPrototype(engine.context, (JSObjectRef)object);
}

static property look_up(js_value object, wtf_string *key)
{
    property found = {0};
    for (; js_is_object(object); object = prototype_of(object)) {
        if (may_run_code(object))
            return found;
        if (jsc_describe(object, engine.context, key, &found.is)) {
            found.holder = object;
            break;
        }
    }
    found.is_known = true;
    return found;
}

static js_value string_at(js_value object, int key)
{
    js_value value = look_up(object, refusals.keys[key]).is.value;
    return value && js_is_string(value) && js_text_of(value).length > 0 ? value : NULL;
}

static bool is_function(js_value value)
{
    return value && js_is_object(value) && JSObjectIsFunction(engine.context, (JSObjectRef)value);
}

static js_value tag_of(js_value object, js_value plain)
{
    js_value tag = string_at(object, KEY_TAG);
    if (tag)
        return tag;
    if (js_cell_type(object) == js_cell_type(plain))
        return js_string("Object");
    if (JSValueIsArray(engine.context, object))
        return js_string("Array");
    if (JSValueIsDate(engine.context, object))
        return js_string("Date");
    js_value regexp = JSObjectMakeRegExp(engine.context, 0, NULL, NULL);
    return regexp && js_cell_type(object) == js_cell_type(regexp) ? js_string("RegExp") : NULL;
}

js_outline js_outline_of(js_value object)
{
    if (!is_ready() || may_run_code(object))
        return (js_outline){0};
    if (is_function(object)) {
        bool has_source = js_cell_type(object) == refusals.function_type;
        return (js_outline){JS_OUTLINE_FUNCTION, string_at(object, KEY_NAME),
                            has_source ? jsc_source_of(object, engine.context) : NULL};
    }
    if (js_cell_type(object) == refusals.error_type)
        return (js_outline){JS_OUTLINE_ERROR, string_at(object, KEY_NAME),
                            string_at(object, KEY_MESSAGE)};
    JSGlobalContextRef realm = JSObjectGetGlobalContext((JSObjectRef)object);
    js_value plain = JSObjectMake(realm ? realm : engine.context, NULL, NULL);
    if (look_up(object, refusals.keys[KEY_TO_STRING]).holder == prototype_of(plain)) {
        js_value maker = look_up(object, refusals.keys[KEY_CONSTRUCTOR]).is.value;
        js_value name = is_function(maker) ? string_at(maker, KEY_NAME) : NULL;
        if (name)
            return (js_outline){JS_OUTLINE_INSTANCE, name, NULL};
    }
    js_value tag = tag_of(object, plain);
    return (js_outline){tag ? JS_OUTLINE_TAGGED : JS_OUTLINE_UNKNOWN, tag, NULL};
}

/* For wtf_string_release. */
static wtf_string *key_of(const attempt *change)
{
    return change->key ? wtf_string_retain(change->key)
                       : jsc_key_of_index(engine.vm, change->index).string;
}

static bool tell(js_refusal *refusal, js_refusal_kind kind, js_value object, const wtf_string *key)
{
    js_text text = wtf_string_text(key);
    js_value name =
        text.length > 0 ? internals_make_string(text.chars, text.length, text.wide) : js_string("");
    *refusal = (js_refusal){kind, name, key->flags & WTF_STRING_IS_SYMBOL, object};
    return name != NULL;
}

/* ---- Writes and definitions, which throw before they return ---- */

static uint32_t shape_of(js_value object)
{
    return *(const uint32_t *)object;
}

static bool is_receiver(const attempt *write)
{
    for (size_t i = 0; write->slot && i < PUT_SLOT_WORDS; i++)
        if (write->slot->words[i] == write->object)
            return true;
    return !write->slot;
}

/* If the write has a setter or a trap to run, then what failed is something inside that. */
static bool explain(js_refusal *refusal, const attempt *write, wtf_string *key)
{
    property found = look_up(write->object, key);
    if (!found.is_known)
        return false;
    if (found.holder && found.is.attributes & PROPERTY_ACCESSOR)
        return !is_function(found.is.setter) &&
               tell(refusal, JS_REFUSED_GETTER_ONLY, found.holder, key);
    if (found.holder && found.is.attributes & PROPERTY_READ_ONLY)
        return tell(refusal, JS_REFUSED_READ_ONLY, write->object, key);
    return found.holder != write->object && !jsc_is_extensible(write->object, engine.context) &&
           tell(refusal, JS_REFUSED_ADDITION, write->object, key);
}

bool js_refused_write(js_refusal *refusal)
{
    const attempt *write = refusals.current;
    if (!write || write->definition || !is_ready() || !is_receiver(write) ||
        write->shape != shape_of(write->object))
        return false;
    wtf_string *key = key_of(write);
    bool is_explained = explain(refusal, write, key);
    wtf_string_release(key);
    return is_explained;
}

bool js_refused_definition(js_refusal *refusal)
{
    const attempt *change = refusals.current;
    if (!change || !change->definition)
        return false;
    /* An array converts its new length, which alone can run code. */
    js_value value = change->definition->value;
    if (change->key == refusals.keys[KEY_LENGTH] && value && js_is_object(value))
        return false;
    return tell(refusal, JS_REFUSED_DEFINITION, change->object, change->key);
}

#define RETURN_NOTING(call, ...)                                                                   \
    const attempt *outer = refusals.current;                                                       \
    attempt own = {.object = object, .shape = shape_of(object), __VA_ARGS__};                      \
    refusals.current = &own;                                                                       \
    bool is_done = call;                                                                           \
    refusals.current = outer;                                                                      \
    return is_done

bool jsc_put(js_value object, JSContextRef realm, wtf_string *key, js_value value, put_slot *slot)
{
    RETURN_NOTING(ORIGINAL(jsc_put)(object, realm, key, value, slot), .key = key, .slot = slot);
}

bool jsc_put_index(js_value object, JSContextRef realm, unsigned index, js_value value, bool throws)
{
    RETURN_NOTING(ORIGINAL(jsc_put_index)(object, realm, index, value, throws), .index = index);
}

#define DEFINER(name)                                                                              \
    bool name(js_value object, JSContextRef realm, wtf_string *key, const descriptor *how,         \
              bool throws)                                                                         \
    {                                                                                              \
        RETURN_NOTING(ORIGINAL(name)(object, realm, key, how, throws), .key = key,                 \
                      .definition = how);                                                          \
    }

DEFINER(jsc_define)
DEFINER(jsc_define_in_array)

/* ---- A `delete` gives false, and its caller may then throw ---- */

static void forget_deletion(void)
{
    if (!refusals.deletion_site)
        return;
    js_release(refusals.deletion.object);
    js_release(refusals.deletion.key);
    refusals.deletion = (js_refusal){0};
    refusals.deletion_site = NULL;
}

static bool refuse_delete(attempt change)
{
    if (!engine.context || !is_ready())
        return false;
    forget_deletion();
    const void *site = errors_current_site();
    wtf_string *key = key_of(&change);
    if (site && tell(&refusals.deletion, JS_REFUSED_DELETE, change.object, key)) {
        js_hold(refusals.deletion.object);
        js_hold(refusals.deletion.key);
        refusals.deletion_site = site;
    }
    wtf_string_release(key);
    return false;
}

/* Sloppy code and Reflect are refused in silence, so the note must be of this very expression. */
bool js_refused_delete(js_refusal *refusal)
{
    bool is_noted = refusals.deletion_site && refusals.deletion_site == errors_current_site();
    *refusal = refusals.deletion;
    forget_deletion();
    return is_noted;
}

bool jsc_delete(js_value object, JSContextRef realm, wtf_string *key, void *slot)
{
    return ORIGINAL(jsc_delete)(object, realm, key, slot) ||
           refuse_delete((attempt){.object = object, .key = key});
}

bool jsc_delete_index(js_value object, JSContextRef realm, unsigned index)
{
    return ORIGINAL(jsc_delete_index)(object, realm, index) ||
           refuse_delete((attempt){.object = object, .index = index});
}
