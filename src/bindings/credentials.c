/* The user and groups that the process runs as. */
#include "runtime/binding.h"

#include <errno.h>
#include <grp.h>
#include <pwd.h>
#include <stdlib.h>
#include <unistd.h>

static js_value status_of(int result)
{
    return js_int(result < 0 ? -errno : 0);
}

static id_t id_of(js_value number)
{
    return (id_t)js_to_int64(number);
}

static js_value current_ids(js_args args)
{
    (void)args;
    js_value ids = js_object();
    bool filled =
        js_set(ids, "uid", js_number(getuid())) && js_set(ids, "euid", js_number(geteuid())) &&
        js_set(ids, "gid", js_number(getgid())) && js_set(ids, "egid", js_number(getegid()));
    return filled ? ids : NULL;
}

static js_value set_uid(js_args args)
{
    return status_of(setuid(id_of(js_arg(args, 0))));
}

static js_value set_euid(js_args args)
{
    return status_of(seteuid(id_of(js_arg(args, 0))));
}

static js_value set_gid(js_args args)
{
    return status_of(setgid(id_of(js_arg(args, 0))));
}

static js_value set_egid(js_args args)
{
    return status_of(setegid(id_of(js_arg(args, 0))));
}

static js_value get_groups(js_args args)
{
    js_bytes room = js_bytes_of(js_arg(args, 0));
    int count = getgroups((int)(room.size / sizeof(gid_t)), (gid_t *)room.data);
    return js_int(count < 0 ? -errno : count);
}

static js_value set_groups(js_args args)
{
    js_bytes groups = js_bytes_of(js_arg(args, 0));
    return status_of(setgroups(groups.size / sizeof(gid_t), (const gid_t *)groups.data));
}

static js_value init_groups(js_args args)
{
    char *user = js_to_c_string(js_arg(args, 0), NULL);
    if (!user)
        return NULL;
    js_value status = status_of(initgroups(user, id_of(js_arg(args, 1))));
    free(user);
    return status;
}

/* Only the main thread may change credentials, so these lookups need not be re-entrant. */

static js_value user_name(js_args args)
{
    const struct passwd *user = getpwuid(id_of(js_arg(args, 0)));
    return user ? js_string(user->pw_name) : js_undefined();
}

static js_value user_id(js_args args)
{
    char *name = js_to_c_string(js_arg(args, 0), NULL);
    if (!name)
        return NULL;
    const struct passwd *user = getpwnam(name);
    free(name);
    return user ? js_number(user->pw_uid) : js_undefined();
}

static js_value group_id(js_args args)
{
    char *name = js_to_c_string(js_arg(args, 0), NULL);
    if (!name)
        return NULL;
    const struct group *group = getgrnam(name);
    free(name);
    return group ? js_number(group->gr_gid) : js_undefined();
}

static const binding_function functions[] = {
    {"ids", current_ids},      {"setuid", set_uid},         {"seteuid", set_euid},
    {"setgid", set_gid},       {"setegid", set_egid},       {"getgroups", get_groups},
    {"setgroups", set_groups}, {"initgroups", init_groups}, {"userName", user_name},
    {"userId", user_id},       {"groupId", group_id},       {0},
};

BINDING("credentials", functions, NULL);
