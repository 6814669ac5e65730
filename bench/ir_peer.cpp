// What lode's IR commands are measured against: a program that loads each file with libLLVM, on every core.
//
//   find TREE -name '*.ll' | ir_peer facts    counts blocks, instructions, uses and loops
//   find TREE -name '*.ll' | ir_peer match    counts `and(add(%x, -1), %x)` with PatternMatch

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/AsmParser/Parser.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/LLVMContext.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/ModuleSummaryIndex.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Support/CrashRecoveryContext.h>
#include <llvm/Support/ErrorHandling.h>
#include <llvm/Support/SourceMgr.h>

#include <atomic>
#include <iostream>
#include <string>
#include <thread>
#include <vector>

namespace {

struct Totals {
  std::atomic<size_t> loaded = 0, blocks = 0, instructions = 0, uses = 0, loops = 0, matches = 0;
};

void count_facts(llvm::Function& function, Totals& totals) {
  size_t uses = 0;
  for (const llvm::Instruction& instruction : llvm::instructions(function)) uses += instruction.getNumUses();
  const llvm::DominatorTree dominators(function);
  totals.loops += llvm::LoopInfo(dominators).getLoopsInPreorder().size();
  totals.blocks += function.size();
  totals.instructions += function.getInstructionCount();
  totals.uses += uses;
}

void count_matches(llvm::Function& function, Totals& totals) {
  using namespace llvm::PatternMatch;
  for (llvm::Instruction& instruction : llvm::instructions(function)) {
    llvm::Value* x = nullptr;
    if (match(&instruction, m_c_And(m_c_Add(m_Value(x), m_AllOnes()), m_Deferred(x)))) ++totals.matches;
  }
}

void load(const std::string& path, bool facts, Totals& totals) {
  llvm::LLVMContext context;
  llvm::SMDiagnostic error;
  const auto keep_layout = [](llvm::StringRef, llvm::StringRef) { return std::nullopt; };
  const auto module =
      llvm::parseAssemblyFileWithIndexNoUpgradeDebugInfo(path, error, context, nullptr, keep_layout).Mod;
  if (!module) return;
  ++totals.loaded;
  for (llvm::Function& function : *module) {
    if (!function.isDeclaration()) (facts ? count_facts : count_matches)(function, totals);
  }
}

}  // namespace

int main(int argc, char** argv) {
  const std::string mode = argc == 2 ? argv[1] : "";
  if (mode != "facts" && mode != "match") {
    std::cerr << "usage: ir_peer facts|match < LIST\n";
    return 2;
  }
  std::vector<std::string> paths;
  for (std::string path; std::getline(std::cin, path);) paths.push_back(path);

  // Some of LLVM's tests make its parser give up the whole process.
  llvm::CrashRecoveryContext::Enable();
  llvm::install_fatal_error_handler(
      [](void*, const char*, bool) { llvm::CrashRecoveryContext::GetCurrent()->HandleExit(1); });
  Totals totals;
  std::atomic<size_t> next = 0;
  {
    std::vector<std::jthread> threads(std::thread::hardware_concurrency());
    for (std::jthread& thread : threads) {
      thread = std::jthread([&] {
        for (size_t item = next++; item < paths.size(); item = next++) {
          llvm::CrashRecoveryContext().RunSafely([&] { load(paths[item], mode == "facts", totals); });
        }
      });
    }
  }
  std::cout << totals.loaded << " of " << paths.size() << " files loaded: ";
  if (mode == "match") {
    std::cout << totals.matches << " matches\n";
  } else {
    std::cout << totals.blocks << " blocks, " << totals.instructions << " instructions, " << totals.uses
              << " uses, " << totals.loops << " loops\n";
  }
}
