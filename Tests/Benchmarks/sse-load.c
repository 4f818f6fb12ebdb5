/* sse-load: fan-out load generator for any Server-Sent Events server (Linux, libc only).
 *
 *   cc -O2 -o sse-load sse-load.c
 *
 * Opens N subscribers, POSTs M messages over one keep-alive connection, and prints one JSON line.
 * Each {{marker}} in the body becomes ~<8 hex: sequence><12 hex: send time in us>~ (22 bytes that
 * JSON, HTML and URL encoding all leave alone). Streams are de-chunked and then scanned byte by
 * byte, so neither the SSE framing nor the place where a read ends matters.
 *
 * A server may skip messages (received < expected); only the last must reach every reader.
 * Exit status: 0 success, 1 the run failed (see "error"), 2 bad usage or a local failure.
 */
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <ctype.h>
#include <errno.h>
#include <getopt.h>
#include <netinet/tcp.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

static const char USAGE[] =
    "usage: sse-load --subscribe URL --publish URL [options]    URL: http://127.x.x.x:PORT/path\n"
    "  --body TEMPLATE  POST body containing {{marker}} (default {\"value\":\"{{marker}}\"})\n"
    "  --header 'K: V'  publisher header, repeatable (Content-Type defaults to application/json)\n"
    "  --clients N      reading subscribers (100)\n"
    "  --messages M     publishes (100)\n"
    "  --rate R         publishes a second; 0 = the next once every client has the last (0).\n"
    "                   Latency counts from when a publish was due; use 1000000 for a burst\n"
    "  --snapshot E     a reader counts as connected after E events; 0 = after the headers (0)\n"
    "  --tokens T       subscribers take turns with the bearer tokens reader-0 to reader-(T-1) (0)\n"
    "  --stalled K      extra subscribers that never read (0)\n"
    "  --pid PID        server process to measure, repeatable; start it fresh for memory figures\n"
    "  --timeout S      limit on the whole run, in seconds (60)";

#define PLACEHOLDER "{{marker}}"
enum { MARKER_DIGITS = 20, MAX_PIDS = 64, CONNECT_WINDOW = 128, BUCKETS = 128 * 40 };

typedef struct { struct sockaddr_in addr; char host[32]; const char *path; } Url;
typedef struct { double cpu_us; long pss_kb; } Usage;
typedef enum { STATUS, HEADERS, BODY, CHUNK_SIZE, CHUNK_DATA, CHUNK_END, TRAILERS, DONE } State;
typedef struct {
    int fd, status;
    State state;                /* position in the HTTP response */
    bool stalled, requested, chunked, closing;
    int64_t left;               /* bytes left in the body or chunk; -1 = until the peer closes */
    int line_len, marker_len;   /* marker_len is -1 outside a marker */
    char line[64], marker[MARKER_DIGITS + 1];
    long events_awaited;        /* what is left of its snapshot */
    bool at_line_start;
    long last_seq;              /* newest message seen; messages count from 1 */
} Conn;

static Url sub_url, pub_url;
static const char *body = "{\"value\":\"" PLACEHOLDER "\"}", *error;
static char headers[8192];
static long clients = 100, messages = 100, snapshot, stalled, tokens, pids[MAX_PIDS], pid_count;
static double rate, timeout_s = 60;

static int epoll_fd;
static Conn publisher = {.fd = -1};
static char *request;           /* the publish in flight */
static size_t request_len, request_sent;
static long connected, stalled_connected, published, answered, *seen_by;
static int64_t epoch, *sent_at, received, repeats, wire_bytes, last_delivery, max_latency;
static int64_t histogram[BUCKETS];

static _Noreturn void die(const char *why) { fprintf(stderr, "%s\n", why); exit(2); }
static _Noreturn void die_errno(const char *what) { perror(what); exit(2); }
static void fail(const char *why) { if (!error) error = why; }
static double per(double total, double count) { return count > 0 ? total / count : 0; }

static int64_t now_us(void) {
    struct timespec t;
    clock_gettime(CLOCK_MONOTONIC, &t);
    return t.tv_sec * 1000000LL + t.tv_nsec / 1000 - epoch;
}

/* ---- Measurement ---- */

/* Log-linear histogram: 128 buckets for each power of two, so within 1% of the true value. */
static void record_latency(int64_t us) {
    int shift = 0;
    while (us >> shift >= 256) shift++;
    histogram[shift * 128 + (us >> shift)]++;
    if (us > max_latency) max_latency = us;
}

static double percentile_ms(double fraction) {
    int64_t sum = 0;
    for (int i = 0; i < BUCKETS && received; i++) {
        if ((sum += histogram[i]) < fraction * received) continue;
        int shift = i < 256 ? 0 : i / 128 - 1;
        return ((int64_t)(i - shift * 128) << shift) / 1e3;
    }
    return 0;
}

static bool read_proc(long pid, const char *name, char *text, size_t size) {
    snprintf(text, size, "/proc/%ld/%s", pid, name);
    FILE *file = fopen(text, "r");
    if (!file) return false;
    text[fread(text, 1, size - 1, file)] = 0;
    fclose(file);
    return true;
}

/* Sums over every --pid. PSS leaves out the kernel's socket memory. */
static Usage server_usage(void) {
    Usage sum = {0};
    for (int i = 0; i < pid_count; i++) {
        char text[4096], *p;
        clockid_t clock;
        struct timespec cpu;
        if (clock_getcpuclockid(pids[i], &clock) || clock_gettime(clock, &cpu) ||
            !read_proc(pids[i], "smaps_rollup", text, sizeof text) || !(p = strstr(text, "\nPss:"))) {
            fail("cannot read a --pid from /proc");
            continue;
        }
        sum.cpu_us += cpu.tv_sec * 1e6 + cpu.tv_nsec / 1e3;
        sum.pss_kb += atol(p + 5);
    }
    return sum;
}

/* ---- Reading responses ---- */

static void on_marker(Conn *c, int64_t now) {
    int64_t sent = strtoll(c->marker + 8, NULL, 16);
    c->marker[8] = 0;
    long seq = strtol(c->marker, NULL, 16);
    if (seq < 1 || seq > published || sent != sent_at[seq] + epoch)
        return;                                       /* replayed from an earlier run */
    if (seq <= c->last_seq) { repeats++; return; }    /* duplicate or out of order */
    c->last_seq = seq;
    seen_by[seq]++;
    received++;
    last_delivery = now;
    record_latency(now - sent_at[seq]);
}

static void scan_for_markers(Conn *c, const char *p, const char *end, int64_t now) {
    for (; p < end; p++) {
        if (c->marker_len < 0 && !(p = memchr(p, '~', end - p))) return;
        if (*p == '~') {
            if (c->marker_len == MARKER_DIGITS) on_marker(c, now);
            c->marker_len = 0;
        } else if (c->marker_len < MARKER_DIGITS && isxdigit((unsigned char)*p)) {
            c->marker[c->marker_len++] = *p;
        } else {
            c->marker_len = -1;
        }
    }
}

/* A blank line ends an event. */
static void count_snapshot_events(Conn *c, const char *p, const char *end) {
    for (; p < end && c->events_awaited > 0; p++) {
        if (*p == '\n' && c->at_line_start && --c->events_awaited == 0) connected++;
        if (*p != '\r') c->at_line_start = *p == '\n';
    }
}

static void on_headers_end(Conn *c) {
    if (c->status / 100 == 1) { c->state = STATUS; return; }
    c->state = c->chunked ? CHUNK_SIZE : c->left == 0 || c->status == 204 ? DONE : BODY;
    if (c->status / 100 != 2) fail(c == &publisher ? "publish was refused" : "subscribe was refused");
    else if (c != &publisher && (c->events_awaited = snapshot) == 0) connected++;
}

static void on_line(Conn *c, const char *line) {
    switch (c->state) {
    case STATUS:
        if (sscanf(line, "HTTP/%*s %d", &c->status) != 1) fail("response is not HTTP");
        c->state = HEADERS, c->left = -1, c->chunked = false;
        c->closing = !strncmp(line, "HTTP/1.0", 8);
        break;
    case HEADERS:
        if (!*line) on_headers_end(c);
        else if (!strncasecmp(line, "content-length:", 15)) c->left = atoll(line + 15);
        else if (!strncasecmp(line, "transfer-encoding:", 18)) c->chunked = strcasestr(line, "chunked");
        else if (!strncasecmp(line, "connection:", 11)) c->closing = strcasestr(line, "close");
        break;
    case CHUNK_SIZE:
        c->left = strtoll(line, NULL, 16);
        c->state = c->left > 0 ? CHUNK_DATA : TRAILERS;
        break;
    case CHUNK_END: c->state = CHUNK_SIZE; break;
    default: if (!*line) c->state = DONE;
    }
}

/* Incremental HTTP response parser; keeps only the start of each header line. */
static void feed(Conn *c, const char *p, const char *end, int64_t now) {
    while (p < end && c->state != DONE) {
        if (c->state == BODY || c->state == CHUNK_DATA) {
            int64_t n = c->left >= 0 && c->left < end - p ? c->left : end - p;
            count_snapshot_events(c, p, p + n);
            if (c != &publisher) scan_for_markers(c, p, p + n, now);
            p += n;
            if (c->left > 0 && (c->left -= n) == 0) c->state = c->state == BODY ? DONE : CHUNK_END;
            continue;
        }
        char ch = *p++;
        if (ch == '\n') {
            c->line[c->line_len] = 0;
            c->line_len = 0;
            on_line(c, c->line);
        } else if (ch != '\r' && c->line_len < (int)sizeof c->line - 1) {
            c->line[c->line_len++] = ch;
        }
    }
}

/* ---- Connections ---- */

static void watch(Conn *c, int op, uint32_t events) {
    struct epoll_event event = {.events = events, .data.ptr = c};
    if (epoll_ctl(epoll_fd, op, c->fd, &event)) die_errno("epoll_ctl");
}

static void open_conn(Conn *c, const Url *url, long index, bool stall) {
    *c = (Conn){.fd = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK, 0), .stalled = stall, .marker_len = -1};
    if (c->fd < 0) die_errno("socket");
    int on = 1, small = 4096;
    struct linger reset = {1, 0};                     /* leave no TIME_WAIT for the next run */
    setsockopt(c->fd, SOL_SOCKET, SO_LINGER, &reset, sizeof reset);
    setsockopt(c->fd, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
    setsockopt(c->fd, IPPROTO_IP, IP_BIND_ADDRESS_NO_PORT, &on, sizeof on);
    if (stall) setsockopt(c->fd, SOL_SOCKET, SO_RCVBUF, &small, sizeof small);
    /* A new loopback source address every 10,000 clients, so source ports never run short. */
    struct sockaddr_in from = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK + index / 10000)}};
    if (bind(c->fd, (void *)&from, sizeof from)) die_errno("bind");
    if (connect(c->fd, (void *)&url->addr, sizeof url->addr) && errno != EINPROGRESS) fail("cannot connect");
    watch(c, EPOLL_CTL_ADD, EPOLLOUT);
}

static void send_subscribe(Conn *c) {
    static long subscribers;
    char text[4096], token[64] = "";
    if (tokens) snprintf(token, sizeof token, "Authorization: Bearer reader-%ld\r\n", subscribers++ % tokens);
    int n = snprintf(text, sizeof text, "GET %s HTTP/1.1\r\nHost: %s\r\nAccept: text/event-stream\r\n%s\r\n",
                     sub_url.path, sub_url.host, token);
    if (send(c->fd, text, n, MSG_NOSIGNAL) != n) { fail("cannot connect"); return; }
    c->requested = true;
    stalled_connected += c->stalled;
    watch(c, c->stalled ? EPOLL_CTL_DEL : EPOLL_CTL_MOD, EPOLLIN);
}

static void send_publish(Conn *c) {
    ssize_t n = send(c->fd, request + request_sent, request_len - request_sent, MSG_NOSIGNAL);
    if (n < 0 && errno != EAGAIN) fail("cannot send a publish");
    if (n > 0) request_sent += n;
    c->requested = request_sent == request_len;
    watch(c, EPOLL_CTL_MOD, c->requested ? EPOLLIN : EPOLLOUT);
}

static void publish(int64_t due) {
    char marker[40], *text;
    size_t len;
    sent_at[++published] = due;
    snprintf(marker, sizeof marker, "~%08lx%012llx~", published, (long long)(due + epoch));
    FILE *out = open_memstream(&text, &len);
    const char *rest = body;
    for (const char *hit; (hit = strstr(rest, PLACEHOLDER)); rest = hit + strlen(PLACEHOLDER))
        fprintf(out, "%.*s%s", (int)(hit - rest), rest, marker);
    fputs(rest, out);
    fclose(out);
    free(request);
    int n = asprintf(&request, "POST %s HTTP/1.1\r\nHost: %s\r\n%s%sContent-Length: %zu\r\n\r\n%s",
                     pub_url.path, pub_url.host, headers,
                     strcasestr(headers, "content-type:") ? "" : "Content-Type: application/json\r\n", len, text);
    if (n < 0) die("out of memory");
    free(text);
    request_len = n, request_sent = 0;
    if (publisher.fd < 0) open_conn(&publisher, &pub_url, 0, false);
    else send_publish(&publisher);
}

static void on_readable(Conn *c) {
    static char buffer[65536];
    ssize_t n = recv(c->fd, buffer, sizeof buffer, 0);
    if (n < 0 && errno == EAGAIN) return;
    if (n > 0) feed(c, buffer, buffer + n, now_us());
    bool over = n <= 0;
    if (c != &publisher) {
        if (n > 0) wire_bytes += n;
        over |= c->state == DONE;
        if (over && c->last_seq < messages) fail("server closed a reading client");
    } else if (c->state == DONE || (over && c->state == BODY && c->left < 0)) {
        answered++;
        c->state = STATUS;
        over |= c->closing;
    } else if (over && answered < published) {
        fail("publish got no answer");
    }
    if (over) { close(c->fd); c->fd = -1; }
}

/* Naps rather than blocking in epoll_wait: on loopback, waking a blocked reader is charged to the
 * server's write(), which would inflate its CPU time. The nap adds about 0.1 ms to latency. */
static void poll_once(void) {
    struct epoll_event events[256];
    int n = epoll_wait(epoll_fd, events, 256, 0);
    for (int i = 0; i < n; i++) {
        Conn *c = events[i].data.ptr;
        if (c->requested) on_readable(c);
        else if (c == &publisher) send_publish(c);
        else send_subscribe(c);
    }
    if (n <= 0) usleep(50);
    if (now_us() > timeout_s * 1e6) fail("timeout");
}

/* ---- Options ---- */

/* Takes only http://127.x.x.x or http://localhost. Names are never resolved. */
static bool parse_url(const char *text, Url *url) {
    if (strncmp(text, "http://", 7) || strlen(text) > 2048 || strpbrk(text, " \r\n")) return false;
    size_t len = strcspn(text += 7, "/");
    if (len >= sizeof url->host) return false;
    snprintf(url->host, sizeof url->host, "%.*s", (int)len, text);
    url->path = text[len] ? text + len : "/";
    char name[sizeof url->host], *end = "", *colon = strchr(strcpy(name, url->host), ':');
    long port = 80;
    if (colon) { *colon = 0; port = strtol(colon + 1, &end, 10); }
    url->addr = (struct sockaddr_in){.sin_family = AF_INET, .sin_port = htons(port)};
    return !*end && port > 0 && port < 65536 &&
           inet_pton(AF_INET, strcmp(name, "localhost") ? name : "127.0.0.1", &url->addr.sin_addr) == 1 &&
           ntohl(url->addr.sin_addr.s_addr) >> 24 == 127;
}

static double number(double min, double max) {
    char *end;
    double value = strtod(optarg, &end);
    if (end == optarg || *end || !(value >= min && value <= max)) die(USAGE);
    return value;
}

static void parse_options(int argc, char **argv) {
    static const struct option options[] = {
        {"subscribe", 1, 0, 's'}, {"publish", 1, 0, 'p'},  {"body", 1, 0, 'b'}, {"header", 1, 0, 'h'},
        {"clients", 1, 0, 'c'},   {"messages", 1, 0, 'm'}, {"rate", 1, 0, 'r'}, {"stalled", 1, 0, 'k'},
        {"pid", 1, 0, 'i'},       {"timeout", 1, 0, 't'},  {"snapshot", 1, 0, 'e'},
        {"tokens", 1, 0, 'o'},    {0}};
    for (int opt; (opt = getopt_long(argc, argv, "", options, NULL)) != -1;) switch (opt) {
        case 's': case 'p':
            if (!parse_url(optarg, opt == 's' ? &sub_url : &pub_url))
                die("refused: the target must be loopback, as in http://127.0.0.1:PORT/path");
            break;
        case 'h':
            if (strlen(headers) + strlen(optarg) + 3 > sizeof headers) die("headers too long");
            strcat(strcat(headers, optarg), "\r\n");
            break;
        case 'i':
            if (pid_count == MAX_PIDS) die("too many --pid options");
            pids[pid_count++] = number(1, 1e9);
            break;
        case 'b': body = optarg; break;
        case 'c': clients = number(1, 1e6); break;
        case 'm': messages = number(1, 1e7); break;
        case 'e': snapshot = number(0, 1e6); break;
        case 'k': stalled = number(0, 1e6); break;
        case 'o': tokens = number(0, 1e6); break;
        case 'r': rate = number(0, 1e9); break;
        case 't': timeout_s = number(0.1, 86400); break;
        default: die(USAGE);
    }
    if (optind < argc || !sub_url.path || !pub_url.path) die(USAGE);
    if (!strstr(body, PLACEHOLDER)) die("--body must contain " PLACEHOLDER);
}

int main(int argc, char **argv) {
    parse_options(argc, argv);
    long total = clients + stalled;
    struct rlimit files;
    getrlimit(RLIMIT_NOFILE, &files);
    files.rlim_cur = files.rlim_max;
    if (setrlimit(RLIMIT_NOFILE, &files) || files.rlim_cur < (rlim_t)total + 16)
        die("the open-file limit is too low for that many clients");
    Conn *conns = calloc(total, sizeof *conns);
    sent_at = calloc(messages + 1, sizeof *sent_at);
    seen_by = calloc(messages + 1, sizeof *seen_by);
    if (!conns || !sent_at || !seen_by || (epoll_fd = epoll_create1(0)) < 0) die_errno("setup");
    Usage idle = server_usage();
    epoch = now_us();

    /* Connect, stalled clients first. A reader counts once its snapshot has arrived. */
    for (long opened = 0; !error && connected + stalled_connected < total; poll_once())
        for (; opened < total && opened - connected - stalled_connected < CONNECT_WINDOW; opened++)
            open_conn(&conns[opened], &sub_url, opened, opened < stalled);
    int64_t connect_us = now_us();
    while (!error && now_us() < connect_us + 500000) poll_once();   /* let greetings arrive */
    Usage loaded = server_usage();

    /* Publish. One POST is in flight at a time, so the server sees the messages in order. */
    int64_t greeting_bytes = wire_bytes, start = now_us();
    clock_t own_cpu = clock();
    Usage halfway = {0};        /* only with stalled readers, since reading it holds up a large audience */
    for (last_delivery = start; !error && (seen_by[messages] < clients || answered < messages); poll_once()) {
        if (published == messages || answered < published) continue;
        if (stalled && !halfway.pss_kb && published >= messages / 2) halfway = server_usage();
        int64_t now = now_us();
        if (rate == 0 && (published == 0 || seen_by[published] == clients)) publish(now);
        else if (rate > 0 && now - start >= published * 1e6 / rate) publish(start + published * 1e6 / rate);
    }
    own_cpu = clock() - own_cpu;
    Usage after = server_usage();

    double seconds = (last_delivery - start) / 1e6;
    printf("{\"ok\":%s,\"error\":\"%s\",\"clients\":%ld,\"connected\":%ld,\"stalled\":%ld,\"connect_ms\":%.1f,"
           "\"connect_cpu_us_per_client\":%.1f,\"published\":%ld,\"expected\":%ld,\"received\":%lld,"
           "\"repeats\":%lld,\"got_last\":%ld,",
           error ? "false" : "true", error ? error : "", clients, connected, stalled_connected, connect_us / 1e3,
           per(loaded.cpu_us - idle.cpu_us, connected + stalled_connected),
           published, clients * messages, (long long)received, (long long)repeats, seen_by[messages]);
    printf("\"p50_ms\":%.2f,\"p99_ms\":%.2f,\"max_ms\":%.2f,\"seconds\":%.3f,\"deliveries_per_s\":%.0f,"
           "\"cpu_us_per_delivery\":%.3f,\"load_us_per_delivery\":%.3f,",
           percentile_ms(0.5), percentile_ms(0.99), max_latency / 1e3, seconds, per(received, seconds),
           per(after.cpu_us - loaded.cpu_us, received), per(own_cpu * 1e6 / CLOCKS_PER_SEC, received));
    printf("\"pss_idle_kb\":%ld,\"pss_clients_kb\":%ld,\"pss_halfway_kb\":%ld,\"pss_end_kb\":%ld,"
           "\"wire_bytes_per_delivery\":%.1f}\n",
           idle.pss_kb, loaded.pss_kb, halfway.pss_kb, after.pss_kb, per(wire_bytes - greeting_bytes, received));
    free(conns);
    return error ? 1 : 0;
}
