#include "peers/peer.hpp"

namespace bench {

const Peer* find_peer(const std::string& name) {
  static const std::vector<Peer> peers{
#ifdef JOSTLE_BENCH_TREE_N_SEARCH
      tree_n_search_peer(),
#endif
#ifdef JOSTLE_BENCH_NANOFLANN
      nanoflann_peer(false),
      nanoflann_peer(true),
#endif
#ifdef JOSTLE_BENCH_FCL
      fcl_peer(),
#endif
#ifdef JOSTLE_BENCH_CGAL
      cgal_peer(),
#endif
#ifdef JOSTLE_BENCH_BULLET
      bullet_peer(),
#endif
  };
  for (const Peer& peer : peers) {
    if (peer.name == name) return &peer;
  }
  return nullptr;
}

}  // namespace bench
