#pragma once

#include <array>
#include <optional>
#include <string>

#include "farside/film.h"

namespace farside {

/// The command line, parsed.
struct Request {
  /// Empty if none was named.
  std::string command;
  bool json = false;
  Setup setup;

  /// Its lens, size and Sun. The rest depends on the sources.
  View view;
  std::optional<Location> at;
  std::optional<Look> look;
  /// What to look at, or what `where` asks about.
  std::optional<std::string> target;
  std::optional<std::string> place;
  bool isAboveGround = false;
  std::optional<std::string> time;
  std::optional<std::string> date;
  bool hasFov = false;
  bool hasSize = false;

  OutputFiles files;
  /// For `fly`: a file, or places in order. The plan's files are those above.
  std::string pathFile;
  std::vector<std::string> stops;
  FilmPlan film;
  std::optional<std::array<std::uint32_t, 2>> pixel;
  BenchmarkPlan plan;
  BodySearch search;
  std::string pointsFile;
  /// For `data`: `get`, `list` or `clear`, and the names of datasets.
  std::string action;
  std::vector<std::string> datasets;
};

/// Nothing if it has already answered, as for `--help`. Throws UsageError.
std::optional<Request> parseArguments(int count, char** words);

}  // namespace farside
