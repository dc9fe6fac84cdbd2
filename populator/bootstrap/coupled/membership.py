"""The signals that a term belongs to a class, each measured against the members so far."""

import numpy as np

from populator.bootstrap.coupled.finder import LOWER_CASE, key_of
from populator.bootstrap.coupled.labelling import Labelling
from populator.bootstrap.coupled.profiles import Profiles, relative, usual
from populator.bootstrap.coupled.scoring import Signals
from populator.bootstrap.coupled.state import Shared
from populator.bootstrap.coupled.stated import StatedKinds
from populator.bootstrap.coupled.survey import Survey
from populator.learning.arrays import Floats, Ints, max_by, sum_by, sum_of_others

_NEAR_MISS_FROM = 0.08


class MembershipSignals:
    """Built once a round for a class, and asked at every step."""

    def __init__(self, shared: Shared, survey: Survey, name: str, labels: list[str], seeds: Ints) -> None:
        size = len(survey.mention_count)
        self._survey, self._without, self._seeds = survey, shared.without, seeds
        self._seen = np.minimum(np.log1p(survey.mention_count), 5)
        self.labelling = Labelling(shared, name, labels, survey.rows)
        self._label_profiles = Profiles(*self.labelling.table(), size)
        own_kinds = shared.reader.symbols.among(
            " ".join(key_of(label, LOWER_CASE).split()[-2:]) for label in labels
        )
        is_seed = np.isin(np.arange(size), seeds)
        self._stated = StatedKinds(shared.mentions.statements, own_kinds, is_seed, survey.mention_count > 0)

    def measure(self, members: Floats, rivals: Floats) -> Signals:
        """`rivals` are the terms that the ontology says are not members."""
        survey = self._survey
        cosine = survey.contexts.similarity(members)
        like_members = relative(cosine, members, 0.02)
        self.uniformity = self._stated.uniformity(members)
        kinds: Signals = {}
        if "kinds" not in self._without:
            kinds, near_misses = self._kinds(members, np.minimum(like_members, 1) ** 2)
            rivals = np.maximum(rivals, near_misses)
        rivals[self._seeds] = 0
        labelled = relative(self._label_profiles.similarity(members), members, 0.05)
        signals: Signals = {
            "members": float(np.log1p(members.sum())),
            "mentions": self._seen,
            "mentions of members": usual(self._seen, members),
            "modifies a noun": survey.modifying_share - usual(survey.modifying_share, members),
            "starts longer names": survey.continued_share,
            "best label pattern": self.labelling.learn(members),
            "usual label patterns": labelled,
            "unusual label patterns": np.log1p(self._label_profiles.mass) * np.maximum(1 - labelled, 0),
        }
        signals |= kinds
        if "pages" not in self._without:
            signals |= self._pages(members)
        if "lists" not in self._without:
            signals |= self._lists(members, rivals)
        if "contexts" not in self._without:
            signals |= self._contexts(members, rivals, like_members)
            # Where contexts are much alike throughout, their likeness tells less.
            signals["plain likeness of contexts"] = np.log(cosine + 0.003)
        if "spelling" not in self._without:
            affinity = survey.spelling.affinity(members)
            # A title is a whole name, so its spelling casts no doubt on it.
            affinity = np.where(survey.mention_count > 0, affinity, np.maximum(affinity, 0))
            # Where members are not spelt alike, an unusual spelling is nothing against a name.
            spelt_alike = np.clip(affinity @ members / (members.sum() + 1), 0, 1)
            signals["spelt like members"] = np.clip(affinity, 0, 2)
            signals["unusual spelling"] = np.clip(-affinity, 0, 2)
            signals["unusual spelling, where it tells"] = np.clip(spelt_alike - affinity, 0, 2) * spelt_alike
            signals["one word"] = (survey.lengths == 1) * 1.0
            signals["more words than members"] = np.clip(
                survey.lengths - usual(survey.lengths, members), -2, 2
            )
            signals["holds a member's name"] = np.pad(members, (0, 1))[survey.parts].max(axis=1)
        return signals

    def _pages(self, members: Floats) -> Signals:
        """Pages keep the senses of a name apart: one on moons speaks for Pandora, whatever others say."""
        survey, size = self._survey, len(members)
        pages, terms = survey.pages_and_terms
        others = sum_of_others(pages, members[terms])
        density = others / (np.bincount(pages)[pages] + 3)
        count = np.bincount(terms, minlength=size)
        return {
            "pages": np.minimum(np.log1p(count), 5),
            "pages with members": np.log1p(sum_by(terms, np.minimum(others, 3) / 3, size)),
            "members on its pages": relative(
                sum_by(terms, np.sqrt(density), size) / (count + 0.5), members, 0.02
            ),
            "members on its best page": relative(max_by(terms, density, size), members, 0.02),
            "has a page": survey.has_page,
            "members have pages": usual(survey.has_page, members),
            "page like members'": relative(survey.own_pages.similarity(members), members, 0.02),
            "length of its page": np.minimum(np.log1p(survey.own_pages.mass), 5),
        }

    def _kinds(self, members: Floats, lookalikes: Floats) -> tuple[Signals, Floats]:
        """Also return the near misses: terms used as members are, but said to be something else."""
        stated, uniformity = self._stated, self.uniformity
        statements = stated.own + stated.other
        disagreement = (1 - stated.best_definition) ** 2 * uniformity**2
        defined_otherwise = (1 - 0.35**stated.definitions) * disagreement
        in_rival_class = np.minimum(np.log1p(stated.largest_class(lookalikes)), 2.5) * disagreement
        said_otherwise = (1 - stated.agreement) ** 2 * statements / (statements + 1.5) * uniformity
        near_misses = lookalikes * np.minimum(
            np.max([said_otherwise, defined_otherwise, in_rival_class], axis=0), 1
        )
        signals = {
            "said to be one": relative(stated.own / (statements + 1), members, 0.15),
            "times said to be one": np.log1p(stated.own),
            "times said to be something else": np.log1p(stated.other),
            "times that members are said to be": usual(np.log1p(stated.own), members),
            "defined as one": stated.is_defined_as_own * 1.0,
            "members are defined as such": usual(stated.is_defined_as_own, members),
            "defined as the seeds are": stated.best_definition,
            "defined as something else": defined_otherwise,
            "rival class": in_rival_class,
            "doubted kind": stated.least_believed_class(lookalikes, members) * uniformity,
            "uniform class": uniformity,
        }
        return signals, np.where(near_misses > _NEAR_MISS_FROM, near_misses, 0)

    def _lists(self, members: Floats, rivals: Floats) -> Signals:
        neighbours, listed = self._survey.neighbours, self._survey.listed
        support, against = neighbours @ members, neighbours @ rivals
        share = support / (listed + 1)
        usual_share = relative(share, members, 0.05)
        return {
            "listed with members": usual_share,
            "members listed with it": np.log1p(support),
            "members listed together": usual(np.log1p(support), members),
            "listed with their neighbours": relative(neighbours @ share / (listed + 2), members, 0.02),
            "listed with others": np.log1p(listed) * np.maximum(1 - usual_share, 0),
            "listed with rivals": against / (against + support + 0.5),
        }

    def _contexts(self, members: Floats, rivals: Floats, like_members: Floats) -> Signals:
        survey = self._survey
        topical = survey.topics.similarity(members)
        lead = np.log((topical + 0.005) / (survey.topics.similarity(rivals) + 0.005))
        return {
            "contexts like members'": np.sqrt(like_members),
            "contexts just like members'": like_members**2,
            "unusual contexts in a uniform class": np.maximum(1 - like_members, 0)
            * self._seen
            * self.uniformity,
            "topics like members'": relative(topical, members, 0.01),
            "topics unlike rivals'": np.clip(lead, -0.7, 0.7),
        }
