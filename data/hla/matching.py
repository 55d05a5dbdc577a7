"""Which beads of a panel carry a donor's antigens."""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from enum import IntEnum

from .antigens import antigen_of, narrower_than, share_p_group, splits_of
from .donor_type import Antigen, DonorType, donor_type
from .names import DR_GENES, Name, names_in, starts_with_hla

SPECIFIC, DOUBTFUL = "donor-specific", "doubtful"

_ISOTYPE = re.compile(r"(?i)^(ig[gam][1-4]?|c1q|c3d)\b")
# Blood-group antibodies and bare genes, which look like the antigens A1, DQ1 and so on.
_NO_ANTIGEN = re.compile(r"(?i)\babo\b|tit(re|er)|anti.?A1\b|D[QP][AB]1(?![\s_-]*[*\d])")


class _Fit(IntEnum):
    NONE = 0
    OTHER_ALLELE = 1
    SPLIT_UNKNOWN = 2
    POSSIBLE = 3  # it is one of the alleles that the typing leaves open
    SURE = 4


_Hit = tuple[_Fit, Antigen]


@dataclass(frozen=True)
class Match:
    kind: str  # SPECIFIC, DOUBTFUL, or empty for a related bead that is not read
    antigen: str  # as the donor's type has it
    reason: str = ""


class Panel:
    """All the beads of a reading. `antigens` maps beads or alleles to their serological names."""

    def __init__(self, beads: list[str], antigens: Mapping[str, str]) -> None:
        self._stated = _stated_antigens(antigens)
        self._chains = {bead: self._chains_of(bead) for bead in beads}
        self._genes = {bead: _deciding_genes(bead, chains) for bead, chains in self._chains.items()}
        self._fits: dict[Antigen, dict[str, _Fit]] = {}

    def match(self, donor: DonorType, beads: set[str]) -> tuple[dict[str, Match], list[str]]:
        """The related ones among a patient's beads, and the donor's antigens that none of them carries."""
        hits: dict[str, list[_Hit]] = defaultdict(list)
        unmatched, covered = [], set()
        for antigen in donor.antigens:
            fits = {bead: fit for bead, fit in self._fits_of(antigen).items() if bead in beads}
            if not fits:
                unmatched.append(antigen.text)
            elif max(fits.values()) >= _Fit.POSSIBLE:
                covered.add(antigen)
            for bead, fit in fits.items():
                hits[bead].append((fit, antigen))
        return {bead: self._judge(bead, found, donor, covered) for bead, found in hits.items()}, unmatched

    def can_rule_out(self, donor: DonorType, bead: str) -> bool:
        """Whether the label is an HLA name, of genes that the donor was typed for."""
        return bool(self._genes[bead]) and self._genes[bead] <= donor.genes

    def _judge(self, bead: str, hits: list[_Hit], donor: DonorType, covered: set[Antigen]) -> Match:
        chains = self._chains[bead]
        alphas = [hit for hit in hits if hit[1].is_alpha_chain]
        fit, antigen = max([hit for hit in hits if hit not in alphas] or alphas, key=lambda hit: hit[0])
        alpha_fit, alpha = max(alphas, key=lambda hit: hit[0], default=(_Fit.NONE, antigen))
        paired = len({chain.is_alpha_chain for chain in chains}) == 2
        if paired and alpha_fit >= _Fit.POSSIBLE and (antigen.is_alpha_chain or fit is _Fit.OTHER_ALLELE):
            return Match(DOUBTFUL, alpha.text, "only the alpha chain matches")
        if fit is _Fit.OTHER_ALLELE:
            stands_in = antigen not in covered and not antigen.is_alpha_chain
            return Match(
                DOUBTFUL if stands_in else "", antigen.text, "it is another allele of the donor's antigen"
            )
        if sum(not chain.is_alpha_chain for chain in chains) > 1 and self._has_others(bead, donor):
            return Match(DOUBTFUL, antigen.text, "it also carries antigens that are not the donor's")
        if fit is _Fit.SPLIT_UNKNOWN:
            return Match(DOUBTFUL, antigen.text, "the broad antigen matches, but the split is not certain")
        if fit is _Fit.POSSIBLE:
            return Match(DOUBTFUL, antigen.text, antigen.reason)
        if paired and alpha_fit is _Fit.POSSIBLE:
            return Match(DOUBTFUL, antigen.text, alpha.reason)
        if paired and alpha_fit is not _Fit.SURE and antigen.gene.replace("B", "A") in donor.genes:
            return Match(DOUBTFUL, antigen.text, "only the beta chain matches")
        return Match(SPECIFIC, antigen.text)

    def _has_others(self, bead: str, donor: DonorType) -> bool:
        return any(
            all(self._antigen_fit(antigen, chain) is not _Fit.SURE for antigen in donor.antigens)
            for chain in self._chains[bead]
            if not chain.is_alpha_chain
        )

    def _chains_of(self, bead: str) -> tuple[Name, ...]:
        """Without Bw4 and Bw6, or an antigen that only repeats a narrower name, as in "A2 (A*02:01)"."""
        names = [name for name in names_in(bead) if name.gene != "BW"]
        if names and re.search(r"\d/\d", bead):  # A23/24
            names = [name for antigen in donor_type(bead).antigens for name in antigen.names] or names
        return tuple(
            name
            for name in dict.fromkeys(names)
            if name.allelic
            or not any(other != name and self._fit(name, other) is _Fit.SURE for other in names)
        )

    def _fits_of(self, antigen: Antigen) -> dict[str, _Fit]:
        if antigen not in self._fits:
            fits = {
                bead: max(
                    (self._antigen_fit(antigen, chain) for chain in chains if chain.gene == antigen.gene),
                    default=_Fit.NONE,
                )
                for bead, chains in self._chains.items()
            }
            self._fits[antigen] = {bead: fit for bead, fit in fits.items() if fit}
        return self._fits[antigen]

    def _antigen_fit(self, antigen: Antigen, chain: Name) -> _Fit:
        fits = [self._fit(name, chain) for name in antigen.names]
        is_open = bool(antigen.doubt) or min(fits) is not _Fit.SURE
        return min(max(fits), _Fit.POSSIBLE) if is_open else _Fit.SURE

    def _fit(self, donor: Name, chain: Name) -> _Fit:
        if donor.gene != chain.gene:
            return _Fit.NONE
        if donor.allelic and chain.allelic:
            depth = min(len(donor.fields), len(chain.fields), 2)
            if donor.fields[:depth] == chain.fields[:depth]:
                return _Fit.SURE
        wanted, carried = self._antigen(donor), self._antigen(chain)
        akin = carried in narrower_than(donor.gene, wanted) or wanted in narrower_than(donor.gene, carried)
        if donor.allelic and chain.allelic:
            related = donor.fields[0] == chain.fields[0] and (wanted == carried or akin)
            return _Fit.OTHER_ALLELE if related or share_p_group(donor, chain) else _Fit.NONE
        if wanted == carried or (carried in splits_of(donor.gene, wanted) and not donor.allelic):
            return _Fit.SURE
        same_number = donor.fields[0] == chain.fields[0] and donor.gene not in DR_GENES.values()
        return _Fit.SPLIT_UNKNOWN if akin or same_number else _Fit.NONE

    def _antigen(self, name: Name) -> int:
        stated = self._stated.get((name.gene, name.fields[:2])) if name.allelic else None
        return stated or antigen_of(name)


def _stated_antigens(antigens: Mapping[str, str]) -> dict[tuple[str, tuple[int, ...]], int]:
    """A bead with two alleles of a gene does not say which is which antigen."""
    stated = {}
    for label, text in antigens.items():
        alleles = [name for name in names_in(label) if name.allelic]
        for allele in alleles:
            own = [name for name in names_in(text) if name.gene == allele.gene and not name.allelic]
            if own and sum(other.gene == allele.gene for other in alleles) == 1:
                narrowest = min(own, key=lambda name: len(splits_of(name.gene, name.fields[0])))
                stated[allele.gene, allele.fields[:2]] = narrowest.fields[0]
    return stated


def _deciding_genes(label: str, chains: tuple[Name, ...]) -> set[str]:
    """Those that must be typed before the antibody can be called not the donor's. Of a pair, the beta's."""
    if _NO_ANTIGEN.search(label) or not starts_with_hla(_ISOTYPE.sub("", label)):
        return set()
    return {chain.gene for chain in chains if not chain.is_alpha_chain} or {chain.gene for chain in chains}
