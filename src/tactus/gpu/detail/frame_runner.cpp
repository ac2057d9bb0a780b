#include <algorithm>
#include <cstring>

#include <tactus/gpu/detail/abort_guard.hpp>
#include <tactus/gpu/detail/device_parts.hpp>
#include <tactus/gpu/detail/driver.hpp>
#include <tactus/gpu/detail/frame_runner.hpp>
#include <tactus/gpu/encoders.hpp>

namespace tactus::gpu {

Result<std::unique_ptr<FrameRunner>> FrameRunner::create(const GpuSettings& settings, Shaders& shaders, const Log& log,
                                                         std::uint32_t dropped_mip_levels) {
    Result<Adapter> adapter = Adapter::find(settings);
    if (!adapter) return std::unexpected(adapter.error());
    std::unique_ptr<FrameRunner> runner(new FrameRunner(std::move(*adapter), settings.dry_run));
    if (runner->adapter_.surface) {
        Result<Swapchain> swapchain = Swapchain::create(runner->adapter_);
        if (!swapchain) return std::unexpected(swapchain.error());
        runner->swapchain_ = *swapchain;
    }
    const WGPUTextureFormat format = runner->swapchain_ ? runner->swapchain_->format() : WGPUTextureFormat_RGBA8Unorm;
    Features features = runner->adapter_.features;
    features.timestamps = features.timestamps && settings.timestamps;
    runner->device_.reset(new Device(shaders, log, format));
    runner->device_->dropped_mip_levels_ = dropped_mip_levels;
    if (Result<> opened = runner->device_->open(runner->adapter_.handle, features); !opened) {
        return std::unexpected(opened.error());
    }
    runner->device_->parts_->pipelines.dry_run = settings.dry_run;
    runner->timer_ = std::make_unique<FrameTimer>(*runner->device_, features.timestamps);
    return runner;
}

FrameRunner::~FrameRunner() {
    if (!timer_) return;
    stop_threads();
    // Callbacks that are still due point into this object.
    if (!device_->lost_) driver::wait_for(device_->handle(), 0);
    // Releasing a device polls it, which wgpu does not survive after the driver's loss. Its resources still go.
    if (driver::is_polled && device_->lost_ && !destroyed_ && !out_of_memory()) wgpuDeviceAddRef(device_->handle());
    adapter_.surface = {};
}

// A loss that is found in a poll or a submit cannot be recovered from, so ask before those.
bool FrameRunner::lost() {
    if (wgpu_has_aborted()) return true;
    if (!device_->lost_ && !dry_run_) driver::check_for_loss(device_->handle());
    return device_->lost_;
}

void FrameRunner::stop_threads() {
    timer_->stop();
    device_->parts_->threads.stop();
}

void FrameRunner::destroy_device() {
    stop_threads();
    wait(0);
    wgpuDeviceDestroy(device_->handle());
    destroyed_ = true;
}

void FrameRunner::poll() {
    if (dry_run_ || lost()) return;
    driver::poll(device_->handle());
    after_poll();
}

// A poll that finds the device lost destroys its buffers, so the rest of the frame must not reach for their memory.
void FrameRunner::after_poll() {
    if (wgpu_has_aborted()) device_->lost_ = true;
    if (!device_->lost_) device_->parts_->downloads.deliver();
}

void FrameRunner::update_pipelines() { device_->parts_->pipelines.update(); }

void FrameRunner::mark_as_loading(std::optional<float> progress) {
    loading_ = true;
    loading_progress_ = progress;
}

void FrameRunner::wait(unsigned in_flight) {
    if (dry_run_ || lost()) return;
    const std::uint64_t submission = submissions_[std::min(in_flight, most_in_flight)];
    if (submission != 0) driver::wait_for(device_->handle(), submission);
    after_poll();
}

bool FrameRunner::prepare(FrameGraph& graph, Extent size, Extent window_size) {
    if (size.empty()) return false;
    constexpr WGPUTextureUsage shown_usage =
        WGPUTextureUsage_RenderAttachment | WGPUTextureUsage_CopySrc | WGPUTextureUsage_CopyDst;
    if (size != screen_.description.size) {
        const WGPUTextureUsage storage = device_->screen_is_writable() ? WGPUTextureUsage_StorageBinding : 0;
        screen_ = device_->texture("screen", {size, device_->screen_format(), shown_usage | storage});
        targets_.release_idle();
        device_->parts_->bind_groups.clear();
    }
    if (window_size != window_.description.size) {
        const TextureDescription description{window_size, device_->screen_format(), shown_usage};
        window_ = window_size.empty() ? Texture{.description = description} : device_->texture("window", description);
    }
    if (const Result<> compiled = graph.compile(); !compiled) {
        if (last_error_ != compiled.error().message) {
            last_error_ = compiled.error().message;
            device_->log().write(Severity::error, last_error_);
        }
        return false;
    }
    targets_.provide(*device_, graph, !has_played_);
    if (loading_progress_) loading_picture_.upload(*device_, shown().description.size, *loading_progress_);
    return true;
}

void FrameRunner::run(std::uint64_t frame, FrameGraph& graph, Extent size, Extent window_size) {
    if (lost()) return;
    Device::Parts& parts = *device_->parts_;
    commands_recorded_ = 0;
    recorded_passes_.clear();
    const bool with_passes = prepare(graph, size, window_size);
    if (dry_run_) {
        if (with_passes) encode_all(nullptr, graph);
        parts.uploads.discard();
        parts.downloads.discard();
    } else {
        submit(frame, graph, with_passes);
    }
    parts.uniforms->restart();
    if (!parts.outgrown.empty()) parts.bind_groups.forget(parts.outgrown);
    parts.outgrown.clear();
    parts.bind_groups.end_frame();

    has_played_ = has_played_ || !loading_;
    loading_ = false;
    loading_progress_.reset();
    parts.threads.set_full_speed(!has_played_);
    parts.threads.flush();
}

// Null when the commands are not valid, since wgpu aborts on being handed those.
CommandBufferHandle FrameRunner::finish(WGPUCommandEncoder commands, std::uint32_t errors_before) {
    CommandBufferHandle finished(wgpuCommandEncoderFinish(commands, nullptr));
    return device_->errors_ == errors_before && !device_->lost_ ? std::move(finished) : CommandBufferHandle();
}

void FrameRunner::submit(std::uint64_t frame, const FrameGraph& graph, bool with_passes) {
    Device::Parts& parts = *device_->parts_;
    wait(most_in_flight);
    if (device_->lost_) return;

    // The uploads are apart, so that they land even when a pass is at fault.
    std::uint32_t errors = device_->errors_;
    const CommandEncoderHandle copies(wgpuDeviceCreateCommandEncoder(device_->handle(), nullptr));
    timer_->begin(frame, copies);
    parts.uploads.encode(copies);
    timer_->uploads_done(copies);
    const CommandBufferHandle uploads = finish(copies, errors);
    if (!uploads) return;

    CommandBufferHandle passes;
    if (with_passes) {
        errors = device_->errors_;
        const CommandEncoderHandle commands(wgpuDeviceCreateCommandEncoder(device_->handle(), nullptr));
        encode_all(commands, graph);
        if (loading_progress_) loading_picture_.encode(commands, shown());
        timer_->end(commands);
        parts.downloads.encode(commands);
        passes = finish(commands, errors);
    }
    if (device_->lost_) return;

    const std::array<WGPUCommandBuffer, 2> buffers{uploads, passes};
    std::shift_right(submissions_.begin(), submissions_.end(), 1);
    submissions_[0] = driver::submit(device_->queue(), std::span(buffers).first(passes ? 2 : 1));
    if (wgpu_has_aborted()) return;
    parts.uploads.submitted();
    if (passes) {
        parts.downloads.submitted();
        timer_->submitted();
    } else {
        parts.downloads.discard();
        if (graph.size() > 0) ++device_->totals_.skipped_frames;
    }
}

// A pass costs a driver far more than a dispatch, so compute passes that would be timed as one are made one.
void FrameRunner::encode_all(WGPUCommandEncoder commands, const FrameGraph& graph) {
    for (std::span rest = graph.order(); !rest.empty();) {
        const Pass& first = *rest.front();
        const auto joins = [&](const Pass& next) {
            return first.compute && next.compute && next.owner == first.owner &&
                   std::string_view(next.name) == first.name;
        };
        std::size_t count = 1;
        while (count < rest.size() && joins(*rest[count])) ++count;
        encode(commands, graph, rest.first(count));
        rest = rest.subspan(count);
    }
}

void FrameRunner::encode(WGPUCommandEncoder commands, const FrameGraph& graph, std::span<const Pass* const> joined) {
    const Pass& pass = *joined.front();
    const Pass* recording = &pass;
    const auto view = [&](Target target) -> WGPUTextureView {
        if (!graph.declares(*recording, target)) {
            misuse("the pass '{}' uses a texture that it did not declare", pass.name);
        }
        if (target == Target::window) return shown().view;
        if (target == Target::screen) return screen_.view;
        const FrameGraph::Backing backing = graph.backing_of(target);
        const Texture& texture = backing.imported ? *backing.imported : targets_.texture(backing.allocation);
        return backing.part ? texture.view_of(*backing.part) : texture.view;
    };
    const auto record = [&](auto encoder) {
        for (const Pass* each : joined) {
            recording = each;
            if (each->record) each->record(each->closure.data(), &encoder);
        }
        commands_recorded_ += encoder.commands();
        recorded_passes_.push_back({pass.owner, encoder.commands()});
    };
    BindGroupCache& groups = device_->parts_->bind_groups;
    if (!commands) {
        return pass.compute ? record(ComputeEncoder(nullptr, groups, view))
                            : record(RenderEncoder(nullptr, groups, view));
    }

    const std::optional<FrameTimer::Queries> query = timer_->queries_for(pass, joined.back() == graph.order().back());
    const auto [beginning, end] = query.value_or(FrameTimer::Queries{});
    if (pass.compute) {
        const WGPUComputePassTimestampWrites writes{timer_->queries(), beginning, end};
        const WGPUComputePassDescriptor descriptor{nullptr, to_wgpu(pass.name), query ? &writes : nullptr};
        const ComputePassEncoderHandle handle(wgpuCommandEncoderBeginComputePass(commands, &descriptor));
        record(ComputeEncoder(handle, groups, view));
        return wgpuComputePassEncoderEnd(handle);
    }

    // WebGPU has no operation that does neither, so an undefined attachment gets the one that is free.
    const auto load = [&](const Pass::Attachment& attachment) {
        return attachment.load || (attachment.undefined && !adapter_.tiled) ? WGPULoadOp_Load : WGPULoadOp_Clear;
    };
    const auto store = [](const Pass::Attachment& attachment) {
        return attachment.store ? WGPUStoreOp_Store : WGPUStoreOp_Discard;
    };
    std::array<WGPURenderPassColorAttachment, std::tuple_size_v<decltype(pass.colour_slots)>> colours{};
    std::ranges::transform(pass.colours(), colours.begin(), [&](const Pass::Attachment& colour) {
        return WGPURenderPassColorAttachment{.view = view(colour.target),
                                             .depthSlice = WGPU_DEPTH_SLICE_UNDEFINED,
                                             .loadOp = load(colour),
                                             .storeOp = store(colour),
                                             .clearValue = colour.clear};
    });
    WGPURenderPassDepthStencilAttachment depth{.depthClearValue = static_cast<float>(pass.depth.clear.r),
                                               .depthReadOnly = pass.depth.read_only};
    if (pass.depth.target != Target::none) depth.view = view(pass.depth.target);
    if (!pass.depth.read_only) {
        depth.depthLoadOp = load(pass.depth);
        depth.depthStoreOp = store(pass.depth);
    }
    const WGPURenderPassTimestampWrites writes{timer_->queries(), beginning, end};
    const WGPURenderPassDescriptor descriptor{.label = to_wgpu(pass.name),
                                              .colorAttachmentCount = pass.colour_count,
                                              .colorAttachments = colours.data(),
                                              .depthStencilAttachment = depth.view ? &depth : nullptr,
                                              .timestampWrites = query ? &writes : nullptr};
    const RenderPassEncoderHandle handle(wgpuCommandEncoderBeginRenderPass(commands, &descriptor));
    record(RenderEncoder(handle, groups, view));
    wgpuRenderPassEncoderEnd(handle);
}

Duration FrameRunner::present(bool vsync) {
    if (!swapchain_ || !screen_.handle || dry_run_ || lost()) return {};
    return swapchain_->present(device_->handle(), device_->queue(), shown(), vsync);
}

Result<Screenshot> FrameRunner::screenshot() {
    if (!driver::is_polled) return fail("a browser cannot wait for a screenshot");
    if (!screen_.handle || dry_run_ || lost()) return fail("no frame has been drawn to take a screenshot of");
    const Extent size = shown().description.size;
    const std::uint32_t row_bytes = size.width * 4, pitch = (row_bytes + 255) / 256 * 256;
    MappedBuffer buffer(device_->handle(), WGPUBufferUsage_MapRead | WGPUBufferUsage_CopyDst,
                        std::uint64_t{pitch} * size.height);

    const std::uint32_t errors = device_->errors_;
    const CommandEncoderHandle encoder(wgpuDeviceCreateCommandEncoder(device_->handle(), nullptr));
    const WGPUTexelCopyTextureInfo from{.texture = shown().handle, .aspect = WGPUTextureAspect_All};
    const WGPUTexelCopyBufferInfo to{.layout = {.bytesPerRow = pitch, .rowsPerImage = size.height},
                                     .buffer = buffer.handle};
    const WGPUExtent3D extent{size.width, size.height, 1};
    wgpuCommandEncoderCopyTextureToBuffer(encoder, &from, &to, &extent);
    const CommandBufferHandle commands = finish(encoder, errors);
    if (!commands) return fail("the GPU refused to copy the frame");
    WGPUCommandBuffer raw = commands;
    driver::submit(device_->queue(), {&raw, 1});
    buffer.map_when_done(WGPUMapMode_Read);
    while (!buffer.mapped) {
        if (lost()) return fail("the GPU was lost while taking a screenshot");
        driver::wait_for(device_->handle(), 0);
    }

    Screenshot shot{size, std::vector<std::uint8_t>(std::size_t{row_bytes} * size.height)};
    const auto* rows = static_cast<const std::uint8_t*>(
        wgpuBufferGetConstMappedRange(buffer.handle, 0, std::size_t{pitch} * size.height));
    for (std::size_t row = 0; row < size.height; ++row) {
        std::memcpy(&shot.rgba[row * row_bytes], rows + row * pitch, row_bytes);
    }
    for (std::size_t pixel = 0; pixel < shot.rgba.size(); pixel += 4) {
        if (device_->screen_format() == WGPUTextureFormat_BGRA8Unorm) std::swap(shot.rgba[pixel], shot.rgba[pixel + 2]);
        shot.rgba[pixel + 3] = 255;
    }
    return shot;
}

}  // namespace tactus::gpu
