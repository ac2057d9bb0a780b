#include <wgpu.h>

#include <tactus/gpu/detail/abort_guard.hpp>
#include <tactus/gpu/detail/driver.hpp>

namespace tactus::gpu::driver {
namespace {

constexpr WGPUCallbackMode at_any_time = WGPUCallbackMode_AllowSpontaneous;

// wgpu-native keeps one stack of error scopes for a device, so a scope on one thread would catch the errors of all.
// It reports an uncaught error on the thread that caused it, though, which is enough to tell whose it is.
thread_local std::string* caught_error = nullptr;

template <class... Parameters>
void* as_user_data(const Callback<Parameters...>& callback) {
    return const_cast<Callback<Parameters...>*>(&callback);
}

template <class... Parameters>
void call_back(void* user_data, Parameters... arguments) {
    const auto& callback = *static_cast<const Callback<Parameters...>*>(user_data);
    callback.call(callback.context, arguments...);
}

}  // namespace

Result<DeviceHandle> open_device(WGPUAdapter adapter, const Features& features, const Callback<>& on_lost,
                                 const Callback<std::string_view>& on_error) {
    const auto lose = [](const WGPUDevice*, WGPUDeviceLostReason, WGPUStringView, void* lost, void*) {
        call_back(lost);
    };
    const auto report_error = [](const WGPUDevice*, WGPUErrorType type, WGPUStringView message, void* lost,
                                 void* error) {
        // wgpu passes most losses, and most failed allocations, off as validation errors.
        if (type == WGPUErrorType_OutOfMemory || from_wgpu(message).contains("Not enough memory")) {
            return call_back(error, out_of_memory);
        }
        if (from_wgpu(message).contains("device is lost")) return call_back(lost);
        if (!caught_error) return call_back(error, from_wgpu(message));
        if (caught_error->empty()) *caught_error = from_wgpu(message);
    };
    const auto receive = [](WGPURequestDeviceStatus, WGPUDevice device, WGPUStringView message, void* out, void*) {
        auto& result = *static_cast<Result<DeviceHandle>*>(out);
        result = DeviceHandle(device);
        if (!device) result = fail("the GPU refused to open: {}", from_wgpu(message));
    };
    std::vector<WGPUFeatureName> names;
    if (features.timestamps) names.push_back(WGPUFeatureName_TimestampQuery);
    if (features.blocks) names.push_back(WGPUFeatureName_TextureCompressionBC);
    if (features.multi_draw) names.push_back(WGPUFeatureName_IndirectFirstInstance);
    const WGPUDeviceDescriptor descriptor{
        .requiredFeatureCount = names.size(),
        .requiredFeatures = names.data(),
        .deviceLostCallbackInfo = {nullptr, at_any_time, lose, as_user_data(on_lost)},
        .uncapturedErrorCallbackInfo = {nullptr, report_error, as_user_data(on_lost), as_user_data(on_error)}};
    Result<DeviceHandle> opened = fail("the GPU gave no answer");
    wgpuAdapterRequestDevice(adapter, &descriptor, {nullptr, at_any_time, receive, &opened});
    return opened;
}

void multi_draw(WGPURenderPassEncoder pass, WGPUBuffer arguments, std::uint64_t offset, std::uint32_t count) {
    wgpuRenderPassEncoderMultiDrawIndexedIndirect(pass, arguments, offset, count);
}

// wgpu reports a loss to the next call that makes something.
void check_for_loss(WGPUDevice device) {
    const WGPUBindGroupLayoutDescriptor nothing{};
    const BindGroupLayoutHandle probe(wgpuDeviceCreateBindGroupLayout(device, &nothing));
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): a browser keeps it
void validate(WGPUDevice /*device*/, FunctionRef<void()> work, ErrorCallback on_result) {
    std::string error;
    caught_error = &error;
    work();
    caught_error = nullptr;
    on_result(error);
}

std::uint64_t submit(WGPUQueue queue, std::span<const WGPUCommandBuffer> commands) {
    std::uint64_t index = 0;
    guard_against_abort([&] { index = wgpuQueueSubmitForIndex(queue, commands.size(), commands.data()); });
    return index;
}

void when_done(WGPUQueue queue, const Callback<>& done) {
    const auto receive = [](WGPUQueueWorkDoneStatus, void* callback, void*) { call_back(callback); };
    wgpuQueueOnSubmittedWorkDone(queue, {nullptr, at_any_time, receive, as_user_data(done)});
}

void map(WGPUBuffer buffer, WGPUMapMode mode, std::uint64_t bytes, std::atomic<bool>& mapped) {
    const auto receive = [](WGPUMapAsyncStatus status, WGPUStringView, void* flag, void*) {
        if (status == WGPUMapAsyncStatus_Success) *static_cast<std::atomic<bool>*>(flag) = true;
    };
    wgpuBufferMapAsync(buffer, mode, 0, bytes, {nullptr, at_any_time, receive, &mapped});
}

void poll(WGPUDevice device) {
    guard_against_abort([&] { wgpuDevicePoll(device, false, nullptr); });
}

void wait_for(WGPUDevice device, std::uint64_t submission) {
    guard_against_abort([&] { wgpuDevicePoll(device, true, submission != 0 ? &submission : nullptr); });
}

double nanoseconds_per_timestamp(WGPUQueue queue) { return wgpuQueueGetTimestampPeriod(queue); }

}  // namespace tactus::gpu::driver
