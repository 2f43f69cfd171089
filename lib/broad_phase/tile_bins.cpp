#include "broad_phase/tile_bins.hpp"

#include <jostle/error.hpp>

#include "broad_phase/proxy.hpp"

namespace jostle::detail {
namespace {

// Stripes take pages from the pool this many at a time, so that they seldom contend.
constexpr std::size_t pages_per_slab = 16;
// Record numbers are 32 bits.
constexpr std::size_t max_pages = (std::size_t{1} << 32) / records_per_page - 1;

// More stripes than workers even out their loads, but each leaves a page of each tile half empty.
std::size_t stripe_count(std::size_t members, std::size_t workers) {
  if (workers == 1) return 1;
  return std::clamp<std::size_t>(members / 2048, 1, std::max<std::size_t>(workers, 8));
}

}  // namespace

class TileBins::Stripe {
 public:
  Stripe(TileBins& bins, const BinInput& input, std::size_t number, std::atomic<std::size_t>& taken)
      : bins_(bins),
        input_(input),
        lists_(&bins.lists_[number * bins.row_size_]),
        cursors_(&bins.cursors_[number * bins.row_size_]),
        overflow_page_(static_cast<std::uint32_t>(number)),
        taken_(taken) {
    std::fill_n(lists_, bins.row_size_, PageList{});
    std::fill_n(cursors_, bins.row_size_, 0);
  }

  void bin_bodies(const Kernels& kernels, std::size_t first_word, std::size_t end_word) {
    const BinJob job{
        input_.bodies.columns(input_.moving),
        input_.members.words(),
        input_.partition.tree(),
        input_.partition.tile_count() - 1,
        input_.hints.data(),
        cursors_,
        bins_.pool_,
        this,
        [](void* self, std::uint32_t tile) { return static_cast<Stripe*>(self)->new_page(tile); },
        [](void* self, std::uint32_t body) { static_cast<Stripe*>(self)->bin_turned(body); }};
    kernels.bin(job, first_word, end_word);
  }

  void bin_gates(const Gates& gates) {
    for (std::uint32_t g = 0; g < gates.slots(); ++g) {
      if (!gates.live(g)) continue;
      bin_pieces(Pieces(gates.def(g), input_.partition.grain()), g,
                 tag::gate | tag::fixed | tag::turned);
    }
  }

  /// Writes out each tile's pages side by side, while their links are still in this core's cache.
  void list_pages(std::atomic<std::size_t>& listed) {
    if (overflowed_) return;
    std::size_t total = 0;
    for (const PageList& list : std::span(lists_, bins_.row_size_)) total += list.pages;
    auto place = static_cast<std::uint32_t>(listed.fetch_add(total, std::memory_order_relaxed));
    for (PageList& list : std::span(lists_, bins_.row_size_)) {
      std::uint32_t page = list.last;
      list.last = (place += list.pages) - 1;
      for (std::uint32_t p = 0; p < list.pages; ++p, page = bins_.previous_page_[page])
        bins_.listed_pages_[list.last - p] = page;
    }
  }

 private:
  void bin_turned(std::uint32_t i) {
    const Bodies& bodies = input_.bodies;
    const Vec3 to = input_.moving ? bodies.target(i) : bodies.start(i);
    bin_pieces(Pieces(bodies.solid(i), bodies.start(i), to, input_.partition.grain()), i,
               bodies.tags(i));
  }

  void bin_pieces(const Pieces& pieces, std::uint32_t index, unsigned tags) {
    for (std::uint32_t piece = 0, tile = 0; piece < pieces.count(); ++piece)
      tile = bin_proxy(pieces[piece], index, tags, piece, tile);
  }

  /// Returns one of the tiles that it went to.
  std::uint32_t bin_proxy(const Proxy& proxy, std::uint32_t index, unsigned tags,
                          std::uint32_t piece, std::uint32_t guess) {
    const Bounds bounds = proxy.swept_bounds();
    // Pieces are chosen by these bounds, so the floats must cover them as they were rounded.
    Proxy padded = proxy;
    padded.half = proxy.half + max(abs(bounds.min), abs(bounds.max)) * 0x1p-51;
    std::uint32_t last = 0;
    input_.partition.for_each_tile(bounds, guess, [&](std::uint32_t tile) {
      const TileBox& box = input_.partition.tree().tiles[tile];
      const unsigned outside = (bounds.min.x < box.low[0] ? 1 : 0) |
                               (bounds.min.y < box.low[1] ? 2 : 0) |
                               (bounds.min.z < box.low[2] ? 4 : 0);
      const std::uint32_t id =
          cursors_[tile] % records_per_page == 0 ? new_page(tile) : cursors_[tile];
      cursors_[tile] = id + 1;
      bins_.pool_.records[id] = proxy.record(input_.partition.origin(tile), index, tags | outside);
      bins_.pool_.extents[id] = padded.extent(piece);
      last = tile;
    });
    return last;
  }

  /// Once the pool is full, records go to the stripe's overflow page and are only counted.
  std::uint32_t new_page(std::uint32_t tile) {
    if (next_ == slab_end_) {
      next_ = taken_.fetch_add(pages_per_slab, std::memory_order_relaxed);
      slab_end_ = next_ + pages_per_slab;
    }
    overflowed_ = next_ >= bins_.previous_page_.size();
    const std::uint32_t page = overflowed_ ? overflow_page_ : static_cast<std::uint32_t>(next_);
    ++next_;
    bins_.previous_page_[page] = std::exchange(lists_[tile].last, page);
    ++lists_[tile].pages;
    return page * records_per_page;
  }

  TileBins& bins_;
  const BinInput& input_;
  PageList* lists_;
  std::uint32_t* cursors_;
  std::uint32_t overflow_page_;
  std::atomic<std::size_t>& taken_;
  std::size_t next_ = 0, slab_end_ = 0;
  bool overflowed_ = false;
};

bool TileBins::try_fill(const BinInput& input, const Kernels& kernels, Team& team) {
  const std::uint32_t tiles = input.partition.tile_count();
  stripes_ = stripe_count(input.member_count, team.size());
  row_size_ = ceil_div(tiles, 16) * 16;  // Whole cache lines.
  reserve(input);

  std::atomic<std::size_t> taken{stripes_};  // The first pages are for overflow.
  std::atomic<std::size_t> listed{0};
  const std::size_t words = input.members.word_count();
  team.for_each(stripes_, [&](std::size_t number, int /*worker*/) {
    Stripe stripe(*this, input, number, taken);
    // Gates come first, so that the order in a tile is the same for any number of stripes.
    if (number == 0 && input.gates != nullptr) stripe.bin_gates(*input.gates);
    stripe.bin_bodies(kernels, words * number / stripes_, words * (number + 1) / stripes_);
    stripe.list_pages(listed);
  });

  largest_count_ = 0;
  for (std::uint32_t tile = 0; tile < tiles; ++tile)
    largest_count_ = std::max(largest_count_, count(tile));
  wanted_pages_ = taken;
  const bool fitted = wanted_pages_ <= previous_page_.size();
  if (fitted) expected_pages_ = wanted_pages_;
  return fitted;
}

void TileBins::reserve(const BinInput& input) {
  input.hints.resize(input.bodies.slots(), 0);
  lists_.overwrite(stripes_ * row_size_);
  cursors_.overwrite(stripes_ * row_size_);

  const std::size_t slack = stripes_ * (input.partition.tile_count() / 2 + pages_per_slab + 1);
  const std::size_t needed =
      std::max(input.member_count / records_per_page + slack, expected_pages_);
  if (needed > max_pages) {
    throw LimitExceeded(
        "the bodies cover more than 2^32 places in the grid: too many of them are huge");
  }
  const std::size_t pages =
      std::min(allowance_.capacity_for(needed, previous_page_.size(), 0), max_pages);
  if (pages != previous_page_.size()) {
    records_ = {};
    extents_ = {};
    previous_page_ = {};
    previous_page_.resize(pages);
  }
  const bool boxes = input.bodies.columns(false).half != nullptr ||
                     (input.gates != nullptr && input.gates->slots() > 0);
  listed_pages_.resize(pages);
  records_.resize(pages * records_per_page);
  if (boxes) extents_.resize(pages * records_per_page);
  pool_ = {records_.data(), boxes ? extents_.data() : nullptr};
}

std::size_t TileBins::count(std::size_t stripe, std::uint32_t tile) const {
  const std::size_t entry = stripe * row_size_ + tile;
  return std::size_t{lists_[entry].pages} * records_per_page -
         (0 - cursors_[entry]) % records_per_page;
}

std::size_t TileBins::count(std::uint32_t tile) const {
  std::size_t total = 0;
  for (std::size_t stripe = 0; stripe < stripes_; ++stripe) total += count(stripe, tile);
  return total;
}

void TileBins::list(std::uint32_t tile, std::uint32_t* ids) const {
  for (std::size_t stripe = 0; stripe < stripes_; ++stripe) {
    const PageList& list = lists_[stripe * row_size_ + tile];
    for (std::size_t p = 0; p < list.pages; ++p) {
      const std::uint32_t page = listed_pages_[list.last + 1 - list.pages + p];
      std::uint32_t* out = ids + p * records_per_page;
      for (std::uint32_t r = 0; r < records_per_page; ++r) out[r] = page * records_per_page + r;
    }
    ids += count(stripe, tile);
  }
}

}  // namespace jostle::detail
