"""What the program says about a driver that the fault layer has broken."""

import shutil

from harness import DRIVER_FAILED, NO_DRIVER, SCENARIOS, SystemTest, fault, in_both_apis


class VerdictTest(SystemTest):
    def setUp(self):
        super().setUp()
        shutil.copytree(SCENARIOS, self.folder, dirs_exist_ok=True)

    def run_broken(self, name, *arguments, **how):
        return self.run_cases(*arguments, env=fault(name), expect=DRIVER_FAILED, **how)

    def repeat(self, fault_name, result):
        """Pastes the command into a shell that knows neither the driver nor the layer."""
        return self.run_cases(result["repeat"] + ' "$@"', "sh", program="/bin/sh", command="-c", iterations=None,
                              env=NO_DRIVER | {"VKSYNCTEST_FAULT": fault_name}, expect=DRIVER_FAILED).results


class Violations(VerdictTest):
    def stale_read(self, *arguments):
        run = self.run_broken("wait-events-dropped", "handover.json", "--filter", "*.sync1", *arguments,
                              iterations=50)
        result = run.results["handover.sync1"]
        [violation] = result["violations"]
        return run, result, violation

    def test_the_report_has_the_values_their_origins_the_counts_and_the_proof(self):
        run, result, violation = self.stale_read()
        self.assertEqual((result["status"], result["iterations"], run.report["summary"]["fail"]), ("fail", 50, 1))
        self.assertEqual(violation["kind"], "stale-read")
        self.assertEqual(violation["step"], {"title": 'read "consumer"', "place": "handover.json:11:7"})
        self.assertEqual(violation["subject"], 'byte 0 of buffer "data"')
        self.assertRegex(violation["seen"] + violation["expected"], r"\A(0x[0-9a-f]{8}){2}\Z")
        self.assertNotEqual(violation["seen"], violation["expected"])
        self.assertEqual(violation["seen_origin"], 'the initial contents of buffer "data"')
        self.assertIn('write "producer" at handover.json:8:7', violation["expected_origin"])
        self.assertIn(violation["iterations"], range(1, 51))
        self.assertLessEqual(violation["first_iteration"], 50 - violation["iterations"])
        self.assertEqual(violation["doubt"], "")
        self.assertEqual([(line["from"]["title"], line["to"]["title"], line["rule"]) for line in violation["proof"]],
                         [('write "producer"', 'set_event "publish"', "G5"),
                          ('set_event "publish"', 'wait_events "await"', "G10"),
                          ('wait_events "await"', 'read "consumer"', "G5")])

    def test_the_text_says_the_same(self):
        run, result, violation = self.stale_read()
        write, event, read = (line["text"] for line in violation["proof"])
        self.assertRegex(run.out, r"\nfail    handover\.sync1 \(50 iterations, \d+ ms\)\n")
        self.assertIn(f"""
  An event hands a buffer from a fill to a copy.
  stale-read: read "consumer" at handover.json:11:7, in {violation["iterations"]} of 50 iterations
    in        byte 0 of buffer "data"
    saw       {violation["seen"]}: {violation["seen_origin"]}
    expected  {violation["expected"]}: {violation["expected_origin"]}
    because
      write "producer" [8:7] precedes set_event "publish" [9:7]: {write} (G5)
      set_event "publish" [9:7] precedes wait_events "await" [10:7]: {event} (G10)
      wait_events "await" [10:7] precedes read "consumer" [11:7]: {read} (G5)
  repeat: {result["repeat"]}
""", run.out)
        self.assertIn("1 case: 0 pass, 1 fail", run.out)

    def wrong_page(self, *arguments):
        """Unlike a race, this fault shows in the first iteration every time."""
        return self.run_broken("rebind-lost", *arguments, "--filter", "*.sync2").report["results"][0]

    def test_a_word_of_another_page_is_traced_to_that_page(self):
        violation = self.wrong_page("rebind.json")["violations"][0]
        self.assertEqual((violation["kind"], violation["iterations"]), ("wrong-page", 20))
        self.assertIn("in page 0 of", violation["seen_origin"])
        self.assertIn("in page 1 of", violation["expected_origin"])
        self.assertLessEqual({"G23", "G24"}, {line["rule"] for line in violation["proof"]})

    def test_the_repeat_command_reproduces_the_violation(self):
        awkward = self.write("Bob's cases/$ rebind.json", (self.folder / "rebind.json").read_text())
        for argument in ("rebind.json", awkward, "Bob's cases"):
            with self.subTest(argument):
                first = self.wrong_page(argument)
                [again] = self.repeat("rebind-lost", first).values()
                self.assertEqual((again["name"], again["violations"]), (first["name"], first["violations"]))

    def test_the_seed_fixes_the_values(self):
        one, same, other = (self.wrong_page("rebind.json", "--seed", seed)["violations"][0]["expected"]
                            for seed in (1, 1, 2))
        self.assertEqual(one, same)
        self.assertNotEqual(one, other)

    def test_a_signal_that_passes_a_closed_gate(self):
        run = self.run_broken("timeline-wait-ignored", "gate.json")
        self.assertEqual(run.statuses, in_both_apis(gate="fail"))
        [violation] = run.results["gate.sync2"]["violations"]
        self.assertEqual([violation[key] for key in ("kind", "subject", "seen", "expected")],
                         ["early-signal", 'fence "done"', "signalled", "unsignalled"])
        self.assertEqual(violation["step"]["title"], 'status "peek"')

    def test_a_rare_violation_is_not_outvoted(self):
        run = self.run_broken("fence-early-rarely", "host-event.json", "--filter", "*.sync1", iterations=100_000)
        [violation, *_] = run.results["host-event.sync1"]["violations"]
        self.assertIn(violation["iterations"], range(1, 100))


class Breakdowns(VerdictTest):
    """With one job, the cases that pass show that a fresh worker took over."""

    def break_down(self, name, victim, status, *arguments):
        run = self.run_broken(name, f"{victim}.json", "gate.json", "--jobs", 1, *arguments)
        self.assertEqual(run.statuses, in_both_apis(**{victim: status}, gate="pass"))
        self.assertTrue(run.report["complete"])
        result = run.results[f"{victim}.sync1"]
        self.assertIn(f"\n  {result['reason']}\n", run.out)
        self.assertEqual(self.repeat(name, result)[result["name"]]["reason"], result["reason"])
        return result["reason"]

    def test_a_crash(self):
        self.assertRegex(self.break_down("crash-in-wait-events", "handover", "crash"),
                         r'signal 6 .* in iteration 0, while recording wait_events "await" at handover\.json:10:7')

    def test_a_hang(self):
        self.assertRegex(self.break_down("hang-on-bind", "one-bind", "timeout", "--timeout", 2),
                         r'no progress for 2 s in iteration 0, in wait "await_bind" at one-bind\.json:10:5')

    def test_a_lost_device(self):
        self.assertRegex(self.break_down("device-lost-on-bind", "one-bind", "crash"),
                         r'VK_ERROR_DEVICE_LOST in iteration 0, in bind_sparse "bind" at one-bind\.json:9:5')


class Freedoms(VerdictTest):
    def test_a_blocking_submit_is_only_a_warning(self):
        run = self.run_cases("gate.json", env=fault("legal-blocking-submit"))
        self.assertEqual(run.statuses, in_both_apis(gate="warn"))
        [violation] = run.results["gate.sync1"]["violations"]
        self.assertEqual((violation["kind"], violation["step"]["title"]), ("blocked-call", 'submit "held"'))
        self.assertRegex(run.out, r"only a warning: .*\(N2\)")

    def test_whether_later_binds_overtake_a_waiting_one_is_a_note(self):
        for env, finding in ((None, "held back later batches in all 20"), (fault("legal"), "later batches overtook")):
            with self.subTest(finding):
                run = self.run_cases("overtaking.json", env=env)
                self.assert_all_pass(run)
                [note] = run.results["overtaking.sync1"]["notes"]
                self.assertRegex(note, rf"{finding}.*\(N15\)")
                self.assertIn(note, run.out)


class Sensitivity(VerdictTest):
    def noticed(self, env):
        run = self.run_cases("handover.json", command="sensitivity", iterations=50, env=env)
        self.assert_all_pass(run)
        omissions = run.results["handover.sync1"]["omissions"]
        self.assertIn('wait_events "await"', omissions[0]["step"]["title"])
        return run.out, sum(omission["noticed"] for omission in omissions)

    def test_a_driver_that_reorders_is_sensitive(self):
        text, noticed = self.noticed(fault("legal"))
        self.assertGreater(noticed, 0)
        self.assertRegex(text, r'sensitive handover\.sync1\n +without wait_events "await".* of 50 iterations')
        self.assertIn("2 of 2 cases measured are sensitive", text)

    def test_a_driver_that_runs_in_order_is_blind(self):
        text, noticed = self.noticed(None)
        self.assertEqual(noticed, 0)
        self.assertRegex(text, r"blind +handover\.sync1\n")
        self.assertIn("0 of 2 cases measured are sensitive", text)

    def test_a_noticed_barrier_does_not_cover_for_a_blind_wait(self):
        # The second barrier keeps the order without the wait, which is all that the layer can break.
        path = self.write("covered.json", """{ "version": 1, "api": "sync1", "buffers": { "data": {} },
          "events": { "written": {} }, "steps": [{ "op": "submit", "commands": [
            { "op": "read", "buffer": "data" }, { "op": "barrier", "barriers": [] },
            { "op": "write", "buffer": "data" }, { "op": "set_event", "event": "written" },
            { "op": "barrier", "barriers": [] }, { "op": "wait_events", "events": ["written"] },
            { "op": "read", "buffer": "data" }] }] }""")
        run = self.run_cases(path, command="sensitivity", iterations=50, env=fault("legal"))
        self.assertRegex(run.out, r"blind +covered\.sync1\n +without barrier .* wrong data in [1-9]")
