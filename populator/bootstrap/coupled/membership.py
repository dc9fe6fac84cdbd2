"""The signals that a term belongs to a class, each measured against the members so far."""

import numpy as np

from populator.bootstrap.coupled.arrays import Floats, Ints
from populator.bootstrap.coupled.finder import LOWER_CASE, key_of
from populator.bootstrap.coupled.labelling import Labelling
from populator.bootstrap.coupled.profiles import Profiles, relative
from populator.bootstrap.coupled.scoring import Signals
from populator.bootstrap.coupled.state import Shared
from populator.bootstrap.coupled.stated import StatedKinds
from populator.bootstrap.coupled.survey import Survey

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
        like_members = relative(survey.contexts.similarity(members), members, 0.02)
        if "kinds" not in self._without:
            rivals = np.maximum(rivals, self._near_misses(like_members))
        rivals[self._seeds] = 0
        labelled = relative(self._label_profiles.similarity(members), members, 0.05)
        signals: Signals = {
            "mentions": self._seen,
            "has a page": survey.has_page,
            "opens sentences": survey.opening_share,
            "starts longer names": survey.continued_share,
            "best label pattern": self.labelling.learn(members),
            "usual label patterns": labelled,
            "unusual label patterns": np.log1p(self._label_profiles.mass) * np.maximum(1 - labelled, 0),
        }
        if "kinds" not in self._without:
            signals |= self._kinds(members)
        if "lists" not in self._without:
            signals |= self._lists(members, rivals)
        if "contexts" not in self._without:
            signals |= self._contexts(members, rivals, like_members)
        if "spelling" not in self._without:
            signals["spelt like members"] = np.clip(survey.spelling.affinity(members), -2, 2)
            signals["holds a member's name"] = np.append(members, 0)[survey.parts].max(axis=1)
        return signals

    def _near_misses(self, like_members: Floats) -> Floats:
        """Terms that are used as members are but said to be something else: the unnamed rival classes."""
        stated = self._stated
        statements = stated.own + stated.other
        weight = (np.minimum(like_members, 1) * (1 - stated.agreement)) ** 2 * statements / (statements + 1.5)
        return np.where(weight > _NEAR_MISS_FROM, weight, 0)

    def _kinds(self, members: Floats) -> Signals:
        stated, survey = self._stated, self._survey
        defined_alike = relative(survey.definitions.similarity(members), members, 0.05)
        other = np.minimum(np.log1p(stated.other), 2.5)
        defined = np.minimum(np.log1p(stated.definitions), 1.5)
        is_defined_as_one = stated.defined_as_own > 0
        usually_defined = members[is_defined_as_one].sum() / (members[stated.definitions > 0].sum() + 1)
        return {
            "said to be one": relative(stated.own / (stated.own + stated.other + 1), members, 0.15),
            "defined as one": is_defined_as_one * 1.0,
            "defined like members": defined_alike,
            "defined unlike members": defined * np.maximum(1 - 1.5 * defined_alike, 0),
            "defined as something else": defined * ~is_defined_as_one * usually_defined,
            "kinds like members'": relative(survey.kinds.similarity(members), members, 0.05),
            "rival kinds": other * (1 - stated.agreement),
            "never said to be one": other * (stated.own == 0),
        }

    def _lists(self, members: Floats, rivals: Floats) -> Signals:
        neighbours, listed = self._survey.neighbours, self._survey.listed
        support, against = neighbours @ members, neighbours @ rivals
        share = support / (listed + 1)
        usual_share = relative(share, members, 0.05)
        return {
            "listed with members": usual_share,
            "listed with their neighbours": relative(neighbours @ share / (listed + 2), members, 0.02),
            "listed with others": np.log1p(listed) * np.maximum(1 - usual_share, 0),
            "listed with rivals": against / (against + support + 0.5),
        }

    def _contexts(self, members: Floats, rivals: Floats, like_members: Floats) -> Signals:
        survey = self._survey
        affinity = relative(survey.contexts.affinity(members), members, 0.1)
        topical = survey.topics.similarity(members)
        lead = np.log((topical + 0.005) / (survey.topics.similarity(rivals) + 0.005))
        return {
            "contexts like members'": np.sqrt(like_members),
            "contexts just like members'": like_members**2,
            "members' own contexts": affinity,
            "unusual contexts": self._seen * np.maximum(1 - affinity, 0),
            "topics like members'": relative(topical, members, 0.01),
            "topics unlike rivals'": np.clip(lead, -0.7, 0.7),
        }
