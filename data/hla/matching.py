"""Which beads of a panel carry a donor's antigens."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from enum import IntEnum

from .antigens import antigen_of, splits_of
from .names import Name, names_in

SPECIFIC, DOUBTFUL = "donor-specific", "doubtful"


class _Fit(IntEnum):
    NONE = 0
    OTHER_ALLELE = 1
    SPLIT_UNKNOWN = 2
    SURE = 3


@dataclass(frozen=True)
class Match:
    kind: str  # SPECIFIC, DOUBTFUL, or empty for a related bead that is not read
    antigen: str  # as the donor's type has it
    reason: str = ""


class Panel:
    """All the beads of a reading. `antigens` maps beads or alleles to their serological names."""

    def __init__(self, beads: list[str], antigens: Mapping[str, str]) -> None:
        self._chains = {bead: names_in(bead) for bead in beads}
        self._stated = {
            (allele.gene, allele.fields[:2]): antigen.fields[0]
            for label, text in antigens.items()
            for allele in names_in(label)
            for antigen in names_in(text)
            if allele.allelic and not antigen.allelic and allele.gene == antigen.gene
        }
        self._fits: dict[Name, dict[str, _Fit]] = {}

    def match(self, donor: tuple[Name, ...], beads: set[str]) -> tuple[dict[str, Match], list[str]]:
        """The related ones among a patient's beads, and the donor's antigens that none of them carries."""
        hits: dict[str, list[tuple[_Fit, Name]]] = defaultdict(list)
        unmatched, covered = [], set()
        for name in donor:
            fits = {bead: fit for bead, fit in self._fits_of(name).items() if bead in beads}
            if _Fit.SURE in fits.values():
                covered.add(name)
            if not fits:
                unmatched.append(name.text)
            for bead, fit in fits.items():
                hits[bead].append((fit, name))
        return {bead: self._judge(bead, found, donor, covered) for bead, found in hits.items()}, unmatched

    def _judge(
        self, bead: str, hits: list[tuple[_Fit, Name]], donor: tuple[Name, ...], covered: set[Name]
    ) -> Match:
        chains = self._chains[bead]
        alphas = [hit for hit in hits if hit[1].is_alpha_chain]
        fit, name = max([hit for hit in hits if hit not in alphas] or alphas, key=lambda hit: hit[0])
        alpha_fits = any(each is _Fit.SURE for each, _ in alphas)
        paired = len({chain.is_alpha_chain for chain in chains}) == 2
        if paired and alpha_fits and (name.is_alpha_chain or fit is _Fit.OTHER_ALLELE):
            return Match(
                DOUBTFUL, max(alphas, key=lambda hit: hit[0])[1].text, "only the alpha chain matches"
            )
        if fit is _Fit.OTHER_ALLELE:
            stands_in = name not in covered and not name.is_alpha_chain
            return Match(
                DOUBTFUL if stands_in else "", name.text, "it is another allele of the donor's antigen"
            )
        if fit is _Fit.SPLIT_UNKNOWN:
            return Match(DOUBTFUL, name.text, "the broad antigen matches, but the split is not certain")
        if (
            paired
            and not alpha_fits
            and any(each.is_alpha_chain and each.locus == name.locus for each in donor)
        ):
            return Match(DOUBTFUL, name.text, "only the beta chain matches")
        return Match(SPECIFIC, name.text)

    def _fits_of(self, donor: Name) -> dict[str, _Fit]:
        if donor not in self._fits:
            fits = {
                bead: max(
                    (self._fit(donor, chain) for chain in chains if chain.gene == donor.gene),
                    default=_Fit.NONE,
                )
                for bead, chains in self._chains.items()
            }
            self._fits[donor] = {bead: fit for bead, fit in fits.items() if fit}
        return self._fits[donor]

    def _fit(self, donor: Name, chain: Name) -> _Fit:
        if donor.allelic and chain.allelic:
            depth = min(len(donor.fields), len(chain.fields), 2)
            if donor.fields[:depth] == chain.fields[:depth]:
                return _Fit.SURE
        wanted, carried = self._antigen(donor), self._antigen(chain)
        is_broad, is_split = (
            carried in splits_of(donor.gene, wanted),
            wanted in splits_of(donor.gene, carried),
        )
        if donor.allelic and chain.allelic:
            related = donor.fields[0] == chain.fields[0] and (wanted == carried or is_broad or is_split)
            return _Fit.OTHER_ALLELE if related else _Fit.NONE
        if wanted == carried or (is_broad and not donor.allelic):
            return _Fit.SURE
        same_number = donor.fields[0] == chain.fields[0] and donor.gene not in ("DRB3", "DRB4", "DRB5")
        return _Fit.SPLIT_UNKNOWN if is_broad or is_split or same_number else _Fit.NONE

    def _antigen(self, name: Name) -> int:
        stated = self._stated.get((name.gene, name.fields[:2])) if name.allelic else None
        return stated or antigen_of(name)
