// Text marked up with what the lexer should find: «a comment» and ‹a string›.
#pragma once

#include <string>
#include <string_view>

namespace lode::text {

struct Sample {
  std::string_view path;
  std::string_view marked;

  std::string text() const {
    std::string plain(marked);
    for (const std::string_view mark : {"«", "»", "‹", "›"}) {
      for (size_t at = plain.find(mark); at != std::string::npos; at = plain.find(mark, at)) {
        plain.erase(at, mark.size());
      }
    }
    return plain;
  }
};

// One for each language. As far as it has them, `item` is defined on the first line that holds it, and
// stands in a use, a comment and a string.
inline constexpr Sample kLanguageSamples[] = {
    {"a.txt", "item // \"item\"\n"},
    {"a.c", "int item() { return item(‹\"item\"›); } «/* item */»\n"},
    {"a.h", "int item() { return item(‹\"item\"›); } «/* item */»\n"},
    {"a.cpp", "int item() { return item(‹\"item\"›); } «/* item */»\n"},
    {"a.cu", "int item() { return item(‹\"item\"›); } «/* item */»\n"},
    {"a.inl", "int item() { return item(‹\"item\"›); } «/* item */»\n"},
    {"a.l", "int item() { return item(‹\"item\"›); } «/* item */»\n"},
    {"a.d", "int item() { return item(‹`item`›); } «/+ item /+ +/ +/»\n"},
    {"a.y", "%%\nitem: item ‹\"item\"› ; «/* item */»\n"},
    {"a.m", "@interface item «// item»\n@end\nitem *a = @‹\"item\"›;\n"},
    {"a.cs", "class item { item a = ‹@\"item\\\"›; } «// item»\n"},
    {"a.S", "item:\n  jmp item «# item»\n  .ascii ‹\"item\"›\n"},
    {"a.go", "package a\nfunc item() { item(‹`item`›) } «// item»\n"},
    {"a.rs", "fn item() { item(‹\"item\"›) } «// item»\n"},
    {"a.swift", "func item() { item(‹\"item\"›) } «// item»\n"},
    {"a.zig", "fn item() void { item(‹\"item\"›); } «// item»\n"},
    {"a.dart", "void item() { item(‹'item'›); } «// item»\n"},
    {"a.java", "class item { item a = f(‹\"item\"›); } «// item»\n"},
    {"a.kt", "fun item() { item(‹\"item\"›) } «// item»\n"},
    {"a.scala", "def item() = item(‹\"item\"›) «// item»\n"},
    {"a.groovy", "def item() { item(‹'item'›) } «// item»\n"},
    {"a.clj", "(defn item [] (item ‹\"item\"›)) «; item»\n"},
    {"a.py", "def item(): item(‹'item'›) «# item»\n"},
    {"a.bzl", "def item(): item(‹'item'›) «# item»\n"},
    {"a.pl", "sub item { item(‹'item'›) } «# item»\n"},
    {"a.rb", "def item «# item»\n  item(‹'item'›)\nend\n"},
    {"a.php", "<?php function item() { item(‹'item'›); } «// item»\n"},
    {"a.js", "function item() { item(‹'item'›); } «// item»\n"},
    {"a.jsx", "function item() { item(‹'item'›); } «// item»\n"},
    {"a.ts", "function item() { item(‹'item'›); } «// item»\n"},
    {"a.tsx", "function item() { item(‹'item'›); } «// item»\n"},
    {"a.lua", "function item() item(‹'item'›) end «-- item»\n"},
    {"a.tcl", "proc item {} { item ‹\"item\"› }\n«# item»\n"},
    {"a.ps1", "function item { item ‹'item'› } «# item»\n"},
    {"a.r", "item <- function() item(‹'item'›) «# item»\n"},
    {"a.jl", "function item() item(‹\"item\"›) end «# item»\n"},
    {"a.ex", "defmodule A do\n  def item(a), do: item(‹\"item\"›) «# item»\nend\n"},
    {"a.sh", "item() { item ‹'item'›; } «# item»\n"},
    {"a.awk", "function item() { item(‹\"item\"›) } «# item»\n"},
    {"Makefile", "item = a «# item»\nall:\n\techo $(item) ‹'item'›\n"},
    {"a.conf", "item=‹\"item\"› $item «# item»\n"},
    {"a.adb", "procedure item is\nbegin\n  item(‹\"item\"›); «-- item»\nend;\n"},
    {"a.cob", "       PROGRAM-ID. item.\n      «* item»\n           DISPLAY item ‹\"item\"›.\n"},
    {"a.e", "class A feature\n  item do item (‹\"item\"›) end «-- item»\nend\n"},
    {"a.erl", "item(A) -> item(‹\"item\"›). «% item»\n"},
    {"a.f90", "subroutine item(a) «! item»\n  call item(‹'item'›)\nend subroutine\n"},
    {"a.f", "      subroutine item(a)\n«C     item»\n      call item(‹'item'›)\n      end\n"},
    {"a.hs", "item a = item ‹\"item\"› «-- item»\n"},
    {"a.lisp", "(defun item () (item ‹\"item\"›)) «; item»\n"},
    {"a.el", "(defun item () (item ‹\"item\"›)) «; item»\n"},
    {"a.scm", "(define (item) (item ‹\"item\"›)) «; item»\n"},
    {"a.ml", "let rec item a = item ‹\"item\"› «(* item *)»\n"},
    {"a.pas", "procedure item;\nbegin item(‹'item'›) end; «{ item }»\n"},
    {"a.vb", "Sub item()\n  item(‹\"item\"›) «' item»\nEnd Sub\n"},
    {"a.sv", "module item; item a(‹\"item\"›); endmodule «// item»\n"},
    {"a.sql", "create table item (a int); «-- item»\nselect ‹'item'› from item;\n"},
    {"a.pls", "create table item (a int); «/* item */»\nselect ‹'item'› from item;\n"},
    {"a.ll", "@item = global ptr @item, section ‹\"item\"› «; item»\n"},
    {"a.td", "def item : A<item, ‹\"item\"›>; «// item»\n"},
    {"a.mlir", "func.func @item() { ‹\"item\"›() {a = @item} } «// item»\n"},
    {"a.cmake", "function(item) «# item»\n  item(‹\"item\"›)\nendfunction()\n"},
    {"meson.build", "item = f(item, ‹'item'›) «# item»\n"},
    {"Kconfig", "config item\n\t«# item»\n\tbool ‹\"item\"› if item\n"},
    {"a.dts", "item: a { b = <&item>, ‹\"item\"›; }; «// item»\n"},
    {"Dockerfile", "FROM a AS item\n«# item»\nCOPY --from=item ‹\"item\"› .\n"},
    {"a.proto", "message item { item a = 1 [b = ‹\"item\"›]; } «// item»\n"},
    {"a.json", "{‹\"item\"›: ‹\"item\"›} «// item»\n"},
    {"a.yaml", "a: &item ‹'item'› «# item»\nb: *item\n"},
    {"a.toml", "item = ‹\"item\"› «# item»\n"},
    {"a.ini", "item=‹\"item\"›\n«; item»\n"},
    {"a.hcl", "item = f(item, ‹\"item\"›) «# item»\n"},
    {"a.tf", "item = f(item, ‹\"item\"›) «// item»\n"},
    {"a.css", ".item { content: ‹\"item\"› } «/* item */»\n"},
    {"a.md", "# item\n«<!-- item -->» \"item\"\n"},
    {"a.xml", "<item a=‹\"item\"›></item> «<!-- item -->»\n"},
    {"a.html", "<h1>item</h1><a b=‹\"item\"›> «<!-- item -->»\n"},
    {"a.1", ".Dd today\n.Sh item\n.«\\\" item»\n"},
    {"a.2", ".TH A\n.SH item\n.«\\\" item»\n"},
    {"a.uu", "begin 644 item\n"},
};

}  // namespace lode::text
