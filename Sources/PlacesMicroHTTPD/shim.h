// Swift cannot call variadic functions, and the names that it gives the constants depend on the library's version.
#include <microhttpd.h>

static const enum MHD_Result places_yes = MHD_YES;
static const enum MHD_Result places_no = MHD_NO;
static const enum MHD_ValueKind places_headers = MHD_HEADER_KIND;
static const enum MHD_ValueKind places_query_arguments = MHD_GET_ARGUMENT_KIND;
static const enum MHD_ConnectionNotificationCode places_connection_started = MHD_CONNECTION_NOTIFY_STARTED;

// A thread for each connection, so that a long query holds up no other. There is no time-out: the caller ends connections.
static inline struct MHD_Daemon *places_start_daemon(int listening_socket, unsigned connection_limit, size_t head_bytes,
                                                     MHD_AccessHandlerCallback on_request,
                                                     MHD_RequestCompletedCallback on_completion,
                                                     MHD_NotifyConnectionCallback on_connection, void *context) {
  return MHD_start_daemon(MHD_USE_THREAD_PER_CONNECTION | MHD_USE_POLL_INTERNAL_THREAD | MHD_USE_ITC, 0, NULL, NULL,
                          on_request, context,
                          MHD_OPTION_LISTEN_SOCKET, listening_socket,
                          MHD_OPTION_CONNECTION_LIMIT, connection_limit,
                          MHD_OPTION_CONNECTION_MEMORY_LIMIT, head_bytes,
                          MHD_OPTION_THREAD_STACK_SIZE, (size_t)8 << 20,
                          MHD_OPTION_NOTIFY_COMPLETED, on_completion, context,
                          MHD_OPTION_NOTIFY_CONNECTION, on_connection, context,
                          MHD_OPTION_END);
}

static inline int places_connection_socket(struct MHD_Connection *connection) {
  return MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
}
