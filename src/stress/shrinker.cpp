#include "stress/shrinker.hpp"

#include <limits>
#include <unordered_set>

#include "runner/job_plan.hpp"
#include "stress/edits.hpp"
#include "stress/mending.hpp"

namespace vksynctest {
namespace {

// Pairs are tried only among so few.
constexpr std::size_t most_for_pairs = 24;

class Shrinker {
 public:
  Shrinker(Draft draft, const std::function<bool(const std::string&)>& still_fails,
           const std::function<bool()>& is_time_up)
      : best_(std::move(draft)),
        best_text_(write_scenario(best_)),
        still_fails_(still_fails),
        is_time_up_(is_time_up) {}

  Draft run() {
    // Large cuts of every kind come before small ones of any, as each trial of a large draft is slow.
    for (const std::size_t parts : {2U, 16U}) {
      for (std::size_t before = accepted_ - 1; before != accepted_ && !is_time_up_();) {
        before = accepted_;
        for (const Removal& removal : removals()) remove_runs(removal, parts);
      }
    }
    for (std::size_t before = accepted_ - 1; before != accepted_ && !is_time_up_();) {
      before = accepted_;
      for (const Removal& removal : removals()) remove_runs(removal);
      if (before != accepted_) continue;
      for (const Removal& removal : removals()) remove_pairs(removal);
      simplify_all();
    }
    return std::move(best_);
  }

 private:
  bool try_draft(Draft candidate) {
    std::string text = write_scenario(candidate);
    // What changes nothing in the file needs no trial.
    if (text != best_text_) {
      if (!tried_.insert(std::hash<std::string>()(text)).second || !is_valid(text) || !still_fails_(text))
        return false;
      ++accepted_;
    }
    best_ = std::move(candidate);
    best_text_ = std::move(text);
    return true;
  }

  static bool is_valid(const std::string& text) {
    try {
      plan_of_text("", text);
      return true;
    } catch (const InputError&) {
      return false;
    }
  }

  bool try_removing(const Removal& removal, const std::function<bool(std::size_t)>& is_chosen) {
    Draft candidate = best_;
    removal.remove(candidate, is_chosen);
    return (!removal.leaves_loose_ends || mend(candidate)) && try_draft(std::move(candidate));
  }

  // From the end, as later steps depend on earlier ones.
  void remove_runs(const Removal& removal, std::size_t most_parts = std::numeric_limits<std::size_t>::max()) {
    const std::size_t shortest = std::max<std::size_t>(1, removal.count(best_) / most_parts);
    for (std::size_t length = removal.count(best_); length >= shortest;
         length = length > 4 ? length / 2 : length - 1) {
      for (std::size_t end = removal.count(best_); end > 0 && !is_time_up_();) {
        const std::size_t begin = end - std::min(end, length);
        const bool removed =
            try_removing(removal, [&](std::size_t number) { return number >= begin && number < end; });
        // Mending may have taken out more than the run.
        end = removed ? std::min(begin, removal.count(best_)) : length > 4 ? begin : end - 1;
      }
    }
  }

  void remove_pairs(const Removal& removal) {
    const std::size_t count = removal.count(best_);
    for (std::size_t second = 2; second < count && count <= most_for_pairs; ++second) {
      for (std::size_t first = 0; first + 1 < second && !is_time_up_(); ++first) {
        if (try_removing(removal, [&](std::size_t number) { return number == first || number == second; }))
          return;
      }
    }
  }

  void simplify_all() {
    for (std::size_t number = 0; !is_time_up_();) {
      Draft candidate = best_;
      if (!simplify(candidate, number)) return;
      if (!try_draft(std::move(candidate))) ++number;
    }
  }

  Draft best_;
  std::string best_text_;
  const std::function<bool(const std::string&)>& still_fails_;
  const std::function<bool()>& is_time_up_;
  std::unordered_set<std::size_t> tried_;
  std::size_t accepted_ = 0;
};

}  // namespace

Draft shrink(Draft draft, const std::function<bool(const std::string&)>& still_fails,
             const std::function<bool()>& is_time_up) {
  return Shrinker(std::move(draft), still_fails, is_time_up).run();
}

}  // namespace vksynctest
