"""The roles that a column can have, and the headings that laboratories give each."""

import re
import unicodedata

from .cells.dilutions import split_dilution

ROLES = {
    "patient": "Patient",
    "antibody": "Antibody",
    "day": "Day after transplant",
    "date": "Draw date",
    "time": "Time of day",
    "mfi": "Value (MFI)",
    "values": "Values, named by the heading",
    "group": "Group",
    "transplant_date": "Transplant date",
    "limit": "Limit (below or above)",
    "raw_mfi": "Raw MFI",
    "corrected_mfi": "Background-corrected MFI",
    "isotype": "Isotype",
    "sample": "Sample ID",
    "run_date": "Run date",
    "bead": "Bead number",
    "antigen": "Serological antigen",
    "donor": "Donor type",
    "vendor": "Vendor",
    "lot": "Lot",
    "dilution": "Dilution",
    "flag": "Flag of a censored or missing value",
    "function": "Graft function",
    "event": "Event",
    "comment": "Comment",
    "ignore": "Not used",
}
VALUE_ROLES = ("mfi", "corrected_mfi", "raw_mfi")

_ID = "(id|no|nr|num|number|code|identifier|ref)"
_GRAFT = "(transplant(ation|ed)?|tx|ktx|trans|graft|greffe|surgery|operation|op)"
_DRAW = (
    "(sampl(e|ed|ing)|draw|drawn|blooddraw|collect(ion|ed)|bleed|bled|serum|specimen|taken|visit|prelevement)"
)
_DATE = "(date(time)?|datum|fecha|dt)"
_SCOPE = "(dsa|mfi|class(i|ii|1|2))"
_MFI = "(mfi|value|data|median|mean)"
_CORRECTED = "(normal(i[sz]ed)?|norm|baseline|(bg|background)?(corrected|adjusted|adj|subtracted)|net)"
_UNIT = "(level|value)?([μum]?(mol|g)(l|dl|d|day|24h|mmol|g)|mlmin(173m2)?)?"

TITRE_HEADING = "(abo|ig[gm]|isoagglutinin|antibody)?(titres?|titers?)"
BELOW_FLAG = "bl[qd]|bl?lo[qd]|below(the)?(l?lo[qd]|limit|detection(limit)?)|leftcensored|nondetect(ed)?"
ABOVE_FLAG = "alq|aloq|above(the)?(u?loq|limit|range)|rightcensored"
MISSING_FLAG = "mdv|missing|invalid|exclude"
FUNCTION_HEADINGS = {
    "creatinine": "(creat(inine?|inina)?|crea|kreatinin|cr)",
    "eGFR": "e?gfr(ckdepi|mdrd)?|dfg",
    "proteinuria": "proteinuri[ae]|(?<=[uey])(pcr|acr|protein)|(protein|albumin)(to)?creatinineratio",
}

# Patterns for a heading's letters and digits. Where two columns claim a role, the earlier pattern wins.
_HEADINGS = [
    ("patient", f"(patient|pat|pt|recipient|subject|participant|paciente){_ID}|idpatient"),
    ("patient", "patients?|pat|pt|recipient|subject|participant|paciente|paziente|pid"),
    ("patient", f"(case|study){_ID}?|mrn|(hospital|hosp|medicalrecord){_ID}|usubjid"),
    ("patient", "id"),
    ("patient", "(patient|recipient|pt)?name"),
    ("antibody", "(hla|dsa)?(antibody|antibodies)(name|specificity)?|anticorps|antikorper|anticuerpo"),
    ("antibody", "(hla)?alleles?|(molecular|allele|allelic)spec(ificity)?"),
    ("antibody", "(hla|dsa|bead)?(specificity|specificities|spec)|specificite|spezifitat"),
    ("antibody", "(hla)?antigens?"),
    ("antibody", "dsa(name)?|hla|ab|analyte|target|marker"),
    ("antigen", "specabbr|sero(log(y|ic|ical))?(type|spec|specificity|equivalent|antigen)?"),
    ("day", f"(days?|pod)((post|after|since|from)(the)?{_GRAFT}?)?|post{_GRAFT}(erative)?days?|ptd|dpt"),
    ("day", f"(time|t)((post|after|since|from){_GRAFT})?(in)?(days?|d)|(study|sample)day|day{_ID}"),
    ("day", "tage?|jours?|dias?"),
    ("time", f"{_DRAW}?(time|hours?)(of(day|draw|collection|sampling))?|clock(time)?|uhrzeit|heure|hora"),
    ("time", "timing|pre(or)?post[a-z]*|before(or)?after[a-z]*"),
    ("transplant_date", f"{_GRAFT}{_DATE}|{_DATE}(of|de)?{_GRAFT}"),
    ("transplant_date", "transplant(ed)?(on)?|transplantationsdatum|tx|dot"),
    ("date", f"(sample|serum|specimen)?{_DRAW}{_DATE}|{_DATE}(of|de)?(sample)?{_DRAW}"),
    ("date", "(collected|drawn|sampled)(on)?|(abnahme|entnahme|proben)datum"),
    ("date", f"{_DATE}s?"),
    ("run_date", f"(run|test|assay|analysis|session|report|batch){_DATE}"),
    ("run_date", f"{_DATE}(of)?(run|test|tested|assay|analysis)"),
    ("corrected_mfi", f"{_CORRECTED}{_MFI}(value)?|mfi{_CORRECTED}|nmfi|bcm"),
    ("corrected_mfi", "normal|normali[sz]ed|baseline|bgadjusted"),
    ("raw_mfi", f"raw{_MFI}?(value)?|mfiraw"),
    ("mfi", "(dsa|igg|mean|median)?mfi(values?|level|result)?|(mean|median)fluorescen(ce|t)(intensity)?"),
    ("mfi", "values?|result|(dsa|antibody)?level|valeur|wert|valor"),
    ("mfi", TITRE_HEADING),
    ("limit", "limit|qualifier"),
    ("flag", f"(is)?({BELOW_FLAG}|{ABOVE_FLAG}|{MISSING_FLAG})(flag)?|flags?"),
    ("flag", "(is)?(cens(or(ed|ing))?|qc(status|fail(ed)?)?|oor|outofrange)(flag)?"),
    ("function", f"(serum|plasma|urine|urinary|s|u)?({'|'.join(FUNCTION_HEADINGS.values())}){_UNIT}"),
    ("group", "(patient|study)?group|groupe|gruppe|grupo"),
    ("group", "cohort|arm|outcome|ab?mr(status|group)?"),
    ("isotype", "isotype|(igg)?subclass"),
    ("sample", f"(sample|serum|specimen|accession)({_ID}(name)?|name)|accession|lab{_ID}"),
    ("sample", "sample|serum|specimen"),
    ("bead", f"bead{_ID}?"),
    ("donor", "donors?(hla)?(typ(e|ing)|antigens?|alleles?|mismatch(es)?|hla)|(hla)?mismatch(es|edantigens)"),
    ("donor", "donor(hla)?(a|b|cw?|bw|dr(b[1345]|b?345|(w?5[123])+)?|d[qp]([ab]1?)?)(allele|antigen)?[12]?"),
    ("donor", "donor"),
    ("vendor", "vendor|(kit)?manufacturer|supplier"),
    ("lot", f"(kit|bead)?lot{_ID}?"),
    ("lot", f"catalog(ue)?{_ID}?"),
    ("dilution", "(serum|sample|assay)?(dil(ution|uted|n)?|verdunnung|dilucion)(factor|ratio|used)?|df"),
    ("dilution", "dilution(du|of)?serum"),
    ("event", "events?(type|kind|name)?"),
    ("event", "treatments?|therapy|intervention|procedure|kind"),
    ("comment", "comments?|notes?|remarks?|details?|description|text|commentaires?|kommentar|bemerkung(en)?"),
    # Totals, and identifying columns that should not travel with the results.
    ("ignore", "(grand|sub)?(totals?|sum(med|me)?|cumulative|max(imum)?|highest|immunodominant|average|peak)"
        f"(of)?{_SCOPE}*|{_SCOPE}+(total|sum|max)|mean|[ci]mfi|[ci]dsa"),
    ("ignore", f"rep(licate)?{_ID}?|well"),
    ("ignore", f"dob|dateofbirth|birthdate|(sur|first|last|fore)name|nhs{_ID}|address"),
    ("ignore", "[np]c[12]beadid|rxn|assignment|countvalue|(bead)?count"),
]  # fmt: skip
_PATTERN = re.compile("|".join(f"(?P<_{rank}>{words})" for rank, (_, words) in enumerate(_HEADINGS)))


def letters(heading: str) -> str:
    """A heading without case, accents, spaces or punctuation."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", heading).casefold()))


def ranked_role(heading: str) -> tuple[str, int]:
    """The role that a heading names ("" for none), and its rank among headings of that role."""
    if 0 < len(heading) <= 80 and not heading[0].isdigit():
        # Then without its unit, or its dilution.
        for form in dict.fromkeys((heading, re.sub(r"[(\[].*", "", heading), split_dilution(heading)[0])):
            if found := _PATTERN.fullmatch(letters(form)):
                rank = int(str(found.lastgroup)[1:])
                return _HEADINGS[rank][0], rank
    return "", 0


def role_of(heading: str) -> str:
    return ranked_role(heading)[0]


def function_named(label: str) -> str:
    """Which measure of graft function a heading or label names; empty for none."""
    if role_of(label) != "function":
        return ""
    name = letters(label)
    return next(measure for measure, words in reversed(FUNCTION_HEADINGS.items()) if re.search(words, name))
