// The model's data structures against the plainest way to do their jobs.
#include <gtest/gtest.h>

#include <map>
#include <random>
#include <set>

#include "base/interval_map.hpp"
#include "model/patterns.hpp"
#include "model/reachability.hpp"
#include "model/sorting.hpp"

namespace vksynctest {
namespace {

class Property : public testing::TestWithParam<std::uint32_t> {
 protected:
  std::uint32_t below(std::size_t bound) { return static_cast<std::uint32_t>(random_() % bound); }

  // Edges are mostly short, so that long chains form beside the declared ones.
  Graph random_graph(std::uint32_t size, std::uint32_t chain_count) {
    Graph graph;
    std::vector<std::pair<ChainId, NodeId>> chains(chain_count);
    for (auto& chain : chains) chain.first = graph.new_chain();
    for (std::uint32_t index = 0; index < size; ++index) {
      for (std::uint32_t edges = index == 0 ? 0 : below(3); edges > 0; --edges) {
        const std::uint32_t length = 1 + below(below(8) == 0 ? index : std::min(index, 40U));
        graph.link(NodeId(index - length), below(4) == 0 ? Reason::empty_link : Reason::semaphore);
      }
      if (chains.empty() || below(3) == 0) {
        graph.add(std::nullopt);
        continue;
      }
      auto& [chain, head] = chains[below(chains.size())];
      graph.link(head, Reason::bookkeeping);
      head = graph.add(std::nullopt, chain);
    }
    return graph;
  }

 private:
  std::mt19937 random_{GetParam()};
};

std::vector<bool> reached_from(const Graph& graph, NodeId from, Edges edges) {
  std::vector<bool> reached(graph.size());
  reached[from.index()] = true;
  for (std::uint32_t index = from.index(); index < graph.size(); ++index) {
    for (const Edge& edge : graph.edges_into(NodeId(index))) {
      if (reached[edge.from.index()] && (edges == Edges::all || edge.reason != Reason::empty_link))
        reached[index] = true;
    }
  }
  return reached;
}

TEST_P(Property, ReachabilityAgreesWithPlainSearch) {
  // No chains, a few, and more heavy ones than are indexed.
  for (const auto& [size, chains] : {std::pair(300U, 0U), {400U, 4U}, {5000U, 100U}}) {
    const Graph graph = random_graph(size, chains);
    for (const Edges edges : {Edges::sound, Edges::all}) {
      Reachability reachability(graph, edges);
      for (int round = 0; round < 8; ++round) {
        const NodeId from(below(size));
        const std::vector<bool> expected = reached_from(graph, from, edges);
        for (std::uint32_t to = 0; to < size; ++to)
          ASSERT_EQ(reachability.reaches(from, NodeId(to)), expected[to]) << from.index() << " to " << to;
      }
    }
  }
}

TEST_P(Property, SortByKeyAgreesWithTheStandardSort) {
  for (const std::uint32_t count : {0U, 1U, 48U, 49U, 300U, 20'000U}) {
    // Keys repeat, and differ in bits far apart.
    std::vector<std::uint64_t> keys(count);
    for (std::uint64_t& key : keys) key = std::uint64_t{below(5000)} << (below(2) * 50);
    std::vector<std::uint64_t> expected = keys;
    std::ranges::sort(expected);
    sort_by_key(std::span(keys), std::identity());
    ASSERT_EQ(keys, expected);
  }
}

TEST(IntervalMap, ACopyChangesOnlyItself) {
  IntervalMap<int> original(1);
  original.update({10, 20}, [](Range /*part*/, int& value) { value = 2; });
  IntervalMap<int> copy = original;
  copy.update({10, 20}, [](Range /*part*/, int& value) { value = 3; });
  original.for_each({10, 20}, [](Range /*part*/, int value) { EXPECT_EQ(value, 2); });
  copy.for_each({10, 20}, [](Range /*part*/, int value) { EXPECT_EQ(value, 3); });
}

TEST_P(Property, IntervalMapAgreesWithAnArray) {
  constexpr std::uint32_t size = 2000;
  IntervalMap<std::uint32_t> map(1);
  std::vector<std::uint32_t> array(size, 1);
  for (std::uint32_t round = 2; round < 4000; ++round) {
    // Mostly short ranges, so that leaves fill and split before a long one erases them.
    const std::uint32_t begin = round % 1000 < 100 ? round % 1000 + 900 : below(size);
    const Range range{begin, begin + 1 + below(std::min(size - begin, below(100) == 0 ? size : 3))};
    std::uint64_t next = range.begin;
    const auto check = [&](Range part, std::uint32_t value) {
      ASSERT_EQ(part.begin, next);
      ASSERT_LT(part.begin, part.end);
      for (; next < part.end; ++next) ASSERT_EQ(value, array[next]) << "round " << round;
    };
    const std::uint32_t action = below(3);
    if (action == 0) map.for_each(range, check);
    if (action == 1) map.replace(range, round, check);
    if (action == 2) map.update(range, [&](Range part, std::uint32_t& value) { check(part, value++); });
    ASSERT_FALSE(HasFailure());
    ASSERT_EQ(next, range.end);
    for (std::uint64_t at = range.begin; action != 0 && at < range.end; ++at)
      array[at] = action == 1 ? round : array[at] + 1;
    if (action != 1) continue;
    int parts = 0;
    map.for_each(range, [&](Range /*part*/, std::uint32_t /*value*/) { ++parts; });
    ASSERT_EQ(parts, 1);
  }
}

TEST_P(Property, WordsAreUniqueAndTraceBack) {
  Patterns patterns;
  for (std::uint32_t count = 1 + below(20); count > 0; --count) {
    const std::uint64_t first = below(1000);
    patterns.add(ResourceId(0), {}, {first, first + 1 + below(6)}, false);
  }
  WordCode code(patterns, GetParam());
  // The second start is just before the words wrap round.
  for (const std::uint64_t start : {0U, 0xffffffffU / (patterns.tag_count + 1) - 3}) {
    std::map<Word, std::tuple<PatternId, std::uint64_t, std::uint64_t>> written;
    for (std::uint64_t iteration = start; iteration < start + 6; ++iteration) {
      code.set_iteration(iteration);
      for (const PatternId id : patterns.all.ids()) {
        const Range pages = patterns.all[id].pages;
        for (std::uint64_t page = pages.begin; page < pages.end; ++page) {
          const Word word = code.word(id, page);
          ASSERT_NE(word, 0U);
          ASSERT_EQ(word,
                    static_cast<Word>(code.word(id, pages.begin) + (page - pages.begin) * code.page_step()));
          ASSERT_TRUE(written.emplace(word, std::tuple(id, page, iteration)).second);
        }
      }
      ASSERT_FALSE(code.trace(code.canary()));
      ASSERT_FALSE(code.trace(0));
      for (const auto& [word, writer] : written) {
        const auto origin = code.trace(word);
        ASSERT_TRUE(origin);
        ASSERT_EQ(std::tuple(origin->pattern, origin->page, iteration - origin->iterations_ago), writer);
      }
    }
  }
}

TEST_P(Property, SmallWordsAreHarmlessAndTellPatternsApart) {
  Patterns patterns;
  patterns.add(ResourceId(0), {}, {0, 1 + below(50)}, false);
  const PatternId first = patterns.add(ResourceId(1), {}, {0, 1}, true);
  std::set<PatternId> alike;
  while (alike.size() < 20) alike.insert(patterns.add(ResourceId(1), {}, {0, 1}, true));
  WordCode code(patterns, GetParam());
  for (std::uint64_t iteration = 0; iteration < 4; ++iteration) {
    code.set_iteration(iteration);
    for (const PatternId id : alike) {
      ASSERT_GE(code.word(id, 0), 1U);
      ASSERT_LE(code.word(id, 0), 7U);
    }
    std::erase_if(alike, [&](PatternId id) { return code.word(id, 0) != code.word(first, 0); });
  }
  EXPECT_TRUE(alike.empty());
}

INSTANTIATE_TEST_SUITE_P(Seeds, Property, testing::Range(0U, 8U));

}  // namespace
}  // namespace vksynctest
