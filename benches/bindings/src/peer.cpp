// The creation workloads through MLIR's own OpBuilder, in a context without threads, which is its quickest.
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/BuiltinOps.h"
#include <chrono>

using namespace mlir;

enum Workload { Plain, Predicates, Constants, Segments, Derived, Inferred, Regions };

static void fill(OpBuilder &b, Block *block, Workload workload, size_t count) {
  Location here = b.getUnknownLoc();
  Value x = block->getArgument(0), index = block->getArgument(1), buffer = block->getArgument(2), last = x;
  auto type = cast<MemRefType>(buffer.getType());
  Type i32 = x.getType();
  for (size_t step = 0; step < count; ++step) {
    switch (workload) {
    case Plain: last = arith::AddIOp::create(b, here, last, x); break;
    case Predicates: arith::CmpIOp::create(b, here, static_cast<arith::CmpIPredicate>(step % 4), x, x); break;
    case Constants: arith::ConstantOp::create(b, here, b.getIntegerAttr(i32, step % 1000)); break;
    case Segments: memref::AllocOp::create(b, here, type, ValueRange{index, index}); break;
    case Derived: memref::LoadOp::create(b, here, buffer, ValueRange{index, index}); break;
    case Inferred: memref::ExtractStridedMetadataOp::create(b, here, buffer); break;
    case Regions:
      last = scf::ForOp::create(b, here, index, index, index, last, [&](OpBuilder &b, Location, Value, ValueRange sum) {
               scf::YieldOp::create(b, here, arith::AddIOp::create(b, here, sum[0], x).getResult());
             }).getResult(0);
    }
  }
}

// Returns the seconds that building took. The text goes to the callback, if there is one.
extern "C" double peer_create(Workload workload, size_t count, void (*print)(const char *, size_t, void *), void *data) {
  static MLIRContext &context = *new MLIRContext(MLIRContext::Threading::DISABLED);
  context.loadDialect<arith::ArithDialect, func::FuncDialect, memref::MemRefDialect, scf::SCFDialect>();
  OpBuilder b(&context);
  OwningOpRef<ModuleOp> module = ModuleOp::create(b.getUnknownLoc());
  b.setInsertionPointToEnd(module->getBody());
  Type buffer = MemRefType::get({ShapedType::kDynamic, ShapedType::kDynamic}, b.getI32Type());
  auto signature = b.getFunctionType({b.getI32Type(), b.getIndexType(), buffer}, {});
  Block *block = func::FuncOp::create(b, b.getUnknownLoc(), "f", signature).addEntryBlock();
  b.setInsertionPointToEnd(block);

  auto start = std::chrono::steady_clock::now();
  fill(b, block, workload, count);
  std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;

  func::ReturnOp::create(b, b.getUnknownLoc());
  if (print) {
    std::string text;
    llvm::raw_string_ostream stream(text);
    module->print(stream);
    print(text.data(), text.size(), data);
  }
  return elapsed.count();
}
