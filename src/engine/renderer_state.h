#pragma once

#include <chrono>

#include "engine/ground_driver.h"
#include "engine/mosaic.h"
#include "engine/optics.h"
#include "engine/sources.h"
#include "gpu/screen.h"
#include "render/atlas_store.h"
#include "render/frame_renderer.h"
#include "render/sculptor.h"

namespace farside {

class Stopwatch {
 public:
  double seconds() const { return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count(); }

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

using Caption = std::pair<std::vector<std::string>, std::vector<glm::u8vec3>>;

/// Throws Error.
std::unique_ptr<gpu::Device> openDevice(const Setup& setup);

/// Carries tiles from the sources to the device, and frames from views to the graph.
struct Renderer::State {
  explicit State(Setup given);

  /// Chooses tiles, and uploads arrivals for at most `uploadS`. Returns whether the view now has all that it needs.
  bool stream(const View& view, std::optional<double> clockS, double uploadS);
  /// Returns whether the ground, the atlas and the satellites are all there.
  bool describe(const TileView& sight, bool choosesAgain);
  /// Moves the stage to the view, and returns the camera's pose on the tiles' body.
  glm::dmat4 place(const View& view);
  /// What the view's place is measured by.
  Datum datumFor(const View& view) const;
  /// False if nothing has arrived.
  bool startNextUpload();
  /// Streams until the view has all that it needs.
  void settle(const View& view);
  /// Tells the frame that `stream` last described how it has moved since a view, if there is one.
  void moveFrom(const std::optional<View>& before);
  /// Declares a frame of what `stream` last chose. Without a plan it has no effects, and one sample at each pixel's
  /// centre.
  void declare(const Exposure& exposure, const CameraPlan* plan = nullptr);
  /// Draws a frame and waits for it, as often as it overflows. `ask` adds to it before it is submitted.
  /// Returns the seconds of the last wait.
  double drawWhole(const Exposure& exposure, const std::function<void()>& ask, const CameraPlan* plan = nullptr);
  CameraPlan planFor(const View& view, bool isInWindow) const;
  /// The options' own, unless a film gives one that already has their stops in it.
  Exposure exposureFor(std::optional<double> given = {}) const;
  /// Fills in the pixels of a view that has settled. Light cannot spread from one part of a mosaic to the next.
  void drawOutputs(const Outputs& outputs, const Exposure& exposure, bool isPart, Frame& into);
  /// A frame of a view that has settled, with no pixels yet.
  Frame factsOf(const View& view) const;
  Frame renderPlain(const View& view, const Outputs& outputs, const Continuity& continuity, const Facet* facet);
  std::vector<Problem> missing() const;
  std::vector<Problem> warnings() const;

  /// What one pixel shows of what `stream` last chose.
  Probed probe(glm::uvec2 pixel);

  std::vector<Credit> credits() const;
  /// Its paragraphs, and the colours of any legend.
  Caption captionOf(const std::vector<Credit>& credits, const std::string& note) const;
  void showCaption(const View& view, const Caption& caption);
  std::string pathName() const { return path == RasterPath::Compute ? "compute" : "hardware"; }

  Setup setup;
  const Options& options = setup.options;
  JobPool pool;
  Sources sources;
  AtlasStore atlas;
  std::unique_ptr<gpu::Device> device;
  Stopwatch sinceOpen;
  ModelStore store;
  FrameRenderer renderer;
  GroundDriver ground;
  /// It goes before all that may be waiting for it.
  Sculptor sculptor;
  gpu::FrameGraph graph;
  RasterPath path = RasterPath::Compute;

  Stage stage;
  Stage stageBefore;
  /// Of the tiles' body, in the frame that was last described.
  glm::dmat4 bodyFromCamera{1};
  std::shared_ptr<const SatelliteSnapshot> satellites;
  RenderOrigin origin;
  FrameDescription frame;
  /// The streamer's last, in the order of the frame's models.
  const TileSelection* selection = nullptr;
  TileCounts counts;
  /// Whether that choice was the viewer's, which uses history.
  bool isLive = false;
  std::tuple<Caption, std::uint32_t, std::uint32_t> captioned;

  struct Window {
    std::optional<gpu::Screen> screen;
    View view;
    double clockS = 0;
    double changedS = 0;
    std::uint32_t stillFrames = 0;
    /// Since the last cut.
    std::uint32_t steps = 0;
    bool holdsExposure = false;
    double nearestM = INFINITY;
  } window;
};

}  // namespace farside
