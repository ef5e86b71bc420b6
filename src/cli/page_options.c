#include "page_options.h"

#include "node_link.h"

#include <string.h>

bool command_line_has_page(const command_line *line)
{
    static const char *const other_uses[] = {"eval", "print", "test", "run", NULL};
    const char *file = line->options.args[0], *ending = file ? strrchr(file, '.') : NULL;
    return ending &&
           (!g_ascii_strcasecmp(ending, ".html") || !g_ascii_strcasecmp(ending, ".htm")) &&
           !node_link_path() && !command_line_has_any(line, other_uses);
}

char *page_options_apply(command_line *line)
{
    const char *const *args = line->options.args;
    const runtime_flag *loop = command_line_find(line, "loop");
    bool is_browser = loop && g_str_equal(loop->value, "browser");
    if (!command_line_has_page(line)) {
        bool may_click = is_browser || (!args[0] && command_line_find(line, "schedule"));
        return !may_click && command_line_find(line, "click")
                   ? g_strdup("--click needs a page: name an .html file, or add --loop=browser")
                   : NULL;
    }
    if (loop && !is_browser)
        return g_strdup_printf("%s is a page, which cannot run under --loop=%s", args[0],
                               loop->value);
    if (args[1])
        return g_strdup_printf("a page takes no arguments, and options come before it: %s",
                               args[1]);
    g_array_append_vals(line->flags, &(runtime_flag){.name = "loop", .value = "browser"}, 1);
    line->options.flags = &g_array_index(line->flags, runtime_flag, 0);
    return NULL;
}
