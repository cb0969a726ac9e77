#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "farside/view.h"

namespace farside {

/// A bookmark, a city or a named feature, and a view of it.
struct Place {
  /// What `findPlace` takes.
  std::string address;
  std::string name;
  /// Bookmarks count from 1, and all else has 0.
  int number = 0;
  std::string body;
  /// Its height is above whatever is drawn there.
  Location at;
  Look look;
  /// A body or star to face instead. May be empty.
  std::string target;
  double verticalFovDeg = 60;
  /// As `resolveTime` takes them. Either may be empty.
  std::string time;
  std::string date;
  /// A built-in source to open with it. May be empty.
  std::string source;
};

std::vector<Place> listBookmarks();

/// A bookmark's name or number, a city or a feature, whatever the case and accents. A `body` that is not empty narrows
/// the search. Throws UsageError.
Place findPlace(std::string_view name, std::string_view body = {});

}  // namespace farside
