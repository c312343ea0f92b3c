#include "input.h"

#include "commands/progress.h"
#include "libpq/libpq.h"
#include "libpq/pqformat.h"
#include "libpq/protocol.h"
#include "miscadmin.h"
#include "utils/backend_progress.h"
#include "utils/memutils.h"

input input_open(CopyFromState copy) {
    if (copy->copy_src == COPY_FRONTEND)
        return (input){.message = copy->fe_msgbuf};
    return (input){.file = copy->copy_file, .buffer = copy->raw_buf};
}

static size_t read_file(input *in, const char **bytes) {
    const size_t len = fread(in->buffer, 1, RAW_BUF_SIZE, in->file);
    if (ferror(in->file))
        ereport(ERROR, errcode_for_file_access(), errmsg("could not read from COPY file: %m"));
    *bytes = in->buffer;
    return len;
}

static bool may_come_during_copy(int type) {
    return type == PqMsg_CopyData || type == PqMsg_CopyDone || type == PqMsg_CopyFail ||
           type == PqMsg_Flush || type == PqMsg_Sync;
}

/* Returns the message's type. A cancel must wait for its end, or the protocol would be lost. */
static int receive(StringInfo message) {
    HOLD_CANCEL_INTERRUPTS();
    pq_startmsgread();
    const int type = pq_getbyte();
    if (type != EOF && !may_come_during_copy(type))
        ereport(ERROR, errcode(ERRCODE_PROTOCOL_VIOLATION),
                errmsg("unexpected message type 0x%02X during COPY from stdin", type));
    const int limit = type == PqMsg_CopyData ? PQ_LARGE_MESSAGE_LIMIT : PQ_SMALL_MESSAGE_LIMIT;
    if (type == EOF || pq_getmessage(message, limit) != 0)
        ereport(ERROR, errcode(ERRCODE_CONNECTION_FAILURE),
                errmsg("unexpected EOF on client connection with an open transaction"));
    RESUME_CANCEL_INTERRUPTS();
    return type;
}

static size_t read_client(input *in, const char **bytes) {
    StringInfo message = in->message;
    while (message->cursor == message->len) {
        const int type = receive(message);
        if (type == PqMsg_CopyDone)
            return 0;
        if (type == PqMsg_CopyFail)
            ereport(ERROR, errcode(ERRCODE_QUERY_CANCELED),
                    errmsg("COPY from stdin failed: %s", pq_getmsgstring(message)));
        if (type != PqMsg_CopyData)
            resetStringInfo(message);
    }
    const int len = Min(message->len - message->cursor, RAW_BUF_SIZE);
    *bytes = pq_getmsgbytes(message, len);
    return (size_t)len;
}

size_t input_read(input *in, const char **bytes) {
    *bytes = "";
    if (in->ended)
        return 0;
    const size_t len = in->file ? read_file(in, bytes) : read_client(in, bytes);
    in->ended = len == 0;
    in->bytes_read += (int64)len;
    pgstat_progress_update_param(PROGRESS_COPY_BYTES_PROCESSED, in->bytes_read);
    return len;
}

void input_drain(input *in) {
    for (const char *bytes; !in->file && !in->ended; in->ended = read_client(in, &bytes) == 0)
        CHECK_FOR_INTERRUPTS();
}
