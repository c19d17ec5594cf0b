// Taking the GIL back after a native call.
//
// Before 3.14, Python ends a daemon thread that asks for the GIL during shutdown by unwinding its
// stack, which aborts the process in C++ frames. Such a thread sleeps here instead, as in 3.14.
#pragma once

#include <Python.h>

#include <chrono>
#include <thread>

namespace lowlands::bindings {

// Not inline, so that the guard runs before the unwinding meets a frame that may not throw.
[[gnu::noinline]] inline void take_gil(PyThreadState* thread) {
  struct SleepUnlessTaken {
    ~SleepUnlessTaken() {
      while (!is_taken) std::this_thread::sleep_for(std::chrono::hours(1));
    }
    bool is_taken = false;
  } guard;
  // The thread has no state once the interpreter is gone.
  if (thread == nullptr) return;
  PyEval_RestoreThread(thread);
  guard.is_taken = true;
}

class GilReleased {
 public:
  GilReleased() : thread_(PyEval_SaveThread()) {}
  GilReleased(const GilReleased&) = delete;
  GilReleased& operator=(const GilReleased&) = delete;
  ~GilReleased() { take_gil(thread_); }

 private:
  PyThreadState* thread_;
};

// For a thread that has released the GIL: whether a signal handler raised. Its error stays set.
inline bool is_interrupted() {
  take_gil(PyGILState_GetThisThreadState());
  const bool raised = PyErr_CheckSignals() != 0;
  PyEval_SaveThread();
  return raised;
}

// For such a thread too: the truth of what a function returns, or -1 if it raised.
inline int ask_python(PyObject* function) {
  take_gil(PyGILState_GetThisThreadState());
  PyObject* answer = PyObject_CallNoArgs(function);
  const int truth = answer == nullptr ? -1 : PyObject_IsTrue(answer);
  Py_XDECREF(answer);
  PyEval_SaveThread();
  return truth;
}

}  // namespace lowlands::bindings
