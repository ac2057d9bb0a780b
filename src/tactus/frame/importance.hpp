#pragma once

namespace tactus {

/// Among entries with no stated order, the more important run first.
enum class Importance {
    /// Skipped once the frame's time is spent, though never for long, and never in a tick.
    optional,
    normal,
    critical,
};

}  // namespace tactus
