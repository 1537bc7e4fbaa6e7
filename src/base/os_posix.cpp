#include <dlfcn.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <glob.h>
#include <poll.h>
#include <sched.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/utsname.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <system_error>
#include <thread>
#include <utility>

#include "base/os.hpp"

namespace vksynctest::os {
namespace {

constexpr std::array interrupts = {SIGINT, SIGTERM, SIGHUP};
volatile std::sig_atomic_t interrupted_by = 0;

[[noreturn]] void fail(const char* what) { throw std::system_error(errno, std::generic_category(), what); }

[[noreturn]] void become_worker(pid_t parent, int descriptor,
                                const std::function<void(Channel&)>& main) noexcept {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != parent) abandon_process();
  // A terminal sends Ctrl-C to the whole group; the parent decides what it means.
  for (const int signal : interrupts) std::signal(signal, SIG_IGN);
  // What a driver or layer prints must not end up in a report on standard output.
  dup2(STDERR_FILENO, STDOUT_FILENO);
  Channel channel(descriptor);
  main(channel);
  abandon_process();
}

}  // namespace

std::string kernel_description() {
  utsname names{};
  uname(&names);
  return std::string(names.sysname) + ' ' + names.release + ' ' + names.machine;
}

unsigned usable_cores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? static_cast<unsigned>(CPU_COUNT(&cores)) : 1;
}

bool is_terminal(int descriptor) { return isatty(descriptor) == 1; }

unsigned terminal_width(int descriptor) {
  winsize size{};
  return ioctl(descriptor, TIOCGWINSZ, &size) == 0 && size.ws_col != 0 ? size.ws_col : 80;
}

void set_environment(const char* name, const std::string& value, bool overwrite) {
  setenv(name, value.c_str(), overwrite ? 1 : 0);
}

void* find_symbol(const char* library, const char* symbol) {
  void* handle = dlopen(library, RTLD_NOW | RTLD_LOCAL);
  return handle == nullptr ? nullptr : dlsym(handle, symbol);
}

std::vector<std::string> expand_glob(const std::string& pattern) {
  glob_t found{};
  std::vector<std::string> paths;
  if (glob(pattern.c_str(), 0, nullptr, &found) == 0)
    paths.assign(found.gl_pathv, found.gl_pathv + found.gl_pathc);
  globfree(&found);
  return paths;
}

bool matches_glob(const std::string& pattern, const std::string& text) {
  return fnmatch(pattern.c_str(), text.c_str(), 0) == 0;
}

void sync_to_disk(const std::string& path) {
  const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) fail("cannot open it");
  // Some file systems cannot sync.
  const int error = fsync(descriptor) == 0 || errno == EINVAL ? 0 : errno;
  close(descriptor);
  if (error != 0) throw std::system_error(error, std::generic_category());
}

void prefer_huge_pages(void* start, std::size_t bytes) {
  const auto page = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
  if (std::align(page, page, start, bytes) != nullptr) madvise(start, bytes / page * page, MADV_HUGEPAGE);
}

void* share_memory(std::size_t bytes) {
  void* memory = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) fail("cannot map shared memory");
  return memory;
}

void catch_interrupts() {
  struct sigaction action {};
  action.sa_handler = [](int signal) { interrupted_by = signal; };
  action.sa_flags = SA_RESTART;
  for (const int signal : interrupts) {
    struct sigaction before {};
    sigaction(signal, nullptr, &before);
    if (signal != SIGHUP || before.sa_handler != SIG_IGN)
      sigaction(signal, &action, nullptr);  // Keeps nohup working.
  }
  // A reader that goes away, as `head` does, must not cost the report.
  std::signal(SIGPIPE, SIG_IGN);
}

int interrupt_signal() { return interrupted_by; }

Channel::~Channel() { close(descriptor_); }

void Channel::send(std::string line) const {
  line += '\n';
  for (std::string_view rest = line; !rest.empty();) {
    const ssize_t sent = ::send(descriptor_, rest.data(), rest.size(), MSG_NOSIGNAL);
    if (sent < 0 && errno != EINTR) return;
    if (sent > 0) rest.remove_prefix(static_cast<std::size_t>(sent));
  }
}

std::optional<std::string> Channel::receive() { return next_line(true); }

std::optional<std::string> Channel::try_receive() { return next_line(false); }

std::optional<std::string> Channel::next_line(bool block) {
  std::size_t end = buffer_.find('\n');
  for (; end == std::string::npos; end = buffer_.find('\n')) {
    std::array<char, 65536> chunk;
    const ssize_t got = recv(descriptor_, chunk.data(), chunk.size(), block ? 0 : MSG_DONTWAIT);
    if (got > 0) {
      buffer_.append(chunk.data(), static_cast<std::size_t>(got));
    } else if (got == 0 || errno != EINTR) {
      closed_ = got == 0 || errno != EAGAIN;
      return std::nullopt;
    }
  }
  std::string line = buffer_.substr(0, end);
  buffer_.erase(0, end + 1);
  return line;
}

void wait_for_any(std::span<Channel* const> channels, std::chrono::milliseconds limit) {
  std::vector<pollfd> watched;
  for (const Channel* channel : channels) watched.push_back({channel->descriptor(), POLLIN, 0});
  poll(watched.data(), watched.size(), static_cast<int>(limit.count()));
}

WorkerProcess::WorkerProcess(const std::function<void(Channel&)>& main) {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
    fail("cannot connect to a worker");
  channel_.emplace(ends[0]);
  std::fflush(nullptr);
  const pid_t parent = getpid();
  id_ = fork();
  if (id_ == 0) {
    channel_.reset();
    become_worker(parent, ends[1], main);
  }
  close(ends[1]);
  if (id_ < 0) fail("cannot start a worker");
}

std::string WorkerProcess::stop() {
  const pid_t id = std::exchange(id_, -1);
  if (id < 0) return {};
  kill(id, SIGKILL);
  // A process that is stuck in a kernel driver may never die, and the run must go on.
  int status = 0;
  const auto give_up = std::chrono::steady_clock::now() + std::chrono::seconds(10);
  while (waitpid(id, &status, WNOHANG) == 0) {
    if (std::chrono::steady_clock::now() > give_up) return "could not be killed";
    std::this_thread::sleep_for(std::chrono::microseconds(200));
  }
  if (WIFEXITED(status)) return "exited with status " + std::to_string(WEXITSTATUS(status));
  if (WTERMSIG(status) == SIGKILL) return "was killed, as the kernel does when memory runs out,";
  return "was ended by signal " + std::to_string(WTERMSIG(status)) + " (" + strsignal(WTERMSIG(status)) + ")";
}

void abandon_process() {
  std::fflush(nullptr);
  _exit(0);
}

}  // namespace vksynctest::os
