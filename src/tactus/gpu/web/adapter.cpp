#include <cstdlib>
#include <memory>

#include <tactus/core/web/script.hpp>
#include <tactus/gpu/detail/adapter.hpp>

TACTUS_SCRIPT(char*, gpu, adapter_name)
TACTUS_SCRIPT(bool, gpu, is_software)
TACTUS_SCRIPT(bool, gpu, is_tiled)
TACTUS_SCRIPT(bool, gpu, reads_blocks)
TACTUS_SCRIPT(bool, gpu, has_timestamps)

namespace tactus::gpu {

Result<Adapter> Adapter::find(const GpuSettings& settings) {
    Adapter adapter{InstanceHandle(wgpuCreateInstance(nullptr))};
    if (const auto* canvas = std::get_if<CanvasSurface>(&settings.surface)) {
        const WGPUSurfaceDescriptorFromCanvasHTMLSelector source{
            {nullptr, WGPUSType_SurfaceDescriptorFromCanvasHTMLSelector}, canvas->selector};
        const WGPUSurfaceDescriptor descriptor{.nextInChain = &source.chain};
        adapter.surface = SurfaceHandle(wgpuInstanceCreateSurface(adapter.instance, &descriptor));
        if (!adapter.surface) return fail("the page's canvas cannot show WebGPU");
    }
    adapter.name = std::unique_ptr<char, decltype(&std::free)>(tactus_gpu_adapter_name(), std::free).get();
    adapter.software = tactus_gpu_is_software();
    adapter.tiled = !adapter.software && tactus_gpu_is_tiled();
    adapter.features = {tactus_gpu_has_timestamps(), tactus_gpu_reads_blocks()};
    return adapter;
}

}  // namespace tactus::gpu
