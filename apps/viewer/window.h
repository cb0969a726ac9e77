#pragma once

#include <cstdint>
#include <string>

#include "farside/platform.h"

struct GLFWwindow;

namespace farside {

bool hasDisplay();

/// A desktop window with no graphics context of its own.
class Window {
 public:
  /// Throws Error if there is no display.
  Window(std::uint32_t width, std::uint32_t height);
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;
  ~Window();

  GLFWwindow* handle() const { return handle_; }
  NativeWindow native() const;

 private:
  GLFWwindow* handle_ = nullptr;
};

}  // namespace farside
