#pragma once

#include "samples.h"

namespace lode::text {

// Forms that a simple lexer gets wrong.
inline constexpr Sample kAwkwardSamples[] = {
    {"a.c", R"~(#include ‹<a//b.h>›
#error don't
a = b < c > d; «// spliced \
still»
c = ‹'"'›; d = ‹'\''›; e = ‹L"a\"\
b"›; «/*/ */» f = ‹"/*"›;
‹"never closed›
g
)~"},
    {"a.cpp", R"~(n = 1'000'000 + 0xFF'AB + ‹u8'a'›;
s = ‹R"x(a )" \
b)x"› + FOUR‹"(5"›;
)~"},
    {"a.S", R"~(#define A 1
# if A
  mov r0, #4 «@ load»
«# don't»
  .type f, @function
  li a, ‹'#'› «; done»
)~"},
    {"a.java", R"~(s = ‹"""
  a "b" \""" // c
  """› + ‹'"'›;
)~"},
    {"a.cs", R"~(a = ‹@"c:\ ""x""
y"› + ‹$"{{a ›{b + f(‹"}"›)}‹ c"› + ‹""""a """ b""""›;
)~"},
    {"a.go", "s := ‹`a\\\n// b\\`› + ‹'`'›\n"},
    {"a.rs", R"~(fn f<'a>(x: &'a str) -> char { 'outer: loop { ‹'a'›; ‹b'\''›; ‹'é'›; ‹'\u{1F600}'› } }
«/* a /* b */ c */» r#type = ‹r#"a " \"#› + ‹br"\"› + ‹"two
lines"›;
)~"},
    {"a.swift", R"~(a = ‹"x ›\(f(‹")"›))‹ y"› + ‹#"a"b\"#› + ‹"""
" b
"""›
)~"},
    {"a.kt", R"~(a = ‹"x ›$b‹ ›${c + ‹"}"›}‹"› + ‹"""\""""›; fun `isn't`() {}
)~"},
    {"a.scala", R"~(a = ‹s"$$ ›$b‹"› + ‹"$c"› + 'symbol + ‹'"'›
)~"},
    {"a.zig", "a = ‹\\\\ \"b // c›\n;\n"},
    {"a.py", R"~(a = ‹'''b ' # c
'''› + ‹r"\""› + ‹rb'\\'›
d = ‹f"{{e}} ›{f[‹'g'›]}‹ ›{h‹!r:>›{width}‹} i"› «# j»
k = ‹f"›{d[‹"same"›]}‹"›
)~"},
    {"a.js", R"~(a = b / c / d; e = ‹/[/"]\//g›; f = (g) / 2; return ‹/'/›.test(h); i++ / 2;
j = ‹`k ›${l({m: ‹`›${n}‹`›})}‹
// o`›; p = q «/* r */» / 2; s = t < u;
v =
  ‹/"/›;
)~"},
    {"a.tsx", R"~(a = <p b=‹"c"› d={e}>‹don't // ›{f}<br /></p>; g = <T,>(h: T) => ‹'i'›;
)~"},
    {"a.ts", "a = <T>b; c = d! / 2; e = ‹'/'›;\n"},
    {"a.sh", R"~(echo $# ${#a} b#c \' ‹'\'› ‹$'\''› $((1 << n)) «# d»
echo ‹"e ›$f‹ ›$(g ‹"h"›)‹ \"
i"›
cat ‹<<A› ‹<<-'B'› | j
‹don't ›$k‹
A
	$l "
	B›
cat <<< m
)~"},
    {"a.pl", R"~($#a = $b / 2; $c =~ ‹s{'}
  {"}›g; @d = ‹qw(e (f) #)›; $g{s} = $h{y}; ‹tr/'/"/›; split ‹/'/›;
$i //= $j // ‹'/'›; ‹/k/›s ? *" : 1;
&s(1); A::y(2) &&‹m/3/›;
print ‹<<"A"›;
‹don't
A›
«=head1 It's
=cut»
__END__
don't
)~"},
    {"a.rb", R"~(a = ‹"b ›#{c(‹"}"›)}‹"› + ‹%w[d [e] ']› + ‹?'› + f % 2 + g / 2; h << i
‹%w[/ ']›.include?(:/)
j(‹<<~A›)
‹  don't
  A›
«=begin
don't
=end»
)~"},
    {"a.php", R"~(don't <?php #[A] f(‹<<<B›
‹  it's ›$c‹
  B›); «// d »?> isn't
)~"},
    {"a.lua", "a = ‹[==[ ]] \n]==]› «--[[ b\n]]» c[d[1]] «--[ e»\n"},
    {"a.hs", "f' a' = ‹'\"'› --> b «{- c {- d -} -}»\n"},
    {"a.ml", "type 'a t = ‹{x|\"|x}› «(* \"*)\" (* b *) *)» ‹'\"'›\n"},
    {"a.lisp", "(a ‹#\\\"› 'b «#| c #| d |# |#»)\n"},
    {"a.el", "(a ‹?\\\"› ‹?;› 'b)\n"},
    {"a.erl", "a(‹$\"›, ‹$%›).\n"},
    {"a.ps1", "a ‹\"b`\"\"› ‹@'\nit's\n'@› «<# c\n#>»\n"},
    {"a.sql", "select ‹'it''s \\'›, \"isn't\";\n"},
    {"a.cmake", "a(‹[=[ \" ]] ]=]› ‹\"›${b}‹\"›) «#[[ c\n]]» d\n"},
    {"a.td", "code a = ‹[{ \" // b\n}]›;\n"},
    {"a.yaml", "a: don't#b «# c»\n"},
    {"a.tf", "a = ‹\"›${b(‹\"c\"›)}‹\"›\nd = ‹<<-E›\n‹  \"\n  E›\n"},
};

}  // namespace lode::text
