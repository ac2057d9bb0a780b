#include <tactus/platform/headless_window.hpp>

namespace tactus {

HeadlessWindow::HeadlessWindow(const WindowSettings& settings)
    : state_{.width = settings.width, .height = settings.height, .fullscreen = settings.fullscreen},
      next_(state_),
      title_(settings.title) {}

void HeadlessWindow::resize(std::uint32_t width, std::uint32_t height) {
    next_.width = width;
    next_.height = height;
}

void HeadlessWindow::set_minimised(bool minimised) {
    next_.hidden = minimised;
    if (minimised) inject(InputEvent::focus_lost());
}

void HeadlessWindow::set_display(double refresh_hz, float scale) {
    next_.refresh_hz = refresh_hz;
    next_.scale = scale;
}

void HeadlessWindow::poll(FunctionRef<void(const InputEvent&)> receive) {
    state_ = next_;
    next_.close_requested = false;
    for (const InputEvent& event : events_) receive(event);
    events_.clear();
}

}  // namespace tactus
