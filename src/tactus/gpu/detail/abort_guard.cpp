#include <atomic>

#include <tactus/gpu/detail/abort_guard.hpp>
#include <tactus/os/abort.hpp>

namespace tactus::gpu {
namespace {

// It is the whole process's wgpu that has panicked.
std::atomic<bool> has_aborted = false;

}  // namespace

void guard_against_abort(FunctionRef<void()> call) {
    const auto run = [](void* context) { (*static_cast<FunctionRef<void()>*>(context))(); };
    if (!has_aborted && !os::survive_abort(run, &call)) has_aborted = true;
}

bool wgpu_has_aborted() { return has_aborted; }

}  // namespace tactus::gpu
