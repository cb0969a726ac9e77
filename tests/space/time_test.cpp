#include <gtest/gtest.h>

#include <cmath>

#include "core/units.h"
#include "space/instant.h"
#include "support/fixtures.h"

namespace farside {
namespace {

Instant at(std::string_view text) { return parseInstant(text).value_or(Instant{NAN}); }

TEST(Instant, ReadsTheFormsThatPeopleWrite) {
  // 1e9 seconds of Unix time, whose count reached 946,728,000 at the epoch.
  for (const char* text : {"2001-09-09T01:46:40Z", "2001-09-09 10:46:40+09:00", "2001-09-08t20:16:40.000-0530"}) {
    EXPECT_EQ(at(text).utcS, 1e9 - 946'728'000) << text;
  }
  EXPECT_EQ(at("2000-01-01T12:00:00.25Z").utcS, 0.25);
  EXPECT_EQ(parseDate("2000-03-01").value_or(Instant{}).utcS, 60 * kSecondsPerDay);
}

TEST(Instant, RefusesWhatIsNotOneMoment) {
  for (const char* text : {"", "2027-01-04", "2027-01-04T18:00:00", "2027-02-29T00:00Z", "2100-02-29T00:00Z",
                           "2027-13-01T00:00Z", "2027-01-04T25:00Z", "2027-01-04T18:00Z later"}) {
    EXPECT_FALSE(parseInstant(text)) << text;
  }
}

TEST(Instant, RoundTripsThroughText) {
  EXPECT_EQ(formatInstant(at("1969-07-20T20:17:40Z")), "1969-07-20T20:17:40.000Z");
  EXPECT_EQ(formatInstant(at("1999-12-31T23:59:59.9996Z")), "2000-01-01T00:00:00.000Z");
  test::Random random(1);
  for (int i = 0; i < 500; ++i) {
    const Instant instant{random.between(-3e10, 3e10)};
    ASSERT_NEAR(at(formatInstant(instant)).utcS, instant.utcS, 0.00051);
  }
}

}  // namespace
}  // namespace farside
