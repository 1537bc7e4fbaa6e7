#pragma once

#include <chrono>
#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// Every call to the operating system. Failures throw std::system_error.
namespace vksynctest::os {

std::string kernel_description();
unsigned usable_cores();
bool is_terminal(int descriptor);
unsigned terminal_width(int descriptor);
void set_environment(const char* name, const std::string& value, bool overwrite = true);
// Null if the library or the symbol is missing.
void* find_symbol(const char* library, const char* symbol);
std::vector<std::string> expand_glob(const std::string& pattern);
bool matches_glob(const std::string& pattern, const std::string& text);

// Returns once what was written to a file or folder would survive a loss of power.
void sync_to_disk(const std::string& path);

// Only a hint, for memory that has not been touched yet.
void prefer_huge_pages(void* start, std::size_t bytes);

// Zeroed memory that stays shared with the workers started afterwards. It lasts until the process ends.
void* share_memory(std::size_t bytes);

// From now on SIGINT, SIGTERM and SIGHUP only note that they came, and end a wait.
void catch_interrupts();
// The signal's number, or 0.
int interrupt_signal();

// One end of a connection that carries lines of text.
class Channel {
 public:
  explicit Channel(int descriptor) : descriptor_(descriptor) {}
  Channel(const Channel&) = delete;
  Channel& operator=(const Channel&) = delete;
  ~Channel();

  // A line to a peer that has gone is dropped.
  void send(std::string line) const;
  // Blocks. None once the peer has gone.
  std::optional<std::string> receive();
  // None if no whole line has come.
  std::optional<std::string> try_receive();
  bool has_begun_line() const { return !buffer_.empty(); }
  bool is_closed() const { return closed_; }
  int descriptor() const { return descriptor_; }

 private:
  std::optional<std::string> next_line(bool block);

  int descriptor_;
  std::string buffer_;
  bool closed_ = false;
};

// Returns when a channel has news, a signal comes, or the time is up.
void wait_for_any(std::span<Channel* const> channels, std::chrono::milliseconds limit);

// A copy of this process that runs one function. It cannot outlive its parent, or this object.
class WorkerProcess {
 public:
  explicit WorkerProcess(const std::function<void(Channel&)>& main);
  WorkerProcess(const WorkerProcess&) = delete;
  WorkerProcess& operator=(const WorkerProcess&) = delete;
  ~WorkerProcess() { stop(); }

  Channel& channel() { return *channel_; }
  // Kills it if it still runs, and says how it ended.
  std::string stop();

 private:
  int id_ = -1;
  std::optional<Channel> channel_;
};

// Ends a worker at once: after a driver has failed, its clean-up could hang.
[[noreturn]] void abandon_process();

}  // namespace vksynctest::os
