#include <qrencode.h>

#include "../on_demand.h"

#define QR_FUNCTIONS(F) F(QRcode_encodeString8bit) F(QRcode_free)

ON_DEMAND(LibQR, "libqrencode.so.4", QR_FUNCTIONS)
