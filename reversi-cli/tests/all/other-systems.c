// Loaded with LD_PRELOAD, this makes Linux answer as other systems and file systems do.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <string.h>

static int fail(int error) {
  errno = error;
  return -1;
}

#ifdef NO_LOCKS
int flock(int file, int operation) { return fail(ENOSYS); }
#endif

// Rust's `sync_all` calls this on Linux, where on macOS it asks for F_FULLFSYNC.
#ifdef SYNC_ERROR
int fsync(int file) { return fail(SYNC_ERROR); }
#endif

// On macOS, opening /dev/stdout copies the descriptor, and cannot add to its rights.
#ifdef WRITE_ONLY_STDOUT
int open64(const char *path, int flags, ...) {
  if (strcmp(path, "/dev/stdout") == 0 && (flags & O_ACCMODE) != O_WRONLY) return fail(EACCES);
  va_list rest;
  va_start(rest, flags);
  int mode = (flags & O_CREAT) ? va_arg(rest, int) : 0;
  va_end(rest);
  int (*real)(const char *, int, ...) = dlsym(RTLD_NEXT, "open64");
  return real(path, flags, mode);
}
#endif
