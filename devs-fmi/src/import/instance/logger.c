/* The logger of FMI 2.0 takes arguments as printf does, and Rust cannot define such a function. */

#include <stdarg.h>
#include <stdio.h>

/* The first field of our environment. */
typedef void (*Log)(void *environment, int status, const char *category, const char *message);

void devs_fmi_logger(void *environment, const char *instance, int status, const char *category,
                     const char *format, ...) {
    char message[2048];
    va_list arguments;
    (void)instance;
    if (!environment || !format) {
        return;
    }
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    (*(Log *)environment)(environment, status, category, message);
}
