# usage: cmake -DFOLDER=… -DOUTPUT=… -P embed.cmake
# Writes the files of FOLDER as the constant table that assets.h declares.

file(GLOB names RELATIVE ${FOLDER} ${FOLDER}/*)
foreach(name IN LISTS names)
  file(READ ${FOLDER}/${name} text)
  string(APPEND rows "    {\"${name}\", R\"asset(${text})asset\"sv},\n")
endforeach()
string(SHA1 digest "${rows}")
string(SUBSTRING ${digest} 0 10 digest)

file(WRITE ${OUTPUT} "#include \"pages/assets.h\"

namespace lode::pages {

using namespace std::literals;

constexpr Asset kAssets[] = {
${rows}};

std::span<const Asset> assets() { return kAssets; }
std::string_view assets_version() { return \"${digest}\"; }

}  // namespace lode::pages
")
