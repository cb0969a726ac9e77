#include "data/command.h"

namespace farside::test {
namespace {

class Height : public Command {
 protected:
  /// From 10 to 13 E and 44 to 46 N, with a void in the south east.
  Height() {
    folder.write(
        "grid.asc",
        "ncols 3\nnrows 2\nxllcorner 10\nyllcorner 44\ncellsize 1\nNODATA_value -1\n100 200 300\n400 500 -1\n");
  }

  Ran atPoints(const std::string& csv) const {
    folder.write("points.csv", csv);
    return farside({"height", "grid.asc", "--datum=ellipsoid", "--points", "points.csv"});
  }
};

TEST_F(Height, AddsTheGeoidUnlessToldNotTo) {
  const json plain = height({"grid.asc", "--at=45.5,11"});
  EXPECT_NEAR(plain["measured_m"].get<double>() - plain["sea_level_m"].get<double>(), 150, 1e-6);
  EXPECT_THAT(plain["assumptions"].dump(), HasSubstr("above sea level"));
  EXPECT_TRUE(plain["warnings"].empty());
  EXPECT_EQ(height({"grid.asc", "--datum=ellipsoid", "--shift=-2", "--at=45.5,11"})["measured_m"], 148);
}

TEST_F(Height, EveryCommandSaysWhatItAssumed) {
  for (Words words :
       {Words{"height", "--at=45.5,11"}, Words{"render", "-o", "x.png", "--size=8x8"}, Words{"pick", "--size=8x8"}}) {
    words.insert(words.end(), {"grid.asc", "--set=raster.path=hardware"});
    EXPECT_THAT(farside(words).errors, HasSubstr("grid.asc: names no vertical datum")) << words[0];
  }
  EXPECT_THAT(farside({"inspect", "grid.asc"}).out, HasSubstr("names no vertical datum"));
  EXPECT_THAT(farside({"inspect", "grid.asc", "--json"}).out, HasSubstr("names no vertical datum"));
}

TEST_F(Height, SaysWhenTheSourcesHaveNoAnswer) {
  const Ran ran = atPoints("lat,lon\n45.5,10.5\n44.5,12.5\n0,0\n");
  EXPECT_EQ(ran.exitCode, 0);
  EXPECT_THAT(ran.out, HasSubstr("\n45.5,10.5,100.00,"));
  EXPECT_THAT(ran.errors, HasSubstr("at 2 of the 3 places"));
}

TEST_F(Height, ReadsPointsAsSpreadsheetsSaveThem) {
  const std::string expected = atPoints("45.5,10.5\n44.5,11.5\n").out;
  EXPECT_THAT(expected, HasSubstr("\n44.5,11.5,500.00,"));
  for (const char* csv : {"\xEF\xBB\xBFName;Longitude;Latitude\r\nA;10,5;45,5\r\n\r\nB;11,5;44,5",
                          "name,lat,lng\n\"Here, now\",45.5,10.5\n,\"44.5\", 11.5\n,,\n"}) {
    EXPECT_EQ(atPoints(csv).out, expected) << csv;
  }
  expectRefusal(atPoints("lat,lon\n45,10\n139,35\n"), 1, {"points.csv", "line 3", "latitude"});
  expectRefusal(atPoints("a,b,c\n1,2,3\n"), 1, {"`lat`"});
  expectRefusal(farside({"height", "grid.asc"}), 2, {"--at", "--points"});
}

}  // namespace
}  // namespace farside::test
