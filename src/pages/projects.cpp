#include "pages/projects.h"

#include <algorithm>
#include <map>

#include "browse/files.h"
#include "browse/projects.h"
#include "pages/bar.h"
#include "pages/wording.h"

namespace lode::pages {
namespace {

using browse::Branch;
using browse::Project;

constexpr size_t kPickerRows = 12;

std::string_view top_folder_of(std::string_view path) { return path.substr(0, path.find('/')); }

const Project* owner_of(const std::vector<Project>& projects, std::string_view folder) {
  const auto has_it = [&](const Project& project) {
    return std::ranges::count(project.branches, folder, &Branch::folder) > 0;
  };
  const auto found = std::ranges::find_if(projects, has_it);
  return found != projects.end() ? &*found : nullptr;
}

}  // namespace

std::string projects_in_hand(const Context& context) {
  const std::vector<Project> projects = browse::projects(context);
  const std::string_view top = top_folder_of(browse::trim_path(context.rest));
  if (owner_of(projects, top) != nullptr) return std::string(top);

  const browse::Selection& selection = context.selection;
  const bool takes_all = selection.projects.empty() && selection.groups.empty();
  std::string names;
  for (const Project& project : projects) {
    for (const Branch& branch : project.branches) {
      const bool is_own = &branch == project.branches.data();
      const bool is_on_branch =
          selection.branch.empty() ? is_own && !takes_all : branch.name == selection.branch;
      if ((is_on_branch && (takes_all || context.names(project.name))) ||
          (!is_own && context.names(branch.folder)))
        (names += names.empty() ? "" : ",") += branch.folder;
    }
  }
  return names;
}

Html project_picker(const Context& context, const Links& links) {
  const std::vector<Project> projects = browse::projects(context);
  if (projects.empty()) return {};
  const std::string in_hand = ',' + links.projects + ',';
  const auto is_in_hand = [&](const std::string& name) {
    return in_hand.find(',' + name + ',') != in_hand.npos;
  };

  std::map<std::string_view, Html> groups;  // "" for the projects that are in none
  std::vector<std::string_view> chosen;
  for (const Project& project : projects) {
    Html options;
    const auto offer = [&](const std::string& name) {
      options.add(R"(<option value="{}"{}>{}</option>)", name, only_if(is_in_hand(name), " selected"), name);
      if (is_in_hand(name)) chosen.push_back(name);
    };
    offer(project.name);
    for (const Branch& branch : project.branches) {
      if (branch.folder != project.name && is_in_hand(branch.folder)) offer(branch.folder);
    }
    if (project.groups.empty()) groups[""].put(options);
    for (const std::string& group : project.groups) groups[group].put(options);
  }

  Html out(
      R"(<details class="menu" id="project-menu"><summary class="button" aria-label="Projects">{}<span class="wide">{}</span></summary>)"
      R"(<div class="popup"><input class="scripted" placeholder="Filter" aria-label="Filter the projects">)"
      R"(<select id="project" name="project" multiple size="{}" aria-label="Projects">)",
      icon("folder"),
      chosen.empty()       ? "All projects"
      : chosen.size() == 1 ? std::string(chosen[0])
                           : counted(chosen.size(), "project"),
      std::min(projects.size() + groups.size(), kPickerRows));
  for (const auto& [group, options] : groups)
    group.empty() ? out.put(options) : out.add(R"(<optgroup label="{}">{}</optgroup>)", group, options);
  out.trust(
      R"(</select><button class="button scripted" type="button">Search all projects</button></div></details>)");
  return out;
}

Html branch_switcher(const Context& context, const Links& links, std::string_view path) {
  const std::vector<Project> projects = browse::projects(context);
  const std::string_view top = top_folder_of(path);
  const Project* project = owner_of(projects, top);
  if (project == nullptr || project->branches.size() < 2) return {};

  Html out(
      R"(<details class="menu" id="branch-menu"><summary class="button" data-key="w">{}{}</summary><div class="popup">)",
      icon("branch"), std::ranges::find(project->branches, top, &Branch::folder)->name);
  for (const Branch& branch : project->branches) {
    // As much of the path as the branch has.
    std::string there = branch.folder + std::string(path.substr(top.size()));
    const bool is_file = context.snapshot.find(there).has_value();
    while (!is_file && there != branch.folder && !browse::is_folder(context, there))
      there.resize(there.rfind('/'));
    out.put(choice(is_file ? links.file(there) : links.folder(there), branch.name, branch.folder == top));
  }
  out.trust("</div></details>");
  return out;
}

Html project_table(const Context& context, const Links& links) {
  Html rows;
  for (const Project& project : browse::projects(context)) {
    rows.add("<tr><td>{}", project.branches.empty()
                               ? Html("{}", project.name)
                               : Html(R"(<a href="{}">{}</a>)", links.folder(project.name), project.name));
    for (const std::string& group : project.groups) rows.add(R"( <span class="chip">{}</span>)", group);
    if (!project.problem.empty()) rows.add(R"(<p class="problem">{}</p>)", project.problem);
    rows.add(R"(</td><td class="dim">{}</td><td class="figure">{}</td><td class="figure">{}</td></tr>)",
             project.url, project.branches.size(),
             project.fetched != 0 ? format_time(project.fetched, "%F %R UTC") : "");
  }
  if (rows.empty()) return {};
  return Html(
      R"(<h2>Projects</h2><div class="boxed"><table class="grid" id="project-table"><thead><tr><th>Name</th><th>From</th>)"
      R"(<th class="figure">Branches</th><th class="figure">Fetched</th></tr></thead><tbody>{}</tbody></table></div>)",
      rows);
}

}  // namespace lode::pages
