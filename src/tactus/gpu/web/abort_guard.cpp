#include <tactus/gpu/detail/abort_guard.hpp>

namespace tactus::gpu {

void guard_against_abort(FunctionRef<void()> call) { call(); }
bool wgpu_has_aborted() { return false; }

}  // namespace tactus::gpu
