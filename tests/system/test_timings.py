"""Timings, budgets, `bench` and `compare`. No test here depends on how fast the machine is."""

import copy
import json

from harness import BAD_INPUT, DRIVER_FAILED, NOTHING_TESTED, OK, ROOT, SystemTest, fault

LABELLED = {
    "version": 1, "api": "sync1", "buffers": {"data": {"count": 10}}, "fences": {"done": {}},
    "steps": [{"repeat": 10, "index": "i", "do": [
        {"op": "submit", "label": "work", "fence": "done", "commands": [
            {"op": "write", "label": "fill", "buffer": "data[$i]"}]},
        {"op": "wait", "label": "rest", "fences": ["done"]},
        {"op": "reset_fence", "fence": "done"}]}],
}
NEVER, ALWAYS = 1e-6, 1e9


def by_step(result):
    return {(each["step"], each["measure"]): each for each in result["timings"]["measurements"]}


class TimedTest(SystemTest):
    def labelled(self, *budgets):
        return self.write("timed.json", json.dumps(LABELLED | {"budgets": list(budgets)}))


class Timings(TimedTest):
    def test_the_case_and_each_label_are_measured_after_a_warm_up(self):
        result = self.run_cases(self.labelled(), iterations=50).results["timed.sync1"]
        measured = by_step(result)
        # Five iterations warm up, and five more than the fifty have timestamps.
        self.assertEqual({key: each["samples"] for key, each in measured.items()}, {
            ("", "iteration"): 45, ("", "completion"): 45, ("", "call"): 45, ("", "device"): 5,
            ("work", "call"): 450, ("work", "completion"): 450, ("work", "device"): 50, ("fill", "device"): 50,
            ("rest", "call"): 450})
        self.assertEqual(result["iterations"], 50)
        for each in measured.values():
            rising = [each[key] for key in ("min_us", "median_us", "p99_us", "max_us")]
            self.assertEqual(rising, sorted(rising))
            self.assertEqual(sum(each["histogram"]["counts"]), each["samples"])
        self.assertLess(measured["work", "call"]["min_us"], measured["work", "completion"]["min_us"])
        self.assertLess(measured["", "completion"]["max_us"], measured["", "iteration"]["max_us"])

    def test_a_budget_fails_the_case_only_when_exceeded(self):
        for budget in ({"max_us": None}, {"step": "fill", "statistic": "max", "max_us": None},
                       {"step": "work", "measure": "call", "relative_to": "rest", "max_ratio": None},
                       {"step": "work", "max_growth": None}):
            with self.subTest(budget):
                def limited(limit, **more):
                    return self.labelled({key: value or limit for key, value in budget.items()} | more)

                self.assert_all_pass(self.run_cases(limited(ALWAYS)))
                failed = self.run_cases(limited(NEVER), expect=DRIVER_FAILED).results["timed.sync1"]
                self.assertEqual([each["kind"] for each in failed["violations"]], ["over-budget"])
                self.assertEqual(self.run_cases(limited(NEVER, warn=True)).statuses, {"timed.sync1": "warn"})

    def test_a_budget_that_cannot_be_measured_is_no_pass(self):
        run = self.run_cases(self.labelled({"step": "fill", "max_us": ALWAYS}), env=fault("legal"),
                             expect=NOTHING_TESTED)
        self.assertEqual(run.results["timed.sync1"]["reason"], "needs timestamps for its budget")

    def test_a_bad_budget_names_its_cause(self):
        for budget, cause in (({"step": "wrok", "max_us": 1}, 'did you mean "work"'),
                              ({"step": "rest", "measure": "device", "max_us": 1}, "no device time, only call"),
                              ({"step": "work"}, "a budget needs"), ({"max_us": -1.5}, "above 0"),
                              ({"max_growth": 2}, "10 or more steps"), ({"max_ratio": 2}, "relative_to")):
            self.assertIn(cause, self.call("check", self.labelled(budget), expect=BAD_INPUT).err)


class Bench(SystemTest):
    def test_benchmarks_run_in_rounds_and_give_curves(self):
        run = self.run_cases("--filter=events", "--filter=latency", "--filter=binds.b*", "--filter=binds.pages*",
                             command="bench", iterations=12, env=fault("legal"))
        self.assert_all_pass(run)
        self.assertRegex(run.out, r"bind, completion +pages +median +p99 +each *\n +1 .*#\n +16 ")
        self.assertEqual(len(by_step(run.results["latency.signals.sync1"])["fence", "completion"]["rounds_us"]), 12)

    def test_growth_needs_no_baseline(self):
        fills = self.write("fills.json", (ROOT / "scenarios/sparse/cost-as-image-fills.json").read_text())
        run = self.run_cases(fills, command="bench", iterations=12, env=fault("bind-cost-grows"))
        self.assertEqual(run.statuses, {"fills.sync1": "warn"})
        self.assertIn("by tenths of its steps", run.out)


class Compare(TimedTest):
    ROUNDS = [100, 104, 97, 101, 110, 99, 95, 102, 300, 98, 103, 100]

    def setUp(self):
        super().setUp()
        self.report = self.run_cases(self.labelled()).report

    def written(self, path, factor=1, rounds=ROUNDS, quickest=None, everywhere=False, **changes):
        """Scales one timing, or all. `quickest` scales the least sample, if that is to differ."""
        report = copy.deepcopy(self.report)
        report["results"][0] |= changes
        timings = by_step(report["results"][0])
        for key in timings if everywhere else [("work", "completion")]:
            timings[key] |= {"rounds_us": [factor * time for time in rounds], "median_us": 100 * factor,
                             "min_us": 90 * (quickest or factor)}
        return self.write(path, json.dumps(report))

    def compare(self, new, *options, expect=OK):
        return self.call("compare", self.written("old.json"), new, *options, expect=expect).out

    def test_twice_as_slow_is_a_regression_unless_the_threshold_allows_it(self):
        slow = self.written("new.json", 2)
        self.assertRegex(self.compare(slow, expect=DRIVER_FAILED),
                         r'slower  timed.sync1 "work", completion: .* 2.00 times \(1.\d\d to 2.\d\d\)')
        self.assertIn("0 slower", self.compare(slow, "--threshold", 150))

    def test_noise_and_gains_are_not(self):
        self.assertIn("0 slower and 0 faster", self.compare(self.written("new.json", rounds=[100, 400] * 6)))
        self.assertIn("0 slower and 1 faster", self.compare(self.written("new.json", 0.5)))

    def test_medians_alone_count_only_far_past_the_drift_of_an_idle_machine(self):
        self.report["contention"] = 1
        self.assertIn("0 slower", self.compare(self.written("new.json", 1.6, quickest=1)))
        self.assertIn("1 slower", self.compare(self.written("new.json", 3, quickest=1), expect=DRIVER_FAILED))
        self.report["contention"] = 2
        self.assertIn("0 slower", self.compare(self.written("new.json", 3, quickest=1)))

    def test_a_busy_machine_explains_only_a_delay_of_whole_time_slices(self):
        self.written("all.json", everywhere=True)
        self.report = json.loads((self.folder / "all.json").read_text()) | {"contention": 2}
        self.assertIn("1 slower", self.compare(self.written("new.json", 2), expect=DRIVER_FAILED))
        self.assertIn("unsure ", self.compare(self.written("new.json", 40)))

    def test_a_busier_machine_explains_a_few_slower_timings_but_not_most(self):
        self.report["contention"] = 1
        self.written("old.json", everywhere=True)
        self.report = json.loads((self.folder / "old.json").read_text()) | {"contention": 2}
        few = self.call("compare", "old.json", self.written("new.json", 50)).out
        self.assertIn("other work slowed the machine 1.0 times in the old run and 2.0 times in the new", few)
        self.assertIn('unsure  timed.sync1 "work", completion', few)
        self.call("compare", "old.json", self.written("new.json", 2, everywhere=True), expect=DRIVER_FAILED)

    def test_too_few_rounds_are_not_judged(self):
        self.assertIn("too brief to judge", self.compare(self.written("new.json", 2, rounds=[100])))

    def test_a_new_failure_is_a_regression_and_a_mended_one_is_not(self):
        broken = self.written("new.json", status="crash")
        self.assertIn("broken  timed.sync1: pass -> crash", self.compare(broken, expect=DRIVER_FAILED))
        self.assertIn("changed timed.sync1: crash -> pass", self.call("compare", broken, "old.json").out)

    def test_it_says_how_the_runs_differ(self):
        other = copy.deepcopy(self.report)
        other["device"]["name"] = "another"
        other["settings"]["threads"] = 4
        text = self.compare(self.write("new.json", json.dumps(other)))
        self.assertRegex(text, r"the devices differ: llvmpipe.* and another\n")
        self.assertIn("the settings differ: --threads 1 and --threads 4", text)

    def test_nothing_in_common_is_no_success(self):
        self.compare(self.written("new.json", name="other"), expect=NOTHING_TESTED)
        self.assertIn("timed.json", self.call("compare", "old.json", "timed.json", expect=BAD_INPUT).err)
