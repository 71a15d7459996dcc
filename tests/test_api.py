import doctest
import inspect

import pandas as pd
import pytest

from halfpoint import api

FUNCTIONS = [name for name in api.__all__ if inspect.isfunction(getattr(api, name))]


@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_function_documents_its_parameters_and_its_example_runs(name):
    function = getattr(api, name)
    described = function.__doc__.partition("Parameters")[2].partition("Examples")[0]
    assert [p for p in inspect.signature(function).parameters if p not in described] == []
    (example,) = doctest.DocTestFinder().find(function, extraglobs={"pd": pd})
    assert example.examples
    assert not doctest.DocTestRunner().run(example).failed
