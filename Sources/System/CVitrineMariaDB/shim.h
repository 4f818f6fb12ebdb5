// Distributions differ in where they put it, and pkg-config would link it.
#if __has_include(<mariadb/mysql.h>)
#include <mariadb/mysql.h>
#else
#include <mysql/mysql.h>
#endif

#include "../on_demand.h"

#define MARIADB_FUNCTIONS(F)                                                                                           \
    F(mysql_close) F(mysql_errno) F(mysql_error) F(mysql_get_server_info) F(mysql_get_socket) F(mysql_get_ssl_cipher)  \
    F(mysql_init) F(mysql_options) F(mysql_query) F(mysql_real_connect) F(mysql_server_init) F(mysql_stmt_bind_param)  \
    F(mysql_stmt_bind_result) F(mysql_stmt_close) F(mysql_stmt_errno) F(mysql_stmt_error) F(mysql_stmt_execute)        \
    F(mysql_stmt_fetch) F(mysql_stmt_fetch_column) F(mysql_stmt_init) F(mysql_stmt_prepare) F(mysql_thread_id)

ON_DEMAND(LibMariaDB, "libmariadb.so.3", MARIADB_FUNCTIONS)
