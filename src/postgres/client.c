/*
 * A message's length is known only once its header is taken, and by then it may turn out that the
 * rest has not come. Waiting for it would hold back the rows at hand, and their errors. So a read
 * may stop anywhere in a message, and the next goes on from there.
 */
#include "client.h"

#include <sys/ioctl.h>

#include "libpq/pqformat.h"
#include "miscadmin.h"
#include "port/pg_bswap.h"
#include "utils/memutils.h"

#include "version.h"

enum { COPY_DATA = 'd', COPY_DONE = 'c', COPY_FAIL = 'f', FLUSH = 'H', SYNC = 'S' };
enum {
    HEADER_BYTES = 5, /* The type, and a length that counts itself. */
    /* If only one byte at a time is known to be there, a longer message is not worth it. */
    MOST_BYTEWISE = 128
};

static struct {
    StringInfo scratch;
    char header[HEADER_BYTES];
    size_t header_len; /* Of a header that is taken in part. */
    size_t owed;       /* What is still to take of a message's data. */
    size_t arrived;    /* So many bytes can surely be taken without waiting. */
    bool socket_counted;
    bool cleanup_is_due;
    MemoryContextCallback cleanup;
} client;

/* ---- Bytes ---- */

/* Encrypted bytes say too little of the plain ones that they will give. */
static size_t bytes_in_socket(void) {
    int count;
    if (MyProcPort->ssl_in_use || MyProcPort->gss || ioctl(MyProcPort->sock, FIONREAD, &count) != 0)
        return 0;
    return (size_t)count;
}

/* How many of the next `wanted` bytes can be taken without waiting. */
static inline size_t at_hand(size_t wanted) {
    if (client.arrived < wanted) {
        size_t found = buffered_input();
        if (found < wanted && !client.socket_counted) {
            found += bytes_in_socket();
            client.socket_counted = true;
        }
        client.arrived = Max(client.arrived, found);
    }
    return Min(wanted, client.arrived);
}

static inline bool take(char *to, size_t len) {
    client.arrived -= Min(len, client.arrived);
    return pq_getbytes(to, len) == 0;
}

/* ---- Messages. An error here leaves one unfinished, and the server then ends the session. ---- */

static void lose_client(const char *for_the_log) {
    if (for_the_log)
        ereport(COMMERROR, errcode(ERRCODE_PROTOCOL_VIOLATION),
                errmsg_internal("%s", _(for_the_log)));
    ereport(ERROR, errcode(ERRCODE_CONNECTION_FAILURE),
            errmsg("unexpected EOF on client connection with an open transaction"));
}

/* Returns what went wrong, or null. */
static inline const char *take_header(size_t len) {
    if (!take(client.header + client.header_len, len))
        return "unexpected EOF within message length word";
    client.header_len += len;
    if (client.header_len < HEADER_BYTES)
        return NULL;
    uint32 length;
    memcpy(&length, client.header + 1, sizeof length);
    length = pg_ntoh32(length);
    client.header_len = 0;
    if (length < sizeof length || length > PQ_LARGE_MESSAGE_LIMIT)
        return "invalid message length";
    client.owed = length - sizeof length;
    return NULL;
}

/* Returns false if it ends the data. */
static bool take_other_message(void) {
    const int type = pq_getbyte();
    if (type != EOF && type != COPY_DONE && type != COPY_FAIL && type != FLUSH && type != SYNC)
        ereport(ERROR, errcode(ERRCODE_PROTOCOL_VIOLATION),
                errmsg("unexpected message type 0x%02X during COPY from stdin", type));
    if (type == EOF || pq_getmessage(client.scratch, PQ_SMALL_MESSAGE_LIMIT) != 0)
        lose_client(NULL);
    if (type == COPY_FAIL)
        ereport(ERROR, errcode(ERRCODE_QUERY_CANCELED),
                errmsg("COPY from stdin failed: %s", pq_getmsgstring(client.scratch)));
    pq_startmsgread(); /* Taking a message has ended the read. */
    return type != COPY_DONE;
}

/* Returns false if the next message is of another type, or has not come and is not waited for. */
static inline bool find_data(bool waits) {
    while (client.owed == 0) {
        if (!waits && !at_hand(1))
            return false;
        if (client.header_len == 0 && pq_peekbyte() != COPY_DATA)
            return false;
        const size_t lacking = HEADER_BYTES - client.header_len;
        const char *mishap = take_header(waits ? lacking : at_hand(lacking));
        if (mishap)
            lose_client(mishap);
    }
    return true;
}

static inline size_t take_data(char *to, size_t len) {
    if (!take(to, len))
        lose_client("incomplete message from client");
    client.owed -= len;
    return len;
}

static size_t read_messages(char *to, size_t room) {
    client.arrived = 0;
    client.socket_counted = false;
    while (!find_data(true))
        if (!take_other_message())
            return 0;

    size_t len = take_data(to, Min(client.owed, room));
    while (len < room && find_data(false)) {
        const size_t wanted = Min(client.owed, room - len), ready = at_hand(wanted);
        if (ready == 0 || (ready == 1 && wanted > MOST_BYTEWISE))
            break;
        len += take_data(to + len, ready);
    }
    return len;
}

int client_read(void *to, int least, int most) {
    (void)least;
    HOLD_CANCEL_INTERRUPTS();
    pq_startmsgread();
    const size_t len = read_messages(to, (size_t)most);
    pq_endmsgread();
    RESUME_CANCEL_INTERRUPTS();
    return (int)len;
}

/*
 * After an error the server drops the client's further data, but it must start at a message's
 * start. This runs just before it reads again, when the error is sent and the locks are released.
 */
static void finish_message(void *unused) {
    (void)unused;
    char dropped[1024];
    pq_startmsgread();
    bool good = client.header_len == 0 || !take_header(HEADER_BYTES - client.header_len);
    for (size_t len; good && (len = Min(client.owed, sizeof dropped)) > 0; client.owed -= len)
        good = take(dropped, len);
    if (!good)
        ereport(FATAL, errcode(ERRCODE_PROTOCOL_VIOLATION),
                errmsg("terminating connection because protocol synchronization was lost"));
    pq_endmsgread();
    client.cleanup_is_due = false;
}

void client_begin(StringInfo scratch) {
    client.scratch = scratch;
    if (client.cleanup_is_due)
        return;
    client.cleanup_is_due = true;
    client.cleanup.func = finish_message;
    MemoryContextRegisterResetCallback(MessageContext, &client.cleanup);
}
