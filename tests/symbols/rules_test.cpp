#include <gmock/gmock.h>

#include "describe.h"

namespace lode::symbols {
namespace {

using ::testing::ElementsAre;

TEST(Rules, TableGen) {
  EXPECT_THAT(
      describe("a.td", R"(/*
def Commented;
*/
class Inst<string n> : Base {
  bits<8> Opcode = 0;
  let Size = 4;
  code Body = [{
    class Quoted;
  }];
}
multiclass Pair<int n> {
  def _rr : Inst<"rr">;
}
let Flag = 1 in def ADD : Inst<"add">;
defm SUB : Pair<1>;
def : Pat<(a), (b)>;
defvar Width = 32;
)"),
      ElementsAre("class Inst 4-10", "field Inst/Opcode 5", "field Inst/Body 7", "multiclass Pair 11-13",
                  "record Pair/_rr 12", "record ADD 14", "record SUB 15", "variable Width 17"));
}

TEST(Rules, Mlir) {
  EXPECT_THAT(describe("a.mlir", R"(// CHECK: func.func @expected
#map = affine_map<(d0) -> (d0)>
module @outer {
  memref.global "private" constant @table : memref<2xi32>
  func.func private @add(%a: i32) -> i32 {
    cf.br ^next
  ^next:
    func.call @other() : () -> ()
  }
}
)"),
              ElementsAre("alias map 2", "module outer 3-10", "global outer/table 4",
                          "function outer/add(%a: i32) 5-9"));
}

TEST(Rules, Swift) {
  EXPECT_THAT(describe("a.swift", R"(@MainActor public final class Café<T>: Base {
  private(set) var count = 0
  class func make<U>(
    from a: Int, // first
    b: U
  ) -> Self {
    let local = """
func quoted() {}
"""
    switch a {
    case other: break
    }
  }
  init?(x: Int) {}
}
enum Kind {
  case small(Int)
}
extension Swift.Array {}
)"),
              ElementsAre("class Café 1-15", "variable Café/count 2",
                          "function Café/make(from a: Int, b: U) 3-13", "method Café/init 14",
                          "enum Kind 16-18", "enumerator Kind/small 17", "extension Array 19"));
}

TEST(Rules, Scala) {
  EXPECT_THAT(
      describe("a.scala", R"(package org.shapes
sealed trait Shape
final case class Box(side: Int) extends Shape {
  private[shapes] val area = side * side
  override def scale[T](by: T): Box = {
    val local = 1
  }
}
enum Colour:
  case Red
end Colour
)"),
      ElementsAre("package shapes 1", "trait Shape 2", "class Box(side: Int) 3-8", "constant Box/area 4",
                  "method Box/scale(by: T) 5-7", "enum Colour 9-11", "enumerator Colour/Red 10"));
}

TEST(Rules, Kotlin) {
  EXPECT_THAT(
      describe("a.kt", R"(data class Box(
  val side: Int,
) : Shape {
  companion object {
    @JvmStatic fun <T> List<T>.pack(n: Int) = map { it.size() }
  }
}
enum class Kind {
  SMALL(1),
}
)"),
      ElementsAre("class Box(val side: Int,) 1-7", "constant Box/side 2", "object Box/companion 4-6",
                  "method Box.companion/pack(n: Int) 5", "class Kind 8-10", "enumerator Kind/SMALL 9"));
}

TEST(Rules, Zig) {
  EXPECT_THAT(
      describe("a.zig", R"(const std = @import("std");
pub const Point = packed struct {
    x: i32 = 0,
    pub inline fn norm(
        self: Point,
    ) i32 {
        var local = 1;
    }
};
const Kind = enum {
    small,
};
)"),
      ElementsAre("constant std 1", "struct Point 2-9", "field Point/x 3",
                  "function Point/norm(self: Point,) 4-8", "enum Kind 10-12", "enumerator Kind/small 11"));
}

TEST(Rules, DartAndGroovy) {
  EXPECT_THAT(describe("a.dart", R"(abstract class Box {
  final int side = 1;
  int get area => side;
  Future<void> load(int n) async {
    final local = 1;
    return call(n);
  }
}
)"),
              ElementsAre("class Box 1-8", "variable Box/side 2", "function Box/area 3",
                          "function Box/load(int n) 4-7"));
  EXPECT_THAT(
      describe("a.groovy", "class Box {\n  String name\n  static def make(n) {\n    def local = 1\n  }\n}\n"),
      ElementsAre("class Box 1-6", "variable Box/name 2", "method Box/make(n) 3-5"));
}

TEST(Rules, VisualBasic) {
  EXPECT_THAT(describe("a.vb",
                       "Public Class Box\r\n  Private side As Integer\r\n  ' Sub Commented()\r\n"
                       "  Public Shared Function Make(n As Integer)\r\n    Dim local As Integer\r\n"
                       "  End Function\r\nEnd Class"),
              ElementsAre("class Box 1-7", "variable Box/side 2", "function Box/Make(n As Integer) 4-6"));
}

TEST(Rules, Terraform) {
  EXPECT_THAT(describe("a.tf", R"(resource "disk" "data-1" {
}
variable "zone" {}
locals {
  size = 10
}
)"),
              ElementsAre("resource data-1 1-2", "input zone 3", "block locals 4-6", "field locals/size 5"));
}

}  // namespace
}  // namespace lode::symbols
