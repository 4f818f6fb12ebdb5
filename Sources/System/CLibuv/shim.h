#include <malloc.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>
#include <uv.h>

// Swift imports glibc without its GNU extensions, so these two are reached by number.

static inline int accept_nonblocking(int listener, struct sockaddr_storage *peer) {
    socklen_t size = sizeof *peer;
    return (int)syscall(SYS_accept4, listener, peer, &size, SOCK_NONBLOCK | SOCK_CLOEXEC);
}

static inline int limit_address_space(int process, uint64_t bytes) {
    uint64_t limit[2] = {bytes, bytes};
    return (int)syscall(SYS_prlimit64, process, RLIMIT_AS, limit, NULL);
}
