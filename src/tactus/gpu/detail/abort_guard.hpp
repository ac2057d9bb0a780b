#pragma once

#include <tactus/core/function_ref.hpp>

/// wgpu-native aborts the process when a submit, a poll or a present finds the device lost. These turn that into a
/// failure after which the game can still save and shut down. It cannot draw again: Rust takes the thread to be
/// panicking from then on, and wgpu frees nothing more.
namespace tactus::gpu {

/// `call` is one call into wgpu, and owns nothing. It is left undone once any has aborted.
void guard_against_abort(FunctionRef<void()> call);
bool wgpu_has_aborted();

}  // namespace tactus::gpu
