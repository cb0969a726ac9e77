#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>

#include "cli/arguments.h"
#include "cli/printing.h"
#include "cli/progress_line.h"
#include "cli/request_flight.h"
#include "cli/request_view.h"
#include "farside/json.h"
#include "viewer/viewer.h"

namespace farside {
namespace {

enum Exit : int { Done = 0, Failed = 1, WrongUsage = 2, Incomplete = 3 };

template <class Result>
void show(const Request& request, const Result& result) {
  if (request.json) {
    fmt::print("{}\n", toJson(result));
  } else {
    print(result);
  }
}

Exit tell(const std::vector<Problem>& warnings, const std::vector<Problem>& missing) {
  for (const Problem& problem : warnings) complain(problem);
  for (const Problem& problem : missing) complain(problem);
  return missing.empty() ? Done : Incomplete;
}

void tell(const std::vector<std::string>& assumptions) {
  for (const std::string& line : assumptions) complain(line);
}

Exit runView(Request request) {
  const Window window(request.hasSize ? request.view.width : 1280, request.hasSize ? request.view.height : 720);
  request.setup.window = window.native();
  Renderer renderer(request.setup);
  tell(renderer.assumptions());
  runViewer(window, renderer, viewOf(request, &renderer), request.time == "now",
            [](const Problem& problem) { complain(problem); });
  return Done;
}

Exit runRender(const Request& request) {
  const Outputs outputs = outputsFor(request.files, request.setup.sources);
  Renderer renderer(request.setup);
  tell(renderer.assumptions());
  const Frame frame = renderer.render(viewOf(request, &renderer), outputs);
  frame.save(request.files);
  if (request.json) fmt::print("{}\n", toJson(frame));
  if (frame.counts.coarsening > 1) {
    complain(
        fmt::format("the view did not fit tiles.memory or tiles.triangles, so its error is {:.3g} times tiles.error",
                    frame.counts.coarsening));
  }
  if (frame.ground.coarsening > 1) {
    complain(fmt::format("the view did not fit ground.memory, so its cells are {:.3g} times ground.error",
                         frame.ground.coarsening));
  }
  if (frame.counts.tiles == 0 && renderer.hasNamedTiles() && frame.missing.empty()) {
    complain("no tile is in sight; leave out --at to frame the sources, or see what `farside inspect` says of them");
  }
  return tell(renderer.warnings(), frame.missing);
}

Exit runFly(Request request) {
  const Path path = pathOf(request);
  request.film.files = request.files;
  std::vector<Source> inputs = request.setup.sources;
  if (!request.pathFile.empty()) inputs.push_back({request.pathFile});
  request.film.check(inputs);
  Renderer renderer(request.setup);
  tell(path.assumptions);
  tell(renderer.assumptions());
  const Film film = [&] {
    ProgressLine progress("drawing");
    return shootFilm(renderer, flightOf(path, request, renderer), request.film, std::ref(progress));
  }();
  if (request.json) fmt::print("{}\n", toJson(film));
  return tell(film.warnings, film.missing);
}

Exit runInspect(const Request& request) {
  if (request.setup.sources.size() != 1) throw UsageError("", "inspect takes one source; see `farside inspect --help`");
  const Inspection inspection = inspect(request.setup.sources[0], request.setup);
  show(request, inspection);
  return std::ranges::count(inspection.problems, Problem::Severity::Error, &Problem::severity) > 0 ? Failed : Done;
}

Exit runPick(const Request& request) {
  Renderer renderer(request.setup);
  tell(renderer.assumptions());
  const View view = viewOf(request, &renderer);
  const auto [x, y] = request.pixel.value_or(std::array{view.width / 2, view.height / 2});
  show(request, renderer.pick(view, x, y));
  return tell(renderer.warnings(), renderer.missing());
}

Exit runBench(const Request& request) {
  Renderer renderer(request.setup);
  tell(renderer.assumptions());
  const Benchmark benchmark = renderer.benchmark(viewOf(request, &renderer), request.plan);
  show(request, benchmark);
  return tell(renderer.warnings(), benchmark.missing);
}

Exit runWhere(const Request& request) {
  const Whereabouts whereabouts =
      where(*request.target, viewOf(request, nullptr), request.at.has_value(), request.setup);
  show(request, whereabouts);
  return tell(whereabouts.warnings, {});
}

Exit runHeight(const Request& request) {
  if (request.at.has_value() != request.pointsFile.empty())
    throw UsageError("", "height takes either --at=LAT,LON or --points FILE");
  const Heights heights =
      heightsAt(request.at ? std::vector{*request.at} : readPlaces(request.pointsFile), request.setup);
  show(request, heights);
  tell(heights.assumptions);
  return tell(heights.warnings, heights.missing);
}

Exit getDatasets(const Request& request) {
  std::vector<Dataset> wanted = request.datasets.empty() ? listData().datasets : std::vector<Dataset>();
  std::ranges::transform(request.datasets, std::back_inserter(wanted), findDataset);
  std::vector<Problem> failures;
  for (const Dataset& dataset : wanted) {
    try {
      ProgressLine progress("downloading " + dataset.name);
      getDataset(dataset.name, request.setup.options, std::ref(progress));
    } catch (const UsageError&) {
      throw;
    } catch (const Error& error) {
      failures.push_back({Problem::Severity::Error, error.where(), error.message()});
    }
  }
  return tell({}, failures) == Done ? Done : Failed;
}

Exit runData(const Request& request) {
  if (request.action == "list" && !request.datasets.empty()) throw UsageError("", "data list takes no names");
  if (request.action == "clear") clearData(request.datasets);
  const Exit outcome = request.action == "get" ? getDatasets(request) : Done;
  show(request, listData());
  return outcome;
}

std::string variable(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

Exit run(Request request) {
  request.setup.ionToken = variable("CESIUM_ION_TOKEN");
  request.setup.googleKey = variable("GOOGLE_MAPS_API_KEY");
  applyPlace(request);
  const View view = viewOf(request, nullptr);
  request.setup.date = formatTime(view.utcS).substr(0, 10);
  if (request.command.empty() && !hasDisplay()) {
    request.files.image = "farside.png";
    const Exit outcome = runRender(request);
    complain("there is no display, so the Earth has been drawn to farside.png; `farside --help` says what else to try");
    return outcome;
  }
  if (request.command == "render") return runRender(request);
  if (request.command == "fly") return runFly(request);
  if (request.command == "inspect") return runInspect(request);
  if (request.command == "pick") return runPick(request);
  if (request.command == "bench") return runBench(request);
  if (request.command == "where") return runWhere(request);
  if (request.command == "height") return runHeight(request);
  if (request.command == "data") return runData(request);
  if (request.command == "places") {
    show(request, listBookmarks());
  } else if (request.command == "bodies") {
    show(request, listBodies(request.search));
  } else if (request.command == "options") {
    show(request, request.setup.options);
  } else if (request.command == "devices") {
    show(request, listAdapters());
  } else {
    request.command = "view";
    return runView(request);
  }
  return Done;
}

}  // namespace
}  // namespace farside

int main(int count, char** words) {
  using namespace farside;
  try {
    const std::optional<Request> request = parseArguments(count, words);
    const Exit outcome = request ? run(*request) : Done;
    if (std::fflush(stdout) != 0) throw Error("standard output", "could not be written; check that its disk has room");
    return outcome;
  } catch (const UsageError& error) {
    complain(error.what());
    return WrongUsage;
  } catch (const std::bad_alloc&) {
    complain("out of memory; lower tiles.memory or the size");
  } catch (const std::exception& error) {
    complain(error.what());
  }
  return Failed;
}
