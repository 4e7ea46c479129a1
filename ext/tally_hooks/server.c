/* Between two forks nothing here may touch a heap: the next worker's numbers would depend on it. */
#include "server.h"

#include "channel.h"
#include "compat.h"
#include "environment.h"
#include "footprint.h"
#include "private_memory.h"
#include "protocol.h"
#include "requests.h"
#include "strays.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>
#include <valgrind/valgrind.h>

#undef sigaction /* PHP's wrapper would defer the signal */

enum {
	FIELDS_FROM_NAME_TO_THREADS = 18
};

static bool is_worker;
static pid_t workers[PROTOCOL_MAX_WORKERS];
static size_t worker_count;

static _Noreturn void stop_serving(void)
{
	for (size_t i = 0; i < worker_count; i++)
		kill(-workers[i], SIGKILL);
	strays_end_all();
	_exit(0);
}

/* A fork has only the thread that made it. Unlike /proc/self/task, this file leaves out an emulator's own threads. */
static bool has_threads(void)
{
	char status[1024] = "";
	int file = open("/proc/self/stat", O_RDONLY | O_CLOEXEC);
	const char *field = read(file, status, sizeof status - 1) > 0 ? strrchr(status, ')') : NULL;
	close(file);
	for (int i = 0; field && i < FIELDS_FROM_NAME_TO_THREADS; i++)
		field = strchr(field + 1, ' ');
	return !field || strtol(field, NULL, 10) > 1;
}

static void receive_request(int fds[PROTOCOL_FORK_FDS])
{
	char byte;
	struct iovec data = {&byte, 1};
	union {
		struct cmsghdr header;
		char room[CMSG_SPACE(PROTOCOL_FORK_FDS * sizeof(int))];
	} control;
	struct msghdr message = {.msg_iov = &data, .msg_iovlen = 1, .msg_control = &control};
	message.msg_controllen = sizeof control;
	if (TEMP_FAILURE_RETRY(recvmsg(PROTOCOL_CHANNEL_FD, &message, 0)) != 1 || !message.msg_controllen ||
		message.msg_flags & MSG_CTRUNC)
		stop_serving();
	memcpy(fds, CMSG_DATA(&control.header), PROTOCOL_FORK_FDS * sizeof(int));
}

static void close_request(const int fds[PROTOCOL_FORK_FDS])
{
	close(fds[0]);
	close(fds[1]);
}

static void become_worker(const int fds[PROTOCOL_FORK_FDS])
{
	is_worker = true;
	prctl(PR_SET_PDEATHSIG, SIGKILL);
	if (dup2(fds[0], PROTOCOL_CHANNEL_FD) < 0 || dup2(fds[1], STDOUT_FILENO) < 0 || dup2(fds[1], STDERR_FILENO) < 0)
		_exit(1);
	close_request(fds);
	channel_claim();
	footprint_begin();
	VALGRIND_DO_CLIENT_REQUEST_STMT(TALLY_REQUEST_BEGIN_CASE, 0, 0, 0, 0, 0);
}

/* Returns true in the worker. */
static bool fork_worker(const int fds[PROTOCOL_FORK_FDS])
{
	errno = EAGAIN;
	pid_t pid = worker_count < PROTOCOL_MAX_WORKERS ? fork() : -1;
	if (pid < 0) {
		channel_send_message("refused", "\"errno\":%d", errno);
		return false;
	}
	/* Both sides do this, so that the group exists whichever runs first. */
	setpgid(pid, pid);
	if (!pid)
		return true;
	workers[worker_count++] = pid;
	channel_send_message("started", "\"pid\":%d", pid);
	return false;
}

static void report_ending(const siginfo_t *ended)
{
	channel_send_message("ended", "\"pid\":%d,\"%s\":%d", ended->si_pid,
		ended->si_code == CLD_EXITED ? "code" : "signal", ended->si_status);
}

static bool forget_worker(pid_t pid)
{
	for (size_t i = 0; i < worker_count; i++) {
		if (workers[i] == pid) {
			workers[i] = workers[--worker_count];
			return true;
		}
	}
	return false;
}

static void reap_children(void)
{
	for (;;) {
		siginfo_t ended = {0};
		if (waitid(P_ALL, 0, &ended, WEXITED | WNOHANG | WNOWAIT) || !ended.si_pid)
			return;
		bool was_worker = forget_worker(ended.si_pid);
		/* Until the worker is reaped, no other process can get the number of its group. */
		if (was_worker)
			kill(-ended.si_pid, SIGKILL);
		waitpid(ended.si_pid, NULL, 0);
		/* Nothing tells whose a stray is, so it lives while any worker may need it. */
		if (!worker_count)
			strays_end_all();
		if (was_worker)
			report_ending(&ended);
	}
}

static void wake_up(int signal_number)
{
}

static void fork_on_request(int fds[PROTOCOL_FORK_FDS])
{
	struct sigaction old_action;
	sigset_t old_mask;
	sigset_t child_ended;
	sigemptyset(&child_ended);
	sigaddset(&child_ended, SIGCHLD);
	sigprocmask(SIG_BLOCK, &child_ended, &old_mask);
	sigaction(SIGCHLD, &(struct sigaction){.sa_handler = wake_up}, &old_action);
	prctl(PR_SET_CHILD_SUBREAPER, 1);
	channel_on_loss(stop_serving);
	for (;;) {
		reap_children();
		if (ppoll(&(struct pollfd){.fd = PROTOCOL_CHANNEL_FD, .events = POLLIN}, 1, NULL, &old_mask) < 1)
			continue;
		receive_request(fds);
		if (fork_worker(fds))
			break;
		close_request(fds);
	}
	channel_on_loss(NULL);
	sigaction(SIGCHLD, &old_action, NULL);
	sigprocmask(SIG_SETMASK, &old_mask, NULL);
	compat_after_fork();
}

void server_run(void)
{
	int fds[PROTOCOL_FORK_FDS];
	channel_claim();
	footprint_prepare();
	if (!environment_install()) {
		perror("Cannot set the environment of the cases");
		_exit(1);
	}
	bool forks = !has_threads() && private_memory_unshare();
	channel_send_message("ready", "\"forks\":%s", forks ? "true" : "false");
	if (forks) {
		fork_on_request(fds);
	} else {
		receive_request(fds);
		channel_send_message("started", "\"pid\":%d", getpid());
	}
	become_worker(fds);
}

bool server_is_worker(void)
{
	return is_worker;
}
