PHP_ARG_ENABLE([tally-hooks],
  [whether to enable tally_hooks],
  [AS_HELP_STRING([--enable-tally-hooks], [Enable Tally's counting hooks])],
  [yes])

if test "$PHP_TALLY_HOOKS" != "no"; then
  PKG_CHECK_MODULES([VALGRIND], [valgrind])
  tally_valgrind_headers=`$PKG_CONFIG --variable=includedir valgrind`
  PHP_NEW_EXTENSION([tally_hooks],
    [tally_hooks.c channel.c compat.c environment.c footprint.c heap.c layout.c private_memory.c server.c span.c stopwatch.c timed_loop.c],
    [$ext_shared],,
    [-D_GNU_SOURCE -DZEND_ENABLE_STATIC_TSRMLS_CACHE=1 -I@ext_srcdir@/../../codspeed -idirafter $tally_valgrind_headers/..])
fi
