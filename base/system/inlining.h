// Where the engine's profile shows that the compiler's own choice costs time.
#ifndef BASE_SYSTEM_INLINING_H
#define BASE_SYSTEM_INLINING_H

// Each caller gets a copy, in which its constant arguments fold.
#define INLINE static inline __attribute__((always_inline))
// All that it calls becomes part of it, but for what is APART.
#define WHOLE __attribute__((flatten))
// Stays a call, so that its callers' common path is short.
#define APART __attribute__((noinline))

#endif
