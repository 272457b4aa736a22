"""The examples run, the notebooks run, and the types agree with the command."""

import doctest
import importlib
import inspect
import pkgutil
import re
from pathlib import Path

import nbclient
import nbformat
import networkx as nx
import ramsey_games as rg
from ramsey_games import _flags, _options
from support import ROOT, Case, empty_folder


def executed(notebook):
    with empty_folder():
        client = nbclient.NotebookClient(notebook, timeout=300, record_timing=False)
        client.km = client.create_kernel_manager()
        client.km.transport = "ipc"
        return client.execute()


def results(notebook):
    """The kinds of each result, and its text. That of a picture is not shown, and may tell of nodes and sizes."""
    shown = [output.data for cell in notebook.cells for output in cell.get("outputs", []) if "data" in output]
    return [(sorted(data), "image/svg+xml" in data or data["text/plain"]) for data in shown]


class Examples(Case):
    def test_the_docstrings(self):
        names = ["ramsey_games", *(f"ramsey_games.{found.name}" for found in pkgutil.iter_modules(rg.__path__))]
        globs = {"rg": rg, "nx": nx, "Path": Path}
        outcomes = [doctest.testmod(importlib.import_module(name), globs=globs) for name in names]
        self.assertEqual(sum(outcome.failed for outcome in outcomes), 0)
        self.assertGreater(sum(outcome.attempted for outcome in outcomes), 30)

    def test_the_manual(self):
        for page in [ROOT / "README.md", ROOT / "docs/python.md"]:
            text = "\n".join(re.findall(r"^```pycon\n(.*?)^```", page.read_text(), re.M | re.S))
            test = doctest.DocTestParser().get_doctest(text, {}, page.name, None, None)
            failed, attempted = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE).run(test)
            self.assertEqual((failed, attempted > 0), (0, True))


class Notebooks(Case):
    def test_each_gives_the_results_that_it_shows(self):
        paths = sorted(ROOT.glob("notebooks/*.ipynb"))
        self.assertEqual(len(paths), 3)
        for path in paths:
            with self.subTest(path.name):
                self.assertLess(path.stat().st_size, 100_000)
                self.assertEqual(results(executed(nbformat.read(path, 4))), results(nbformat.read(path, 4)))

    def test_progress_and_pictures_reach_jupyter(self):
        cells = {
            "import ramsey_games as rg\nrg.prove(n=5, moves='AB').position": "image/svg+xml",
            "rg.value(red='AB AC').position": "image/svg+xml",
            "rg.online(target='P4', red='AB')": "image/svg+xml",
            "rg.experiment.size(n=5)": "image/svg+xml",
            f"rg.strategy.check('{ROOT}/data/strategies/sim-k6-5-rules.strategy')": "text/html",
            "rg.online(n=4)": "text/plain",
        }
        slow = "try: rg.prove(n=11, time_limit=0.8, threads=1)\nexcept rg.BudgetExceeded: pass"
        notebook = executed(nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(it) for it in [*cells, slow]]))
        self.assertEqual([set(kinds) for kinds, _ in results(notebook)], [{it, "text/plain"} for it in cells.values()])
        self.assertRegex(notebook.cells[-1].outputs[0].text, r"^\r\w.*\d")


class Types(Case):
    def test_each_flag_has_a_type_in_options_py(self):
        for command in _flags.FLAGS.keys() - {"probe", "play", "bench", "completions", "man"}:
            function = rg
            for word in command.split():
                function = getattr(function, word)
            hints = function.__annotations__
            typed = getattr(_options, re.fullmatch(r"Unpack\[(\w+)]", hints["options"])[1]).__annotations__
            with self.subTest(command):
                self.assertEqual({*hints, *typed} - {"options", "return"}, set(_flags.FLAGS[command]))
                self.assertEqual(set(inspect.signature(function).parameters), set(_flags.FLAGS[command]))
        probe = set(inspect.signature(rg.Table.probe).parameters) - {"self"}
        self.assertEqual(probe, set(_options.Position.__annotations__))

    def test_each_typed_field_is_there(self):
        solved = rg.solve(n=4)
        answers = [solved, rg.prove(n=4, each_move=True), rg.verify(solved.table), rg.online(target="P3")]
        answers += [rg.Table(solved.table).probe(), rg.value(domineering="2x2"), rg.experiment.size(n=4)]
        answers += [rg.probe(solved.certificate)]
        for answer in [*answers, rg.strategy.check(ROOT / "data/strategies/sim-k6-5-rules.strategy")]:
            self.assertLessEqual({name for name in type(answer).__annotations__ if name[0] != "_"}, set(vars(answer)))
