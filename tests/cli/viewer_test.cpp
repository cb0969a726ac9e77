#include <gmock/gmock.h>

#include "support/shell.h"

namespace farside::test {
namespace {

// Each step waits for the viewer's answer, so a slow machine only takes longer.
constexpr const char* kPilot = R"sh(
timeout 200 "$1" view --device=software --at=0,0,1000 --look=0,-10 --size=200x120 --set=raster.path=hardware \
  --time=2027-03-20T10:00Z >views &
viewer=$!
await() { until "$@"; do kill -0 $viewer || exit 9; sleep 0.1; done; }
opened() { window=$(xdotool search --name 'Farside .* tiles'); }
hasPrinted() { [ "$(wc -l <views)" -ge "$1" ]; }
print() { xdotool key p; await hasPrinted "$1"; }

await opened
xdotool windowfocus --sync "$window"
print 1
xdotool key w
print 2
xdotool windowsize --sync "$window" 333 77
print 3
xdotool key Home
print 4
xdotool key bracketright
xdotool key Home
print 5
print 6
xdotool key Escape
wait $viewer
)sh";

TEST(Viewer, FliesRunsItsClockSurvivesAResizeAndCloses) {
  const TempFolder folder;
  if (runIn(folder.path(), {"sh", "-c", "command -v xvfb-run && command -v xdotool"}).exitCode != 0) {
    GTEST_SKIP() << "xvfb-run or xdotool is absent";
  }
  const Ran ran = runIn(folder.path(), {"env", "-u", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR=" + folder.path().string(),
                                        "xvfb-run", "-a", "sh", "-c", kPilot, "pilot", FARSIDE_PROGRAM});
  ASSERT_EQ(ran.exitCode, 0) << ran.errors;
  std::ifstream printed(folder.path() / "views");
  std::array<std::string, 6> views;
  for (std::string& view : views) std::getline(printed, view);
  EXPECT_EQ(
      views[0],
      "--body earth --at=0.00000000,0.00000000,1000.000 --look=0.000,-10.000,0.000 --time 2027-03-20T10:00:00.000Z");
  // North, and down the line of sight.
  EXPECT_THAT(views[2], testing::ContainsRegex(R"( --at=0\.00[0-9]*[1-9][0-9]*,-?0\.0+,9[0-9][0-9]\.)"));
  EXPECT_EQ(views[3], views[0]);
  EXPECT_GT(views[5], views[4]) << "the clock runs";
}

}  // namespace
}  // namespace farside::test
