// The languages' reserved words. Those after a "|" are coloured as keywords but are still references,
// as they are in OpenGrok.
#pragma once

#include <string_view>

// Parts that several languages share. Only literals can be joined, so these are macros.
// clang-format off
#define LODE_C \
  "_Bool _Complex _Imaginary asm auto bool break case char const continue default define defined do " \
  "double else endif enum extern false float for goto ident if ifdef ifndef include inline int long " \
  "pragma redeclared register restrict return short signed sizeof static struct switch true typedef union" \
  " unsigned void volatile while "
#define LODE_CXX \
  "catch class const_cast delete dynamic_cast explicit friend mutable namespace new operator private " \
  "protected public reinterpret_cast static_cast template this throw try typeid typename using virtual " \
  "wchar_t "
#define LODE_NEWER_C \
  "_Alignas _Alignof _Atomic _Generic _Noreturn _Static_assert _Thread_local alignas alignof constexpr " \
  "elif nullptr static_assert thread_local typeof undef "
#define LODE_NEWER_CXX \
  "char16_t char32_t char8_t co_await co_return co_yield concept consteval constinit decltype export " \
  "final noexcept override requires "
#define LODE_JAVASCRIPT \
  "await break case catch class const continue debugger default delete do else enum export extends false " \
  "finally for function if implements import in instanceof interface let new null package private " \
  "protected public return static super switch this throw true try typeof var void while with yield "
#define LODE_SHELL \
  "break case continue do done elif else esac eval exec exit export fi for function if in local readonly " \
  "return select set shift then trap unset until while "
#define LODE_SQL \
  "add all alter and as asc begin between by case check column commit constraint create cross declare " \
  "default delete desc distinct drop else end exists foreign from full function grant group having if in " \
  "index inner insert into is join key left like not null on or order outer primary procedure references " \
  "replace return right rollback select set table then trigger union unique update values view when where" \
  " with "
#define LODE_FORTRAN \
  "allocatable allocate call case character close common complex contains continue cycle data deallocate " \
  "dimension do double else elseif end enddo endif exit external format function goto if implicit integer" \
  " intent interface logical module none open parameter pointer precision print private program public " \
  "read real return save select stop subroutine then type use while write "
#define LODE_TYPESCRIPT \
  "abstract any as async boolean declare from infer is keyof module namespace never number of readonly " \
  "satisfies string symbol type undefined unknown "

namespace lode::text::keywords {

constexpr std::string_view kC = LODE_C "| " LODE_NEWER_C;
constexpr std::string_view kH = LODE_C "| " LODE_NEWER_C LODE_CXX LODE_NEWER_CXX;
constexpr std::string_view kCxx = LODE_C LODE_CXX "| " LODE_NEWER_C LODE_NEWER_CXX;
constexpr std::string_view kYacc = LODE_C;
constexpr std::string_view kObjc =
    LODE_C "id implementation import interface nil property protocol self super synthesize end | " LODE_CXX;
constexpr std::string_view kCsharp =
    "abstract as base bool break byte case catch char checked class const continue decimal default delegate"
    " do double else enum event explicit extern false finally fixed float for foreach goto if implicit in "
    "int interface internal is lock long namespace new null object operator out override params private "
    "protected public readonly ref return sbyte sealed short sizeof stackalloc static string struct switch "
    "this throw true try typeof uint ulong unchecked unsafe ushort using virtual void volatile while | "
    "async await get init partial record set var where yield";
constexpr std::string_view kAsm = "define defined endif ifdef ifndef include pragma | elif else if undef";
constexpr std::string_view kGolang =
    "break case chan const continue default defer else fallthrough for func go goto if import interface map"
    " package range return select struct switch type var | false iota nil true";
constexpr std::string_view kRust =
    "Self as break const continue crate else enum extern false fn for if impl in let loop match mod move "
    "mut pub ref return self static struct super trait true type unsafe use where while | async await dyn "
    "union";
constexpr std::string_view kSwift =
    "Self as associatedtype break case catch class continue default defer deinit do else enum extension "
    "fallthrough false fileprivate for func guard if import in init inout internal is let nil operator "
    "private protocol public repeat rethrows return self static struct subscript super switch throw throws "
    "true try typealias var where while | actor async await final lazy mutating open override some weak";
constexpr std::string_view kZig =
    "align and anytype asm break catch comptime const continue defer else enum errdefer error export extern"
    " false fn for if inline noalias null opaque or orelse packed pub return struct switch test threadlocal"
    " true try undefined union unreachable usingnamespace var volatile while";
constexpr std::string_view kDart =
    "assert break case catch class const continue default do else enum extends false final finally for if "
    "in is new null rethrow return super switch this throw true try var void while with | abstract async "
    "await import late required static";
constexpr std::string_view kJava =
    "abstract assert boolean break byte case catch char class const continue default do double else enum "
    "extends false final finally float for goto if implements import instanceof int interface long native "
    "new null package private protected public return short static strictfp super switch synchronized this "
    "throw throws transient true try void volatile while | permits record sealed var yield";
constexpr std::string_view kKotlin =
    "as break class continue do else false for fun if import in interface is null object package return "
    "super this throw true try typealias val var when while | abstract catch companion const data enum "
    "finally internal open override private protected public sealed suspend";
constexpr std::string_view kScala =
    "abstract case catch class def do else extends false final finally for forSome if implicit import lazy "
    "match new null object override package private protected return sealed super this throw trait true try"
    " type val var while with yield | enum extension given then using";
constexpr std::string_view kGroovy =
    "as assert break case catch class continue def default do else enum extends false finally for if "
    "implements import in instanceof interface new null package return static super switch this throw "
    "throws trait true try while";
constexpr std::string_view kClojure =
    "catch def defmacro defn do false finally fn if let loop nil ns quote recur throw true try var";
constexpr std::string_view kPython =
    "False None True and as assert break class continue def del elif else except finally for from global if"
    " import in is lambda nonlocal not or pass raise return try while with yield | async await";
constexpr std::string_view kStarlark =
    "False None True and break continue def elif else for if in lambda load not or pass return";
constexpr std::string_view kPerl =
    "and cmp continue do else elsif eq for foreach ge goto gt if last le local lt my ne next no not or our "
    "package redo require return sub unless until use while xor";
constexpr std::string_view kRuby =
    "BEGIN END alias and begin break case class def defined do else elsif end ensure false for if in module"
    " next nil not or redo rescue retry return self super then true undef unless until when while yield";
constexpr std::string_view kPhp =
    "abstract and array as break case catch class clone const continue declare default do echo else elseif "
    "empty extends false final finally fn for foreach function global goto if implements include "
    "include_once instanceof interface isset namespace new null or php print private protected public "
    "require require_once return static switch throw trait true try unset use var while xor yield";
constexpr std::string_view kJavascript = LODE_JAVASCRIPT "| async from of undefined";
constexpr std::string_view kTypescript = LODE_JAVASCRIPT "| " LODE_TYPESCRIPT;
constexpr std::string_view kLua =
    "and break do else elseif end false for function goto if in local nil not or repeat return then true "
    "until while";
constexpr std::string_view kTcl =
    "break catch continue else elseif eval expr for foreach global if namespace proc return set switch "
    "upvar variable while";
constexpr std::string_view kPowershell =
    "begin break catch class continue do else elseif end enum exit filter finally for foreach function if "
    "in param process return switch throw trap try until using while";
constexpr std::string_view kR = "FALSE Inf NA NULL NaN TRUE break else for function if in next repeat while";
constexpr std::string_view kJulia =
    "begin break catch const continue do else elseif end export false finally for function global if import"
    " let local macro module quote return struct true try using while";
constexpr std::string_view kElixir =
    "after catch def defmacro defmodule defp do else end false fn nil rescue true when";
constexpr std::string_view kSh = LODE_SHELL;
constexpr std::string_view kAwk =
    "BEGIN END break continue delete do else exit for function getline if in next print printf return while";
constexpr std::string_view kMake = LODE_SHELL "define endef endif ifdef ifeq ifndef ifneq include override";
constexpr std::string_view kAda =
    "abort abs abstract accept access aliased all and array at begin body case constant declare delay delta"
    " digits do else elsif end entry exception exit for function generic goto if in interface is limited "
    "loop mod new not null of or others out overriding package pragma private procedure protected raise "
    "range record rem renames return reverse select separate subtype tagged task terminate then type until "
    "use when while with xor";
constexpr std::string_view kCobol =
    "accept add by call close compute copy data display divide division else end environment evaluate exit "
    "from giving go identification if into is move multiply not of open perform pic picture procedure read "
    "run section stop subtract to until using value varying when write";
constexpr std::string_view kEiffel =
    "across agent alias all and as attached check class create current debug deferred do else elseif end "
    "ensure expanded export external false feature from frozen if implies inherit inspect invariant like "
    "local loop not note obsolete old once or precursor redefine rename require rescue result retry select "
    "then true undefine until variant void when xor";
constexpr std::string_view kErlang =
    "after and andalso band begin bnot bor bsl bsr bxor case catch cond div end fun if let not of or orelse"
    " receive rem try when xor";
constexpr std::string_view kFortran = LODE_FORTRAN;
constexpr std::string_view kHaskell =
    "case class data default deriving do else foreign if import in infix infixl infixr instance let module "
    "newtype of then type where | forall hiding qualified";
constexpr std::string_view kLisp =
    "and cond defconstant define defmacro defparameter defun defvar if lambda let nil or progn quote setq "
    "unless when";
constexpr std::string_view kOcaml =
    "and as assert begin class constraint do done downto else end exception external false for fun function"
    " functor if in include inherit initializer lazy let match method module mutable new nonrec object of "
    "open or private rec sig struct then to true try type val virtual when while with";
constexpr std::string_view kPascal =
    "and array begin case class const constructor destructor div do downto else end except file finally for"
    " function goto if implementation in inherited interface label mod nil not object of or packed "
    "procedure program property record repeat set then to try type unit until uses var while with xor";
constexpr std::string_view kVb =
    "and as boolean byref byval call case class const dim do double each else elseif end enum exit false "
    "for friend function get goto if imports in integer is long loop me module new next not nothing on or "
    "private property public return select set shared string sub then to true try until while with";
constexpr std::string_view kVerilog =
    "always always_comb always_ff assign begin bit case class default else end endcase endclass endfunction"
    " endgenerate endinterface endmodule endpackage endtask enum for function generate genvar if import "
    "initial inout input int integer interface localparam logic module negedge output package parameter "
    "posedge reg return struct task typedef void while wire";
constexpr std::string_view kSql = LODE_SQL;
constexpr std::string_view kPlsql =
    LODE_SQL "body cursor elsif exception exit fetch for loop package raise type while";
constexpr std::string_view kLlvm =
    "| add addrspace alias align alloca and ashr atomicrmw attributes bitcast br call cmpxchg constant "
    "declare define double dso_local exact external extractelement extractvalue fadd false fcmp fdiv fence "
    "float fmul fneg fpext fptosi fptoui fptrunc freeze frem fsub getelementptr global half i1 i128 i16 i32"
    " i64 i8 icmp inbounds insertelement insertvalue internal inttoptr invoke label landingpad load lshr "
    "metadata mul noundef nsw null nuw or phi poison private ptr ptrtoint resume ret sdiv select sext shl "
    "shufflevector sitofp srem store sub switch tail target to true trunc type udiv uitofp undef "
    "unnamed_addr unreachable urem void volatile xor zeroinitializer zext";
constexpr std::string_view kTablegen =
    "assert bit bits class code dag def defm defset deftype defvar else false field foreach if in include "
    "int let list multiclass string then true";
constexpr std::string_view kMlir =
    "| affine_map affine_set attributes dense f16 f32 f64 false func i1 i16 i32 i64 i8 index loc memref "
    "module private return tensor true vector";
constexpr std::string_view kCmake =
    "break continue else elseif endforeach endfunction endif endmacro endwhile foreach function if macro "
    "return while";
constexpr std::string_view kMeson =
    "and break continue elif else endforeach endif false foreach if in not or true";
constexpr std::string_view kKconfig =
    "| bool choice comment config default depends endchoice endif endmenu help hex if imply int menu "
    "menuconfig on prompt range select source string tristate";
constexpr std::string_view kDocker =
    "| ADD ARG CMD COPY ENTRYPOINT ENV EXPOSE FROM LABEL RUN USER VOLUME WORKDIR";
constexpr std::string_view kProtobuf =
    "enum extend extensions false import map message oneof option optional package repeated required "
    "reserved returns rpc service stream syntax true | bool bytes double float int32 int64 string uint32 "
    "uint64";
constexpr std::string_view kJson = "false null true";
constexpr std::string_view kToml = "| false true";
constexpr std::string_view kHcl = "false for if in null true";
constexpr std::string_view kTerraform =
    "false for if in null true | data locals module output provider resource terraform variable";
// clang-format on

}  // namespace lode::text::keywords

#undef LODE_C
#undef LODE_CXX
#undef LODE_NEWER_C
#undef LODE_NEWER_CXX
#undef LODE_JAVASCRIPT
#undef LODE_SHELL
#undef LODE_SQL
#undef LODE_FORTRAN
#undef LODE_TYPESCRIPT
