#include "art.hpp"

namespace art {

Collection collection() {
    Named<SoundData> sounds = effects();
    sounds.merge(music());
    const Named<ModelData> leads{{"hero", hero()}, {"king", king()}};
    return {{masonry(), fixtures(), furniture(), monuments(), monsters(), gear(), items(), leads}, sprites(), sounds};
}

}  // namespace art
