#include <memory>

#include <tactus/core/web/script.hpp>
#include <tactus/gpu/detail/driver.hpp>

using LossFunction = void (*)(void*);
TACTUS_SCRIPT(WGPUDevice, gpu, take_device, LossFunction on_lost, void* context)
TACTUS_SCRIPT(void, gpu, note_submission)

namespace tactus::gpu::driver {
namespace {

template <class Handle, class Raw>
struct PromisedPipeline {
    Handle& made;
    ErrorCallback on_result;

    static void settle(WGPUCreatePipelineAsyncStatus /*status*/, Raw pipeline, const char* message, void* kept) {
        const std::unique_ptr<PromisedPipeline> promise(static_cast<PromisedPipeline*>(kept));
        promise->made = Handle(pipeline);
        if (pipeline) return promise->on_result("");
        promise->on_result(message && *message ? message : "the browser could not compile it");
    }
};

}  // namespace

// The page has opened the device already, and opens the next when this one is lost.
Result<DeviceHandle> open_device(WGPUAdapter /*adapter*/, const Features& /*features*/, const Callback<>& on_lost,
                                 const Callback<std::string_view>& on_error) {
    DeviceHandle device(tactus_gpu_take_device(on_lost.call, on_lost.context));
    if (!device) return fail("a page has one GPU device, and another engine has taken it");
    const auto report_error = [](WGPUErrorType, const char* message, void* callback) {
        const auto& error = *static_cast<const Callback<std::string_view>*>(callback);
        error.call(error.context, message);
    };
    wgpuDeviceSetUncapturedErrorCallback(device, report_error, const_cast<Callback<std::string_view>*>(&on_error));
    return device;
}

void multi_draw(WGPURenderPassEncoder, WGPUBuffer, std::uint64_t, std::uint32_t) {
    misuse("a browser has no multi-draw");
}

void check_for_loss(WGPUDevice /*device*/) {}

void validate(WGPUDevice device, FunctionRef<void()> work, ErrorCallback on_result) {
    wgpuDevicePushErrorScope(device, WGPUErrorFilter_Validation);
    work();
    const auto receive = [](WGPUErrorType type, const char* message, void* kept) {
        const std::unique_ptr<ErrorCallback> function(static_cast<ErrorCallback*>(kept));
        (*function)(type == WGPUErrorType_Validation ? message : "");
    };
    wgpuDevicePopErrorScope(device, receive, new ErrorCallback(std::move(on_result)));
}

void create_async(WGPUDevice device, const WGPURenderPipelineDescriptor& descriptor, RenderPipelineHandle& made,
                  ErrorCallback on_result) {
    using Promise = PromisedPipeline<RenderPipelineHandle, WGPURenderPipeline>;
    wgpuDeviceCreateRenderPipelineAsync(device, &descriptor, Promise::settle, new Promise{made, std::move(on_result)});
}

void create_async(WGPUDevice device, const WGPUComputePipelineDescriptor& descriptor, ComputePipelineHandle& made,
                  ErrorCallback on_result) {
    using Promise = PromisedPipeline<ComputePipelineHandle, WGPUComputePipeline>;
    wgpuDeviceCreateComputePipelineAsync(device, &descriptor, Promise::settle, new Promise{made, std::move(on_result)});
}

std::uint64_t submit(WGPUQueue queue, std::span<const WGPUCommandBuffer> commands) {
    wgpuQueueSubmit(queue, commands.size(), commands.data());
    tactus_gpu_note_submission();
    return 0;
}

void when_done(WGPUQueue queue, const Callback<>& done) {
    const auto receive = [](WGPUQueueWorkDoneStatus, void* callback) {
        const auto& finished = *static_cast<const Callback<>*>(callback);
        finished.call(finished.context);
    };
    wgpuQueueOnSubmittedWorkDone(queue, receive, const_cast<Callback<>*>(&done));
}

void map(WGPUBuffer buffer, WGPUMapMode mode, std::uint64_t bytes, std::atomic<bool>& mapped) {
    const auto receive = [](WGPUBufferMapAsyncStatus status, void* flag) {
        if (status == WGPUBufferMapAsyncStatus_Success) *static_cast<std::atomic<bool>*>(flag) = true;
    };
    wgpuBufferMapAsync(buffer, mode, 0, static_cast<std::size_t>(bytes), receive, &mapped);
}

void poll(WGPUDevice /*device*/) {}
void wait_for(WGPUDevice /*device*/, std::uint64_t /*submission*/) {}
double nanoseconds_per_timestamp(WGPUQueue /*queue*/) { return 1; }

}  // namespace tactus::gpu::driver
