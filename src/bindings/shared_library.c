#include "bindings/shared_library.h"

#include "engine/engine.h"

#include <dlfcn.h>
#include <pthread.h>
#include <string.h>

static bool fill_table(const shared_library *library)
{
    void *handle = dlopen(library->file, RTLD_LAZY | RTLD_LOCAL);
    if (!handle)
        return false;
    for (size_t i = 0; library->names[i]; i++) {
        void *function = dlsym(handle, library->names[i]);
        if (!function)
            return false;
        memcpy((char *)library->table + i * sizeof function, (void *)&function, sizeof function);
    }
    return true;
}

bool shared_library_open(shared_library *library)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&lock);
    bool is_open = library->is_open || fill_table(library);
    library->is_open = is_open;
    pthread_mutex_unlock(&lock);
    if (!is_open)
        js_throw_error("Error", "rondo needs the system's %s for this: %s", library->file,
                       dlerror());
    return is_open;
}
