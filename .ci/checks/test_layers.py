"""The modules of the solver's crates depend on each other one way, at every level of folders."""

import graphlib
import re
import tempfile
import unittest
from pathlib import Path

CRATES = Path(__file__).resolve().parents[2] / "crates"


def code_of(file):
    return re.sub(r"//.*", "", file.read_text().split("#[cfg(test)]\nmod tests {")[0])


def first_names(code, prefix):
    """What follows `prefix::` in each path, and in each item of a braced list."""
    for listed, single in re.findall(rf"(?<![\w:]){prefix}::(?:\{{([^;]*)\}};|(\w+))", code):
        yield from re.findall(r"(?:^|,)\s*(\w+)", re.sub(r"\{[^{}]*\}", "", listed or single))


def uses_among_modules(folder, source):
    """For each module of a folder, the other modules of that folder that it names."""
    modules = {path.stem: path for path in folder.iterdir() if path.stem not in ("lib", "mod", "tests")}
    parent = code_of(folder / ("lib.rs" if folder == source else "mod.rs"))
    homes = {name: module for module in modules for name in [module, *first_names(parent, f"use {module}")]}
    from_crate = "::".join(["crate", *folder.relative_to(source).parts])
    uses = {module: set() for module in modules}
    for module, path in modules.items():
        for file in (file for file in [path, *path.rglob("*.rs")] if file.is_file() and file.stem != "tests"):
            from_file = "::".join(["super"] * (len(file.relative_to(folder).parts) - (file.stem == "mod")))
            names = [*first_names(code_of(file), from_crate), *first_names(code_of(file), from_file)]
            uses[module] |= {homes[name] for name in names if name in homes} - {module}
    return uses


def cycles(source):
    for folder in [source, *filter(Path.is_dir, source.rglob("*.rs"))]:
        try:
            graphlib.TopologicalSorter(uses_among_modules(folder, source)).prepare()
        except graphlib.CycleError as error:
            yield f"{folder}: {' <- '.join(error.args[1])}"


class Layers(unittest.TestCase):
    def test_the_solver_has_no_cycle(self):
        for crate in ["run", "certificate", "reading", "retrograde", "search"]:
            with self.subTest(crate):
                self.assertEqual(list(cycles(CRATES / f"ramsey-{crate}/src")), [])

    def test_a_cycle_through_a_re_export_is_found(self):
        source = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (source / "lib.rs").write_text("mod a;\nmod b;\npub use a::{A, Other};\n")
        (source / "a.rs").write_text("use super::b::B;\n")
        (source / "b.rs").write_text("")
        self.assertEqual(list(cycles(source)), [])
        (source / "b.rs").write_text("use crate::{Unrelated, A};\n")
        self.assertEqual(len(list(cycles(source))), 1)


if __name__ == "__main__":
    unittest.main()
