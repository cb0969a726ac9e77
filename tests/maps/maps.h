#pragma once

#include <gmock/gmock.h>

#include "ground/tiled.h"
#include "mocks/mock_online.h"
#include "support/shell.h"

namespace farside::test {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

inline constexpr double kDegreeM = 111'319.49;

/// Smooth hills all round the globe, each of which is unlike its mirror images.
double swellM(glm::dvec2 placeDeg);
/// Red tells the longitude, green the latitude, and blue ten times the level.
glm::u8vec4 plaid(glm::dvec2 placeDeg, int level);
ColorField plain(glm::u8vec4 color);

/// Serves tiles of `plaid` down to a level, as MapTile::inPath finds them.
Answer plaidAnswer(const Asked& asked, const std::string& order, bool isMercator, int deepestLevel);

/// How many different targets a server has been asked for.
int distinctRequests(const MockServer& server);

std::string replaced(std::string text, std::string_view from, std::string_view to);

class Maps : public testing::Test {
 protected:
  Transport& transport();
  /// As the engine does. Throws Error.
  GroundLayer open(const Source& source, BodyId body = kEarth, std::string_view date = "");
  /// What opening it throws, or nothing.
  std::string refusalOf(const std::string& address);

  SourceHeight heightAt(const GroundLayer& layer, glm::dvec2 placeDeg, double spacingM = 0);
  glm::ivec4 colorAt(const GroundLayer& layer, glm::dvec2 placeDeg, double spacingM = 0);
  /// At seeded places, its finest colours must be those of `plaid` at that level.
  void expectPlaid(const GroundLayer& layer, int level, const GeoBox& box = {-180, -80, 180, 80});

  /// These count until the first source is opened.
  TransportSettings settings_{.retries = 0};
  Options options_;

  /// What the samples so far have lacked.
  std::vector<Problem> missing_;
  const TempFolder folder_;

 private:
  Survey surveyOf(const glm::dvec2& placeDeg, double spacingM);

  JobPool pool_{2};
  std::optional<Transport> transport_;
};

}  // namespace farside::test
