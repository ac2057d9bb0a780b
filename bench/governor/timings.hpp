#pragma once

#include "common/suite.hpp"

namespace tactus::bench {

/// Times the solver, a whole thought and the frame thread's work, with up to 32 knobs of 8 levels.
void time_large_menus(Suite& suite);

}  // namespace tactus::bench
