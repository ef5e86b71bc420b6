/* Facts about the machine and the user that take a system call. */
#include "record/effects.h"
#include "runtime/binding.h"

#include <arpa/inet.h>
#include <errno.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <netpacket/packet.h>
#include <pwd.h>
#include <sched.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/utsname.h>
#include <unistd.h>

enum { PASSWD_ENTRY_SIZE = 16 * 1024, MAC_SIZE = 6 };

static js_value system_names(js_args args)
{
    (void)args;
    struct utsname names;
    if (uname(&names) < 0)
        return js_int(-errno);
    js_value result = js_object();
    bool filled = js_set(result, "type", js_string(names.sysname)) &&
                  js_set(result, "hostname", js_string(names.nodename)) &&
                  js_set(result, "release", js_string(names.release)) &&
                  js_set(result, "version", js_string(names.version)) &&
                  js_set(result, "machine", js_string(names.machine));
    return filled ? result : NULL;
}

static js_value bytes_as_text(const char *bytes)
{
    return bytes ? js_string_from_latin1(bytes, strlen(bytes)) : js_null();
}

static js_value user(js_args args)
{
    (void)args;
    char strings[PASSWD_ENTRY_SIZE];
    struct passwd entry, *found;
    int error = getpwuid_r(geteuid(), &entry, strings, sizeof strings, &found);
    if (!found)
        return js_int(error ? -error : -ENOENT);
    js_value result = js_object();
    bool filled = js_set(result, "uid", js_number(entry.pw_uid)) &&
                  js_set(result, "gid", js_number(entry.pw_gid)) &&
                  js_set(result, "username", bytes_as_text(entry.pw_name)) &&
                  js_set(result, "homedir", bytes_as_text(entry.pw_dir)) &&
                  js_set(result, "shell", bytes_as_text(entry.pw_shell));
    return filled ? result : NULL;
}

static js_value usable_processors(js_args args)
{
    (void)args;
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return js_int(CPU_COUNT(&allowed));
    return js_number((double)sysconf(_SC_NPROCESSORS_ONLN));
}

static js_value get_priority(js_args args)
{
    errno = 0;
    int priority = getpriority(PRIO_PROCESS, js_to_int(js_arg(args, 0)));
    if (errno != 0)
        return js_int(-errno);
    js_value result = js_object();
    return js_set(result, "priority", js_int(priority)) ? result : NULL;
}

static js_value set_priority(js_args args)
{
    int failed = setpriority(PRIO_PROCESS, js_to_int(js_arg(args, 0)), js_to_int(js_arg(args, 1)));
    return js_int(failed ? -errno : 0);
}

/* The mask's own family is not always set, so the caller names it. */
static const uint8_t *ip_of(const struct sockaddr *address, int family)
{
    return family == AF_INET ? (const uint8_t *)&((const struct sockaddr_in *)address)->sin_addr
                             : ((const struct sockaddr_in6 *)address)->sin6_addr.s6_addr;
}

static js_value ip_text(const struct sockaddr *address, int family)
{
    char text[INET6_ADDRSTRLEN];
    return inet_ntop(family, ip_of(address, family), text, sizeof text) ? js_string(text)
                                                                        : js_string("");
}

static int prefix_length(const struct sockaddr *mask, int family)
{
    size_t size = family == AF_INET ? sizeof(struct in_addr) : sizeof(struct in6_addr);
    int bits = 0;
    for (size_t i = 0; i < size; i++)
        bits += __builtin_popcount(ip_of(mask, family)[i]);
    return bits;
}

/* An alias such as "eth0:1" has the address of its device. */
static js_value mac_of(const struct ifaddrs *all, const char *name)
{
    size_t length = strcspn(name, ":");
    for (const struct ifaddrs *link = all; link; link = link->ifa_next) {
        if (link->ifa_addr && link->ifa_addr->sa_family == AF_PACKET &&
            strncmp(link->ifa_name, name, length) == 0 && link->ifa_name[length] == '\0')
            return js_buffer_copy(((const struct sockaddr_ll *)link->ifa_addr)->sll_addr, MAC_SIZE);
    }
    return js_buffer_copy((uint8_t[MAC_SIZE]){0}, MAC_SIZE);
}

static js_value describe_address(const struct ifaddrs *all, const struct ifaddrs *entry)
{
    int family = entry->ifa_addr->sa_family;
    js_value result = js_object();
    bool filled = js_set(result, "name", js_string(entry->ifa_name)) &&
                  js_set(result, "address", ip_text(entry->ifa_addr, family)) &&
                  js_set(result, "netmask", ip_text(entry->ifa_netmask, family)) &&
                  js_set(result, "prefix", js_int(prefix_length(entry->ifa_netmask, family))) &&
                  js_set(result, "mac", mac_of(all, entry->ifa_name)) &&
                  js_set(result, "internal", js_boolean(entry->ifa_flags & IFF_LOOPBACK));
    if (filled && family == AF_INET6) {
        uint32_t scope = ((const struct sockaddr_in6 *)entry->ifa_addr)->sin6_scope_id;
        filled = js_set(result, "scopeid", js_number(scope));
    }
    return filled ? result : NULL;
}

static bool is_live_address(const struct ifaddrs *entry)
{
    const unsigned live = IFF_UP | IFF_RUNNING;
    return (entry->ifa_flags & live) == live && entry->ifa_addr && entry->ifa_netmask &&
           (entry->ifa_addr->sa_family == AF_INET || entry->ifa_addr->sa_family == AF_INET6);
}

static js_value addresses(js_args args)
{
    (void)args;
    struct ifaddrs *all;
    if (getifaddrs(&all) < 0)
        return js_int(-errno);
    js_value list = js_array(NULL, 0);
    uint32_t count = 0;
    for (const struct ifaddrs *entry = all; entry && list; entry = entry->ifa_next) {
        if (is_live_address(entry) && !js_set_index(list, count++, describe_address(all, entry)))
            list = NULL;
    }
    freeifaddrs(all);
    return list;
}

static js_value cache_folder(js_args args)
{
    (void)args;
    const char *folder = effects_cache_folder();
    return js_string(folder ? folder : "");
}

static const binding_function functions[] = {
    {"names", system_names},
    {"user", user},
    {"usableProcessors", usable_processors},
    {"getPriority", get_priority},
    {"setPriority", set_priority},
    {"addresses", addresses},
    {"cacheFolder", cache_folder},
    {0},
};

BINDING("os", functions, NULL);
