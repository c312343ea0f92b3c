/*
 * Reimplements the COPY_FRONTEND case of CopyGetData (copyfromparse.c), and pq_getmessage
 * (pqcomm.c).
 *
 * Any row may fail, and the server must then find the connection at the start of a message. So a
 * message is either consumed whole or not touched. To know whether one has arrived whole we must
 * peek at it, which the socket and OpenSSL allow, but the server's receive buffer does not. So we
 * empty that buffer, and then call secure_read directly, never past a message's end.
 */
#include "client.h"

#include <sys/socket.h>

#include "libpq/pqformat.h"
#include "miscadmin.h"
#include "port/pg_bswap.h"

#include "version.h"

/* A message is its type, a length that counts itself but not the type, and its body. */
enum { COPY_DATA = 'd', COPY_DONE = 'c', COPY_FAIL = 'f', FLUSH = 'H', SYNC = 'S' };
enum { LENGTH_BYTES = 4, HEADER_BYTES = 1 + LENGTH_BYTES };

/* The latest message's body. Its cursor is past the bytes already returned. */
static StringInfo message;

/* ---- Bytes ---- */

/* Waits for at least one byte. Returns how many it took, or 0 if the client is gone. */
static int receive_some(char *to, int most) {
    /* Bytes that arrived together with the statement are in the server's receive buffer. */
    if (has_buffered_input()) {
        *to = (char)pq_getbyte();
        return 1;
    }
    MyProcPort->noblock = false;
    ssize_t len;
    do {
        errno = 0;
        len = secure_read(MyProcPort, to, (size_t)most);
    } while (len < 0 && errno == EINTR);
    if (len < 0 && errno != 0)
        ereport(COMMERROR, errcode_for_socket_access(),
                errmsg("could not receive data from client: %m"));
    return (int)Max(len, 0);
}

/* Ends the session: the server treats any error that is raised in mid-message as fatal. */
static void lose_client(const char *for_the_log) {
    if (for_the_log)
        ereport(COMMERROR, errcode(ERRCODE_PROTOCOL_VIOLATION),
                errmsg_internal("%s", _(for_the_log)));
    ereport(ERROR, errcode(ERRCODE_CONNECTION_FAILURE),
            errmsg("unexpected EOF on client connection with an open transaction"));
}

static void receive_all(char *to, int len, const char *if_cut_short) {
    for (int taken; len > 0; to += taken, len -= taken)
        if ((taken = receive_some(to, len)) == 0)
            lose_client(if_cut_short);
}

/* Copies bytes that have arrived, and leaves them to be received. Returns how many. */
static int peek(char *to, int most) {
    if (most == 0 || has_buffered_input())
        return 0;
#ifdef ENABLE_GSS
    if (be_gssapi_get_enc(MyProcPort)) /* GSSAPI offers no way to peek at decrypted bytes. */
        return 0;
#endif
#ifdef USE_OPENSSL
    /* With decrypted bytes pending, SSL_peek does not touch the socket, and so cannot fail. */
    if (MyProcPort->ssl_in_use)
        return SSL_pending(MyProcPort->ssl) > 0 ? SSL_peek(MyProcPort->ssl, to, most) : 0;
#endif
    const ssize_t len = recv(MyProcPort->sock, to, (size_t)most, MSG_PEEK | MSG_DONTWAIT);
    return (int)Max(len, 0);
}

/* ---- Messages ---- */

/* Negative if the length is invalid. */
static inline int64 body_len(const char *header) {
    uint32 length;
    memcpy(&length, header + 1, sizeof length);
    return (int64)pg_ntoh32(length) - LENGTH_BYTES;
}

/* Waits for a whole message, puts its body in `message`, and returns its type. */
static char receive_message(void) {
    char header[HEADER_BYTES];
    pq_startmsgread();
    const int header_len = receive_some(header, HEADER_BYTES);
    if (header_len == 0)
        lose_client(NULL);
    const char type = header[0];
    if (type != COPY_DATA && type != COPY_DONE && type != COPY_FAIL && type != FLUSH &&
        type != SYNC)
        ereport(ERROR, errcode(ERRCODE_PROTOCOL_VIOLATION),
                errmsg("unexpected message type 0x%02X during COPY from stdin", (uint8)type));
    receive_all(header + header_len, HEADER_BYTES - header_len,
                "unexpected EOF within message length word");

    const int64 len = body_len(header);
    const int64 limit = type == COPY_DATA ? PQ_LARGE_MESSAGE_LIMIT : PQ_SMALL_MESSAGE_LIMIT;
    if (len < 0 || LENGTH_BYTES + len > limit)
        lose_client("invalid message length");
    resetStringInfo(message);
    enlargeStringInfo(message, (int)len);
    receive_all(message->data, (int)len, "incomplete message from client");
    message->len = (int)len;
    message->data[len] = '\0';
    pq_endmsgread();
    return type;
}

/* Waits until `message` has data to hand out. False if the client has said that it is done. */
static bool await_data(void) {
    while (message->cursor == message->len) {
        const char type = receive_message();
        if (type == COPY_DONE)
            return false;
        if (type == COPY_FAIL)
            ereport(ERROR, errcode(ERRCODE_QUERY_CANCELED),
                    errmsg("COPY from stdin failed: %s", pq_getmsgstring(message)));
        if (type != COPY_DATA)
            resetStringInfo(message);
    }
    return true;
}

/* The length of the complete CopyData messages at the start of bytes[0..len). */
static int whole_messages_len(const char *bytes, int len) {
    int whole = 0;
    while (len - whole >= HEADER_BYTES && bytes[whole] == COPY_DATA) {
        const int64 body = body_len(bytes + whole);
        if (body < 0 || body > len - whole - HEADER_BYTES)
            break;
        whole += HEADER_BYTES + (int)body;
    }
    return whole;
}

/* Takes the CopyData messages that have arrived whole and fit. Returns the length of their data. */
static int take_arrived_data(char *to, int room) {
    const int whole = whole_messages_len(to, peek(to, room));
    pq_startmsgread();
    receive_all(to, whole, "incomplete message from client");
    pq_endmsgread();

    int len = 0;
    for (int at = 0, body; at < whole; at += HEADER_BYTES + body, len += body) {
        body = (int)body_len(to + at);
        memmove(to + len, to + at + HEADER_BYTES, (size_t)body);
    }
    return len;
}

void client_begin(StringInfo buffer) {
    message = buffer;
}

int client_read(void *to, int least, int most) {
    (void)least; /* For text and CSV it is 1. */
    int len = 0;
    HOLD_CANCEL_INTERRUPTS();
    if (await_data()) {
        len = Min(message->len - message->cursor, most);
        pq_copymsgbytes(message, to, len);
        len += take_arrived_data((char *)to + len, most - len);
    }
    RESUME_CANCEL_INTERRUPTS();
    return len;
}
