#include <gtest/gtest.h>

#include <algorithm>

#include "gpu/range_allocator.h"
#include "gpu/schedule.h"
#include "support/fixtures.h"

namespace farside::gpu {
namespace {

using enum Schedule::Origin;

TEST(Schedule, RefusesUnwrittenAndOverwrittenVersions) {
  Schedule schedule;
  Resource scratch = schedule.declare("scratch", Transient);
  schedule.addPass();
  EXPECT_THROW(schedule.read(scratch), std::logic_error);
  schedule.write(scratch);
  Resource stale = scratch;
  schedule.addPass();
  schedule.write(scratch);
  schedule.addPass();
  EXPECT_THROW(schedule.read(stale), std::logic_error);
  EXPECT_THROW(schedule.write(stale), std::logic_error);
  EXPECT_NO_THROW(schedule.read(scratch));
}

TEST(Schedule, RunsOnlyPassesThatLeadToSomethingLasting) {
  Schedule schedule;
  const Resource input = schedule.declare("input", Uploaded);
  Resource middle = schedule.declare("middle", Transient);
  Resource unread = schedule.declare("unread", Transient);
  Resource kept = schedule.declare("kept", Imported);
  const auto pass = [&](Resource from, Resource& to, bool replacesAll) {
    schedule.addPass();
    schedule.read(from);
    schedule.write(to, replacesAll);
  };
  pass(input, middle, true);
  pass(input, middle, true);
  pass(input, middle, false);
  pass(middle, kept, true);
  pass(middle, unread, true);
  pass(unread, middle, false);
  schedule.cull();

  const std::vector expected{false, true, true, true, false, false};
  for (std::uint32_t i = 0; i < expected.size(); ++i) EXPECT_EQ(schedule.runs(i), expected[i]) << i;
  const auto span = [&](Resource resource) {
    return std::pair(schedule.lifetime(resource.index).firstPass, schedule.lifetime(resource.index).lastPass);
  };
  EXPECT_EQ(span(middle), std::pair(1U, 3U));
  EXPECT_EQ(span(input), std::pair(0U, 2U));
  EXPECT_FALSE(schedule.lifetime(unread.index).used());
}

TEST(RangeAllocator, AlwaysGivesTheLowestRangeThatFits) {
  test::Random random(1);
  RangeAllocator allocator;
  std::vector<Range> held;
  std::string line(4000, '.');
  for (int step = 0; step < 5000; ++step) {
    if (random.below(80) < held.size()) {
      const auto which = held.begin() + random.below(held.size());
      allocator.release(*which);
      line.replace(which->first, which->count, which->count, '.');
      held.erase(which);
    } else {
      const std::size_t wanted = 1 + random.below(20);
      const bool takesLess = random.below(3) == 0;
      const Range range = takesLess ? allocator.allocateUpTo(wanted) : allocator.allocate(wanted);
      ASSERT_EQ(range.first, line.find(std::string(takesLess ? 1 : wanted, '.')));
      ASSERT_EQ(range.count, std::min(wanted, line.find('#', range.first) - range.first));
      line.replace(range.first, range.count, range.count, '#');
      held.push_back(range);
    }
    ASSERT_EQ(allocator.end(), line.rfind('#') + 1);
  }
}

}  // namespace
}  // namespace farside::gpu
