#include <gmock/gmock.h>

#include "pack_folder.hpp"

namespace tactus::tests {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr const char* obj_square =
    "v 0 0 0\nv 2 0 0\nv 2 3 0\nv 0 3 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nusemtl paint\nf 1/1 2/2 3/3 4/4\n";

/// A triangle that is 100 units along X and 200 along Z. Its top hangs on a bone at a height of 50, which a clip of two
/// seconds moves by 300 along Y.
std::string fbx_figure(int up_axis, int front_axis, int front_sign, double centimetres_per_unit) {
    return text(R"(; FBX 7.4.0 project file
FBXHeaderExtension: {{
 FBXVersion: 7400
}}
GlobalSettings: {{
 Properties70: {{
  P: "UpAxis", "int", "Integer", "",{}
  P: "FrontAxis", "int", "Integer", "",{}
  P: "FrontAxisSign", "int", "Integer", "",{}
  P: "UnitScaleFactor", "double", "Number", "",{}
  P: "TimeMode", "enum", "", "",6
 }}
}}
)",
                up_axis, front_axis, front_sign, centimetres_per_unit) +
           R"(Objects: {
 Geometry: 1, "Geometry::sail", "Mesh" {
  Vertices: *9 { a: 0,0,0,100,0,0,0,0,200 }
  PolygonVertexIndex: *3 { a: 0,1,-3 }
  LayerElementMaterial: 0 {
   MappingInformationType: "AllSame"
   ReferenceInformationType: "IndexToDirect"
   Materials: *1 { a: 0 }
  }
  Layer: 0 {
   LayerElement: {
    Type: "LayerElementMaterial"
    TypedIndex: 0
   }
  }
 }
 Model: 2, "Model::sail", "Mesh" { }
 Model: 3, "Model::mast", "LimbNode" {
  Properties70: {
   P: "Lcl Translation", "Lcl Translation", "", "A",0,0,50
  }
 }
 Deformer: 4, "Deformer::", "Skin" { }
 Deformer: 5, "SubDeformer::", "Cluster" {
  Indexes: *1 { a: 2 }
  Weights: *1 { a: 0.5 }
  Transform: *16 { a: 1,0,0,0,0,1,0,0,0,0,1,0,0,0,-50,1 }
  TransformLink: *16 { a: 1,0,0,0,0,1,0,0,0,0,1,0,0,0,50,1 }
 }
 Material: 6, "Material::cloth", "" {
  ShadingModel: "phong"
  Properties70: {
   P: "DiffuseColor", "Color", "", "A",1,0.5,0.25
  }
 }
 AnimationStack: 7, "AnimStack::Rig|Lean", "" { }
 AnimationLayer: 8, "AnimLayer::", "" { }
 AnimationCurveNode: 9, "AnimCurveNode::T", "" { }
 AnimationCurve: 10, "AnimCurve::", "" {
  KeyTime: *2 { a: 0,92372316000 }
  KeyValueFloat: *2 { a: 0,300 }
 }
}
Connections: {
 C: "OO",2,0
 C: "OO",3,0
 C: "OO",1,2
 C: "OO",6,2
 C: "OO",4,1
 C: "OO",5,4
 C: "OO",3,5
 C: "OO",8,7
 C: "OO",9,8
 C: "OP",9,3, "Lcl Translation"
 C: "OP",10,9, "d|Y"
}
)";
}

MATCHER_P(is_near, expected, "") { return glm::distance(arg, expected) < 1e-4F; }

struct FbxAndObj : testing::Test, PackFolder {
    static const MaterialData& material_of(const ModelData& model) { return model.material_of(model.primitives.at(0)); }
};

TEST_F(FbxAndObj, AnFbxIsInMetresWithYUpWhateverItsUnitAndAxes) {
    const ModelData z_up = import(fbx_figure(2, 1, -1, 1)).value(), inches = import(fbx_figure(1, 2, 1, 2.54)).value();
    EXPECT_THAT(z_up.bounds.max, is_near(Vec3(1, 2, 0)));
    EXPECT_THAT(inches.bounds.max, is_near(Vec3(2.54F, 0, 5.08F)));
    for (const NodeData& node : z_up.nodes) EXPECT_THAT(node.scale, is_near(Vec3{1})) << node.name;
    EXPECT_EQ(material_of(z_up).base_colour, Vec4(1, 0.5F, 0.25F, 1));
    EXPECT_EQ(material_of(z_up).metallic, 0);
    EXPECT_THAT(messages, IsEmpty());
}

TEST_F(FbxAndObj, AnFbxClipMovesTheSkinInMetresAndSeconds) {
    ModelData model = import(fbx_figure(2, 1, -1, 1)).value();
    const AnimationData& clip = model.animations.at(0);
    EXPECT_EQ(clip.name, "Lean");
    EXPECT_FLOAT_EQ(clip.duration_seconds, 2);
    const AnimationChannel& channel =
        *std::ranges::find(clip.channels, AnimationChannel::Property::translation, &AnimationChannel::property);
    const auto last = std::span(clip.curves[channel.curve].values).last(3);
    EXPECT_EQ(model.nodes[channel.node].name, "mast");
    model.nodes[channel.node].translation = {last[0], last[1], last[2]};
    ASSERT_TRUE(finish_model(model));
    std::vector<Vec3> corners;
    for (const Vertex& vertex : model.primitives[model.parts.at(0).primitive].vertices)
        corners.push_back(vertex.position);
    EXPECT_THAT(corners,
                testing::UnorderedElementsAre(is_near(Vec3{0}), is_near(Vec3(1, 0, 0)), is_near(Vec3(0, 2, -3))));
}

TEST_F(FbxAndObj, AnObjIsInMetresUnlessMayaNamesItsUnit) {
    EXPECT_EQ(import(obj_square).value().bounds.max, Vec3(2, 3, 0));
    const ModelData maya =
        import(text("# This file uses centimeters as units for non-parametric coordinates.\r\n\r\n{}", obj_square))
            .value();
    EXPECT_THAT(maya.bounds.max, is_near(Vec3(0.02F, 0.03F, 0)));
    EXPECT_EQ(maya.triangles(), 2);
    for (const Vertex& vertex : maya.primitives[0].vertices) {
        EXPECT_EQ(vertex.normal, Vec3(0, 0, 1));
        EXPECT_EQ(vertex.uv.y, vertex.position.y > 0 ? 0 : 1);
    }
}

TEST_F(FbxAndObj, AnAmbientColourIsMetalnessOnlyFromBlender) {
    write("paint.mtl", "newmtl paint\nNs 562.5\nKa 0.9 0.9 0.9\nd 0.5\nillum 6\n");
    const MaterialData paint = material_of(import(text("# Blender 3.4.1\nmtllib paint.mtl\n{}", obj_square)).value());
    EXPECT_FLOAT_EQ(paint.metallic, 0.9F);
    EXPECT_FLOAT_EQ(paint.roughness, 0.25F);
    EXPECT_EQ(paint.alpha_mode, AlphaMode::blend);
    EXPECT_EQ(material_of(import(text("mtllib paint.mtl\n{}", obj_square)).value()).metallic, 0);
}

TEST_F(FbxAndObj, SeparateMapsAreFoundAndPutInTheChannelsThatAMaterialReads) {
    write("paint.mtl",
          "newmtl paint\nKd 0 0 0\nmap_Kd C:\\Users\\ann\\colour.png\nmap_d maps\\holes.png\nmap_Pr rough.png\nmap_Pm "
          "metal.png\nmap_Bump normal.png\n");
    write("textures/colour.png", png(1, 1, {10, 20, 30, 255}));
    write("maps/holes.png", png(2, 1, {0, 0, 0, 255, 255, 255, 255, 255}));
    write("rough.png", png(1, 1, {40, 40, 40, 255}));
    write("metal.png", png(1, 1, {50, 50, 50, 255}));
    write("normal.png", png(1, 1, {128, 128, 255, 255}));
    const ModelData model = import(text("mtllib paint.mtl\n{}", obj_square)).value();
    const MaterialData& paint = material_of(model);
    ASSERT_EQ(model.images.size(), 3);
    EXPECT_EQ(paint.base_colour, Vec4{1});
    EXPECT_EQ(paint.alpha_mode, AlphaMode::mask);
    EXPECT_THAT(model.images.at(paint.base_colour_texture.image).level(0).pixels,
                ElementsAre(10, 20, 30, 0, 10, 20, 30, 255));
    EXPECT_THAT(model.images.at(paint.metallic_roughness_texture.image).pixels, ElementsAre(255, 40, 50, 255));
    EXPECT_EQ(model.images.at(paint.normal_texture.image).space, ColourSpace::linear);

    write("normal.png", png(1, 1, {90, 90, 90, 255}));
    EXPECT_FALSE(material_of(import(text("mtllib paint.mtl\n{}", obj_square)).value()).normal_texture)
        << "it is of heights";
    EXPECT_THAT(messages, IsEmpty());
}

TEST_F(FbxAndObj, AFileThatIsMissingOrOutsideTheRootIsPassedOverWithANote) {
    write("../outside.png", png(1, 1, {1, 2, 3, 4}));
    write("paint.mtl",
          text("newmtl paint\nKd 1 0 0\nmap_Kd ../outside.png\nmap_Ke {}\n", (scratch.path / "outside.png").string()));
    const ModelData model = import(text("mtllib absent.mtl\nmtllib paint.mtl\n{}", obj_square)).value();
    EXPECT_THAT(model.images, IsEmpty());
    EXPECT_EQ(material_of(model).base_colour, Vec4(1, 0, 0, 1));
    EXPECT_THAT(messages, ElementsAre(HasSubstr("\"absent.mtl\", which was not found"), HasSubstr("../outside.png"),
                                      HasSubstr("outside.png")));
}

TEST_F(FbxAndObj, ABrokenFileIsRefusedWithTheCause) {
    EXPECT_THAT(refusal("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 9\n"),
                AllOf(HasSubstr("the OBJ cannot be read"), HasSubstr("out of range")));
    EXPECT_THAT(refusal(fbx_figure(1, 2, 1, 1).substr(0, 500)), HasSubstr("the FBX cannot be read"));
    EXPECT_THAT(refusal(fbx_figure(1, 2, 1, -1)), HasSubstr("its unit"));
    write("paint.mtl", "newmtl paint\nmap_Kd old.tga\n");
    write("old.tga", "something else");
    EXPECT_THAT(refusal(text("mtllib paint.mtl\n{}", obj_square)),
                HasSubstr("the texture \"old.tga\": it is not a PNG"));
}

TEST_F(FbxAndObj, APackHoldsThemAndCooksOneAgainWhenItsMissingTextureAppears) {
    write("figure.fbx", fbx_figure(2, 1, -1, 1));
    write("square.obj", text("mtllib paint.mtl\n{}", obj_square));
    write("paint.mtl", "newmtl paint\nmap_Kd colour.png\n");
    ASSERT_TRUE(cook());
    EXPECT_TRUE(open()->check());
    EXPECT_EQ(open()->model("figure.fbx").value().animations.size(), 1);
    EXPECT_EQ(cook()->cooked, 0);
    write("colour.png", picture(4, 4));
    ASSERT_TRUE(cook());
    EXPECT_THAT(cooked, ElementsAre("colour.png", "square.obj"));
    EXPECT_EQ(open()->model("square.obj").value().images.size(), 1);
}

}  // namespace
}  // namespace tactus::tests
