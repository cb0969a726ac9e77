#include "viewer/viewer.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "ui/fly_camera.h"

namespace farside {
namespace {

constexpr const char* kHelp =
    "Drag or arrows: look · W A S D or wheel: fly · E Q: up, down · Shift: faster · Click: properties · "
    "Space: run or stop the clock · [ ]: its rate · R: reverse it · P: print this view · Home: back to the start · H: "
    "this help";
constexpr double kTurnDegPerS = 60;
constexpr double kFastestClock = 1e7;
/// About 1,900 years either side of 2000.
constexpr double kFurthestS = 6e10;
constexpr double kWheelStepS = 0.15;
/// A press that moves no further than this is a click.
constexpr double kClickPx = 3;

/// What has happened since the last frame.
struct Events {
  std::set<int> pressed;
  double wheel = 0;
  double cursorX = 0;
  double cursorY = 0;
  double dragX = 0;
  double dragY = 0;
  double draggedPx = 0;
  bool isDragging = false;
  bool clicked = false;
};

Events& eventsOf(GLFWwindow* window) { return *static_cast<Events*>(glfwGetWindowUserPointer(window)); }

void listen(GLFWwindow* handle, Events& all) {
  glfwSetWindowUserPointer(handle, &all);
  glfwGetCursorPos(handle, &all.cursorX, &all.cursorY);
  glfwSetKeyCallback(handle, [](GLFWwindow* window, int key, int, int action, int) {
    if (action == GLFW_PRESS) eventsOf(window).pressed.insert(key);
  });
  glfwSetScrollCallback(handle, [](GLFWwindow* window, double, double up) { eventsOf(window).wheel += up; });
  glfwSetMouseButtonCallback(handle, [](GLFWwindow* window, int, int action, int) {
    Events& events = eventsOf(window);
    events.isDragging = action == GLFW_PRESS;
    events.clicked |= std::exchange(events.draggedPx, 0) <= kClickPx && !events.isDragging;
  });
  glfwSetCursorPosCallback(handle, [](GLFWwindow* window, double x, double y) {
    Events& events = eventsOf(window);
    const double right = x - std::exchange(events.cursorX, x);
    const double down = y - std::exchange(events.cursorY, y);
    if (!events.isDragging) return;
    events.dragX += right;
    events.dragY += down;
    events.draggedPx += std::hypot(right, down);
  });
}

class Viewer {
 public:
  Viewer(const Window& window, Renderer& renderer, const View& start, bool runsClock)
      : window_(window.handle()), renderer_(renderer), start_(start), view_(start), runsClock_(runsClock) {
    listen(window_, events_);
  }
  Viewer(const Viewer&) = delete;
  Viewer& operator=(const Viewer&) = delete;

  /// False once the user has closed it.
  bool step() {
    const bool isIdle = (shown_.settled && !runsClock_) || !fitWindow();
    if (isIdle) glfwWaitEvents();
    glfwPollEvents();
    if (glfwWindowShouldClose(window_) != 0 || events_.pressed.contains(GLFW_KEY_ESCAPE)) return false;
    if (!fitWindow()) return true;
    const double seconds = std::min(glfwGetTime() - clockS_, isIdle ? 0.02 : 0.25);
    runClock(glfwGetTime() - clockS_);
    clockS_ = glfwGetTime();
    obeyKeys();
    steer(seconds);
    if (std::exchange(events_.clicked, false)) pick();
    events_.pressed.clear();
    shown_ = renderer_.present(view_, clockS_, note_);
    showTitle();
    return true;
  }

 private:
  /// False while the window has no area.
  bool fitWindow() {
    int width = 0;
    int height = 0;
    int points = 0;
    glfwGetFramebufferSize(window_, &width, &height);
    glfwGetWindowSize(window_, nullptr, &points);
    if (width <= 0 || height <= 0) return false;
    view_.width = width;
    view_.height = height;
    pixelsPerPoint_ = static_cast<double>(height) / std::max(points, 1);
    return true;
  }

  bool isDown(int key) const { return glfwGetKey(window_, key) == GLFW_PRESS || events_.pressed.contains(key); }
  double axis(int positive, int negative) const { return (isDown(positive) ? 1 : 0) - (isDown(negative) ? 1 : 0); }

  void runClock(double seconds) {
    if (runsClock_) view_.utcS = std::clamp(view_.utcS + clockRate_ * seconds, -kFurthestS, kFurthestS);
    if (events_.pressed.contains(GLFW_KEY_SPACE)) runsClock_ = !runsClock_;
    if (events_.pressed.contains(GLFW_KEY_R)) clockRate_ = -clockRate_;
    for (const auto& [key, factor] : {std::pair(GLFW_KEY_LEFT_BRACKET, 0.1), std::pair(GLFW_KEY_RIGHT_BRACKET, 10.0)}) {
      if (!events_.pressed.contains(key)) continue;
      clockRate_ = std::copysign(std::clamp(std::round(std::abs(clockRate_) * factor), 1.0, kFastestClock), clockRate_);
      runsClock_ = true;
    }
  }

  void obeyKeys() {
    if (events_.pressed.contains(GLFW_KEY_H)) note_ = note_ == kHelp ? "" : kHelp;
    if (events_.pressed.contains(GLFW_KEY_HOME)) {
      view_.at = start_.at;
      view_.look = start_.look;
      view_.body = start_.body;
    }
    if (events_.pressed.contains(GLFW_KEY_P)) {
      fmt::print("--body {} --at={:.8f},{:.8f},{:.3f} --look={:.3f},{:.3f},{:.3f} --time {}\n", view_.body,
                 view_.at.latitudeDeg, view_.at.longitudeDeg, view_.at.heightM, view_.look.headingDeg,
                 view_.look.pitchDeg, view_.look.rollDeg, formatTime(view_.utcS));
      std::fflush(stdout);
    }
  }

  void steer(double seconds) {
    // The scene follows the cursor.
    const double degPerPoint = view_.verticalFovDeg / view_.height * pixelsPerPoint_;
    const double turnDeg = kTurnDegPerS * seconds;
    const Controls controls{
        axis(GLFW_KEY_W, GLFW_KEY_S),
        axis(GLFW_KEY_D, GLFW_KEY_A),
        axis(GLFW_KEY_E, GLFW_KEY_Q),
        axis(GLFW_KEY_RIGHT, GLFW_KEY_LEFT) * turnDeg - std::exchange(events_.dragX, 0) * degPerPoint,
        axis(GLFW_KEY_UP, GLFW_KEY_DOWN) * turnDeg + std::exchange(events_.dragY, 0) * degPerPoint,
        isDown(GLFW_KEY_LEFT_SHIFT) || isDown(GLFW_KEY_RIGHT_SHIFT) ? 4.0 : 1.0};
    view_ = fly(view_, controls, seconds, shown_.nearestM);
    const double wheel = std::exchange(events_.wheel, 0);
    if (wheel != 0) view_ = fly(view_, {std::copysign(1, wheel)}, std::abs(wheel) * kWheelStepS, shown_.nearestM);
  }

  void pick() {
    const auto pixel = [&](double point, std::uint32_t end) {
      return static_cast<std::uint32_t>(std::clamp(point * pixelsPerPoint_, 0.0, end - 1.0));
    };
    try {
      const auto picked =
          renderer_.pick(view_, pixel(events_.cursorX, view_.width), pixel(events_.cursorY, view_.height), false);
      note_ = !picked ? ""
                      : fmt::format("{:.6f}, {:.6f}, {:.1f} m {:.600}", picked->at.latitudeDeg, picked->at.longitudeDeg,
                                    picked->at.heightM, picked->featureId ? picked->propertiesJson : "");
    } catch (const Error& error) {
      note_ = error.what();
    }
  }

  void showTitle() {
    const TileCounts& counts = shown_.counts;
    const std::uint32_t loading = counts.loading + shown_.ground.loading;
    const std::string title = fmt::format("Farside    {} {:.4f}, {:.4f}, {:.0f} m    {:.19}Z{}    {} tiles{}{}",
                                          view_.body, view_.at.latitudeDeg, view_.at.longitudeDeg, view_.at.heightM,
                                          formatTime(view_.utcS), runsClock_ ? fmt::format(" ×{}", clockRate_) : "",
                                          counts.tiles, loading > 0 ? fmt::format(", {} loading", loading) : "",
                                          counts.coarsening > 1 ? ", coarsened to fit tiles.memory" : "");
    if (title != glfwGetWindowTitle(window_)) glfwSetWindowTitle(window_, title.c_str());
  }

  GLFWwindow* window_;
  Renderer& renderer_;
  View start_;
  View view_;
  bool runsClock_;
  double clockRate_ = 1;
  Events events_;
  Presented shown_{.nearestM = INFINITY};
  std::string note_ = kHelp;
  double clockS_ = 0;
  double pixelsPerPoint_ = 1;
};

}  // namespace

void runViewer(const Window& window, Renderer& renderer, const View& start, bool runsClock,
               const std::function<void(const Problem&)>& tell) {
  Viewer viewer(window, renderer, start, runsClock);
  std::set<Problem> told;
  while (viewer.step()) {
    for (const std::vector<Problem>& problems : {renderer.warnings(), renderer.missing()}) {
      for (const Problem& problem : problems) {
        if (told.insert(problem).second) tell(problem);
      }
    }
  }
}

}  // namespace farside
