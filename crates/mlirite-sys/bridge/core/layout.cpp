// The layout of the objects whose fields mlirite reads in place. `raw/layout.rs` mirrors it.
#include "bridge/bridge.h"

using namespace mlir;

constexpr size_t word = sizeof(void *);
static_assert(word == 8 && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "mlirite needs a 64-bit little-endian target");

static_assert(offsetof(Operation, Next) == word && offsetof(Operation, block) == 2 * word);
static_assert(offsetof(Operation, location) == 3 * word && offsetof(Operation, numResults) == 4 * word + 4);
static_assert(offsetof(Operation, numSuccs) == 5 * word && offsetof(Operation, name) == 6 * word);
static_assert(sizeof(Operation) == 8 * word);
static_assert(offsetof(detail::OperandStorage, numOperands) == 4 && offsetof(detail::OperandStorage, operandStorage) == word);
static_assert(sizeof(detail::OperandStorage) == 2 * word);
static_assert(offsetof(OpOperand, value) == 3 * word && sizeof(OpOperand) == 4 * word);
static_assert(offsetof(Block, operations) == 4 * word && sizeof(Block::OpListType) == 2 * word);
static_assert(offsetof(detail::ValueImpl, typeAndKind) == word);
static_assert(int(detail::ValueImpl::Kind::OutOfLineOpResult) == 6);
static_assert(sizeof(detail::InlineOpResult) == 2 * word && sizeof(detail::OutOfLineOpResult) == 3 * word);

// mlirite's ledger tells objects apart by their address divided by 32.
static_assert(sizeof(Operation) >= 32 && sizeof(Block) >= 32 && sizeof(detail::BlockArgumentImpl) >= 32);
