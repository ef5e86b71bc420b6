#include "schedule_file.h"

#include "wording.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

enum { VERSION = 2, KEY_DIGITS = 16 };
#define FORMAT "rondo-schedule"
#define MAX_TIME_NS (INT64_MAX / 2)

/* ---- Reading ---- */

static bool refuse(json_error_t *error, const char *why)
{
    g_strlcpy(error->text, why, sizeof error->text);
    return false;
}

static bool read_key(const char *text, uint64_t *key, json_error_t *error)
{
    guint64 value = 0;
    bool is_valid = strlen(text) == KEY_DIGITS &&
                    g_ascii_string_to_unsigned(text, 16, 1, G_MAXUINT64, &value, NULL);
    *key = value;
    return is_valid || refuse(error, "a key is not 16 hexadecimal digits");
}

/* The reverse of subject_to_label. Release 0.1.0 cut a long label short, within its place. */
static const event_subject *read_label(const char *label)
{
    enum { DELAY = 1, FRAME, WORDS, FILE_NAME, LINE };
    static GRegex *form;
    if (!form)
        form = g_regex_new("^(?:([0-9]{1,10}) ms )?(?:frame ([0-9]{1,9})|([^(]*?))"
                           "(?: \\((?:(.*):([0-9]{1,9})\\)|.*))?\\z",
                           G_REGEX_DOTALL, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_autoptr(GPtrArray) held = g_ptr_array_new_with_free_func(g_free);
    if (!g_regex_match(form, label, 0, &match))
        return read_label("");
    for (int i = 0; i <= LINE; i++) {
        char *part = g_match_info_fetch(match, i);
        g_ptr_array_add(held, part ? part : g_strdup(""));
    }
    char **parts = (char **)held->pdata;
    source_role role;
    const char *name = kind_name_of_label(parts[WORDS], &role);
    event_subject about = subject_named(name, role);
    about.is_timed = *parts[DELAY] != '\0';
    about.delay_ms = (uint32_t)strtoul(parts[DELAY], NULL, 10);
    about.frame = (uint32_t)strtoul(parts[FRAME], NULL, 10);
    int line = (int)strtol(parts[LINE], NULL, 10);
    subject_set_place(&about, line ? parts[FILE_NAME] : "", line);
    return subject_intern(&about);
}

static bool read_departure(json_t *json, const schedule *plan, departure *read, json_error_t *error)
{
    const char *kind, *key, *label, *test = NULL, *until = NULL, *until_label = "other event";
    json_int_t ms = 0;
    int ordinal = 0, until_ordinal = 0, is_outside = false;
    if (json_unpack_ex(json, error, 0, "{s:s,s:s,s:s,s?I,s?s,s?s,s?i,s?i,s?b,s?s}", "kind", &kind,
                       "key", &key, "label", &label, "ms", &ms, "until", &until, "untilLabel",
                       &until_label, "ordinal", &ordinal, "untilOrdinal", &until_ordinal, "outside",
                       &is_outside, "test", &test) != 0)
        return false;
    if (ms < 0 || ms > plan->max_delay_ms)
        return refuse(error, "ms is not between 0 and maxDelayMs");
    json_int_t bytes = 0;
    if (json_unpack_ex(json, error, 0, "{s?I}", "bytes", &bytes) != 0)
        return false;
    if (bytes < 0 || bytes > INT32_MAX)
        return refuse(error, "bytes is out of range");
    *read = (departure){.ms = (uint32_t)ms,
                        .bytes = (uint32_t)bytes,
                        .subject = read_label(label),
                        .until_subject = read_label(until_label),
                        .ordinal = MAX(ordinal, 0),
                        .until_ordinal = MAX(until_ordinal, 0),
                        .is_outside = is_outside};
    while (!g_str_equal(departure_kinds[read->kind].name, kind))
        if (++read->kind == DEPARTURE_KIND_COUNT)
            return refuse(error, "its kind is unknown");
    if (read->kind == SPLIT_READ && bytes == 0)
        return refuse(error, "a split read needs bytes");
    return read_key(key, &read->key, error) && (!until || read_key(until, &read->until, error)) &&
           (!test || read_key(test, &read->test, error));
}

static bool read_arrival(json_t *json, arrival *read, json_error_t *error)
{
    const char *key, *label, *stretch = NULL;
    json_int_t position, time_ns, size;
    if (json_unpack_ex(json, error, 0, "{s:s,s:s,s:I,s:I,s:I,s?s}", "key", &key, "label", &label,
                       "after", &position, "timeNs", &time_ns, "bytes", &size, "stretch",
                       &stretch) != 0)
        return false;
    if (position < 0 || time_ns < 0 || time_ns > MAX_TIME_NS || size < 0 || size > INT32_MAX)
        return refuse(error, "a number is out of range");
    *read = (arrival){0, read_label(label), 0, position, time_ns, (uint32_t)size};
    return read_key(key, &read->key, error) &&
           (!stretch || read_key(stretch, &read->stretch, error));
}

/* NULL unless it is a list of strings. */
static GStrv read_words(json_t *list)
{
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    for (size_t i = 0; i < json_array_size(list); i++) {
        const char *word = json_string_value(json_array_get(list, i));
        if (!word)
            return NULL;
        g_strv_builder_add(words, word);
    }
    return json_is_array(list) ? g_strv_builder_end(words) : NULL;
}

/* This and the next return what is wrong, or NULL. */
static char *read_lists(json_t *departures, json_t *arrivals, schedule *plan)
{
    json_error_t error;
    if (!json_is_array(departures) || !json_is_array(arrivals))
        return g_strdup("departures and arrivals must be lists");
    if (json_array_size(departures) > MAX_TEST_DEPARTURES)
        return g_strdup_printf("it has more than %d departures", MAX_TEST_DEPARTURES);
    for (size_t i = 0; i < json_array_size(departures); i++)
        if (!read_departure(json_array_get(departures, i), plan,
                            &plan->departures[plan->departure_count++], &error))
            return g_strdup_printf("departure %zu: %s", i + 1, error.text);

    arrival *read = g_new0(arrival, json_array_size(arrivals));
    plan->arrivals = read;
    for (size_t i = 0; i < json_array_size(arrivals); i++)
        if (!read_arrival(json_array_get(arrivals, i), &read[plan->arrival_count++], &error))
            return g_strdup_printf("arrival %zu: %s", i + 1, error.text);
    return NULL;
}

static bool read_test(json_t *json, schedule_file *file, json_error_t *error)
{
    const char *path, *name = NULL, *key = NULL;
    if (json_unpack_ex(json, error, 0, "{s:s,s?s,s?s}", "file", &path, "name", &name, "key", &key))
        return false;
    file->test.file = g_strdup(path);
    file->test.name = g_strdup(name);
    return !key || read_key(key, &file->test.key, error);
}

static char *read_fields(json_t *json, schedule_file *file)
{
    json_error_t error;
    const char *folder, *program = NULL;
    json_t *options, *args, *departures, *arrivals;
    json_int_t max_delay_ms, start_date_ms, seed, callbacks;
    if (json_unpack_ex(json, &error, 0, "{s:s,s?s,s:o,s:o,s:I,s:I,s:I,s:I,s:o,s:o}", "folder",
                       &folder, "program", &program, "options", &options, "args", &args,
                       "maxDelayMs", &max_delay_ms, "startDate", &start_date_ms, "seed", &seed,
                       "callbacks", &callbacks, "departures", &departures, "arrivals",
                       &arrivals) != 0)
        return g_strdup(error.text);
    if (max_delay_ms < 0 || max_delay_ms > MAX_DELAY_LIMIT_MS || seed < 0 || seed > UINT32_MAX)
        return g_strdup("maxDelayMs or seed is out of range");
    file->plan = (schedule){.max_delay_ms = (uint32_t)max_delay_ms,
                            .start_date_ms = start_date_ms,
                            .is_replay = true,
                            .end_position = MAX(callbacks, 0),
                            .has_seed = true,
                            .seed = (uint32_t)seed};
    json_t *status = json_object_get(json, "status");
    if (status && (!json_is_integer(status) || json_integer_value(status) < 0 ||
                   json_integer_value(status) > UINT8_MAX))
        return g_strdup("status is not a number from 0 to 255");
    json_t *test = json_object_get(json, "test");
    if (test && !read_test(test, file, &error))
        return g_strconcat("test: ", error.text, NULL);
    file->has_status = status;
    file->status = (int)json_integer_value(status);
    file->folder = g_strdup(folder);
    file->program = g_strdup(program);
    if (!(file->options = read_words(options)) || !(file->args = read_words(args)))
        return g_strdup("options and args must be lists of strings");
    return read_lists(departures, arrivals, &file->plan);
}

bool schedule_file_parse(schedule_file *file, const char *text, size_t size, char **problem)
{
    static const char bom[] = "\xef\xbb\xbf";
    size_t start = size >= strlen(bom) && memcmp(text, bom, strlen(bom)) == 0 ? strlen(bom) : 0;
    json_error_t error;
    json_t *json = json_loadb(text + start, size - start, 0, &error);
    json_int_t version = json_integer_value(json_object_get(json, "version"));
    g_autofree char *damage = NULL;
    *file = (schedule_file){0};
    *problem = NULL;

    if (!json && memmem(text, size, FORMAT, strlen(FORMAT)))
        damage = g_strdup_printf("line %d: %s", error.line, error.text);
    else if (!json && memchr(text, '\0', MIN(size, 4)))
        *problem = g_strdup("is not UTF-8 text; if it is a schedule, save it as UTF-8");
    else if (g_strcmp0(json_string_value(json_object_get(json, "format")), FORMAT) != 0)
        *problem = g_strdup("is no rondo schedule; `rondo explore` writes one");
    else if (version > VERSION)
        *problem =
            g_strdup_printf("has version %lld of the format, which needs a newer rondo", version);
    else
        damage = version < 1 ? g_strdup("it has no version") : read_fields(json, file);
    file->plan.is_flat = version == 1;
    if (damage)
        *problem = g_strconcat("is damaged: ", damage, NULL);
    json_decref(json);
    return !*problem;
}

void schedule_file_close(schedule_file *file)
{
    g_free((void *)file->plan.arrivals);
    g_free(file->folder);
    g_free(file->program);
    g_free(file->test.file);
    g_free(file->test.name);
    g_strfreev(file->options);
    g_strfreev(file->args);
    *file = (schedule_file){0};
}

/* ---- Writing. A NULL value fails whatever takes it, and so the whole. ---- */

static json_t *write_key(uint64_t key)
{
    return json_sprintf("%016" G_GINT64_MODIFIER "x", key);
}

static json_t *append(json_t *list, json_t *item)
{
    if (json_array_append_new(list, item) == 0)
        return list;
    json_decref(list);
    return NULL;
}

static json_t *write_words(GStrv words)
{
    json_t *list = json_array();
    for (; *words; words++)
        list = append(list, json_string(*words));
    return list;
}

/* A server's address comes from the environment, and people commit schedules. */
static const event_subject *without_peer(const event_subject *about)
{
    event_subject told = *about;
    subject_set_peer(&told, "");
    return subject_intern(&told);
}

static json_t *write_departure(const departure *taken)
{
    departure told = *taken;
    told.subject = without_peer(taken->subject);
    told.until_subject = taken->until ? without_peer(taken->until_subject) : NULL;
    g_autofree char *text = departure_to_text(&told);
    g_autofree char *label =
        taken->kind == EARLY_TURN ? g_strdup("the first turn") : subject_to_label(taken->subject);
    g_autofree char *until_label = taken->until ? subject_to_label(taken->until_subject) : NULL;
    return json_pack(
        "{s:s,s:s,s:o,s:s,s:I,s:o*,s:s*,s:o*,s:o*,s:o*,s:o*,s:o*}", "text", text, "kind",
        departure_kinds[taken->kind].name, "key", write_key(taken->key), "label", label, "ms",
        (json_int_t)taken->ms, "until", taken->until ? write_key(taken->until) : NULL, "untilLabel",
        until_label, "ordinal", taken->ordinal ? json_integer(taken->ordinal) : NULL,
        "untilOrdinal", taken->until_ordinal ? json_integer(taken->until_ordinal) : NULL, "outside",
        taken->is_outside ? json_true() : NULL, "test", taken->test ? write_key(taken->test) : NULL,
        "bytes", is_cut(taken->kind) ? json_integer(taken->bytes) : NULL);
}

static json_t *write_arrival(const arrival *came)
{
    g_autofree char *label = subject_to_label(came->subject);
    return json_pack("{s:o,s:s,s:o*,s:I,s:I,s:I}", "key", write_key(came->key), "label", label,
                     "stretch", came->stretch ? write_key(came->stretch) : NULL, "after",
                     (json_int_t)came->position, "timeNs", (json_int_t)came->time_ns, "bytes",
                     (json_int_t)came->size);
}

char *schedule_file_to_text(const schedule_file *file)
{
    const schedule *plan = &file->plan;
    json_t *departures = json_array(), *arrivals = json_array();
    for (size_t i = 0; i < plan->departure_count; i++)
        departures = append(departures, write_departure(&plan->departures[i]));
    for (size_t i = 0; i < plan->arrival_count; i++)
        arrivals = append(arrivals, write_arrival(&plan->arrivals[i]));
    json_t *test = file->test.file ? json_pack("{s:s,s:s*,s:o*}", "file", file->test.file, "name",
                                               file->test.name, "key",
                                               file->test.key ? write_key(file->test.key) : NULL)
                                   : NULL;
    json_t *json = json_pack(
        "{s:s,s:i,s:o*,s:s,s:s*,s:o,s:o,s:I,s:I,s:I,s:I,s:o*,s:o,s:o}", "format", FORMAT, "version",
        VERSION, "test", test, "folder", file->folder, "program", file->program, "options",
        write_words(file->options), "args", write_words(file->args), "maxDelayMs",
        (json_int_t)plan->max_delay_ms, "startDate", (json_int_t)plan->start_date_ms, "seed",
        (json_int_t)plan->seed, "callbacks", (json_int_t)plan->end_position, "status",
        file->has_status ? json_integer(file->status) : NULL, "departures", departures, "arrivals",
        arrivals);
    g_autofree char *text = json ? json_dumps(json, JSON_INDENT(2)) : NULL;
    json_decref(json);
    return text ? g_strconcat(text, "\n", NULL) : NULL;
}
