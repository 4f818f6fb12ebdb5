#include <dlfcn.h>
#include <jose/jose.h>

// libjose starts OpenSSL as it is loaded, which takes over 2 MB. So it is not linked, and is loaded for the first token.
static inline void *jose_library(void) { return dlopen("libjose.so.0", RTLD_NOW); }

#define JOSE(function) ((__typeof__(function) *)dlsym(library, #function))

// libjose would otherwise print each refusal on standard error.
static inline void jose_keep_quiet(void *misc, const char *file, int line, uint64_t error, const char *format,
                                   va_list arguments) {}

// Whether a key has made a signature. Both are JSON: a JWS in its flattened form, and one JWK.
static inline bool jose_jws_is_signed(const char *signature, const char *key) {
    void *library = jose_library();
    jose_cfg_t *settings = library ? JOSE(jose_cfg)() : NULL;
    if (!settings) return false;
    JOSE(jose_cfg_set_err_func)(settings, jose_keep_quiet, NULL);
    json_t *jws = json_loads(signature, 0, NULL), *jwk = json_loads(key, 0, NULL);
    bool is_signed = jws && jwk && JOSE(jose_jws_ver)(settings, jws, NULL, jwk, true);
    json_decref(jws);
    json_decref(jwk);
    JOSE(jose_cfg_decref)(settings);
    return is_signed;
}
