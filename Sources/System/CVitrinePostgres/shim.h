// Distributions differ in where they put it, and pkg-config would link it.
#if __has_include(<postgresql/libpq-fe.h>)
#include <postgresql/libpq-fe.h>
#else
#include <libpq-fe.h>
#endif

#include "../on_demand.h"

#define POSTGRES_FUNCTIONS(F)                                                                                          \
    F(PQcancel) F(PQclear) F(PQconnectPoll) F(PQconnectStartParams) F(PQconsumeInput) F(PQerrorMessage) F(PQfinish)    \
    F(PQflush) F(PQfmod) F(PQfname) F(PQfreeCancel) F(PQftable) F(PQftype) F(PQgetCancel) F(PQgetisnull)               \
    F(PQgetResult) F(PQgetvalue) F(PQisBusy) F(PQnfields) F(PQnparams) F(PQresultErrorField)                           \
    F(PQresultStatus) F(PQsendDescribePrepared) F(PQsendPrepare) F(PQsendQuery) F(PQsendQueryPrepared)                 \
    F(PQsetnonblocking) F(PQsetNoticeProcessor) F(PQsetSingleRowMode) F(PQsocket) F(PQstatus)

ON_DEMAND(LibPQ, "libpq.so.5", POSTGRES_FUNCTIONS)
