/* A PHP without pcntl cannot become this program, nor pass a signal on to it. It stays as its parent. */
#ifndef PROCESS_LAUNCHER_H
#define PROCESS_LAUNCHER_H

/* If the launcher is still there, its death will come to this process as SIGTERM. */
void launcher_follow(void);

#endif
