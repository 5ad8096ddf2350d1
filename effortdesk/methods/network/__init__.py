"""The neural network of Ritu and Jolly (2025), from a random start or from one that an optimizer finds."""

from effortdesk.methods.contract import Method
from effortdesk.methods.network.learning import learn
from effortdesk.parameters import Choice, Integer, Real
from effortdesk.search.driver import search_parameters

_DESCENDS = {"training": ("descent", "both")}
_PARAMETERS = (
    Choice(
        "training",
        "Training",
        "An optimizer can find the starting weights and the learning rate, or all the weights by itself.",
        "descent",
        {
            "descent": "Gradient descent from a random start",
            "both": "Optimizer, then gradient descent",
            "search": "Optimizer alone",
        },
    ),
    Choice(
        "scale",
        "Learn from",
        "On logs, the network corrects a power law in size, and small projects count as much as large ones.",
        "logs",
        {"logs": "Logs of effort and amounts", "plain": "Plain values, as in the paper"},
    ),
    Integer("first_layer", "First layer", "Units in the first hidden layer.", 50, 1, 200),
    Integer(
        "second_layer", "Second layer", "Units in the second hidden layer. 0 leaves it out.", 100, 0, 200
    ),
    Integer("third_layer", "Third layer", "Units in the third hidden layer. 0 leaves it out.", 50, 0, 200),
    Integer("epochs", "Epochs", "Passes through the past projects.", 100, 1, 100_000, when=_DESCENDS),
    Integer("batch", "Batch size", "Most projects in one step of learning.", 32, 1, 10_000, when=_DESCENDS),
    Real(
        "learning_rate",
        "Learning rate",
        "The size of the first steps. It falls evenly toward 0.",
        0.003,
        1e-6,
        0.1,
        when={"training": ("descent",)},
    ),
    Real(
        "penalty",
        "Penalty on weights",
        "Higher keeps the network simpler, so that it fits less noise.",
        2.0,
        0,
        1000,
        when=_DESCENDS,
    ),
    *search_parameters({"training": ("both", "search")}),
)

_SEARCH = {"optimizer": "haco-ba", "population": 10, "iterations": 20}
_PAPER = {
    "scale": "plain",
    "first_layer": 50,
    "second_layer": 100,
    "third_layer": 50,
    "epochs": 100,
    "penalty": 0.0,
}


def _network(name: str, label: str, summary: str, training: str) -> Method:
    preset = {**_SEARCH, "training": training}
    return Method(
        name, label, "Neural network", summary, learn, _PARAMETERS, preset, preset | _PAPER, random=True
    )


METHODS = (
    _network("dnn", "Neural network", "Three hidden layers, trained from a random start.", "descent"),
    _network(
        "haco-ba-dnn",
        "HACO-BA network",
        "The same network, from starting weights and a learning rate that ants and bats search for.",
        "both",
    ),
)
