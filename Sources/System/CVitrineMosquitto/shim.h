#include <mosquitto.h>
#include <mqtt_protocol.h>

#include "../on_demand.h"

#define MOSQUITTO_FUNCTIONS(F)                                                                                         \
    F(mosquitto_connect) F(mosquitto_connect_callback_set) F(mosquitto_destroy) F(mosquitto_disconnect)                \
    F(mosquitto_int_option) F(mosquitto_lib_init) F(mosquitto_loop_misc) F(mosquitto_loop_read)                        \
    F(mosquitto_loop_write) F(mosquitto_message_callback_set) F(mosquitto_new) F(mosquitto_publish)                    \
    F(mosquitto_publish_v5_callback_set) F(mosquitto_reason_string) F(mosquitto_socket)                                \
    F(mosquitto_subscribe_callback_set) F(mosquitto_subscribe_v5) F(mosquitto_unsubscribe)                             \
    F(mosquitto_unsubscribe_callback_set) F(mosquitto_user_data_set) F(mosquitto_username_pw_set)                      \
    F(mosquitto_void_option) F(mosquitto_want_write)

ON_DEMAND(LibMosquitto, "libmosquitto.so.1", MOSQUITTO_FUNCTIONS)
