// Emscripten's webgpu.h is older than wgpu-native's. This gives it the newer names, as far as the engine uses them.
#pragma once

#include <cstddef>
#include <cstdint>

// Sets of flags are plain numbers now, and the enumerations took their names.
#define WGPUBufferUsage WGPUBufferUsageBit
#define WGPUMapMode WGPUMapModeBit
#define WGPUTextureUsage WGPUTextureUsageBit
#include <webgpu/webgpu.h>
#undef WGPUBufferUsage
#undef WGPUMapMode
#undef WGPUTextureUsage

// NOLINTBEGIN(readability-identifier-naming): the names are WebGPU's
using WGPUBufferUsage = WGPUFlags;
using WGPUMapMode = WGPUFlags;
using WGPUTextureUsage = WGPUFlags;

/// It must end in a zero.
using WGPUStringView = const char*;

using WGPUShaderSourceWGSL = WGPUShaderModuleWGSLDescriptor;
inline constexpr WGPUSType WGPUSType_ShaderSourceWGSL = WGPUSType_ShaderModuleWGSLDescriptor;
inline constexpr WGPUBool WGPUOptionalBool_False = 0, WGPUOptionalBool_True = 1;

using WGPUTexelCopyTextureInfo = WGPUImageCopyTexture;
using WGPUTexelCopyBufferInfo = WGPUImageCopyBuffer;
using WGPUTexelCopyBufferLayout = WGPUTextureDataLayout;

#define TACTUS_ADD_REF(Name) inline constexpr auto wgpu##Name##AddRef = wgpu##Name##Reference
TACTUS_ADD_REF(Adapter);
TACTUS_ADD_REF(BindGroup);
TACTUS_ADD_REF(BindGroupLayout);
TACTUS_ADD_REF(Buffer);
TACTUS_ADD_REF(CommandBuffer);
TACTUS_ADD_REF(CommandEncoder);
TACTUS_ADD_REF(ComputePassEncoder);
TACTUS_ADD_REF(ComputePipeline);
TACTUS_ADD_REF(Device);
TACTUS_ADD_REF(PipelineLayout);
TACTUS_ADD_REF(QuerySet);
TACTUS_ADD_REF(Queue);
TACTUS_ADD_REF(RenderPassEncoder);
TACTUS_ADD_REF(RenderPipeline);
TACTUS_ADD_REF(Sampler);
TACTUS_ADD_REF(ShaderModule);
TACTUS_ADD_REF(Surface);
TACTUS_ADD_REF(Texture);
TACTUS_ADD_REF(TextureView);
TACTUS_ADD_REF(Instance);
#undef TACTUS_ADD_REF
// NOLINTEND(readability-identifier-naming)
