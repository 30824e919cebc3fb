"""A genetic algorithm with a composite fitness whose coefficients can shift during a run."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from tandem.games._kernel.record import Floats

_STRETCH = 7.0
_SMALL = 0.6  # the most of any other gene: a sixteenth of the large one's weight
_SHIFT = 0.25  # what remains of the coefficient of the most easily satisfied component
_LEAST_STEP, _MOST_STEP = (
    0.01,
    0.5,
)  # a mutation's size is drawn between these, evenly on a log scale


@dataclass(frozen=True)
class Breeding:
    individuals: int
    generations: int
    mutation: float  # each gene's chance
    keep: int  # how many of the best go on unchanged
    coefficients: tuple[float, ...]  # positive, with a sum of 1
    shifts: tuple[int, ...]  # the generations, from 1, after which the coefficients shift
    bits: bool  # the genes are 0 or 1, and not from -1 to 1
    sparse: bool = False  # each genome of the first generation has one large gene


@dataclass(frozen=True)
class Generation:
    genomes: Floats
    components: Floats  # a row for each genome
    coefficients: Floats
    fitness: Floats


def breed(
    measure: Callable[[Floats, int], Floats], genes: int, breeding: Breeding, seed: int
) -> Iterator[Generation]:
    """`measure` gives the components of a generation's genomes, each from 0 to 1."""
    chance, shape = np.random.default_rng(seed), (breeding.individuals, genes)
    genomes = chance.uniform(-1, 1, shape)
    genomes = (genomes > 0).astype(np.float64) if breeding.bits else genomes
    if breeding.sparse:
        large = np.arange(genes) == chance.integers(genes, size=(len(genomes), 1))
        genomes = np.where(large, np.sign(genomes), _SMALL * genomes)
    coefficients = np.array(breeding.coefficients)
    for number in range(1, breeding.generations + 1):
        components = measure(genomes, number)
        fitness = components @ coefficients
        yield Generation(genomes, components, coefficients, fitness)
        kept = genomes[np.argsort(-fitness, kind="stable")[: breeding.keep]]
        children = offspring(genomes, fitness, len(genomes) - len(kept), breeding, chance)
        genomes = np.concatenate([kept, children])
        if number in breeding.shifts:
            coefficients = shifted(coefficients, components.mean(axis=0))


def shifted(coefficients: Floats, satisfaction: Floats) -> Floats:
    """The component that the population finds easiest gives way to the others."""
    new: Floats = coefficients.copy()
    new[satisfaction.argmax()] *= _SHIFT
    new /= new.sum()
    return new


def chances(fitness: Floats, scaled: bool) -> Floats:
    """Of being a parent: in proportion to fitness, or if `scaled` to its excess over the median.

    Scores against one rival differ by a few hundredths, which unscaled is hardly any selection.
    """
    shares = np.maximum(fitness - np.median(fitness), 0) if scaled else fitness
    return shares / shares.sum() if shares.any() else np.full(len(fitness), 1 / len(fitness))


def offspring(
    genomes: Floats, fitness: Floats, count: int, breeding: Breeding, chance: np.random.Generator
) -> Floats:
    """Each pair of parents has two children, by uniform crossover, which then mutate."""
    pairs = (count + 1) // 2
    parents = chance.choice(len(genomes), (2, pairs), p=chances(fitness, not breeding.bits))
    mothers, fathers = genomes[parents]
    swapped = chance.random(mothers.shape) < 0.5
    twins = np.where(swapped, fathers, mothers), np.where(swapped, mothers, fathers)
    children = np.concatenate(twins)[:count]
    mutated = chance.random(children.shape) < breeding.mutation
    if breeding.bits:
        return np.where(mutated, 1 - children, children)
    sizes = np.exp(chance.uniform(math.log(_LEAST_STEP), math.log(_MOST_STEP), children.shape))
    children += mutated * sizes * chance.standard_normal(children.shape)
    return children.clip(-1, 1)


def weights_of(genomes: Floats, bits: bool) -> Floats:
    """A gene from -1 to 1 is close to the logarithm of its weight, with a sign.

    Good weights differ a thousandfold. On an even scale the small ones are never found.
    """
    if bits:
        return genomes
    weights = np.sinh(_STRETCH * genomes)
    scaled: Floats = weights / np.abs(weights).max(axis=1, keepdims=True)
    return scaled
