#pragma once

#include "common/suite.hpp"

namespace tactus::bench {

void measure_schedule(Suite& suite);
void measure_pacing(Suite& suite);
void measure_physics(Suite& suite);
void measure_rollback(Suite& suite);
void measure_ui(Suite& suite);
void measure_effects(Suite& suite);

}  // namespace tactus::bench
