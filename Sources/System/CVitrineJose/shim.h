#include <jose/jose.h>

#include "../on_demand.h"

#define JOSE_FUNCTIONS(F) F(jose_cfg) F(jose_cfg_decref) F(jose_cfg_set_err_func) F(jose_jws_ver)

ON_DEMAND(LibJose, "libjose.so.0", JOSE_FUNCTIONS)

// libjose would otherwise print each refusal on standard error.
static inline void jose_keep_quiet(void *misc, const char *file, int line, uint64_t error, const char *format,
                                   va_list arguments) {}

// Whether a key has made a signature. Both are JSON: a JWS in its flattened form, and one JWK.
static inline bool jose_jws_is_signed(const char *signature, const char *key) {
    LibJose jose;
    jose_cfg_t *settings = load_LibJose(&jose) ? jose.jose_cfg() : NULL;
    if (!settings) return false;
    jose.jose_cfg_set_err_func(settings, jose_keep_quiet, NULL);
    json_t *jws = json_loads(signature, 0, NULL), *jwk = json_loads(key, 0, NULL);
    bool is_signed = jws && jwk && jose.jose_jws_ver(settings, jws, NULL, jwk, true);
    json_decref(jws);
    json_decref(jwk);
    jose.jose_cfg_decref(settings);
    return is_signed;
}
