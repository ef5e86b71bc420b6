#include "parts.h"

#include "choices.h"

#include <string.h>

typedef struct {
    run_part part;
    size_t first_departed; /* its place in the whole log, from 1 */
    uint64_t position;
} growing_part;

static growing_part *part_for(GHashTable *parts, uint64_t test)
{
    growing_part *found = g_hash_table_lookup(parts, TEST_KEY(test));
    if (!found) {
        found = g_new0(growing_part, 1);
        found->part.log = g_array_new(FALSE, FALSE, sizeof(log_entry));
        g_hash_table_insert(parts, TEST_KEY(test), found);
    }
    return found;
}

static void free_part(gpointer part)
{
    g_array_unref(((run_part *)part)->log);
    g_free(part);
}

GHashTable *parts_of_run(const run_result *result)
{
    GHashTable *parts = g_hash_table_new_full(NULL, NULL, NULL, free_part);
    const schedule *plan = &result->plan;
    size_t own_indexes[MAX_DEPARTURES];
    for (size_t i = 0; i < plan->departure_count; i++) {
        test_plan *own = &part_for(parts, plan->departures[i].test)->part.plan;
        own_indexes[i] = own->departure_count;
        own->departures[own->departure_count++] = plan->departures[i];
    }
    g_autoptr(GHashTable) last_departed = g_hash_table_new(NULL, NULL); /* entries, by actor */
    for (size_t place = 0; place < result->log_count; place++) {
        log_entry entry = result->log[place];
        bool is_departures = entry.type == LOG_DEPARTED || entry.type == LOG_RELEASED;
        if (is_departures && entry.key >= plan->departure_count)
            continue;
        uint64_t test = is_departures ? plan->departures[entry.key].test : entry.test;
        growing_part *own = part_for(parts, test);
        const log_entry *other = g_hash_table_lookup(last_departed, GUINT_TO_POINTER(entry.actor));
        own->part.is_mingled |= entry.type != LOG_RELEASED && own->first_departed && other &&
                                other >= result->log + own->first_departed &&
                                plan->departures[other->key].test != test;
        if (entry.type == LOG_DEPARTED) {
            g_hash_table_insert(last_departed, GUINT_TO_POINTER(entry.actor), &result->log[place]);
            own->first_departed = own->first_departed ? own->first_departed : place + 1;
        }
        if (is_departures)
            entry.key = own_indexes[entry.key];
        entry.position = own->position += entry.type == LOG_CALLBACK;
        g_array_append_val(own->part.log, entry);
    }
    return parts;
}

run_result *part_to_run(const run_part *part, const run_result *whole, uint64_t test)
{
    run_result *run = g_new0(run_result, 1);
    run->plan = plan_emptied(&whole->plan);
    run->status = whole->status;
    run->hang = whole->hang;
    run->is_log_partial = whole->is_log_partial;
    const logged_test *own = test_with_key(whole, test);
    run->tests = g_memdup2(own, sizeof *own);
    run->test_count = own != NULL;
    if (part) {
        plan_join(&run->plan, part->plan.departures, part->plan.departure_count);
        run->log_count = part->log->len;
        run->log = g_memdup2(part->log->data, run->log_count * sizeof *run->log);
    }
    return run;
}

run_result *part_of_run(const run_result *result, uint64_t test)
{
    g_autoptr(GHashTable) parts = parts_of_run(result);
    return part_to_run(g_hash_table_lookup(parts, TEST_KEY(test)), result, test);
}

GArray *tests_of_plan(const schedule *plan)
{
    GArray *tests = g_array_new(FALSE, FALSE, sizeof(uint64_t));
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < plan->departure_count; i++)
        if (g_hash_table_add(seen, TEST_KEY(plan->departures[i].test)))
            g_array_append_val(tests, plan->departures[i].test);
    return tests;
}

test_plan part_of_plan(const schedule *plan, uint64_t test)
{
    test_plan own = {0};
    for (size_t i = 0; i < plan->departure_count; i++)
        if (plan->departures[i].test == test)
            own.departures[own.departure_count++] = plan->departures[i];
    return own;
}

bool plan_join(schedule *plan, const departure *added, size_t count)
{
    if (plan->departure_count + count > MAX_DEPARTURES)
        return false;
    memcpy(plan->departures + plan->departure_count, added, count * sizeof *added);
    plan->departure_count += count;
    return true;
}

schedule plan_emptied(const schedule *plan)
{
    return (schedule){
        .max_delay_ms = plan->max_delay_ms, .has_seed = plan->has_seed, .seed = plan->seed};
}
