#include "viewer/window.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include "farside/error.h"

#if defined(_WIN32)
#define GLFW_EXPOSE_NATIVE_WIN32
#include <GLFW/glfw3native.h>
#elif defined(__APPLE__)
#define GLFW_EXPOSE_NATIVE_COCOA
#include <GLFW/glfw3native.h>
#include <objc/message.h>
#else
// glfw3native.h would need the headers of both window systems, for the sake of four handles.
extern "C" {
void* glfwGetX11Display();
unsigned long glfwGetX11Window(GLFWwindow* window);
void* glfwGetWaylandDisplay();
void* glfwGetWaylandWindow(GLFWwindow* window);
}
#endif

namespace farside {

bool hasDisplay() { return glfwInit() == GLFW_TRUE && glfwGetPlatform() != GLFW_PLATFORM_NULL; }

Window::Window(std::uint32_t width, std::uint32_t height) {
  if (!hasDisplay()) throw Error("", "there is no display to open a window on; `farside render` needs none");
  glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
  handle_ = glfwCreateWindow(static_cast<int>(width), static_cast<int>(height), "Farside", nullptr, nullptr);
  if (handle_ != nullptr) return;
  const char* reason = "";
  glfwGetError(&reason);
  throw Error("", std::string("no window could be opened (") + reason + "); `farside render` needs none");
}

Window::~Window() { glfwTerminate(); }

NativeWindow Window::native() const {
#if defined(_WIN32)
  return {NativeWindow::System::Windows, GetModuleHandle(nullptr), glfwGetWin32Window(handle_)};
#elif defined(__APPLE__)
  const auto get = reinterpret_cast<id (*)(void*, SEL)>(objc_msgSend);
  const auto set = reinterpret_cast<void (*)(id, SEL, std::intptr_t)>(objc_msgSend);
  id layer = get(objc_getClass("CAMetalLayer"), sel_registerName("layer"));
  set(glfwGetCocoaView(handle_), sel_registerName("setLayer:"), reinterpret_cast<std::intptr_t>(layer));
  set(glfwGetCocoaView(handle_), sel_registerName("setWantsLayer:"), 1);
  return {NativeWindow::System::Metal, nullptr, layer};
#else
  if (glfwGetPlatform() == GLFW_PLATFORM_WAYLAND) {
    return {NativeWindow::System::Wayland, glfwGetWaylandDisplay(), glfwGetWaylandWindow(handle_)};
  }
  return {NativeWindow::System::X11, glfwGetX11Display(), nullptr, glfwGetX11Window(handle_)};
#endif
}

}  // namespace farside
