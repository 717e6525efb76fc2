"""Builds all of a student's files into one program, with their own main or that of a reference's driver."""

import re
from collections.abc import Sequence
from functools import cached_property

from grader.c.building.builder import WITHOUT_MAIN, Builder, Built, Driver, Recipe
from grader.c.building.compiler import object_of
from grader.c.building.messages import Message

_NO_MAIN = Driver({"grader-driver.c": "int main(void) { return 0; }\n"})


class ProgramBuilder(Builder):
    """Without any main it is a library, which builds for a driver alone."""

    @cached_property
    def errors(self) -> list[Message]:
        """If it builds only without some scratch files, this leaves those out from now on."""
        errors = self._whole().errors
        if unused := self._unused(errors):
            self.left_out = unused
            self._built.clear()
            if not self._whole().errors:
                return []
            self.left_out = []
            self._built.clear()
        return errors

    def _whole(self) -> Built:
        built = self.build(Recipe())
        if built.errors and not self._with_provided.named("main"):
            return self.build(Recipe(_NO_MAIN))
        return built

    @property
    def _units(self) -> list[str]:
        """A provided main is always among them."""
        return self._with_needed(self._with_main([name for name in self._provided if name.endswith(".c")]))

    def _build(self, recipe: Recipe) -> Built:
        units, driver = self._units, recipe.driver
        steps = [self._compile(units, recipe)]
        if not steps[0].has_succeeded:
            return self._link(steps, recipe)
        # Staff's main stands in for the student's, and a driver's for both.
        mains = self._with_main(units)
        own = [unit for unit in mains if unit not in self._provided]
        if driver or own != mains:
            steps.append(self._compile(mains if driver else own, recipe, WITHOUT_MAIN))
        if recipe.fails_allocations:
            steps.append(self._compiler.harness())
        if driver:
            files = self._files | {name: text.encode() for name, text in driver.units.items()}
            options = [*self._headers, *driver.options, *self._options(recipe)]
            steps.append(self._compiler.compile(list(driver.units), files, options))
            others = [name for name in self._provided if name.endswith(".c") and name not in units]
            steps.append(self._compile(self._needed_by(driver, others), recipe, WITHOUT_MAIN))
        return self._link(steps, recipe)

    def _needed_by(self, driver: Driver, provided: Sequence[str]) -> list[str]:
        words = set(re.findall(r"\w+", " ".join(driver.units.values()))) - {"main"}
        homes = {one.at.file for one in self._with_provided.functions if one.name in words}
        needed = self._with_needed([name for name in provided if name in homes])
        return [name for name in needed if name in provided]

    def _unused(self, errors: Sequence[Message]) -> list[str]:
        """Scratch files that do not compile. There are none unless a main or a library remains."""
        at_fault = {error.at.file for error in errors if error.at}
        unused = [unit for unit in self._units if unit in at_fault and self._is_scratch(unit)]
        kept = [main.at.file for main in self.source.named("main")] or list(self.source.code)[:1]
        return [] if set(kept) <= set(unused) else unused

    def _is_scratch(self, unit: str) -> bool:
        """It has no main and no header, and no other file names any function of its own."""
        others = {name: text for name, text in self._with_provided.code.items() if name != unit}
        if any(object_of(name[:-1] + "c") == object_of(unit) for name in others):
            return False
        defined = {one.name for one in self.source.functions if one.at.file == unit}
        return defined.isdisjoint(("main", *re.findall(r"\w+", " ".join(others.values()))))
