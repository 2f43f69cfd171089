// The files in page/, which the build embeds.
#pragma once

namespace jostle::replay {

extern const char* const page_style;
extern const char* const page_body;
extern const char* const page_script;

}  // namespace jostle::replay
