"""Generated scenarios against the Khronos validation layer. VKSYNCTEST_SAMPLE sets how many."""

import json
import os
from pathlib import Path

import test_stress
import test_validation

SAMPLE = int(os.environ.get("VKSYNCTEST_SAMPLE", 250))
# The layer keeps what it has seen, and grows slower with it.
SCENARIOS_TO_A_RUN = 250
MISSES = Path(__file__).with_name("layer-misses")
SHADERLESS = ("fill", "update", "copy", "image_copy", "blit", "clear")


def objects_in(value):
    if isinstance(value, dict):
        yield value
    for child in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from objects_in(child)


class Generated:
    def __init__(self, path):
        self.scenario = json.loads(path.read_text())
        self.parts = list(objects_in(self.scenario["steps"]))
        self.ops = [part.get("op") for part in self.parts]
        self.host_ops = {step["op"] for step in self.scenario["steps"]}

    @property
    def has_wide_descriptor(self):
        return any(part.get("with", "copy") not in SHADERLESS and ("offset" in part or "size" in part)
                   for part in self.parts)

    @property
    def is_one_recording(self):
        """Then the layer sees all that the model does."""
        return (self.ops.count("submit") == 1 and not {"bind_sparse", "secondary", "boundary"} & set(self.ops)
                and not any("batches" in part for part in self.parts) and not {"read", "write"} & self.host_ops)

    @property
    def shader_writes(self):
        return sum(part.get("op") == "write" and part.get("with", "fill") not in SHADERLESS for part in self.parts)


class AgainstValidation(test_stress.StressTest):
    def setUp(self):
        super().setUp()
        if not test_validation.HAS_RECENT_LAYER:
            self.skipTest("the known mistakes are those of the layer that tools/test installs with micromamba")

    def omissions(self, wanted):
        """Yields each generated scenario that is wanted, with each of its omissions."""
        for seed in range(0, SAMPLE, SCENARIOS_TO_A_RUN):
            folder = self.folder / f"generated-{seed}"
            self.stress("--scenarios", SCENARIOS_TO_A_RUN, "--keep", folder, "--focus", "events", seed=seed)
            scenarios = {path: Generated(path) for path in folder.iterdir()}
            paths = [path for path, each in scenarios.items() if wanted(each)]
            run = self.run_cases(*paths, "--validate-all", *test_validation.PATIENCE, command="sensitivity",
                                 iterations=2, env=test_validation.layer_above_several_queues())
            for name, result in run.results.items():
                for omission in result["omissions"]:
                    yield scenarios[folder / f"{name.split('.')[0]}.json"], omission

    def test_they_draw_no_message(self):
        run = self.stress("--scenarios", SAMPLE, "--validate", *test_validation.PATIENCE,
                          env=test_validation.layer_above_several_queues())
        self.assertEqual(run.statuses, {"passed": "pass"}, run.out)
        self.assertGreater(run.report["stress"]["scenarios"], 0.95 * SAMPLE)
        self.assertIn("in some scenarios, not validated: ", run.out)

    def test_a_message_is_a_finding_and_shrinks_to_the_same_message(self):
        run = self.run_cases(test_validation.MISTAKES / "wait-after-boundary.json", "--validate-all", command="shrink",
                             iterations=None, env=test_validation.layer())
        finding = run.report["results"][1]
        self.assertIn("warning-validation-SYNC-HAZARD-READ-AFTER-WRITE-", finding["saved"])
        self.assertTrue(finding["validation"][0].startswith("SYNC-HAZARD-READ-AFTER-WRITE"))
        self.assertNotIn("ran out of time", finding["description"])

    def test_the_layer_cannot_judge_two_kinds_of_race(self):
        run = self.run_cases(MISSES, "--validate-all", command="sensitivity", iterations=2, env=test_validation.layer())
        self.assertEqual(len(run.results), 2)
        for name, result in run.results.items():
            missed = {each["step"]["title"].split()[-1] for each in result["omissions"] if not each["flagged"]}
            self.assertEqual(missed, {'"missed"'}, name)

    def test_the_layer_sees_the_race_that_the_model_sees_without_a_dependency(self):
        def can_judge(each):
            return each.is_one_recording and len(each.parts) < 200 and not each.has_wide_descriptor

        # The layer keeps silent when one shader's write races with another's.
        judged = [omission for each, omission in self.omissions(can_judge)
                  if not (omission["between_shaders"] and each.shader_writes > 1)]
        print(f"{sum(omission['flagged'] for omission in judged)} of {len(judged)} omissions are flagged")
        self.assertGreater(len(judged), SAMPLE / 4)
        self.assertEqual([omission["step"] for omission in judged if not omission["flagged"]], [])
