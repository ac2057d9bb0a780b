#pragma once

#include <string>

#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <meshoptimizer.h>
#include <turbojpeg.h>
#include <webp/encode.h>

#include <tactus/assets/importers.hpp>

#include "gltf_builder.hpp"

// Small files in the compressed formats, made by the libraries that the importers decode them with.
namespace tactus::tests {

inline std::string jpeg_of(int width, int height, const Bytes& rgba) {
    tjhandle encoder = tj3Init(TJINIT_COMPRESS);
    tj3Set(encoder, TJPARAM_QUALITY, 100);
    tj3Set(encoder, TJPARAM_SUBSAMP, TJSAMP_444);
    unsigned char* bytes = nullptr;
    std::size_t size = 0;
    tj3Compress8(encoder, rgba.data(), width, 0, height, TJPF_RGBA, &bytes, &size);
    std::string file(reinterpret_cast<char*>(bytes), size);
    tj3Free(bytes);
    tj3Destroy(encoder);
    return file;
}

inline std::string webp_of(int width, int height, const Bytes& rgba) {
    std::uint8_t* bytes = nullptr;
    const std::size_t size = WebPEncodeLosslessRGBA(rgba.data(), width, height, width * 4, &bytes);
    std::string file(reinterpret_cast<char*>(bytes), size);
    WebPFree(bytes);
    return file;
}

inline std::string draco_triangle(int method, bool with_metadata) {
    draco::TriangleSoupMeshBuilder soup;
    soup.Start(1);
    const float corners[3][3] = {{0, 0, 0}, {2, 0, 0}, {0, 3, 0}};
    const std::uint8_t colour[3] = {255, 0, 51};
    soup.SetAttributeValuesForFace(soup.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32),
                                   draco::FaceIndex(0), corners[0], corners[1], corners[2]);
    soup.SetPerFaceAttributeValueForFace(soup.AddAttribute(draco::GeometryAttribute::COLOR, 3, draco::DT_UINT8),
                                         draco::FaceIndex(0), colour);
    const std::unique_ptr<draco::Mesh> mesh = soup.Finalize();
    if (with_metadata) {
        mesh->AddMetadata(std::make_unique<draco::GeometryMetadata>());
        mesh->metadata()->AddEntryString("name", "triangle");
    }
    draco::Encoder encoder;
    encoder.SetEncodingMethod(method);
    draco::EncoderBuffer buffer;
    if (!encoder.EncodeMeshToBuffer(*mesh, &buffer).ok()) misuse("Draco cannot encode the triangle");
    return {buffer.data(), buffer.size()};
}

inline std::string draco_file(std::string_view stream) {
    GltfBuilder builder;
    builder.view(stream);
    builder.raw_accessor(R"("type":"VEC3","componentType":5126,"count":3)")
        .raw_accessor(R"("type":"VEC3","componentType":5121,"count":3,"normalized":true)");
    return builder.glb(model_json(R"("attributes":{"POSITION":0,"COLOR_0":1},"extensions":
        {"KHR_draco_mesh_compression":{"bufferView":0,"attributes":{"POSITION":0,"COLOR_0":1}}})"));
}

inline std::string meshopt_file(std::string_view vertex_members) {
    std::vector<float> positions{0, 0, 0, 2, 0, 0, 0, 3, 0};
    const std::vector<unsigned> indices{0, 2, 1};
    meshopt_encodeFilterExp(positions.data(), 3, 12, 20, std::vector(positions).data(), meshopt_EncodeExpSeparate);
    Bytes vertex_stream(1000), index_stream(1000);
    vertex_stream.resize(meshopt_encodeVertexBuffer(vertex_stream.data(), 1000, positions.data(), 3, 12));
    index_stream.resize(meshopt_encodeIndexBuffer(index_stream.data(), 1000, indices.data(), 3));
    GltfBuilder builder{.binary = bytes_of(vertex_stream) + bytes_of(index_stream)};
    builder.raw_view(text(R"("buffer":1,"byteLength":36,"extensions":{{"EXT_meshopt_compression":
            {{"buffer":0,"byteLength":{},"mode":"ATTRIBUTES",{}}}}})",
                          vertex_stream.size(), vertex_members));
    builder.raw_view(text(R"("buffer":1,"byteLength":6,"extensions":{{"EXT_meshopt_compression":
            {{"buffer":0,"byteOffset":{},"byteLength":{},"mode":"TRIANGLES","count":3,"byteStride":2}}}})",
                          vertex_stream.size(), index_stream.size()));
    builder.raw_accessor(R"("bufferView":0,"type":"VEC3","componentType":5126,"count":3)")
        .raw_accessor(R"("bufferView":1,"type":"SCALAR","componentType":5123,"count":3)");
    return builder.glb(model_json(R"("attributes":{"POSITION":0},"indices":1)"));
}

}  // namespace tactus::tests
