#include <arpa/inet.h>
#include <errno.h>
#include <resolv.h>
#include <stdlib.h>

// Asks the system's resolvers, or else the one at the numeric address `server`, up to three times. It blocks, and returns
// the length of the reply, or minus errno. The resolver's state has unions and macros that Swift cannot reach.
static inline int resolver_ask(
    const char *name, int type, const char *server, int port, int seconds_each, unsigned char *reply, int size
) {
    struct __res_state state = {0};
    if (res_ninit(&state) != 0) return -ENOMEM;
    state.retrans = seconds_each;
    state.retry = 3;
    if (server) {
        int listed = state.nscount;
        for (int i = 0; i < listed; i++) {
            free(state._u._ext.nsaddrs[i]);
            state._u._ext.nsaddrs[i] = NULL;
        }
        state.nscount = 1;
        // With this set, a refusal is returned, and not taken for a reason to try the next server.
        state.pfcode = RES_PRF_REPLY;
        struct sockaddr_in four = {.sin_family = AF_INET, .sin_port = htons(port)};
        if (inet_pton(AF_INET, server, &four.sin_addr) != 1) {
            struct sockaddr_in6 *six = state._u._ext.nsaddrs[0] = calloc(1, sizeof *six);
            if (!six) return res_nclose(&state), -ENOMEM;
            *six = (struct sockaddr_in6){.sin6_family = AF_INET6, .sin6_port = htons(port)};
            inet_pton(AF_INET6, server, &six->sin6_addr);
            four.sin_family = 0;
        }
        state.nsaddr_list[0] = four;
    }
    unsigned char query[NS_PACKETSZ];
    int length = res_nmkquery(&state, ns_o_query, name, ns_c_in, type, NULL, 0, NULL, query, sizeof query);
    int result = length < 0 ? -EINVAL : res_nsend(&state, query, length, reply, size);
    if (length >= 0 && result < 0) result = -errno;
    res_nclose(&state);
    return result;
}
