#pragma once

#include <atomic>
#include <functional>
#include <span>

#include <tactus/core/error.hpp>
#include <tactus/core/function_ref.hpp>
#include <tactus/gpu/features.hpp>
#include <tactus/gpu/resources.hpp>

/// What wgpu-native and a browser do differently. wgpu-native answers at once or when it is polled. A browser
/// answers between frames, so nothing can wait for it.
namespace tactus::gpu::driver {

#ifdef __EMSCRIPTEN__
inline constexpr bool is_polled = false, has_threads = false;
#else
inline constexpr bool is_polled = true, has_threads = true;
#endif

/// A function with what it is about, since a device's callbacks must not allocate.
template <class... Parameters>
struct Callback {
    void (*call)(void* context, Parameters...);
    void* context;
};

/// What `on_error` is told when an allocation fails, if the device can then be replaced.
inline constexpr std::string_view out_of_memory = "the GPU is out of memory";

/// Both callbacks must outlive the device.
Result<DeviceHandle> open_device(WGPUAdapter adapter, const Features& features, const Callback<>& on_lost,
                                 const Callback<std::string_view>& on_error);
/// Has `on_lost` called now if the device is lost.
void check_for_loss(WGPUDevice device);

/// Is given a validation error, which is empty if there was none.
using ErrorCallback = std::function<void(std::string_view)>;
/// Calls `on_result` with the first error that `work` causes, which `on_error` then never hears of. Any thread may.
void validate(WGPUDevice device, FunctionRef<void()> work, ErrorCallback on_result);
#ifdef __EMSCRIPTEN__
/// Sets `made`, which `on_result` must keep alive, once the browser has compiled it. wgpu-native aborts on these.
void create_async(WGPUDevice device, const WGPURenderPipelineDescriptor& descriptor, RenderPipelineHandle& made,
                  ErrorCallback on_result);
void create_async(WGPUDevice device, const WGPUComputePipelineDescriptor& descriptor, ComputePipelineHandle& made,
                  ErrorCallback on_result);
#endif

/// With `Features::multi_draw`.
void multi_draw(WGPURenderPassEncoder pass, WGPUBuffer arguments, std::uint64_t offset, std::uint32_t count);

/// Returns a number for `wait_for`.
std::uint64_t submit(WGPUQueue queue, std::span<const WGPUCommandBuffer> commands);
/// `done` must last until it is called.
void when_done(WGPUQueue queue, const Callback<>& done);
void map(WGPUBuffer buffer, WGPUMapMode mode, std::uint64_t bytes, std::atomic<bool>& mapped);
void poll(WGPUDevice device);
/// With 0, for every submission.
void wait_for(WGPUDevice device, std::uint64_t submission);

double nanoseconds_per_timestamp(WGPUQueue queue);

}  // namespace tactus::gpu::driver
