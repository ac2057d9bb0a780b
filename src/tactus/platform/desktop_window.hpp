#pragma once

#include <memory>

#include <tactus/core/error.hpp>
#include <tactus/platform/window.hpp>
#include <tactus/platform/window_settings.hpp>

namespace tactus {

/// Opens a real window, through SDL. With no display the error says so and points to `--headless`.
Result<std::unique_ptr<Window>> open_desktop_window(const WindowSettings& settings);

}  // namespace tactus
