#include <gmock/gmock.h>

#include "tiles/harness.h"

namespace farside::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// A parent of one triangle and an error of 2 m, which is 10 pixels at 100 m, over a west child of two and an east
/// child of three.
class Selection : public testing::Test {
 protected:
  Selection() {
    for (int triangles = 1; triangles <= 4; ++triangles) world.put(std::to_string(triangles), glbOf(triangles));
    putFamily();
  }

  void putFamily(const std::string& rootFields = {}, const std::string& eastFields = {}) {
    world.put("tileset.json",
              tilesetJson(tileJson("1", 2,
                                   {tileJson("2", 0, {}, boxField({-6, 0, 0}, {4, 10, 10})),
                                    tileJson("3", 0, {}, boxField({6, 0, 0}, {4, 10, 10}) + eastFields)},
                                   rootFields)));
  }

  static TileView above(double distanceM) { return viewFrom({0, 0, 10 + distanceM}); }
  static TileView live(TileView view, double timeS = 0) {
    view.timeS = timeS;
    return view;
  }

  /// The east child is just outside it.
  const TileView westOnly = viewFrom({-20, 0, 11});
  FakeWorld world;
  Stage stage{world};
};

TEST_F(Selection, TakesATileOutOfSightIfItsShadowMayFallInSight) {
  TileView view = westOnly;
  view.shadowM = {100, 0, -20};
  stage.settle(view);
  EXPECT_THAT(stage.drawn(), ElementsAre(2));
  view.shadowM = {-100, 0, -20};
  stage.settle(view);
  EXPECT_THAT(stage.drawn(), ElementsAre(2, 3));
}

TEST_F(Selection, RefinesWhereTheErrorOnScreenPassesTheLimit) {
  stage.settle(above(101));
  EXPECT_THAT(stage.drawn(), ElementsAre(1));
  stage.settle(above(99));
  EXPECT_THAT(stage.drawn(), ElementsAre(2, 3));
  stage.settle(above(101));
  EXPECT_THAT(stage.drawn(), ElementsAre(1));
}

TEST_F(Selection, AddKeepsTheParent) {
  putFamily(kAdd);
  stage.settle(above(50));
  EXPECT_THAT(stage.drawn(), ElementsAre(1, 2, 3));
}

TEST_F(Selection, ACompleteFrameFetchesOnlyWhatItDraws) {
  stage.settle(westOnly);
  EXPECT_THAT(stage.drawn(), ElementsAre(2));
  EXPECT_THAT(world.requests, ElementsAre(testing::Key("2"), testing::Key("tileset.json")));
}

TEST_F(Selection, TheParentStandsInForAChildThatFails) {
  world.remove("3");
  stage.settle(above(50));
  EXPECT_THAT(stage.drawn(), ElementsAre(1));
  ASSERT_EQ(stage.streamer.missing().size(), 1U);
  EXPECT_EQ(stage.streamer.missing()[0].where, "https://tiles.invalid/3");

  stage.settle(westOnly);
  EXPECT_THAT(stage.drawn(), ElementsAre(2));
  EXPECT_THAT(stage.streamer.missing(), IsEmpty());
}

TEST_F(Selection, ChildrenStandInForAParentThatFails) {
  world.remove("1");
  stage.settle(above(500));
  EXPECT_THAT(stage.drawn(), ElementsAre(2, 3));
  EXPECT_EQ(stage.streamer.missing().size(), 1U);
}

TEST_F(Selection, AnEmptyTileIsNotAMissingOne) {
  world.put("3", glbOf(0));
  stage.settle(live(above(50)));
  EXPECT_THAT(stage.drawn(), ElementsAre(2));
  EXPECT_THAT(stage.streamer.missing(), IsEmpty());
}

TEST_F(Selection, AnEmptyRootShowsItsChildren) {
  world.put("1", glbOf(0));
  stage.settle(above(500));
  EXPECT_THAT(stage.drawn(), ElementsAre(2, 3));
}

TEST_F(Selection, AParentWaitsForAllItsChildrenEvenOffScreen) {
  world.stalled = {"3"};
  for (int frame = 0; frame < 20; ++frame) {
    // The parent comes first, as it does when the camera flies in.
    stage.step(live(frame < 5 ? above(500) : westOnly, frame));
    world.run();
  }
  EXPECT_THAT(stage.drawn(), ElementsAre(1));
  EXPECT_FALSE(stage.step(live(westOnly, 20)).complete);
}

TEST_F(Selection, RefinementIsStickyOnlyWithAClock) {
  stage.settle(live(above(99)));
  stage.settle(live(above(110), 10));
  EXPECT_THAT(stage.drawn(), ElementsAre(2, 3));
  stage.settle(live(above(130), 20));
  EXPECT_THAT(stage.drawn(), ElementsAre(1));
  stage.settle(live(above(110), 30));
  EXPECT_THAT(stage.drawn(), ElementsAre(1));
}

TEST_F(Selection, LevelsCrossFadeOverAQuarterOfASecond) {
  stage.settle(live(above(50)));
  stage.step(live(above(50), 10));
  const TileSelection& fading = stage.step(live(above(500), 10.1));
  EXPECT_FALSE(fading.complete);
  ASSERT_THAT(stage.drawn(), ElementsAre(2, 3, 1));
  EXPECT_EQ(fading.contents[0].ditherFrom, 0);
  EXPECT_NEAR(fading.contents[0].ditherTo, 0.6, 1e-6);
  EXPECT_EQ(fading.contents[2].ditherFrom, fading.contents[0].ditherTo);
  EXPECT_EQ(fading.contents[2].ditherTo, 1);
  EXPECT_TRUE(stage.step(live(above(500), 10.26)).complete);
  EXPECT_THAT(stage.drawn(), ElementsAre(1));
}

TEST_F(Selection, ChildrenStayUntilTheirParentHasLoaded) {
  stage.settle(above(50));
  stage.step(live(above(500)));
  EXPECT_THAT(stage.drawn(), ElementsAre(2, 3));
}

TEST_F(Selection, TheRingIsFetchedAfterTheScreenAndHoldsNothingUp) {
  putFamily(kAdd);
  world.stalled = {"2", "3"};
  ASSERT_TRUE(stage.open());
  EXPECT_EQ(stage.step(live(westOnly)).loading, 2U);
  EXPECT_GT(world.requests.at("3")->priority, world.requests.at("2")->priority);
  EXPECT_GT(world.requests.at("2")->priority, world.requests.at("1")->priority);
}

TEST_F(Selection, RequestsAreWithdrawnWhenTheCameraLeaves) {
  ASSERT_TRUE(stage.open());
  stage.step(above(50));
  stage.step(westOnly);
  EXPECT_TRUE(world.requests.at("3")->cancelled);
  EXPECT_FALSE(world.requests.at("2")->cancelled);
}

TEST_F(Selection, ATileShowsOnlyFromInsideItsRequestVolume) {
  putFamily(kAdd, R"(, "viewerRequestVolume": {"sphere": [0, 0, 0, 40]})");
  stage.settle(above(31));
  EXPECT_THAT(stage.drawn(), ElementsAre(1, 2));
  stage.settle(above(29));
  EXPECT_THAT(stage.drawn(), ElementsAre(1, 2, 3));
}

TEST_F(Selection, DrawsEveryContentOfATile) {
  world.put("tileset.json", tilesetJson(tileJson("", 0, {}, R"("contents": [{"uri": "4"}, {"uri": "2"}])")));
  stage.settle(above(50));
  EXPECT_THAT(stage.drawn(), ElementsAre(4, 2));
}

TEST_F(Selection, CoarsensToFitAndSaysSo) {
  stage.budget.triangles = 4;
  const TileSelection& selection = stage.settle(above(51));
  EXPECT_THAT(stage.drawn(), ElementsAre(1));
  EXPECT_DOUBLE_EQ(selection.coarsening, 2);
  EXPECT_THAT(stage.streamer.missing(), IsEmpty());
}

TEST_F(Selection, NamesATileThatCannotFitAtAll) {
  stage.budget.bytes = 1;
  stage.settle(above(50));
  EXPECT_THAT(stage.drawn(), IsEmpty());
  ASSERT_EQ(stage.streamer.missing().size(), 1U);
  EXPECT_THAT(stage.streamer.missing()[0].message, HasSubstr("raise the budget"));
}

TEST_F(Selection, EvictsTheLeastRecentlyUsed) {
  stage.budget.triangles = 5;
  stage.settle(westOnly);
  stage.settle(viewFrom({20, 0, 11}));
  stage.settle(westOnly);
  stage.settle(above(500));
  EXPECT_EQ(stage.heldTriangles(), 2U + 1U);
}

TEST_F(Selection, CreditsComeFromTheTilesOnScreenMostFrequentFirst) {
  world.serviceCredits = {{"Service", false}};
  world.put("1", glbOf(1, "Unseen"));
  world.put("2", glbOf(2, "Airbus; Google"));
  world.put("3", glbOf(3, "Google;Zenrin;"));
  stage.settle(live(above(50)));
  EXPECT_THAT(stage.streamer.credits(),
              ElementsAre(Credit{"Service", false}, Credit{"Google"}, Credit{"Airbus"}, Credit{"Zenrin"}));
}

TEST_F(Selection, AFailureIsTriedAgainAfterALongAbsence) {
  world.remove("3");
  stage.settle(above(50));
  world.put("3", glbOf(3));
  for (int frame = 0; frame < 2100; ++frame) stage.step(westOnly);
  stage.settle(above(50));
  EXPECT_THAT(stage.drawn(), ElementsAre(2, 3));
}

TEST(Streamer, MayBeDestroyedWithLoadsUnderWay) {
  FakeWorld world;
  world.put("tileset.json", tilesetJson(tileJson("1", 0)));
  world.put("1", glbOf(1));
  {
    Stage stage(world);
    ASSERT_TRUE(stage.open());
    stage.step(viewFrom({0, 0, 50}));
    world.run(1);
  }
  world.run();
  EXPECT_TRUE(world.requests.at("1")->cancelled);
}

}  // namespace
}  // namespace farside::test
