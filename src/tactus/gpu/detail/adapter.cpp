#include <mutex>

#include <wgpu.h>

#include <tactus/gpu/detail/abort_guard.hpp>
#include <tactus/gpu/detail/adapter.hpp>
#include <tactus/os/environment.hpp>

namespace tactus::gpu {
namespace {

SurfaceHandle create_surface(WGPUInstance instance, const SurfaceSource& source) {
    const auto create = [&](const auto& native) {
        const WGPUSurfaceDescriptor descriptor{.nextInChain = &native.chain};
        return SurfaceHandle(wgpuInstanceCreateSurface(instance, &descriptor));
    };
    if (const auto* x11 = std::get_if<X11Surface>(&source)) {
        return create(
            WGPUSurfaceSourceXlibWindow{{nullptr, WGPUSType_SurfaceSourceXlibWindow}, x11->display, x11->window});
    }
    if (const auto* wayland = std::get_if<WaylandSurface>(&source)) {
        return create(WGPUSurfaceSourceWaylandSurface{
            {nullptr, WGPUSType_SurfaceSourceWaylandSurface}, wayland->display, wayland->surface});
    }
    if (const auto* win32 = std::get_if<Win32Surface>(&source)) {
        return create(WGPUSurfaceSourceWindowsHWND{
            {nullptr, WGPUSType_SurfaceSourceWindowsHWND}, win32->instance, win32->window});
    }
    if (const auto* metal = std::get_if<MetalSurface>(&source)) {
        return create(WGPUSurfaceSourceMetalLayer{{nullptr, WGPUSType_SurfaceSourceMetalLayer}, metal->layer});
    }
    return {};
}

void offer_lavapipe() {
#ifdef TACTUS_LAVAPIPE
    // The environment is the only way to tell the Vulkan loader of a driver. wgpu ranks a CPU's driver last.
    static std::once_flag once;
    std::call_once(once, [] { os::set_default_variable("VK_ADD_DRIVER_FILES", TACTUS_LAVAPIPE); });
#endif
}

}  // namespace

Result<Adapter> Adapter::find(const GpuSettings& settings) {
    offer_lavapipe();
    // Naming any flag switches off the defaults, one of which checks every indirect draw in a compute pass of its own.
    const WGPUInstanceExtras extras{.chain = {nullptr, static_cast<WGPUSType>(WGPUSType_InstanceExtras)},
                                    .backends = WGPUInstanceBackend_Primary,
                                    .flags = WGPUInstanceFlag_DiscardHalLabels};
    const WGPUInstanceDescriptor descriptor{.nextInChain = &extras.chain};
    Adapter adapter{InstanceHandle(wgpuCreateInstance(&descriptor))};
    // Making a surface aborts when no driver has loaded.
    if (wgpuInstanceEnumerateAdapters(adapter.instance, nullptr, nullptr) == 0) {
        return fail("no Vulkan, Metal or Direct3D 12 driver was found; install your GPU's driver, or Mesa's lavapipe");
    }
    // It aborts too when no driver can draw in this kind of window.
    guard_against_abort([&] { adapter.surface = create_surface(adapter.instance, settings.surface); });
    if (wgpu_has_aborted()) {
        const bool wayland = std::holds_alternative<WaylandSurface>(settings.surface);
        return fail("no driver can draw in this window; install your GPU's driver{}", wayland ? ", or XWayland" : "");
    }

    const WGPURequestAdapterOptions options{.featureLevel = WGPUFeatureLevel_Core,
                                            .powerPreference = WGPUPowerPreference_HighPerformance,
                                            .forceFallbackAdapter = settings.software,
                                            .compatibleSurface = adapter.surface};
    const auto receive = [](WGPURequestAdapterStatus, WGPUAdapter found, WGPUStringView message, void* handle,
                            void* error) {
        *static_cast<AdapterHandle*>(handle) = AdapterHandle(found);
        *static_cast<std::string*>(error) = from_wgpu(message);
    };
    std::string error;
    wgpuInstanceRequestAdapter(adapter.instance, &options,
                               {nullptr, WGPUCallbackMode_AllowSpontaneous, receive, &adapter.handle, &error});
    if (!adapter.handle) return fail("no GPU can draw here: {}", error);

    WGPUAdapterInfo info{};
    wgpuAdapterGetInfo(adapter.handle, &info);
    adapter.name = from_wgpu(info.device);
    adapter.software = info.adapterType == WGPUAdapterType_CPU;
    constexpr std::uint32_t nvidia = 0x10de, amd = 0x1002, intel = 0x8086;
    adapter.tiled = !adapter.software && info.vendorID != nvidia && info.vendorID != amd && info.vendorID != intel;
    const auto has = [&](WGPUFeatureName feature) { return wgpuAdapterHasFeature(adapter.handle, feature) != 0; };
    // Direct3D leaves the first instance out of a shader's index, unless wgpu checks every draw. Tests keep to what a
    // browser has.
    const bool may_multi_draw = info.backendType != WGPUBackendType_D3D12 && !settings.software;
    adapter.features = {has(WGPUFeatureName_TimestampQuery), has(WGPUFeatureName_TextureCompressionBC),
                        may_multi_draw && has(WGPUFeatureName_IndirectFirstInstance)};
    wgpuAdapterInfoFreeMembers(info);
    return adapter;
}

}  // namespace tactus::gpu
