#include <atomic>
#include <csetjmp>
#include <csignal>
#include <mutex>

#include <tactus/gpu/detail/abort_guard.hpp>

namespace tactus::gpu {
namespace {

// A signal's handler is the whole process's, and so are these.
std::atomic<bool> has_aborted = false;
struct sigaction earlier_abort_action{};
thread_local sigjmp_buf* way_out_of_wgpu = nullptr;

void on_abort(int /*signal*/) {
    if (way_out_of_wgpu) siglongjmp(*way_out_of_wgpu, 1);
    sigaction(SIGABRT, &earlier_abort_action, nullptr);
    raise(SIGABRT);
}

}  // namespace

void guard_against_abort(FunctionRef<void()> call) {
    static std::once_flag installed;
    std::call_once(installed, [] {
        struct sigaction action{};
        action.sa_handler = on_abort;
        // The mask is then the same after the jump, and saving it would cost a system call every time.
        action.sa_flags = SA_NODEFER;
        sigaction(SIGABRT, &action, &earlier_abort_action);
    });
    if (has_aborted) return;
    sigjmp_buf way_out;
    if (sigsetjmp(way_out, 0) == 0) {
        way_out_of_wgpu = &way_out;
        call();
    } else {
        has_aborted = true;
    }
    way_out_of_wgpu = nullptr;
}

bool wgpu_has_aborted() { return has_aborted; }

}  // namespace tactus::gpu
