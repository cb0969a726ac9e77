#include "cli/arguments.h"

#include <fmt/format.h>

#include <regex>
#include <utility>

#include <CLI/CLI.hpp>
#include <charconv>
#include <cmath>

namespace farside {
namespace {

using Numbers = std::vector<double>;

/// `form` is such as LAT,LON,HEIGHT or HEADING,PITCH[,ROLL]. Numbers that it lets be left out are zero.
Numbers parseNumbers(const std::string& flag, const std::string& form, const std::string& text) {
  const char separator = form == "WxH" ? 'x' : ',';
  const auto parts = [&](const std::string& list) { return CLI::detail::split(list, separator); };
  Numbers numbers;
  bool isValid = true;
  for (std::string part : parts(separator == 'x' ? CLI::detail::to_lower(text) : text)) {
    CLI::detail::trim(part);
    const char* end = part.data() + part.size();
    const auto read = std::from_chars(part.data() + (part.starts_with('+') && !part.starts_with("+-") ? 1 : 0), end,
                                      numbers.emplace_back());
    isValid &= read.ec == std::errc() && read.ptr == end && std::isfinite(numbers.back());
  }
  if (!isValid || numbers.size() < parts(form.substr(0, form.find('['))).size() ||
      numbers.size() > parts(form).size()) {
    throw UsageError(flag, fmt::format("takes {}, not '{}'", form, text));
  }
  numbers.resize(parts(form).size());
  return numbers;
}

std::uint32_t wholePixels(const char* flag, double number) {
  if (number < 0 || number > 1e9 || number != std::floor(number)) {
    throw UsageError(flag, fmt::format("takes whole numbers of pixels, not {}", number));
  }
  return static_cast<std::uint32_t>(number);
}

// Each is handled as it is met, since some belong to the source before them.
CLI::Option* addText(CLI::App& command, const std::string& flag, const std::string& form, const std::string& help,
                     const std::function<void(const std::string&)>& take) {
  return command.add_option_function<std::string>(flag, take, help)->type_name(form)->trigger_on_parse();
}

void addNumbers(CLI::App& command, const std::string& flag, const std::string& form, const std::string& help,
                const std::function<void(const Numbers&)>& take) {
  addText(command, flag, form, help, [=](const std::string& text) { take(parseNumbers(flag, form, text)); });
}

void addSettings(CLI::App& command, Request& request) {
  addText(command, "--set", "KEY=VALUE", "Any option that `farside options` lists", [&](const std::string& pair) {
    const std::size_t equals = pair.find('=');
    if (equals == std::string::npos) throw UsageError("--set", fmt::format("takes KEY=VALUE, not '{}'", pair));
    request.setup.options.set(pair.substr(0, equals), pair.substr(equals + 1));
  });
}

void addSeed(CLI::App& command, Request& request) {
  command.add_option("--seed", request.view.seed, "Which generated galaxy. Default: 0")->type_name("N");
}

void addSources(CLI::App& command, Request& request) {
  std::vector<Source>& sources = request.setup.sources;
  const auto last = [&sources](const char* flag) -> Source& {
    if (sources.empty()) throw UsageError(flag, "belongs to the source before it, so name the source first");
    return sources.back();
  };
  command
      .add_option_function<std::vector<std::string>>(
          "SOURCE",
          [&sources](const std::vector<std::string>& addresses) {
            for (const std::string& address : addresses) sources.push_back({address});
          },
          "A tileset, tile, glTF model, height or colour raster, terrain or map tiles, building footprints or "
          "satellite catalogue, as a file, folder or URL; or "
          "ion:ASSET, google or celestrak[:GROUP]")
      ->type_name("")
      ->trigger_on_parse();
  addNumbers(command, "--origin", "LAT,LON,HEIGHT", "Place the source before it here", [=](const Numbers& n) {
    last("--origin").origin = {n[0], n[1], n[2]};
    View{.at = {n[0], n[1], n[2]}}.check();
  });
  addNumbers(command, "--shift", "METRES", "Raise the source before it",
             [=](const Numbers& n) { last("--shift").shiftM = n[0]; });
  addText(command, "--datum", "ellipsoid|sea", "What the heights of the source before it are above",
          [=](const std::string& name) {
            if (name != "ellipsoid" && name != "sea")
              throw UsageError("--datum", fmt::format("takes ellipsoid or sea, not '{}'", name));
            last("--datum").datum = name == "sea" ? HeightDatum::Sea : HeightDatum::Ellipsoid;
          });
  addNumbers(command, "--opacity", "SHARE", "Make the map or raster before it an overlay, from 0 to 1",
             [=](const Numbers& n) {
               if (n[0] < 0 || n[0] > 1)
                 throw UsageError("--opacity", fmt::format("takes a number from 0 to 1, not {}", n[0]));
               last("--opacity").opacity = n[0];
             });
  addText(command, "--body", "NAME|ADDRESS", "What --at and the sources are on. Default: the sources' own, or earth",
          [&](const std::string& name) { request.setup.body = request.view.body = name; });
  addSeed(command, request);
  addText(command, "--header", "'NAME: VALUE'", "Send this to the host of the source before it",
          [=](const std::string& header) { last("--header").headers.push_back(header); });
  command.add_flag("--online", request.setup.online,
                   "Add the keyless map services, allow CelesTrak, and let files link to servers");
  addSettings(command, request);
}

void addPlace(CLI::App& command, Request& request, const std::string& placeHelp) {
  addNumbers(command, "--at", "LAT,LON,HEIGHT", "Degrees, and metres above the ellipsoid. " + placeHelp,
             [&](const Numbers& n) { request.at = {n[0], n[1], n[2]}; });
  addText(command, "--time", "WHEN", "A local solar hour such as 17.5, 2027-01-04T18:00:00Z, or now. Default: 10",
          [&](const std::string& time) { request.time = time; });
  addText(command, "--date", "DATE", "The day of a solar hour. Default: today in the viewer, else 2027-03-20",
          [&](const std::string& date) { request.date = date; });
}

void takeLook(const std::string& text, Request& request) {
  request.look.reset();
  request.target.reset();
  if (!text.contains(',')) {
    request.target = text;
    return;
  }
  const Numbers n = parseNumbers("--look", "HEADING,PITCH[,ROLL]", text);
  request.look = {n[0], n[1], n[2]};
}

void addScene(CLI::App& command, Request& request) {
  addSources(command, request);
  addPlace(command, request, "Default: frame the sources");
  command.add_flag("--agl", request.isAboveGround, "The height of --at is above the ground, water or tiles");
  addText(command, "--place", "NAME|N", "A bookmark that `farside places` lists, a city or a named feature",
          [&](const std::string& name) { request.place = name; });
  addText(command, "--look", "HEADING,PITCH[,ROLL]|NAME",
          "Degrees clockwise from north, and up from level; or a body, star or satellite",
          [&](const std::string& text) { takeLook(text, request); });
  addNumbers(command, "--fov", "DEGREES", "Vertical field of view. Default: 60", [&](const Numbers& n) {
    request.view.verticalFovDeg = n[0];
    request.hasFov = true;
  });
  addNumbers(command, "--size", "WxH", "Default: 1920x1080", [&](const Numbers& n) {
    request.view.width = wholePixels("--size", n[0]);
    request.view.height = wholePixels("--size", n[1]);
    request.hasSize = true;
  });
  addNumbers(command, "--sun", "AZIMUTH,ALTITUDE", "Override the Sun's direction",
             [&](const Numbers& n) { request.view.sun = {n[0], n[1]}; });
  command.add_flag("--bare", request.setup.bare, "Only the sources, lit from the camera, on black");
  addText(command, "--device", "NAME", "Part of an adapter's name, or its number",
          [&](const std::string& name) { request.setup.device = name; });
}

void addLens(CLI::App& command, Request& request) {
  View& view = request.view;
  addText(command, "--projection", "pinhole|fisheye|equirectangular", "A fisheye spans --fov, or 180 degrees",
          [&](const std::string& name) {
            if (name != "pinhole" && name != "fisheye" && name != "equirectangular") {
              throw UsageError("--projection",
                               fmt::format("takes pinhole, fisheye or equirectangular, not '{}'", name));
            }
            view.projection = name == "pinhole"   ? Projection::Pinhole
                              : name == "fisheye" ? Projection::Fisheye
                                                  : Projection::Equirectangular;
            if (name == "fisheye" && !std::exchange(request.hasFov, true)) view.verticalFovDeg = 180;
          });
  const auto calibration = [&view]() -> Calibration& {
    return view.calibration ? *view.calibration : view.calibration.emplace();
  };
  addNumbers(command, "--intrinsics", "FX,FY,CX,CY", "OpenCV's, in pixels, instead of --fov",
             [=](const Numbers& n) { calibration() = {n[0], n[1], n[2], n[3], calibration().distortion}; });
  addNumbers(command, "--distortion", "K1,K2,P1,P2[,K3,K4,K5,K6]", "OpenCV's",
             [=](const Numbers& n) { std::ranges::copy(n, calibration().distortion.begin()); });
  command.get_option("--distortion")->needs("--intrinsics");
}

void addOutputs(CLI::App& command, Request& request, const char* imageHelp) {
  addLens(command, request);
  const auto notEmpty = [](const std::string& name) -> std::string {
    return name.empty() ? "needs a file's name" : "";
  };
  const auto add = [&](const char* flag, std::filesystem::path& path, const char* help) {
    return command.add_option(flag, path, help)->type_name("FILE")->check(notEmpty);
  };
  OutputFiles& files = request.files;
  add("-o,--output", files.image, imageHelp)->required();
  add("--depth", files.depth, "Also write depths in metres, as .npy or .exr");
  add("--normals", files.normals, "Also write normals in the camera's axes");
  add("--labels", files.labels, "Also write ids, which the report explains");
  add("--flow", files.flow, "Also write how far each pixel has moved since the frame before");
  add("--report", files.report, "Also write the camera, credits and timings, as JSON");
}

void takeFrames(const std::string& text, FilmPlan& film) {
  std::smatch parts;
  if (!std::regex_match(text, parts, std::regex(R"((\d{0,9}):(\d{0,9}))"))) {
    throw UsageError("--frames", fmt::format("takes FIRST:END, such as 0:100, not '{}'", text));
  }
  film.firstFrame = std::stoul("0" + parts.str(1));
  if (parts.length(2) > 0) film.endFrame = std::stoul(parts.str(2));
}

void addFilm(CLI::App& fly, Request& request) {
  addOutputs(fly, request, "A .mp4, or frames such as DIR/%05d.png. Other outputs are numbered too");
  fly.add_option("--path", request.pathFile, "Keyframes in JSON, or poses in CSV")->type_name("FILE");
  addText(fly, "--from", "PLACE", "Where the flight starts",
          [&](const std::string& place) { request.stops.insert(request.stops.begin(), place); });
  addText(fly, "--to", "PLACE", "Where it goes. Give several to fly on",
          [&](const std::string& place) { request.stops.push_back(place); });
  addNumbers(fly, "--fps", "RATE", "Frames a second. Default: 30", [&](const Numbers& n) { request.film.fps = n[0]; });
  addNumbers(fly, "--seconds", "SECONDS", "How long the film is. Default: the path's own, or 12 for each --to",
             [&](const Numbers& n) { request.film.seconds = n[0]; });
  addText(fly, "--frames", "FIRST:END", "Only these, from 0 and without END",
          [&](const std::string& text) { takeFrames(text, request.film); });
  fly.add_flag("--preview", request.film.isPreview, "Only a sheet of 24 small frames, as one picture");
  addScene(fly, request);
  fly.get_option("--to")->needs("--from");
  for (const char* flag : {"--at", "--agl", "--place"}) fly.remove_option(fly.get_option(flag));
}

void addCommands(CLI::App& app, Request& request) {
  const auto add = [&](const char* name, const char* help) -> CLI::App& {
    CLI::App& command = *app.add_subcommand(name, help);
    if (command.get_name() != "view") command.add_flag("--json", request.json, "Print JSON");
    return command;
  };
  addScene(add("view", "Open the window"), request);

  CLI::App& render = add("render", "Write one complete frame");
  addOutputs(render, request, "A .png or .jpg picture, or .npy or .exr radiance");
  addScene(render, request);

  addFilm(add("fly", "Write a film, or its frames"), request);

  addSources(add("inspect", "Say what a source holds and what is wrong with it"), request);

  CLI::App& pick = add("pick", "Say what one pixel shows, with its feature's properties");
  addNumbers(pick, "--pixel", "X,Y", "From the top left. Default: the centre",
             [&](const Numbers& n) { request.pixel = {wholePixels("--pixel", n[0]), wholePixels("--pixel", n[1])}; });
  addScene(pick, request);

  CLI::App& bench = add("bench", "Time frames while the camera moves");
  bench.add_option("--frames", request.plan.frames, "How many. Default: 30")->check(CLI::Range(1, 1'000'000));
  addNumbers(bench, "--travel", "METRES", "Fly this far along the heading",
             [&](const Numbers& n) { request.plan.travelM = n[0]; });
  addNumbers(bench, "--seconds", "SECONDS", "Let the scene's clock run this far",
             [&](const Numbers& n) { request.plan.clockS = n[0]; });
  addScene(bench, request);

  CLI::App& where = add("where", "Say where a body, star or satellite is");
  where.add_option("NAME", request.target, "A name, or a satellite's catalogue number")->type_name("")->required();
  addSources(where, request);
  addPlace(where, request, "Adds the azimuth and altitude");

  CLI::App& height = add("height", "Say how high the ground is");
  addNumbers(height, "--at", "LAT,LON", "One place, in degrees", [&](const Numbers& n) { request.at = {n[0], n[1]}; });
  height.add_option("--points", request.pointsFile, "A CSV file of places, with lat and lon columns")
      ->type_name("FILE");
  addSources(height, request);

  CLI::App& data = add("data", "Download the Moon's and Mars's heights, list them, or clear them and the cache");
  data.add_option("ACTION", request.action)->check(CLI::IsMember({"get", "list", "clear"}))->required();
  data.add_option("NAME", request.datasets, "lola or mola; for clear, also cache. Default: all")->type_name("");
  addSettings(data, request);

  add("places", "List the bookmarks");
  CLI::App& bodies = add("bodies", "List the bodies of the Solar System, or of the stars near one");
  CLI::Option* near = bodies.add_option("--near", request.search.near, "A body's name or address")->type_name("NAME");
  bodies.add_option("--systems", request.search.systems, "How many of the nearest stars. Default: 8")->needs(near);
  bodies.add_option("--only", request.search.traits, "Those that have all of these traits")
      ->delimiter(',')
      ->check(CLI::IsMember(bodyTraits()));
  addSeed(bodies, request);

  addSettings(add("options", "List the options of --set"), request);
  add("devices", "List the graphics adapters, best first");
}

}  // namespace

std::optional<Request> parseArguments(int count, char** words) {
  Request request;
  CLI::App app("Draws cities, planets, stars and satellites in one scene. With no command, it opens the viewer.",
               "farside");
  app.set_version_flag("--version", "farside " FARSIDE_VERSION);
  app.require_subcommand(0, 1);
  app.footer(
      "`farside COMMAND --help` lists a command's options. Keys come from CESIUM_ION_TOKEN and GOOGLE_MAPS_API_KEY.");
  addCommands(app, request);
  words = app.ensure_utf8(words);
  if (count > 1 && words[1][0] != '-' && app.get_subcommand_no_throw(words[1]) == nullptr) {
    throw UsageError("", "the first word must be a command, as in `farside view SOURCE`; `farside --help` lists them");
  }
  try {
    app.parse(count, words);
  } catch (const CLI::Success& answer) {
    app.exit(answer);
    return std::nullopt;
  } catch (const CLI::ParseError& error) {
    const std::string command = app.get_subcommands().empty() ? "" : app.get_subcommands()[0]->get_name() + " ";
    std::string_view cause = error.what();
    if (cause.starts_with("farside: ")) cause.remove_prefix(cause.find(' ') + 1);
    throw UsageError("", fmt::format("{}; see `farside {}--help`", cause, command));
  }
  if (!app.get_subcommands().empty()) request.command = app.get_subcommands()[0]->get_name();
  request.search.seed = request.view.seed;
  if (!request.setup.body.empty())
    request.setup.body = request.view.body = addressOf(request.setup.body, request.view.seed);
  return request;
}

}  // namespace farside
