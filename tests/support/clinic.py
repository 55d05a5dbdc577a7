"""An invented laboratory file that is full of identifiers."""

import subprocess

SAMPLES = "\n".join(
    [
        "Patient,Antibody,Day,MFI,Group,Lot,Transplant date,Consultant",
        *(
            f"Okafor-7731,A2,{day},{mfi},AMR,{'LX-0042' if day < 30 else 'LX-0057'},2023-11-14,Dr Lindqvist"
            for day, mfi in zip(
                (-1, 3, 12, 14, 17, 21, 28, 35, 42, 56, 70),
                (4100, 1800, 9000, 6900, 4400, 2900, 1500, 1130, 950, 930, 890),
                strict=True,
            )
        ),
        *(
            f"Okafor-7731,DQ7,{day},{mfi},AMR,LX-0042,2023-11-14,Dr Lindqvist"
            for day, mfi in ((1, 2100), (12, 2300), (28, 6400))
        ),
        *(
            f"Brandvold-12,Brandvold serum,{day},{mfi},Ward Seven,LX-0042,2022-02-03,Dr Lindqvist"
            for day, mfi in ((1, 400), (10, 620), (26, 380))
        ),
    ]
)
EVENTS = (
    "Patient,Day,Event\nOkafor-7731,9,Biopsy by Dr Lindqvist on 23/11/2023\nOkafor-7731,13,Rang Mrs Okafor\n"
)
FILES = {"Okafor_dsa.csv": SAMPLES.encode(), "events.csv": EVENTS.encode()}
IDENTIFYING = ("Okafor", "Brandvold", "Lindqvist", "Ward Seven", "LX-00", "2023", "2022", "Nov ", "Feb ")


def identifiers_in(text):
    return [word for word in IDENTIFYING if word in text]


def pdf_text(content):
    """As Poppler reads it, on one line. It must find nothing wrong with the file."""
    read = subprocess.run(["pdftotext", "-raw", "-", "-"], input=content, capture_output=True, check=True)
    assert not read.stderr
    return " ".join(read.stdout.decode().split())
