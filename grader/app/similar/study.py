"""One class, compared."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence

from grader.app.similar.describing import Texts, describe, describe_all, traits_in
from grader.app.similar.gathering import Work
from grader.policy.people import name_keys
from grader.results.similarity import Comparison, Pair, Side, Verdict
from grader.similarity.corpus import Corpus
from grader.similarity.likeness import Scored, as_score
from grader.similarity.lines import Seen, matching_lines
from grader.similarity.ranking import Ranking, Two
from grader.similarity.telltales import Telltales
from grader.similarity.traits import MEANING
from grader.support.errors import UsageError, suggest
from grader.support.location import Location


class Study:
    """`given` is what staff handed out. Each of the `teams` has ids that are no pair."""

    def __init__(
        self,
        works: Sequence[Work],
        archived: Sequence[Work] = (),
        given: Texts | None = None,
        teams: Iterable[Collection[str]] = (),
        wrong_answers: Mapping[str, frozenset[str]] | None = None,
        jobs: int = 1,
        advance: Callable[[], None] = lambda: None,
    ) -> None:
        self._works, self._class_size = [*works, *archived], len(works)
        self._numbers = {work.id: number for number, work in enumerate(self._works)}
        described = describe_all([work.sources for work in self._works], jobs, advance)
        staffs, staffs_habits = describe(given or {})
        self._views = [
            Corpus([profiles[view] for profiles, _ in described], len(works), own.keys)
            for view, own in enumerate(staffs)
        ]
        self.without_code: dict[str, str] = {}
        """By id, why a submission has nothing to compare."""
        for work, (profiles, _), length in zip(
            self._works, described, self._views[MEANING].lengths, strict=True
        ):
            if not profiles[MEANING].keys:
                self.without_code[work.id] = "no code that does anything could be read in it"
            elif not length:
                self.without_code[work.id] = "it has only starter code"
        numbered = ([self._numbers[id_] for id_ in team if id_ in self._numbers] for team in teams)
        self._ranking = Ranking(self._views, len(works), numbered)
        self._clusters = self._ranking.clusters()
        habits = [
            own._replace(wrong_answers=(wrong_answers or {}).get(work.id, frozenset()))
            for work, (_, own) in zip(self._works, described, strict=True)
        ]
        self._telltales = Telltales(habits, staffs_habits)

    @property
    def threshold(self) -> float:
        """The score that stands out here."""
        return round(as_score(self._ranking.threshold), 4)

    @property
    def pairs(self) -> tuple[Pair, ...]:
        """The most alike first."""
        ranked = sorted(self._ranking.pairs.items(), key=lambda item: (-item[1].likeness, item[0]))
        return tuple(self._pair(two, scored) for two, scored in ranked)

    @property
    def clusters(self) -> tuple[tuple[str, ...], ...]:
        """By their ids."""
        return tuple(tuple(self._works[member].id for member in cluster) for cluster in self._clusters)

    @property
    def nothing_of_their_own(self) -> tuple[str, ...]:
        """No pair of them can stand out, so they would pass without a word."""
        return tuple(self._works[number].id for number in self._views[MEANING].mostly_common())

    def _pair(self, two: Two, scored: Scored) -> Pair:
        verdict = self._ranking.verdict(two, scored)
        a, b = (self._works[number].id for number in two)
        score, substance = round(as_score(scored.likeness), 4), round(scored.substance, 1)
        return Pair(a, b, score, verdict is Verdict.FLAGGED, verdict, substance)

    def _side(self, number: int, matches: Mapping[Location, int]) -> Side:
        work = self._works[number]
        return Side(work.id, work.names, work.sources, matches, number >= self._class_size, work.submitted)

    def _number_of(self, name: str) -> int:
        if name in self._numbers:
            return self._numbers[name]
        keys = name_keys(name)
        bearers = [work.id for work in self._works if any(keys & name_keys(known) for known in work.names)]
        if not bearers:
            raise UsageError(f"'{name}' is not among those compared. {suggest(name, self._numbers)}")
        if len(bearers) > 1:
            raise UsageError(f"'{name}' could be any of {', '.join(bearers)}. Give one of those ids")
        return self._numbers[bearers[0]]

    def comparison(self, *names: str) -> Comparison:
        """Of any two, in the order given. Raises UsageError unless each name is one submission's."""
        one, other = map(self._number_of, names)
        if one == other:
            raise UsageError("name two different submissions")
        first, second = self._works[one], self._works[other]
        by_view = []
        for corpus, own, theirs in zip(
            self._views, traits_in(first.sources), traits_in(second.sources), strict=True
        ):
            ((_, matches),) = corpus.matches(one, [other])
            by_view.append(Seen((own, theirs), matches, corpus.common))
        lines = matching_lines(by_view)
        cluster = next((cluster for cluster in self._clusters if one in cluster), ())
        two = min(one, other), max(one, other)
        return Comparison(
            self._pair(two, self._ranking.score(two)),
            (self._side(one, lines[0]), self._side(other, lines[1])),
            list(self._telltales.between(one, other, cluster)),
        )
