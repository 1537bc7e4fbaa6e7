"""Every valid scenario runs clean under the Khronos validation layer, with synchronization validation."""

from collections import defaultdict
from fnmatch import fnmatchcase
from pathlib import Path

from documents import documented_scenarios
from harness import NOTHING_TESTED, ROOT, SCENARIOS, SystemTest, entries_of, fault, needs_more_queues, scenario
from test_pairs import PAIRS, VALID_HALVES

LAYER = "VK_LAYER_KHRONOS_validation"
LAYER_FOLDER = "share/vulkan/explicit_layer.d"
# The layer makes every call many times slower.
PATIENCE = ["--timeout", 120]
# By default it falls silent after ten messages of a kind, so that a blind spot could hide a real fault.
EVERY_MESSAGE = {"VK_LAYER_DUPLICATE_MESSAGE_LIMIT": "0", "VK_LAYER_ENABLE_MESSAGE_LIMIT": "false"}
BLIND_SPOTS = Path(__file__).with_name("validation-blind-spots.txt")
MISTAKES = Path(__file__).with_name("layer-mistakes")

RECENT_PREFIX = ROOT / "build/validation-layer"
HAS_RECENT_LAYER = (RECENT_PREFIX / LAYER_FOLDER).exists()
# Either layer takes minutes over one call with tens of thousands of binds; sparse.scatter makes smaller ones.
STALLING_CASES = ["sparse.many-mappings.*"]
if not HAS_RECENT_LAYER:
    # Debian 12's stalls when one thread signals what another waits for.
    STALLING_CASES += ["threads.late-signal.*", "threads.ping-pong.*", "V22-threads-at-queue.*"]

BAD_PRACTICE = """{
  "version": 1, "api": "sync1", "events": { "twice": {} },
  "steps": [{ "op": "submit", "commands": [
    { "op": "set_event", "event": "twice" }, { "op": "barrier" }, { "op": "set_event", "event": "twice" } ] }]
}"""


def is_blind_spot(case, message):
    entries = (line.split() for line in entries_of(BLIND_SPOTS))
    return any(fnmatchcase(message, start + "*") and matches_any(case, cases) for start, *cases in entries)


def matches_any(case, globs):
    return any(fnmatchcase(case, glob) for glob in globs)


def unexplained_messages(run):
    """For each kind of message, the cases that drew it and one example."""
    by_kind = defaultdict(list)
    for case, result in run.results.items():
        for message in result["validation"]:
            if not is_blind_spot(case, message):
                by_kind[message.split(": ")[0]].append((case, message))
    return "\n\n".join(f"{drawn[0][1]}\n  in " + " ".join(case for case, _ in drawn) for drawn in by_kind.values())


def layer():
    if HAS_RECENT_LAYER:
        return EVERY_MESSAGE | {"VK_LAYER_PATH": str(RECENT_PREFIX / LAYER_FOLDER),
                                "LD_LIBRARY_PATH": str(RECENT_PREFIX / "lib")}
    return EVERY_MESSAGE | {"VK_LAYER_PATH": f"/usr/{LAYER_FOLDER}"}


def layer_above_several_queues():
    below = fault("legal")
    return layer() | below | {"VK_LAYER_PATH": f"{layer()['VK_LAYER_PATH']}:{below['VK_LAYER_PATH']}",
                              "VK_INSTANCE_LAYERS": f"{LAYER}:{below['VK_INSTANCE_LAYERS']}"}


class Validation(SystemTest):
    def validate(self, folder, cases, env):
        """Returns the cases that need more queues than the driver has."""
        if not cases:
            return []
        # The second iteration covers the return to the declared state.
        with self.subTest(cases[0]):
            run = self.run_past_known_faults(folder, *(f"--filter={case}" for case in cases), "--validate-all",
                                             *PATIENCE, iterations=2, env=env)
            if messages := unexplained_messages(run):
                self.fail(messages)
            return [case for case, result in run.results.items() if needs_more_queues(result)]
        return []

    def assert_clean(self, folder, *filters):
        listed = self.call("list", folder, *filters).out.split()
        cases = [case for case in listed if not matches_any(case, STALLING_CASES)]
        self.assertTrue(cases)
        # A run for each file, because the layer keeps what it has seen and grows slower with it.
        for path in sorted(folder.rglob("*.json")):
            prefix = ".".join(path.relative_to(folder).with_suffix("").parts) + "."
            own = [case for case in cases if case.startswith(prefix)]
            left = self.validate(folder, own, layer())
            self.assertEqual(self.validate(folder, left, layer_above_several_queues()), [])

    def test_built_in_suite(self):
        self.assert_clean(ROOT / "scenarios")

    def test_scenarios_of_the_tests(self):
        self.assert_clean(SCENARIOS)

    def test_valid_halves_of_the_pairs(self):
        self.assert_clean(PAIRS, *VALID_HALVES)

    def test_scenarios_of_the_docs(self):
        for each in documented_scenarios():
            if each.is_valid:
                self.write(f"docs/{each.name}", each.text)
        self.assert_clean(self.folder / "docs")

    def test_the_layer_is_spared_only_what_it_gets_wrong(self):
        """Each file's description is the cause that --validate gives for leaving a check out."""
        if not HAS_RECENT_LAYER:
            self.skipTest("the mistakes are those of the layer that tools/test installs with micromamba")
        runs = [self.run_cases(MISTAKES, option, iterations=2, env=layer_above_several_queues())
                for option in ("--validate", "--validate-all")]
        self.assertEqual([run.report["settings"]["validation"] for run in runs], ["where_sound", "everything"])
        spared, whole = (run.results for run in runs)
        self.assertEqual(len(spared), len(list(MISTAKES.iterdir())))
        for case, result in spared.items():
            with self.subTest(case):
                self.assertEqual((result["status"], result["validation"]), ("pass", []))
                self.assertTrue(any(note.endswith(result["description"]) for note in result["notes"]), result["notes"])
                self.assertNotEqual(whole[case]["validation"], [])

    def test_synchronization_validation_is_active(self):
        # The report leaves out what `sensitivity` provokes, but the layer's own log has it.
        self.write("vk_layer_settings.txt", "khronos_validation.debug_action = VK_DBG_LAYER_ACTION_LOG_MSG\n"
                                            "khronos_validation.log_filename = layer.log\n")
        for command, hazard in (("run", False), ("sensitivity", True)):
            self.run_cases(scenario("handover"), "--validate", "--jobs", 1, command=command, env=layer())
            self.assertEqual("SYNC-HAZARD-READ-AFTER-WRITE" in (self.folder / "layer.log").read_text(), hazard)

    def test_messages_reach_the_report_as_a_warning(self):
        fussy = layer() | {"VK_LAYER_ENABLES": "VK_VALIDATION_FEATURE_ENABLE_BEST_PRACTICES_EXT"}
        run = self.run_cases(self.write("sloppy.json", BAD_PRACTICE), "--validate", env=fussy)
        self.assertEqual(run.statuses, {"sloppy.sync1": "warn"})
        self.assertIn("BestPractices", unexplained_messages(run))
        self.assertRegex(run.out, r"\n  validation: \S*BestPractices")

    def test_a_missing_layer_is_an_error(self):
        run = self.call("run", scenario("handover"), "--validate", env={"VK_LAYER_PATH": str(self.folder)},
                        expect=NOTHING_TESTED)
        self.assertIn("--validate needs the Khronos validation layer", run.err)
