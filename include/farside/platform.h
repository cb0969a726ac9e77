#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace farside {

/// Something that can draw: a GPU, or a program that stands in for one.
struct Adapter {
  std::string name;
  std::string driver;
  std::string backend;  ///< vulkan, metal or d3d12.
  std::string kind;     ///< discrete, integrated, other or software.
};

/// Best first. The first is the default.
std::vector<Adapter> listAdapters();

/// A window of the platform's own, to draw into.
struct NativeWindow {
  enum class System { X11, Wayland, Windows, Metal };

  System system = System::X11;
  void* display = nullptr;  ///< Display*, wl_display* or HINSTANCE.
  void* surface = nullptr;  ///< wl_surface*, HWND or CAMetalLayer*.
  std::uint64_t x11Window = 0;
};

}  // namespace farside
