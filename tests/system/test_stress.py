"""`stress` and `shrink`, on Lavapipe under the fault layer."""

import json
import os
import signal
import subprocess

from harness import BAD_INPUT, DRIVER_FAILED, OK, PROGRAM, ROOT, SystemTest, environment, fault, scenario

FINDINGS = ROOT / "ci/findings/llvmpipe"
# The other faults of Lavapipe's do not show through the layer.
PAST_REAL_FAULTS = ["--avoid", FINDINGS / "addressing"]
ONE_EVENT = {"version": 1, "api": "sync1", "events": {"written": {}}}


def event_hazard(kind):
    return {"op": "submit", "commands": [
        {"op": "write", kind: "data", "with": "copy"}, {"op": "set_event", "event": "written"},
        {"op": "wait_events", "events": ["written"]}, {"op": "read", kind: "data", "with": "copy"}]}


class StressTest(SystemTest):
    def stress(self, *arguments, mode="legal", seed=1, env=None, **how):
        return self.run_cases("--seed", seed, *PAST_REAL_FAULTS, *arguments, command="stress", iterations=None,
                              env=env or fault(mode), **how)

    def texts_in(self, folder):
        return {path.name: path.read_text() for path in (self.folder / folder).glob("*.json")}


class Generation(StressTest):
    def test_a_legal_driver_passes_and_every_primitive_runs(self):
        tally = self.stress("--scenarios", 2000, "--timeout", 60).report["stress"]
        self.assertGreater(tally["scenarios"], 1950)
        self.assertEqual([skip for skip in tally["skips"] if "likely to repeat" not in skip["reason"]], [])
        self.assertEqual(len({entry["primitive"] for entry in tally["coverage"]}), 16)
        self.assertEqual(len({entry["crossing"] for entry in tally["coverage"]}), 6)
        self.assertFalse((self.folder / "findings").exists())

    def test_the_seed_and_shard_alone_choose_the_scenarios(self):
        runs = {"one": ["--jobs", 1], "three": ["--jobs", 3], "shard": ["--shard", "2/2"]}
        for name, options in runs.items():
            self.stress("--scenarios", 40, "--keep", name, *options)
        self.stress("--scenarios", 40, "--keep", "other", seed=2)
        self.assertEqual(len(set(self.texts_in("one").values())), 40)
        self.assertEqual(self.texts_in("one"), self.texts_in("three"))
        for name in ("other", "shard"):
            self.assertFalse(set(self.texts_in("one").values()) & set(self.texts_in(name).values()))
        self.assertEqual(self.call("check", "one").out, "40 cases valid\n")

    def test_focus_narrows(self):
        for topic in ("events", "sparse"):
            self.stress("--scenarios", 40, "--focus", topic, "--keep", topic)
        self.assertFalse([text for text in self.texts_in("events").values() if '"binds"' in text])
        self.assertGreater(sum("wait_events" in text for text in self.texts_in("events").values()), 30)
        self.assertGreater(sum('"binds"' in text for text in self.texts_in("sparse").values()), 30)

    def test_pressure_accuses_no_legal_driver(self):
        run = self.stress("--scenarios", 60, "--threads", 3, "--load", "--timeout", 60)
        self.assertGreaterEqual(run.results["passed"]["iterations"], 3 * run.report["stress"]["scenarios"])

    def test_bad_options_are_refused(self):
        self.assertIn("missing.json", self.call("stress", "--avoid", "missing.json", expect=BAD_INPUT).err)
        self.write("file", "")
        self.assertIn("cannot write", self.call("stress", "--output", "file/below", expect=BAD_INPUT).err)


class Findings(StressTest):
    def test_a_finding_is_small_and_fails_only_under_its_fault(self):
        for mode, status in (("wait-events-dropped", "fail"), ("rebind-lost", "fail"), ("counter-32-bit", "fail"),
                             ("crash-on-unbind", "crash"), ("hang-on-bind", "timeout")):
            with self.subTest(mode):
                patience = ["--timeout", 2] if status == "timeout" else []
                run = self.stress("--scenarios", 3000, "--fail-fast", *patience, mode=mode, expect=DRIVER_FAILED)
                finding = run.report["results"][1]
                self.assertEqual(finding["status"], status)
                self.assertLessEqual(finding["steps"], 10)
                again = self.run_cases(finding["saved"], *patience, env=fault(mode), expect=DRIVER_FAILED,
                                       iterations=200)
                self.assertEqual(again.statuses, {finding["name"]: status})
                self.assert_all_pass(self.run_cases(finding["saved"], env=fault("legal")))

    def test_duplicates_are_grouped(self):
        run = self.stress("--scenarios", 300, mode="fence-reset-lost", expect=DRIVER_FAILED)
        findings = run.report["results"][1:]
        self.assertGreater(sum(finding["occurrences"] for finding in findings), 3 * len(findings))
        self.assertEqual(len(self.texts_in("findings")), len(findings))

    def test_a_hang_does_not_use_up_the_run_and_can_be_avoided_in_the_next(self):
        run = self.stress("--scenarios", 200, "--timeout", 2, mode="hang-on-bind", expect=DRIVER_FAILED)
        skipped = sum(skip["count"] for skip in run.report["stress"]["skips"] if "hang-" in skip["reason"])
        hung = sum(finding["occurrences"] for finding in run.report["results"][1:])
        self.assertGreater(skipped, 3 * hung)
        self.stress("--scenarios", 200, "--avoid", "findings", mode="hang-on-bind", expect=OK)

    def test_a_killed_run_keeps_its_findings(self):
        command = [PROGRAM, "stress", "--duration", "1000", "--seed", "1", "--output", "kept"]
        with subprocess.Popen(command, cwd=self.folder, env=environment(fault("wait-events-dropped")),
                              stdout=subprocess.PIPE, text=True) as process:
            repeats = (line for line in process.stdout if "repeat:" in line)
            # The first finding is in the report before the second is shown.
            next(repeats), next(repeats)
            os.kill(process.pid, signal.SIGKILL)
        report = json.loads((self.folder / "kept/report.json").read_text())
        self.assertEqual(self.call("check", report["results"][1]["saved"]).out, "1 case valid\n")
        coverage = report["stress"]["coverage"]
        self.assertTrue(coverage)
        self.assertEqual([entry for entry in coverage if not entry["primitive"] or not entry["count"]], [])

    def test_json_on_standard_output_is_one_report(self):
        run = self.call("stress", "--fail-fast", "--json", "-", env=fault("wait-events-dropped"), expect=DRIVER_FAILED)
        self.assertEqual(json.loads(run.out)["results"][1]["status"], "fail")


class Shrink(SystemTest):
    def test_many_waits_become_one(self):
        run = self.run_cases("events.fan-out.*sync1", command="shrink", iterations=None,
                             env=fault("wait-events-dropped"), expect=DRIVER_FAILED)
        finding = run.report["results"][1]
        self.assertLessEqual(finding["steps"], 5)
        self.assertEqual((self.folder / finding["saved"]).read_text().count("wait_events"), 1)

    def shrink_dropped_wait(self, *arguments):
        return self.run_cases(*arguments, command="shrink", iterations=None, env=fault("wait-events-dropped"),
                              expect=DRIVER_FAILED).report["results"][1:]

    def test_one_fault_on_any_resource_is_one_finding_on_a_plain_buffer(self):
        bind = [{"op": "bind_sparse", "signal": ["bound"], "binds": [{"buffer": "data", "memory": "pool"}]}]
        files = {
            "sparse": {"memory": {"pool": {"pages": 1}}, "buffers": {"data": {"pages": 1, "sparse": ["binding"]}},
                       "semaphores": {"bound": {}}, "steps": bind + [event_hazard("buffer") | {"wait": ["bound"]}]},
            "image": {"images": {"data": {}}, "steps": [event_hazard("image")]}}
        findings = self.shrink_dropped_wait(*(self.write(f"{name}.json", json.dumps(ONE_EVENT | content))
                                              for name, content in files.items()))
        self.assertEqual([finding["occurrences"] for finding in findings], [2])
        self.assertNotRegex((self.folder / findings[0]["saved"]).read_text(), '"images"|sparse')

    def test_unlike_failures_that_are_not_shrunk_are_both_kept(self):
        contents = {kind: {f"{kind}s": {"data": {}}, "steps": [event_hazard(kind)]} for kind in ("image", "buffer")}
        files = [self.write(f"{kind}.json", json.dumps(ONE_EVENT | content)) for kind, content in contents.items()]
        findings = self.shrink_dropped_wait(*files, "--shrink-time", 0, "--jobs", 1)
        self.assertEqual([(self.folder / finding["saved"]).exists() for finding in findings], [True, True])

    def test_a_long_history_is_cut_away(self):
        def at(value):
            return {"semaphore": "turn", "value": value}

        # Each turn needs the layout and the signal of the one before.
        layouts = ["general", "transfer_dst", "general", "transfer_src"]
        steps = []
        for turn in range(500):
            change = {"image": "data", "old_layout": layouts[turn % 4], "new_layout": layouts[(turn + 1) % 4]}
            work = event_hazard("image")["commands"] if turn == 351 else []
            relay = [{"op": "wait", "semaphores": [at(2 * turn + 1)]}, {"op": "signal"} | at(2 * turn + 2)]
            steps += [{"op": "submit", "commands": [{"op": "barrier", "barriers": [change]}] + work,
                       "wait": [at(2 * turn)], "signal": [at(2 * turn + 1)]},
                      {"op": "threads", "threads": [{"steps": relay}]}]
        text = json.dumps(ONE_EVENT | {"images": {"data": {}}, "semaphores": {"turn": {"type": "timeline"}},
                                       "steps": steps})
        self.assertLessEqual(self.shrink_dropped_wait(self.write("long.json", text))[0]["steps"], 5)

    def test_a_file_over_its_budget_fails_and_stays_whole(self):
        slow = json.loads(scenario("handover").read_text()) | {"api": "sync1", "budgets": [{"max_us": 0.001}]}
        run = self.run_cases(self.write("slow.json", json.dumps(slow)), command="shrink", expect=DRIVER_FAILED)
        self.assertEqual(run.results["slow.sync1"]["violations"][0]["kind"], "over-budget")
        self.assertRegex(run.out, r"slow.sync1 \(not shrunk\)\n.*: 1 finding ")
        self.assertFalse((self.folder / "findings").exists())

    def test_a_file_that_passes_gives_no_finding(self):
        run = self.run_cases(scenario("handover"), command="shrink", env=fault("legal"))
        self.assertEqual(run.statuses, {"passed": "pass"})
