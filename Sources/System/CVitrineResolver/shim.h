#include <arpa/inet.h>
#include <errno.h>
#include <resolv.h>
#include <stdlib.h>
#include <unistd.h>

// The resolver's state has unions and macros that Swift cannot reach. All of these block, and fail with minus errno.

// Puts the numeric address `server` in the place of the system's resolvers.
static inline int resolver_use(res_state state, const char *server, int port) {
    for (int i = 0; i < state->nscount; i++) {
        free(state->_u._ext.nsaddrs[i]);
        state->_u._ext.nsaddrs[i] = NULL;
    }
    state->nscount = 1;
    // With this set, a refusal is returned, and not taken for a reason to try the next server.
    state->pfcode = RES_PRF_REPLY;
    state->nsaddr_list[0] = (struct sockaddr_in){.sin_family = AF_INET, .sin_port = htons(port)};
    if (inet_pton(AF_INET, server, &state->nsaddr_list[0].sin_addr) == 1) return 0;

    struct sockaddr_in6 *six = state->_u._ext.nsaddrs[0] = malloc(sizeof *six);
    if (!six) return -ENOMEM;
    *six = (struct sockaddr_in6){.sin6_family = AF_INET6, .sin6_port = htons(port)};
    state->nsaddr_list[0].sin_family = 0;
    return inet_pton(AF_INET6, server, &six->sin6_addr) == 1 ? 0 : -EINVAL;
}

// Asks one of the resolvers over TCP, where glibc itself would wait for ever. `reply` has room for any message.
static inline int resolver_ask_over_tcp(res_state state, int place, const void *query, int length, unsigned char *reply) {
    const struct sockaddr *address = state->nsaddr_list[place].sin_family
        ? (void *)&state->nsaddr_list[place] : (void *)state->_u._ext.nsaddrs[place];
    int connection = socket(address->sa_family, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (connection < 0) return -errno;
    struct timeval patience = {.tv_sec = state->retrans};
    setsockopt(connection, SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience);
    setsockopt(connection, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    socklen_t size = address->sa_family == AF_INET ? sizeof(struct sockaddr_in) : sizeof(struct sockaddr_in6);
    uint16_t count = htons(length);
    int is_whole = connect(connection, address, size) == 0 && send(connection, &count, 2, MSG_MORE | MSG_NOSIGNAL) == 2
        && send(connection, query, length, MSG_NOSIGNAL) == length && recv(connection, &count, 2, MSG_WAITALL) == 2
        && recv(connection, reply, ntohs(count), MSG_WAITALL) == ntohs(count);
    close(connection);
    return is_whole ? ntohs(count) : -ETIMEDOUT;
}

// Asks the system's resolvers, or else `server`, up to three times, and returns the length of the reply.
static inline int resolver_ask(
    const char *name, int type, const char *server, int port, int seconds_each, unsigned char *reply
) {
    struct __res_state state = {0};
    if (res_ninit(&state) != 0) return -ENOMEM;
    state.retrans = seconds_each;
    state.retry = 3;
    state.options = (state.options | RES_IGNTC) & ~RES_USEVC;
    unsigned char query[NS_PACKETSZ];
    int length = res_nmkquery(&state, ns_o_query, name, ns_c_in, type, NULL, 0, NULL, query, sizeof query);
    int result = length < 0 ? -EINVAL : server ? resolver_use(&state, server, port) : 0;
    if (result == 0 && (result = res_nsend(&state, query, length, reply, NS_MAXMSG)) < 0) result = -errno;
    if (result > 0 && ((HEADER *)reply)->tc) {
        int place = 0;
        do result = resolver_ask_over_tcp(&state, place, query, length, reply);
        while (result < 0 && ++place < state.nscount);
    }
    res_nclose(&state);
    return result;
}
