"""Exported programs are compiled, and fail where their scenario does."""

import os
import subprocess

from harness import BAD_INPUT, DEADLINE_SECONDS, SystemTest, environment, fault, scenario
from test_validation import layer_above_several_queues

# A fault, and a built-in case that meets it.
PAIRS = [
    ("wait-events-dropped", "events.boundaries.at_after_wait.cut_secondary.with_compute.sync2"),
    ("color-write-not-flushed", "events.image-operations.*writer_draw.sync1"),
    ("set-skips-rendering", "events.dynamic-rendering.*writer_draw.sync2"),
    ("rebind-lost", "sparse.back-again.*sync1"),
    ("block-bind-layer-ignored", "sparse.images.blocks.*sync1"),
    ("timeline-wait-32-bit", "gates.values.*sync1"),
    ("hang-on-host-set-event", "events.set-by-host.*sync1"),
    ("transfer-family-wait-ignored", "queues.*transfer*sync2"),
    ("host-wait-32-bit", "semaphores.values.*sync1"),
]


class Export(SystemTest):
    def compile(self, source):
        compiler = os.environ.get("CXX", "c++")
        subprocess.run([compiler, "-std=c++20", "-Wall", "-Werror", "-pthread", source, "-lvulkan", "-o", "program"],
                       cwd=self.folder, check=True)

    def execute(self, env, *seconds):
        return subprocess.run([self.folder / "program", *map(str, seconds)], env=environment(env), text=True,
                              capture_output=True, timeout=DEADLINE_SECONDS)

    def test_they_fail_under_the_fault_and_pass_validation_without_it(self):
        for mode, cases in PAIRS:
            with self.subTest(mode):
                self.call("export", cases, "--timeout", 2, "-o", "program.cpp", env=fault(mode))
                self.compile("program.cpp")
                broken = self.execute(fault(mode), 60, 2)
                self.assertEqual(broken.returncode, 1)
                self.assertIn("FAILED in iteration", broken.stderr)
                sound = self.execute(layer_above_several_queues(), 0.2, 120)
                self.assertEqual(sound.returncode, 0, sound.stderr)
                self.assertNotIn("VUID", sound.stdout)

    def test_threads_and_host_access_are_written_too(self):
        for cases in ("threads.ping-pong.*sync1", "barriers.host-round-trip.size_4.with_compute.sync1",
                      "sparse.lifetimes.*sync1"):
            with self.subTest(cases):
                self.call("export", cases, "-o", "program.cpp", env=fault("legal"))
                self.compile("program.cpp")
                self.assertEqual(self.execute(fault("legal"), 0.2, 120).returncode, 0)

    def test_draws_begin_as_the_scenario_asks(self):
        for case, used, unused in (("events.dynamic-rendering.*writer_draw.sync1", "Rendering", "RenderPass"),
                                   ("events.image-operations.*writer_draw.sync2", "RenderPass", "Rendering")):
            with self.subTest(case):
                program = self.call("export", case).out
                self.assertIn(f"vkCmdBegin{used}(", program)
                self.assertNotIn(f"vkCmdBegin{unused}(", program)

    def test_text_from_the_file_stays_text(self):
        self.write("sly.json", r"""{ "version": 1, "description": "a\n#error b \\", "api": "sync1",
          "buffers": { "int main() {\"": {} },
          "steps": [{ "op": "submit", "label": "*/ \"); #error \\", "commands": [
            { "op": "write", "label": "??/\n#error", "buffer": "int main() {\"" }] }] }""")
        self.write("program.cpp", self.call("export", "sly.json").out)
        self.compile("program.cpp")
        self.assertEqual(self.execute({}, 0.1).returncode, 0)

    def test_what_cannot_be_exported_is_refused(self):
        run = self.call("export", "events.chain.shape_one_recording.sync1", "-o", "long.cpp", expect=BAD_INPUT)
        self.assertIn("shrink it first", run.err)
        self.assertFalse((self.folder / "long.cpp").exists())
        own = self.write("own.json", scenario("handover").read_text())
        self.assertIn("one of the inputs", self.call("export", own, "-o", own, expect=BAD_INPUT).err)
