#include "tree_words.h"

char *words_actor(doctor_actor actor)
{
    if (actor.is_worker)
        return g_strdup_printf("worker %u (%s)", actor.number, actor.name);
    return g_strdup_printf("process %u (%s, pid %d)", actor.number, actor.name, actor.pid);
}

void words_add_whose(GString *message, const finding *found)
{
    bool is_member = found->actor.number != MAIN_ACTOR;
    if (!is_member && !found->test.file)
        return;
    const char *left = found->count > 1 ? "The first was left by" : "It was left by";
    g_string_append_printf(message, ". %s ", found->is_left_over ? left : "That is in");
    if (found->test.name)
        g_string_append_printf(message, "the test \"%s\" of ", found->test.name);
    if (found->test.file) {
        g_autofree char *file = g_path_get_basename(found->test.file);
        g_string_append_printf(message, "%s%s", file, is_member ? ", in " : "");
    }
    if (is_member) {
        g_autofree char *actor = words_actor(found->actor);
        bool was_killed = found->actor.was_stopped && found->is_left_over;
        g_string_append_printf(message, "%s%s", actor, was_killed ? ", which was killed" : "");
    }
}

static char *word_gap(const doctor_gap *gap)
{
    if (gap->reason == GAP_NOT_RONDO)
        return g_strdup_printf("`%s` was not examined, as it ran nothing in rondo that the doctor "
                               "could reach.",
                               gap->command);
    if (gap->reason == GAP_TOO_MANY)
        return g_strdup("There were too many children, workers or findings to follow them all.");
    g_autofree char *actor = words_actor(gap->actor);
    actor[0] = g_ascii_toupper(actor[0]);
    return g_strdup_printf("%s %s, so only what it had told before is known.", actor,
                           gap->reason == GAP_KILLED ? "was killed or crashed" : "did not answer");
}

char *words_gap(const diagnosis *found, guint index)
{
    g_autofree char *text = word_gap(&g_array_index(found->gaps, doctor_gap, index));
    if (found->unlisted_gaps > 0 && index + 1 == found->gaps->len)
        return g_strdup_printf("%s %zu more were out of reach.", text, found->unlisted_gaps);
    return g_steal_pointer(&text);
}
