#include "fixture.h"

#include <arpa/inet.h>

static rondo_address_lookup address_lookup;
static int last_status;

static void note_name(rondo_name_lookup *lookup, int status)
{
    assert_ok(status);
    note(lookup->host);
    note(lookup->service);
}

static void look_up_name_of(rondo_address_lookup *lookup, int status, struct addrinfo *found)
{
    static rondo_name_lookup name_lookup;
    (void)lookup;
    last_status = status;
    assert_int_equal(found == NULL, status != 0);
    if (!found)
        return;
    assert_ok(rondo_look_up_name(loop, &name_lookup, found->ai_addr, found->ai_addrlen,
                                 NI_NUMERICHOST | NI_NUMERICSERV, note_name));
    freeaddrinfo(found);
}

static void look_up(const char *host, int flags)
{
    struct addrinfo hints = {.ai_family = AF_INET, .ai_flags = flags};
    assert_ok(rondo_look_up_addresses(loop, &address_lookup, host, "80", &hints, look_up_name_of));
    assert_ok(rondo_loop_run(loop, RONDO_RUN_DEFAULT));
}

TEST(localhost_is_found)
{
    look_up("localhost", 0);
    assert_log("127.0.0.1 80");
}

TEST(a_failure_has_a_number_of_its_own)
{
    look_up("localhost", AI_NUMERICHOST);
    assert_int_equal(last_status, RONDO_EAI_NONAME);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        LOOP_TEST(localhost_is_found),
        LOOP_TEST(a_failure_has_a_number_of_its_own),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
