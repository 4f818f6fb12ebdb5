#include <malloc.h>
#include <signal.h>
#include <spawn.h>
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

// The same goes for these functions, and for POSIX_SPAWN_SETSID, which is 0x80.
int posix_spawn_file_actions_addchdir_np(posix_spawn_file_actions_t *actions, const char *directory);
int posix_spawn_file_actions_addclosefrom_np(posix_spawn_file_actions_t *actions, int first);

static inline int spawn_in_session(
    pid_t *child, const char *program, char *const *arguments, char *const *environment, const char *directory,
    const int *streams
) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    int code = directory ? posix_spawn_file_actions_addchdir_np(&actions, directory) : 0;
    for (int stream = 0; stream < 3 && !code; stream++) {
        code = posix_spawn_file_actions_adddup2(&actions, streams[stream], stream);
    }
    // Not every library marks its sockets to be closed.
    if (!code) code = posix_spawn_file_actions_addclosefrom_np(&actions, 3);
    sigset_t all, none;
    sigfillset(&all);
    sigemptyset(&none);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigdefault(&attributes, &all);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, 0x80 | POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK);
    if (!code) code = posix_spawn(child, program, &actions, &attributes, arguments, environment);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return code;
}
