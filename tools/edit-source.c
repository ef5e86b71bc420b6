/*
 * Edits the modules that are embedded, as rondo edits a program's, for tools/embed.mjs. Each is a
 * function's text. They come on standard input, each ended by a NUL, and leave in the same way.
 */
#include "source/source.h"

#include <stdio.h>
#include <stdlib.h>

int main(void)
{
    char *text = NULL;
    size_t capacity = 0;
    bool is_well = true;
    for (ssize_t size; is_well && (size = getdelim(&text, &capacity, '\0', stdin)) > 0;) {
        edited_source edited = source_edit((source_text){text, size - 1, false}, SOURCE_BUILT_IN,
                                           "$rondo$.host(\"\")", NULL);
        size_t length = edited.units ? edited.length : (size_t)size - 1;
        is_well = edited.status == SOURCE_ACCEPTED &&
                  fwrite(edited.units ? edited.units : text, 1, length, stdout) == length &&
                  putchar('\0') != EOF;
        if (!is_well)
            fprintf(stderr, "edit-source: cannot edit the module that begins %.200s\n", text);
        edited_source_clear(&edited);
    }
    free(text);
    return is_well && !ferror(stdin) && fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
