/* An FMU for the tests, of FMI 2.0 or 3.0 as VERSION says: a ball that falls from 1 m and bounces.
   It counts whole seconds by time events, and ends at `last`. It fails on a thrust above 100. */

#include <math.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

enum { OK, WARNING, DISCARD, ERROR };
enum { HEIGHT = 1, VELOCITY, THRUST, RESTITUTION, BOUNCES, SECONDS, LAST, FLAG, LABEL, PAIR };

typedef struct {
    double time, reals[PAIR + 2];
    int wholes[FLAG + 1];
    char label[32];
} State;

typedef struct {
    State s;
    void *environment;
#if VERSION == 2
    void (*log)(void *, const char *, int, const char *, const char *, ...);
#else
    void (*log)(void *, int, const char *, const char *);
#endif
} Ball;

static Ball *create(void *environment, void *log) {
    Ball *b = calloc(1, sizeof *b);
    b->s.reals[HEIGHT] = 1;
    b->s.reals[RESTITUTION] = 0.5;
    b->s.wholes[LAST] = 100;
    b->environment = environment;
    b->log = log;
    return b;
}

static int check(Ball *b) {
    if (b->s.reals[THRUST] <= 100) return OK;
#if VERSION == 2
    b->log(b->environment, "ball", ERROR, "", "The thrust is above %d.", 100);
#else
    b->log(b->environment, ERROR, "", "The thrust is above 100.");
#endif
    return ERROR;
}

static double acceleration(Ball *b) { return b->s.reals[THRUST] - 8; }
static bool has_ended(Ball *b) { return b->s.wholes[SECONDS] >= b->s.wholes[LAST]; }

static void update(Ball *b) {
    double *r = b->s.reals;
    if (r[HEIGHT] <= 0 && r[VELOCITY] < 0) {
        r[HEIGHT] = 1e-300;
        r[VELOCITY] *= -r[RESTITUTION];
        b->s.wholes[BOUNCES]++;
    }
    b->s.wholes[SECONDS] = floor(b->s.time + 1e-9);
}

/* Exact between bounces, which it notices only at the end of a step. */
static int step(Ball *b, double from, double length) {
    double *r = b->s.reals;
    if (fabs(from - b->s.time) > 1e-9 || length <= 0) return ERROR;
    r[HEIGHT] += length * (r[VELOCITY] + length * acceleration(b) / 2);
    r[VELOCITY] += length * acceleration(b);
    b->s.time = from + length;
    update(b);
    return check(b);
}

#define JOIN(version, name) fmi##version##name
#define NAMED(version, name) JOIN(version, name)
#define FMI(name) NAMED(VERSION, name)
#if VERSION == 2
#define STATE(verb, rest) fmi2##verb##FMUstate##rest
#else
#define STATE(verb, rest) fmi3##verb##FMUState##rest
#endif

void FMI(FreeInstance)(Ball *b) { free(b); }
int FMI(ExitInitializationMode)(Ball *b) { return check(b); }
int FMI(Terminate)(Ball *b) { return OK; }
int FMI(EnterEventMode)(Ball *b) { return OK; }
int FMI(EnterContinuousTimeMode)(Ball *b) { return check(b); }
int FMI(CompletedIntegratorStep)(Ball *b) { return OK; }
int FMI(SetTime)(Ball *b, double time) { b->s.time = time; return OK; }
int FMI(SetContinuousStates)(Ball *b, double *x) { memcpy(&b->s.reals[HEIGHT], x, 2 * sizeof *x); return OK; }
int FMI(GetContinuousStates)(Ball *b, double *x) { memcpy(x, &b->s.reals[HEIGHT], 2 * sizeof *x); return OK; }
int FMI(GetNominalsOfContinuousStates)(Ball *b, double *x) { x[0] = x[1] = 1; return OK; }
int FMI(GetEventIndicators)(Ball *b, double *z) { *z = b->s.reals[HEIGHT]; return OK; }
int FMI(GetString)(Ball *b, unsigned *r, size_t n, char **v) { *v = b->s.label; return OK; }
int FMI(SetString)(Ball *b, unsigned *r, size_t n, char **v) { strncpy(b->s.label, *v, 31); return OK; }
int STATE(Get, )(Ball *b, State **s) { memcpy(*s = malloc(sizeof **s), &b->s, sizeof **s); return OK; }
int STATE(Set, )(Ball *b, State *s) { b->s = *s; return OK; }
int STATE(Free, )(Ball *b, State **s) { free(*s); return OK; }
int STATE(Serialized, Size)(Ball *b, State *s, size_t *size) { *size = sizeof *s; return OK; }
int STATE(Serialize, )(Ball *b, State *s, char *bytes, size_t size) { memcpy(bytes, s, size); return OK; }

#if VERSION == 2
Ball *fmi2Instantiate(char *name, int kind, char *guid, char *resources, void **callbacks) { return create(callbacks[4], callbacks[0]); }
int fmi2SetupExperiment(Ball *b, int has_tolerance, double tolerance, double start) { b->s.time = start; return OK; }
int fmi2EnterInitializationMode(Ball *b) { return OK; }
int fmi2GetReal(Ball *b, unsigned *r, size_t n, double *v) { *v = b->s.reals[*r]; return OK; }
int fmi2SetReal(Ball *b, unsigned *r, size_t n, double *v) { b->s.reals[*r] = *v; return OK; }
int fmi2GetInteger(Ball *b, unsigned *r, size_t n, int *v) { *v = b->s.wholes[*r]; return OK; }
int fmi2SetInteger(Ball *b, unsigned *r, size_t n, int *v) { b->s.wholes[*r] = *v; return OK; }
int fmi2GetBoolean(Ball *b, unsigned *r, size_t n, int *v) { return fmi2GetInteger(b, r, n, v); }
int fmi2SetBoolean(Ball *b, unsigned *r, size_t n, int *v) { return fmi2SetInteger(b, r, n, v); }
int fmi2GetDerivatives(Ball *b, double *d) { d[0] = b->s.reals[VELOCITY]; d[1] = acceleration(b); return OK; }
int fmi2DeSerializeFMUstate(Ball *b, char *bytes, size_t size, State **s) { memcpy(*s = malloc(size), bytes, size); return OK; }
int fmi2GetBooleanStatus(Ball *b, int kind, int *v) { *v = has_ended(b); return OK; }

int fmi2DoStep(Ball *b, double from, double length) {
    int status = step(b, from, length);
    return status == OK && has_ended(b) ? DISCARD : status;
}

int fmi2NewDiscreteStates(Ball *b, struct { int again, ends, nominals, states, has_next; double next; } *info) {
    update(b);
    info->ends = has_ended(b);
    info->has_next = true;
    info->next = b->s.wholes[SECONDS] + 1;
    return OK;
}
#else
Ball *fmi3InstantiateModelExchange(char *name, char *token, char *resources, bool visible, bool logs, void *environment, void *log) {
    return create(environment, log);
}
Ball *fmi3InstantiateCoSimulation(char *name, char *token, char *resources, bool visible, bool logs, bool events, bool early,
                                  void *intermediate, size_t n, void *environment, void *log) {
    return create(environment, log);
}
int fmi3EnterInitializationMode(Ball *b, bool has_tolerance, double tolerance, double start) { b->s.time = start; return OK; }
int fmi3GetFloat64(Ball *b, unsigned *r, size_t n, double *v, size_t len) { memcpy(v, &b->s.reals[*r], len * sizeof *v); return OK; }
int fmi3SetFloat64(Ball *b, unsigned *r, size_t n, double *v, size_t len) { memcpy(&b->s.reals[*r], v, len * sizeof *v); return OK; }
int fmi3GetInt32(Ball *b, unsigned *r, size_t n, int *v) { *v = b->s.wholes[*r]; return OK; }
int fmi3SetInt32(Ball *b, unsigned *r, size_t n, int *v) { b->s.wholes[*r] = *v; return OK; }
int fmi3GetBoolean(Ball *b, unsigned *r, size_t n, bool *v) { *v = b->s.wholes[*r]; return OK; }
int fmi3SetBoolean(Ball *b, unsigned *r, size_t n, bool *v) { b->s.wholes[*r] = *v; return OK; }
int fmi3GetContinuousStateDerivatives(Ball *b, double *d) { d[0] = b->s.reals[VELOCITY]; d[1] = acceleration(b); return OK; }
int fmi3GetNumberOfContinuousStates(Ball *b, size_t *n) { *n = 2; return OK; }
int fmi3GetNumberOfEventIndicators(Ball *b, size_t *n) { *n = 1; return OK; }
int fmi3DeserializeFMUState(Ball *b, char *bytes, size_t size, State **s) { memcpy(*s = malloc(size), bytes, size); return OK; }

int fmi3DoStep(Ball *b, double from, double length, bool is_final, bool *has_event, bool *ends) {
    int status = step(b, from, length);
    *ends = has_ended(b);
    return status;
}

int fmi3UpdateDiscreteStates(Ball *b, bool *again, bool *ends, bool *nominals, bool *states, bool *has_next, double *next) {
    update(b);
    *ends = has_ended(b);
    *has_next = true;
    *next = b->s.wholes[SECONDS] + 1;
    return OK;
}
#endif
