#include "own_glib.h"

#include <dlfcn.h>
#include <glib.h>
#include <gnu/lib-names.h>
#include <link.h>
#include <stdbool.h>
#include <string.h>

static bool copy_out(GMappedFile *file, size_t offset, void *part, size_t size)
{
    size_t length = g_mapped_file_get_length(file);
    if (offset > length || size > length - offset)
        return false;
    memcpy(part, g_mapped_file_get_contents(file) + offset, size);
    return true;
}

/* The names of dynamic symbols are in the one table of strings that is loaded. */
static bool names_gobject(GMappedFile *file)
{
    static const char mark[] = "\0g_object_";
    size_t length = g_mapped_file_get_length(file);
    ElfW(Ehdr) header;
    ElfW(Shdr) table;
    if (!copy_out(file, 0, &header, sizeof header))
        return false;
    for (size_t i = 0; i < header.e_shnum; i++)
        if (copy_out(file, header.e_shoff + i * sizeof table, &table, sizeof table) &&
            table.sh_type == SHT_STRTAB && table.sh_flags & SHF_ALLOC &&
            table.sh_offset <= length && table.sh_size <= length - table.sh_offset)
            return memmem(g_mapped_file_get_contents(file) + table.sh_offset, table.sh_size, mark,
                          sizeof mark - 1);
    return false;
}

int own_glib_flags(const char *path)
{
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, false, NULL);
    void *libc = file && names_gobject(file) ? dlopen(LIBC_SO, RTLD_NOW | RTLD_NOLOAD) : NULL;
    /* Bound to libc before a preloaded allocator, the addon would free what the other gave. */
    if (!libc || dlsym(libc, "malloc") != dlsym(RTLD_DEFAULT, "malloc"))
        return 0;
    /* It also sees libc's own `environ`, which is unset if the program has a copy of it. */
    char ***variables = dlsym(libc, "environ");
    if (variables && !*variables)
        *variables = g_get_environ();
    return RTLD_DEEPBIND;
}
