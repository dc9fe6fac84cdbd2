import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from sklearn import metrics as reference
from sklearn.calibration import calibration_curve

from populator.learning import metrics

rankings = st.lists(
    st.tuples(st.sampled_from([0.05, 0.15, 0.33, 0.55, 0.58, 0.95]), st.booleans()), min_size=1
)


def test_the_published_figures():
    precision, recall, _ = metrics.scores(right=55, found=69, expected=65)
    assert (round(precision, 2), round(recall, 2)) == (0.80, 0.85)


@given(st.lists(st.tuples(st.booleans(), st.booleans()), min_size=1))
def test_scores_agree_with_scikit_learn(answers):
    truth, said = np.array(answers).T
    theirs = reference.precision_recall_fscore_support(truth, said, average="binary", zero_division=0)[:3]
    right = (truth & said).sum()
    assert metrics.scores(right=right, found=said.sum(), expected=truth.sum()) == pytest.approx(theirs)
    tallies = [right, 0, said.sum() - right, truth.sum() - right]
    assert metrics.tally_scores(tallies) == pytest.approx(theirs)


@given(rankings.filter(lambda ranking: any(right for _, right in ranking)))
def test_curve_and_average_precision_agree_with_scikit_learn(ranking):
    score, right = zip(*ranking, strict=True)
    curve = metrics.ranking_curve(score, right, sum(right))
    precision, recall, threshold = reference.precision_recall_curve(right, score)
    assert curve.threshold == pytest.approx(threshold[::-1])
    assert curve.precision == pytest.approx(precision[-2::-1])
    assert curve.recall == pytest.approx(recall[-2::-1])
    assert metrics.average_precision(curve) == pytest.approx(reference.average_precision_score(right, score))


@given(rankings)
def test_reliability_agrees_with_scikit_learn(ranking):
    confidence, right = zip(*ranking, strict=True)
    precision, mean_confidence = calibration_curve(right, confidence, n_bins=10, pos_label=True)
    bins = metrics.reliability(confidence, right)
    assert bins.precision == pytest.approx(precision)
    assert bins.confidence == pytest.approx(mean_confidence)


def test_what_was_never_ranked_lowers_recall():
    curve = metrics.ranking_curve([0.9, 0.8, 0.7], [True, True, False], expected=4)
    assert metrics.average_precision(curve) == metrics.recall_at_precision(curve, 0.9) == 0.5


def test_an_empty_ranking_scores_nothing():
    curve = metrics.ranking_curve([], [], expected=3)
    assert metrics.average_precision(curve) == metrics.recall_at_precision(curve, 0.9) == 0
    assert metrics.precision_at([], 10) == 0
    assert np.isnan(metrics.calibration_error(metrics.reliability([], [])))


@pytest.mark.parametrize(("right", "judged"), [(0, 5), (5, 5), (41, 50), (1, 200)])
def test_proportion_interval_agrees_with_scipy(right, judged):
    theirs = stats.binomtest(right, judged).proportion_ci(method="wilson")
    assert metrics.proportion_interval(right, judged)[1:] == pytest.approx(theirs, abs=1e-9)


def test_judging_everything_leaves_no_doubt():
    assert metrics.proportion_interval(8, 10, population=10) == (0.8, 0.8, 0.8)


def test_the_interval_of_a_finite_sample_covers_the_truth():
    draws = np.random.default_rng(0).hypergeometric(160, 40, 80, size=1000)
    intervals = [metrics.proportion_interval(right, 80, population=200) for right in draws]
    assert np.mean([low <= 0.8 <= high for _, low, high in intervals]) == pytest.approx(0.95, abs=0.025)


def test_the_bootstrap_agrees_with_scipy():
    values = np.random.default_rng(1).random(30)
    theirs = stats.bootstrap((values,), np.mean, method="percentile", random_state=0).confidence_interval
    ours = metrics.percentile_interval(values.mean(), metrics.resampled_means(values))
    assert ours[1:] == pytest.approx(theirs, abs=0.005)


@pytest.mark.parametrize("pairs", [3, 8, 20])
def test_the_paired_test_agrees_with_scipy(pairs):
    differences = np.random.default_rng(pairs).normal(0.3, 1, pairs)
    theirs = stats.permutation_test((differences,), np.mean, permutation_type="samples", random_state=0)
    assert metrics.paired_p_value(differences) == pytest.approx(theirs.pvalue, abs=0.02)


def test_window_diff_counts_the_windows_with_unequal_cuts_within_each_sequence():
    expected, near_miss = [1, 0, 0, 0, 1, 0, 0, 0], [1, 0, 0, 1, 0, 0, 0, 0]
    assert metrics.window_diff(expected, expected, [8]) == 0
    assert metrics.window_diff(expected, near_miss, [8]) == pytest.approx(2 / 6)
    assert metrics.window_diff(expected, [1] * 8, [8], window=3) == 1
    assert metrics.window_diff(expected * 2, near_miss + expected, [8, 8]) == pytest.approx(2 / 12)
    assert metrics.window_diff([], [], []) == 0
