// The preferences, each choice of which is a button that takes effect at once.

#include "pages/handlers.h"
#include "pages/page.h"
#include "pages/preferences.h"

namespace lode::pages {
namespace {

constexpr const Preference* kPreferences[] = {&kTheme, &kSorting, &kCompletion, &kLineNumbers};

}  // namespace

http::Response settings_page(const Context& context) {
  Page page(context, {.title = "Settings - lode", .style = "sheet settings"});
  page.trust(R"(<h1>Settings</h1><p class="dim">This browser keeps them, in cookies.</p>)"
             R"(<form class="boxed" method="post">)");
  for (const Preference* preference : kPreferences) {
    page.add(R"(<div role="group" aria-label="{}"><span>{}</span>)", preference->title, preference->title);
    for (const auto& [value, label] : preference->choices) {
      page.add(R"(<button class="button" formaction="{}"{}>{}</button>)",
               page.links().to("/settings.jsp").with(preference->cookie, value),
               only_if(value == preference->chosen(context.request), R"( aria-current="true")"), label);
    }
    page.trust("</div>");
  }
  page.trust("</form>");
  return std::move(page).respond();
}

http::Response save_settings(const Context& context) {
  http::Response response = http::redirect(Url(context.prefix, "/settings.jsp"));
  response.status = 303;
  for (const Preference* preference : kPreferences)
    preference->remember(context, context.request.parameters[preference->cookie], response);
  return response;
}

}  // namespace lode::pages
