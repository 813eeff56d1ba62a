"""Arbitrary text gets a result or our own error from every parser."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from parsers import GRAMMAR_PARSERS, PARSERS, TYPED_WORDS, WORDS, survives

TEXTS = st.lists(st.sampled_from(WORDS) | st.text(max_size=3), max_size=25).map("".join)
LINES = st.lists(st.sampled_from(TYPED_WORDS) | st.text(max_size=2), max_size=10).map(" ".join)


@pytest.mark.parametrize("parser", PARSERS)
@settings(max_examples=200)
@given(text=TEXTS)
def test_arbitrary_text(parser, text):
    assert survives(parser, text)


@pytest.mark.parametrize("parser", GRAMMAR_PARSERS)
@settings(max_examples=200)
@given(line=LINES)
def test_arbitrary_typed_lines(parser, line):
    assert survives(parser, line)


def test_what_the_fuzzer_found():
    assert survives("ruleset", "morale:\n  score: {formula: {a: {field: }}}")
