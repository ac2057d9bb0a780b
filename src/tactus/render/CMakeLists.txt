tactus_module(render PUBLIC Tactus::assets Tactus::gpu Tactus::scene)
tactus_embed_shaders(tactus_render tactus::render::embedded)
