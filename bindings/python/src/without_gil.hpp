#pragma once

#include <nanobind/nanobind.h>

#include <chrono>
#include <thread>

namespace jostle::python {

/// Releases the GIL while it lives. Unlike nb::gil_scoped_release, it is safe in a daemon thread.
class WithoutGil {
 public:
  WithoutGil() = default;
  WithoutGil(const WithoutGil&) = delete;
  WithoutGil& operator=(const WithoutGil&) = delete;

  ~WithoutGil() {
    try {
      PyEval_RestoreThread(state_);
    } catch (...) {
      // An interpreter that is exiting unwinds such a thread, which would abort the process at the
      // first noexcept frame. Waiting for the end is what Python 3.14 does itself.
      for (;;) std::this_thread::sleep_for(std::chrono::hours(1));
    }
  }

 private:
  PyThreadState* state_ = PyEval_SaveThread();
};

}  // namespace jostle::python
