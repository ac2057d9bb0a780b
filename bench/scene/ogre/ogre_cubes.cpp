#include "ogre_cubes.hpp"

#include <array>
#include <list>
#include <stdexcept>

#include <Compositor/OgreCompositorManager2.h>
#include <Compositor/OgreCompositorWorkspace.h>
#include <OgreArchiveManager.h>
#include <OgreCamera.h>
#include <OgreDepthBuffer.h>
#include <OgreHlmsManager.h>
#include <OgreHlmsUnlit.h>
#include <OgreItem.h>
#include <OgreLogManager.h>
#include <OgreMesh2.h>
#include <OgreMeshManager2.h>
#include <OgreRenderQueue.h>
#include <OgreRoot.h>
#include <OgreSceneManager.h>
#include <OgreSubMesh2.h>
#include <OgreTextureGpuManager.h>
#include <Vao/OgreVaoManager.h>

#include "../cube_layout.hpp"

namespace tactus::bench {
namespace {

Ogre::Vector3 to_ogre(glm::vec3 v) { return {v.x, v.y, v.z}; }

Ogre::MeshPtr make_cube_mesh(Ogre::VaoManager& buffers) {
    std::array<glm::vec3, 8> corners{};
    for (int i = 0; i < 8; ++i) corners[i] = glm::vec3{i & 1, i >> 1 & 1, i >> 2} - 0.5F;
    std::array<std::uint16_t, 36> indices{0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4,
                                          2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5};
    Ogre::VertexElement2Vec layout;
    layout.push_back({Ogre::VET_FLOAT3, Ogre::VES_POSITION});
    Ogre::VertexBufferPackedVec vertices;
    vertices.push_back(buffers.createVertexBuffer(layout, corners.size(), Ogre::BT_IMMUTABLE, corners.data(), false));
    auto* triangles = buffers.createIndexBuffer(Ogre::IndexBufferPacked::IT_16BIT, indices.size(), Ogre::BT_IMMUTABLE,
                                                indices.data(), false);
    auto* array = buffers.createVertexArrayObject(vertices, triangles, Ogre::OT_TRIANGLE_LIST);

    Ogre::MeshPtr mesh = Ogre::MeshManager::getSingleton().createManual("cube", "General");
    Ogre::SubMesh* part = mesh->createSubMesh();
    part->mVao[Ogre::VpNormal].push_back(array);
    part->mVao[Ogre::VpShadow].push_back(array);
    mesh->_setBounds(Ogre::Aabb(Ogre::Vector3::ZERO, Ogre::Vector3(0.5F)), false);
    mesh->_setBoundingSphereRadius(0.87F);
    return mesh;
}

}  // namespace

struct OgreCubes::State {
    struct Scene {
        Ogre::SceneManager* manager;
        Ogre::CompositorWorkspace* workspace;
        std::vector<Ogre::SceneNode*> nodes;
        std::vector<Ogre::Vector3> steps;
    };

    Ogre::LogManager logs;
    std::unique_ptr<Ogre::Root> root;
    Ogre::MeshPtr mesh;
    Ogre::TextureGpu* target = nullptr;
    std::list<Scene> scenes;

    /// What Root::renderOneFrame does, for one of the scenes alone.
    void draw(const Scene& scene) const {
        scene.workspace->setEnabled(true);
        root->_fireFrameStarted();
        scene.manager->updateSceneGraph();
        root->_updateAllRenderTargets();
        scene.manager->clearFrameData();
        root->_fireFrameEnded();
        scene.workspace->setEnabled(false);
    }
};

OgreCubes::OgreCubes() : state_(std::make_unique<State>()) {
    state_->logs.createLog("silent", true, false, true);
    Ogre::Root& root = *(state_->root = std::make_unique<Ogre::Root>("", "", ""));
    root.loadPlugin(OGRE_NULL_RENDERER, false, nullptr);
    root.setRenderSystem(root.getAvailableRenderers().front());
    root.initialise(true);
    Ogre::Archive* templates = Ogre::ArchiveManager::getSingleton().load(OGRE_TEMPLATES, "FileSystem", true);
    root.getHlmsManager()->registerHlms(OGRE_NEW Ogre::HlmsUnlit(templates, nullptr));
    root.getHlmsManager()->useDefaultDatablockFrom(Ogre::HLMS_UNLIT);
    root.getCompositorManager2()->createBasicWorkspaceDef("cubes", Ogre::ColourValue::Black);

    Ogre::TextureGpu*& target = state_->target;
    target = root.getRenderSystem()->getTextureGpuManager()->createTexture(
        "target", Ogre::GpuPageOutStrategy::Discard, Ogre::TextureFlags::RenderToTexture, Ogre::TextureTypes::Type2D);
    target->setResolution(1920, 1080);
    target->setPixelFormat(Ogre::PFG_RGBA8_UNORM);
    target->_setDepthBufferDefaults(Ogre::DepthBuffer::POOL_NO_DEPTH, false, Ogre::PFG_NULL);
    target->scheduleTransitionTo(Ogre::GpuResidency::Resident);
    state_->mesh = make_cube_mesh(*root.getRenderSystem()->getVaoManager());
    root.getRenderSystem()->setMetricsRecordingEnabled(true);
}

OgreCubes::~OgreCubes() = default;

OgreCubes::Scene OgreCubes::add_scene(std::size_t cubes, unsigned threads, int frames) {
    Ogre::Root& root = *state_->root;
    Ogre::SceneManager* manager = root.createSceneManager(Ogre::ST_GENERIC, threads);
    Ogre::Camera* camera = manager->createCamera("camera");
    camera->setPosition(to_ogre(eye));
    camera->setFOVy(Ogre::Radian(field_of_view));
    camera->setAspectRatio(16.0F / 9);
    camera->setNearClipDistance(0.1F);
    camera->setFarClipDistance(far_plane);
    State::Scene& scene = state_->scenes.emplace_back(State::Scene{
        manager, root.getCompositorManager2()->addWorkspace(manager, state_->target, camera, "cubes", false)});
    for (std::size_t i = 0; i < cubes; ++i) {
        Ogre::Item* item = manager->createItem(state_->mesh);
        manager->getRenderQueue()->setSortRenderQueue(item->getRenderQueueGroup(), Ogre::RenderQueue::DisableSort);
        scene.nodes.push_back(
            manager->getRootSceneNode()->createChildSceneNode(Ogre::SCENE_DYNAMIC, to_ogre(cube_start(i))));
        scene.nodes.back()->attachObject(item);
        scene.steps.push_back(to_ogre(cube_step(i)));
    }

    const auto run = [this, &scene, frames] {
        Ogre::RenderSystem& renderer = *state_->root->getRenderSystem();
        for (int frame = 0; frame < frames; ++frame) {
            for (std::size_t i = 0; i < scene.nodes.size(); ++i)
                scene.nodes[i]->setPosition(scene.nodes[i]->getPosition() + scene.steps[i]);
            renderer._resetMetrics();
            state_->draw(scene);
        }
        if (renderer.getMetrics().mInstanceCount != scene.nodes.size())
            throw std::runtime_error("Ogre-Next did not draw every cube");
    };
    const auto checksum = [&scene] {
        double sum = 0;
        for (const Ogre::SceneNode* node : scene.nodes)
            sum += cube_checksum({node->_getDerivedPosition().x, node->_getDerivedPosition().y, 0});
        return sum;
    };
    return {run, checksum};
}

}  // namespace tactus::bench
