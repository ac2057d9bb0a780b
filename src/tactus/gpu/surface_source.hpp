#pragma once

#include <cstdint>
#include <variant>

namespace tactus {

struct X11Surface {
    void* display = nullptr;
    std::uint64_t window = 0;
};

struct WaylandSurface {
    void* display = nullptr;
    void* surface = nullptr;
};

struct Win32Surface {
    void* instance = nullptr;
    void* window = nullptr;
};

struct MetalSurface {
    /// A `CAMetalLayer`.
    void* layer = nullptr;
};

struct CanvasSurface {
    /// In CSS, of a canvas in the page.
    const char* selector = nullptr;
};

/// The native window to draw on, which must outlive the Gpu. The empty state means headless.
using SurfaceSource =
    std::variant<std::monostate, X11Surface, WaylandSurface, Win32Surface, MetalSurface, CanvasSurface>;

}  // namespace tactus
