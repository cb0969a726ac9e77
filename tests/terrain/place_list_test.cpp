#include "formats/place_list.h"

#include <gmock/gmock.h>

#include "core/result.h"

namespace farside {
namespace {

using testing::HasSubstr;

std::string refusalOf(std::string_view text) {
  const auto places = attempt([&] { return readPlaceList(asBytes(text)); });
  return places ? "" : places.error().what();
}

TEST(PlaceList, EveryWayOfSavingItGivesTheSamePlaces) {
  const std::vector<Location> expected{{35.5, 138.25}, {-12, -77.125}};
  for (const std::string_view text : {
           "35.5,138.25\n-12,-77.125",
           "# Two places\n35,5;138,25\n\n-12;-77,125\n",
           "\uFEFFlat,lon\r\n35.5,138.25\r\n-12,-77.125\r\n,\r\n",
           "Longitude (°)\tLatitude (°)\r138.25°\t+35.5°\r−77.125\t−12\r",
           "# lon,lat\n1.3825e2,3.55e1\n# Lima\n-77.125,-12\n",
           "sep=;\nSurvey of 2026;;\n\nname;lat;lng\nFuji;35,5;138,25\nname;lat;lng\nLima;-12;-77,125\n",
           "X,Y,id\n138.25,35.5,1\n-77.125,-12,2\n",
           "long_name,lat,lat_error,lon,x,y\n#1,35.5,0.1,138.25,1,2\n#2,-12,0.1,-77.125,3,4\n",
           "note,lat,lon\n\"Two\nlines, and \"\"quotes\"\"\",\"35.5\",138.25\n12\" pipe,-12,-77.125\n",
       }) {
    EXPECT_EQ(readPlaceList(asBytes(text)), expected) << text;
  }
}

TEST(PlaceList, AFaultIsNamedByItsLine) {
  EXPECT_THAT(refusalOf("lat,lon\r\n\r\n1,2\r\n138,35\r\n"), HasSubstr("line 4: its latitude is \"138\""));
  EXPECT_THAT(refusalOf("note,lat,lon\n\"a\nb\",1,2\nc,1\n"), HasSubstr("line 4: its longitude"));
  EXPECT_THAT(refusalOf("lat,lon\n35,5,138,25\n"), HasSubstr("line 2: has 4 cells"));
  EXPECT_THAT(refusalOf("x,y\n500000,4649776\n"), HasSubstr("decimal degrees"));
  EXPECT_THAT(refusalOf("lat,lon\n#N/A,#N/A\n"), HasSubstr("line 2"));
  EXPECT_THAT(refusalOf("#DIV/0!,1\n2,3\n"), HasSubstr("starts with \"#DIV/0!,1\""));
  EXPECT_THAT(refusalOf("lat,lon\nnan,1\n"), HasSubstr("line 2"));
  EXPECT_THAT(refusalOf("lat,lon,note\n1,2,\"open\n3,4,b\n"), HasSubstr("line 2: has a quote"));
  EXPECT_THAT(refusalOf("note,lat,lon\n\"open,1,2\n\"b\",3,4\n"), HasSubstr("line 2: has a quote"));
}

TEST(PlaceList, ColumnsAreNeverGuessed) {
  for (const char* text : {"", "east,north\n10,20\n", "1,2,3\n", "lat,lat,lon\n1,2,3\n", "lat,x\n1,2\n"}) {
    EXPECT_THAT(refusalOf(text), HasSubstr("needs a header")) << text;
  }
  EXPECT_THAT(refusalOf(std::string_view("l\0a\0t\0", 6)), HasSubstr("UTF-8"));
}

}  // namespace
}  // namespace farside
